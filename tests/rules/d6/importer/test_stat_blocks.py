"""The blocks here are our own, written with the mistakes that real ones have."""

import re
import textwrap

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from rules.d6.system import D6
from rules.engine.input_errors import InvalidInput
from rules.engine.text_import import import_text, read_stat_blocks
from rules.shipped import shipped_tables

TABLES = shipped_tables(D6)
HERON = """Craft: Tallow Yards Marsh Heron
Type: Light freighter
Scale: Starfighter
Length: 31.5 meters
Skill: Space transports: Marsh Heron
Crew: 2, gunners: 1, skeleton: 1/+5
Crew Skill: Space transports 4D, starship shields 3D, sensors 2D
Passengers: 6
Cargo Capacity: 1,250 metric tons
Consumables: 2 months
Cost: 90,000 (new), 30,000 (used)
Hyperdrive Multiplier: x1
Hyperdrive Backup: x12
Nav Computer: Yes
Maneuverability: 1D+1
Space: 5
Atmosphere: 295; 850 kmh
Hull: 4D+1
Shields: 1D
Sensors:
Passive: 20/0D
Scan: 35/1D
Search: 50/2D
Focus: 3/3D+1
Weapons:
4 Laser Cannons (fire-linked)
Fire Arc: Turret
Crew: 1
Scale: Starfighter
Skill: Starship gunnery
Fire Control: 2D
Space Range: 1-3/12/25
Damage: 5D
2 Concussion Missile Tubes (3 missiles each)
Fire Arc: Front
Fire Control: 1D+2
Space Range: 1/3/7
Damage: 8D
"""
SPEC = {
    "ship_class": "transport",
    "role": "Light freighter",
    "length": 31.5,
    "sensors": {
        "passive": {"range": 20},
        "scan": {"range": 35, "dice": "1D"},
        "search": {"range": 50, "dice": "2D"},
        "focus": {"range": 3, "dice": "3D+1"},
    },
    "passengers": {"standard": 6},
    "cargo_tons": 1250,
    "accessories": {"nav-computer": 1},
    "weapons": [
        {
            "type": "laser",
            "linked": 4,
            "fire_control": "2D",
            "damage": "5D",
            "label": "Laser Cannons",
            "fire_arc": "Turret",
        },
        {"type": "missile", "count": 2, "fire_control": "1D+2", "damage": "8D", "ammo_capacity": 3, "ammo_loaded": 3}
        | {"label": "Concussion Missile Tubes", "fire_arc": "Front"},
    ],
    "hyperdrive": 1,
    "backup_hyperdrive": 12,
    "hull": "4D+1",
    "shields": "1D",
    "maneuverability": "1D+1",
    "space": 5,
    "crew": {"berthed": 3},
    "consumables_days": 70,
    "printed": {"skeleton_crew": "1/+5", "crew_skills": "Space transports 4D, starship shields 3D, sensors 2D"},
}
FILE = {"format": 1, "system": "d6", "name": "Tallow Yards Marsh Heron", "market_price": 90_000, "spec": SPEC}


def read(text):
    [found] = read_stat_blocks(text, TABLES)
    return found


def block_with(*pairs):
    text = HERON
    for old, new in zip(pairs[::2], pairs[1::2], strict=True):
        assert old in text
        text = text.replace(old, new, 1)
    return text


def test_a_clean_block_reads_whole_and_says_what_it_assumed_and_left():
    found = read(HERON)
    assert found.ship.as_file() == FILE
    assert found.unread == []
    said = " ".join(found.assumed)
    assert all(
        text in said for text in ("Space transport", "standard berth", "priced as Concussion missiles", "30,000 (used)")
    )


