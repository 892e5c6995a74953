"""Where one ship ends and the next begins, and that nothing between or within them is lost."""

import json
import re
import textwrap
from itertools import pairwise

import pytest
from hypothesis import Phase, assume, given, settings
from hypothesis import strategies as st

from designs.exchange.export_text import plain_text
from rules.engine.text_import import read_stat_blocks
from tests.rules.d6.importer.test_effects import state_of
from tests.rules.d6.importer.test_misreads import CASES
from tests.rules.d6.importer.test_round_trips import ships
from tests.rules.d6.importer.test_stat_blocks import FORMS, HERON, TABLES, block_with, read

CASE_TEXTS = {path.stem: path.read_text(encoding="utf-8") for path in sorted(CASES.glob("*.txt"))}
BLOCKS = {name: text for name, text in (CASE_TEXTS | FORMS).items() if name != "d6-space" and text[0] != "{"}
BLOCKS["cut off"] = HERON.partition("Shields: 1D")[0]
BLOCKS["title for a name"] = block_with("Craft: ", "")
BLOCKS["two stats"] = "Name: Pod\nHull: 1D\nSpace: 2"
BLOCKS["a title and two stats"] = "Pod\nHull: 1D\nSpace: 2"
THREE_LINES = "Craft: Quill Dart\nType: Racer\nScale: Starfighter"
STRAY_WEAPON = "Ion Cannon\nFire Arc: Back\nCrew: 2\nFire Control: 1D\nDamage: 3D\nScale: Capital"
# None of these is a ship, or a part of the one above it.
SCRAPS = [
    THREE_LINES,
    f"{THREE_LINES}\nLength: 6.3 meters\nSkill: Starfighter piloting\nCrew: 1\nCrew Skill: Piloting 4D",
    "Craft: Quill Dart",
    "Craft: Quill Dart\nPassengers: 600\nHull: 2D",
    "These are the ships from last week, with their laser cannons.",
    "Chapter Four",
    "Capital Ships",
    "112",
]
MARKER = "Zyzzyva"


def files(text):
    return [each.ship.as_file() for each in read_stat_blocks(text, TABLES)]


def everything_said(text):
    found = read_stat_blocks(text, TABLES)
    return json.dumps([[each.ship.as_file(), each.assumed, each.unread] for each in found], ensure_ascii=False)


@settings(max_examples=200, derandomize=True, deadline=None)
@given(
    st.sampled_from(["", STRAY_WEAPON, "Passengers: 600"]),
    st.lists(st.sampled_from(list(BLOCKS)) | st.sampled_from(SCRAPS), min_size=1, max_size=4),
    st.sampled_from(list(BLOCKS)),
    st.integers(0, 4),
)
def test_a_block_reads_the_same_whatever_stands_before_or_after_it(top, others, block, position):
    pieces = [*others[:position], block, *others[position:]]
    # Under a Craft line with no figures, a title may as well be a heading in that ship's block.
    kept = [piece for piece in pieces if piece in BLOCKS or piece.startswith("Craft")]
    assume(not any(above in SCRAPS and "title" in below.split() for above, below in pairwise(kept)))
    page = "\n\n".join([top, *(BLOCKS.get(piece, piece).strip() for piece in pieces)])
    assert files(page) == [read(BLOCKS[piece]).ship.as_file() for piece in pieces if piece in BLOCKS]


@settings(max_examples=400, derandomize=True, deadline=None)
@given(
    st.sampled_from(list(BLOCKS)),
    st.sampled_from(["", *SCRAPS]),
    st.sampled_from([" {} ", " ({}) ", ", {} ", "\n{}\n", "\n{}: 3D\n", " <{}> ", "<ref>{}</ref> "]),
    st.integers(0, 10_000),
)
def test_a_word_put_anywhere_is_read_or_named(block, scrap, pattern, position):
    text = f"{scrap}\n\n{BLOCKS[block]}\n\n{HERON}"
    # Not within a tag, or over a table's column that has no values.
    gaps = [gap.start() for gap in re.finditer(r"\s(?!/>|\|---)", text)]
    at = gaps[position % len(gaps)]
    assert MARKER.lower() in everything_said(text[:at] + pattern.format(MARKER) + text[at:]).lower()