FORMS = {
    "run-on": HERON.replace("\n", " "),
    "CRLF and blank lines": HERON.replace("\n", "\r\n\r\n"),
    "wiki": re.sub(r"(?m)^([A-Z][A-Za-z ]+):", r"*'''\1''':", HERON).replace("\n", "<br />"),
    "markdown": re.sub(r"(?m)^([A-Z][A-Za-z ]+):", r"- **\1:**", HERON),
    "html": "".join(f"<p><b>{line.replace(': ', ':</b>&nbsp;', 1)}</p>" for line in HERON.splitlines()),
    "table": re.sub(r"(?m)^([A-Z][A-Za-z ]+): ", "\\1\t", HERON),
    "value under its label": re.sub(r"(?m)^([A-Z][A-Za-z ]+): ", "\\1:\n", HERON),
    "capital labels": re.sub(r"(?m)^([A-Z][A-Za-z ]+):", lambda match: f"{match[1].upper()} :", HERON),
    "a title and prose": f"Marsh Heron\n{HERON}\nCapsule: Its laser cannons are famous.\nMany have a turret.",
    "wrapped": block_with(
        "starship shields", "starship\nshields", "1,250 metric", "1,250\nmetric", "Hyperdrive B", "Hyperdrive\nB"
    ),
    "wrapped names": block_with(
        "Yards Marsh Heron", "Yards Marsh\nHeron", "4 Laser ", "4 Laser\n", "Missile ", "Missile\n"
    ),
    "wrapped labels and dice": block_with(
        "Fire C", "Fire\nC", "Consum", "Consum-\n", "4D+", "4D+\n", " (fire-", "\n(fire-"
    ),
    "footnote and glued labels": block_with("Space: 5", "Space: 5<ref>p. 7</ref>", "4D+1\n", "4D+1"),
    "dice before range": block_with("35/1D", "1D/35"),
    "gunners with no colon": block_with("gunners: 1", "gunners 1"),
    "gunners after an aside": block_with("2, gunners: 1", "2 (pilot, co-pilot), 1 gunner"),
    "volume before weight": block_with("1,250 metric", "200 cubic meters, 1,250 metric"),
    "prose above": f"A fine ship. Crew: five is usual.\n{HERON}",
    "misspelt": block_with(
        "Passengers", "Pasengers", "Maneuverability", "Manuverability", "Hull", "Hulll", "Shields", "Sheilds"
    ),
    "other labels": block_with(
        "Hyperdrive Multiplier: x1\nHyperdrive Backup: x12", "Hyperdrive: Class 1 (Backup: x12)", "Space: ", "Speed: "
    ),
    "scanned": block_with("x1\n", "xl\n", "20/0D", "2O/OD", "4D+1", "4D+l", "1,250", "1.250", "Hull:", "Hull;"),
    "no colons": block_with("Hull:", "Hull", "Passive:", "Passive", "Damage: 5D", "Damage 5D", "Weapons:", "Weapons"),
    "words": block_with(
        "4 Laser", "Four Laser", "2 Conc", "Two Conc", "2 months", "two standard months", "90,000", "90 thousand"
    ),
    "no headings": block_with("Sensors:\n", "", "Weapons:\n", ""),
    "weapon labels": block_with(
        "Space Range: 1-3/12/25",
        "Space: 1-3/12/25",
        "Damage: 5D",
        "Damage: 5D ionization",
    ),
    "used price first": block_with("90,000 (new), 30,000 (used)", "30,000 (used), 90,000 (new)"),
    "sensors on a line": block_with(
        "\nPassive: 20/0D\nScan: 35/1D\nSearch: 50/2D\nFocus: ", " Passive 20/0D, Scan 35/1D, Search 50/2D, Focus "
    ),
}


@pytest.mark.parametrize("form", FORMS)
def test_every_form_gives_the_same_ship(form):
    assert read(FORMS[form]).ship.as_file() == FILE


def test_skills_on_their_own_lines_are_not_the_ships_figures():
    text = block_with("Space transports 4D, starship shields 3D, sensors 2D", "\nAstrogation: 3D\nShields: 4D")
    assert read(text).ship.as_file()["spec"] | {"printed": SPEC["printed"]} == SPEC


@pytest.mark.parametrize("width", range(36, 130, 3))
def test_run_on_text_reads_the_same_at_any_width(width):
    assert read(textwrap.fill(FORMS["run-on"], width, break_on_hyphens=False)).ship.as_file() == FILE


def test_odd_characters_do_not_turn_utf_8_into_another_encoding():
    assert import_text(HERON.replace("\n", "\n\u200b").encode(), shipped_tables)["ships"][0]["ship"] == FILE


@pytest.mark.parametrize(
    ("name", "mounts", "linked"),
    [("4 Laser Cannons (fire-linked in pairs)", 2, 2), ("A pair of laser cannons", 2, None)],
)
def test_pairs(name, mounts, linked):
    weapon = read(block_with("4 Laser Cannons (fire-linked)", name)).ship.spec.weapons[0]
    assert (weapon.count, weapon.linked) == (mounts, linked)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_a_file_reads_in_the_encodings_that_editors_save(encoding):
    raw = block_with("Marsh Heron", "Héron “Marsh”").encode(encoding)
    assert import_text(raw, shipped_tables)["ships"][0]["ship"] == FILE | {"name": "Tallow Yards Héron “Marsh”"}


@pytest.mark.parametrize("second", [HERON, HERON.replace("Craft: ", ""), HERON.replace("Craft", "Name")])
def test_a_page_of_several(second):
    found = read_stat_blocks(f"{HERON}\nAffiliation: Smugglers\n\n{second}\n{HERON}", TABLES)
    assert [each.ship.as_file() for each in found] == [FILE] * 3
    assert "Affiliation: Smugglers" in found[0].unread


@pytest.mark.parametrize(
    ("old", "new", "field", "value"),
    [
        ("1,250 metric tons", "65 kilograms", "cargo_tons", 0.065),
        ("2 months", "1.2 years", "consumables_days", 442),
        ("2 months", "12 hours", "consumables_days", 1),
        ("2 months", "1 1/2 months", "consumables_days", 53),
        ("2 months", "1 year, 2 mos.", "consumables_days", 368 + 70),
        ("31.5 meters", "100 feet", "length", 30.48),
        ("x1\n", "None (x1 with a ring)\n", "hyperdrive", None),
        ("x1\n", "x1/2\n", "hyperdrive", 0.5),
        ("x1\n", "None\n", "hyperdrive", None),
        ("Shields: 1D", "Shields: +2", "shields", "0D+2"),
        ("Shields: 1D", "Shields: 2D, backup: 4D", "backup_hyperdrive", 12),
        ("Hull: 4D+1", "Hull: 6D (front), 3D (back)", "hull", "6D"),
        ("Space: 5", "Space: 18", "space", 18),
        ("Scale: Starfighter", "Scale: Capitol", "ship_class", "capital-transport"),
        ("Space transports: Marsh", "Starfighter piloting: Marsh", "ship_class", "starfighter"),
        ("Atmosphere: 295; 850 kmh\n", "", "atmospheric", False),
    ],
)
def test_values(old, new, field, value):
    assert read(block_with(old, new)).ship.as_file()["spec"].get(field) == value


def test_a_weapons_own_scale_gives_its_type_and_an_unknown_one_keeps_its_dice():
    text = block_with(
        "Scale: Starfighter", "Scale: Capital", "Concussion Missile Tubes (3 missiles each)", "Plasma Spitters"
    )
    found = read(text)
    laser, odd = found.ship.as_file()["spec"]["weapons"]
    assert (laser["type"], odd.get("type"), odd["damage"]) == ("laser", None, "8D")
    assert "choose its type" in " ".join(found.assumed)


def test_a_value_that_cannot_be_read_or_held_is_reported():
    found = read(block_with("Hull: 4D+1", "Hull: sturdy", "1,250 metric", "9 billion metric"))
    assert "Hull: sturdy" in found.unread
    assert any(line.startswith("Left out its cargo tons") for line in found.assumed)


def test_text_with_no_ship_says_what_was_looked_for():
    with pytest.raises(InvalidInput, match="Hull: 4D"):
        read("Dear GM,\nNote: we need a ship.")


PIECES = st.sampled_from(
    [*re.split(r"(\W)", HERON), "(", ")", "0", "9" * 30, "1/0", "x", "×", "none", "Name:", "Quarters:", "= "]
)


@settings(max_examples=300, derandomize=True, deadline=None)
@given(st.lists(st.tuples(st.integers(0, len(HERON)), st.integers(0, 12), PIECES | st.text(max_size=5)), max_size=25))
def test_the_reader_never_crashes_and_its_ships_can_be_priced(edits):
    text = HERON
    for at, length, piece in edits:
        text = text[:at] + piece + text[at + length :]
    for found in D6.exchange.read_stat_blocks(text, TABLES):
        assert D6.evaluate(found.ship, TABLES).total >= 0