@pytest.mark.parametrize("line", [line for line in HERON.splitlines() if ":" in line])
@pytest.mark.parametrize("extra", [" or 777", "; 777", " (777)"])
def test_a_second_figure_on_any_line_is_read_or_named(line, extra):
    assert "777" in everything_said(HERON.replace(f"{line}\n", f"{line}{extra}\n", 1))


@pytest.mark.parametrize("gap", ["\n", "\n\n"])
@pytest.mark.parametrize("order", [(0, 1, 1), (1, 0, 1), (1, 1, 0)])
def test_a_block_with_too_few_figures_is_named_and_changes_no_ship(order, gap):
    found = read_stat_blocks(gap.join((THREE_LINES, HERON.strip())[each] for each in order), TABLES)
    assert [each.ship for each in found] == [read(HERON).ship] * 2
    [holder] = [each for each in found if "Craft: Quill Dart" in each.unread]
    assert "“Quill Dart” has too few figures to be a ship" in " ".join(holder.assumed)


def test_a_weapon_above_the_first_ship_is_left_unread():
    found = read(f"{STRAY_WEAPON}\n{HERON}")
    assert found.ship == read(HERON).ship
    assert found.unread[:6] == STRAY_WEAPON.splitlines()


def test_ships_of_another_game_stay_apart():
    wasp, launch = files(CASE_TEXTS["d6-space"])
    assert [(ship["name"], ship["spec"]["hull"], ship["spec"]["space"]) for ship in (wasp, launch)] == [
        ("Picket Wasp", "2D+1", 6),
        ("Survey Launch", "1D+2", 7),
    ]
    assert "passengers" not in wasp["spec"]


@pytest.mark.parametrize(
    "line", ["Vehicle: landspeeder", "Escape Craft: 2 pods", "Command Ship: Resolute", "Shields: 2D\nCrew: 9"]
)
def test_a_line_in_the_middle_of_a_block_starts_no_ship(line):
    ship = read(block_with("Sensors:\n", f"{line}\nSensors:\n")).ship
    assert (ship.name, ship.spec.weapons) == ("Tallow Yards Marsh Heron", read(HERON).ship.spec.weapons)


def test_a_remark_added_to_our_own_text_is_named():
    text = CASE_TEXTS["own-markdown"]
    added = set(read(text.replace("**Shields:** 1D", "**Shields:** 1D (salvaged)")).assumed) - set(read(text).assumed)
    assert added == {"Not all of “Shields: 1D (salvaged)” is kept."}


@settings(max_examples=25, derandomize=True, deadline=None, phases=[Phase.generate])
@given(ships())
def test_our_own_text_is_kept_whole(file):
    state = state_of(file)
    [found] = read_stat_blocks(plain_text(state), state.sheet.calculation.tables)
    assert [note for note in found.assumed if note.startswith(("Not all of", "Read the label"))] == []


def test_a_sentence_under_run_on_text_is_no_part_of_it():
    sentence = "A fine ship. Crew: five is usual."
    found = read(f"{textwrap.fill(FORMS['run-on'], 120, break_on_hyphens=False)}\n{sentence}")
    assert (found.ship, found.unread) == (read(HERON).ship, [sentence])


def test_a_second_space_is_not_maneuverability():
    found = read("Craft: Pod\nHull: 1D\nSpace: 2\nSpace: 6")
    assert (str(found.ship.spec.maneuverability), found.unread) == ("0D", ["Space: 6"])


def test_a_wrapped_fire_arc_starts_no_weapon():
    text = block_with("Fire Arc: Turret", "Fire Arc: 1 battery front, 3 batteries left,\n3 batteries rear")
    first, _ = read(text).ship.spec.weapons
    assert first.fire_arc == "1 battery front, 3 batteries left, 3 batteries rear"
