"""Finding labels where they have no colon or share a line, and not finding them in names."""

import pytest

from rules.engine.text_import import read_stat_blocks
from tests.rules.d6.importer.test_stat_blocks import HERON, TABLES, block_with, read

CRAFT = "Tallow Yards Marsh Heron"
PAIRS = [line.split(": ", 1) if ": " in line else [line.rstrip(":")] for line in HERON.splitlines()]
SHEETS = {
    "below": "\n".join("\n".join([pair[0].upper(), pair[1]] if pair[1:] else pair) for pair in PAIRS),
    "beside": "\n".join(" ".join(pair) for pair in PAIRS),
    "dice above": block_with("Hull: 4D+1\nShields: 1D", "4D+1\nHULL\n1D\nSHIELDS"),
    "leaders": "\n".join("....".join(pair) for pair in PAIRS),
    "boxes": block_with("Hull: 4D+1\nShields: 1D", "HULL SHIELDS SPACE\n4D+1 1D 5", "Space: 5\n", ""),
    "dice first": block_with("Hull: 4D+1\nShields: 1D", "4D+1 HULL\n1D SHIELDS", "Space: 5", "5 SPACE"),
}


@pytest.mark.parametrize("sheet", SHEETS)
def test_a_sheet_without_colons(sheet):
    assert read(SHEETS[sheet]).ship == read(HERON).ship


@pytest.mark.parametrize("separator", ["\t", " | "])
def test_a_table_with_a_row_for_each_ship(separator):
    rows = [("Name", "Hull", "Shields", "Space"), ("Grey Gull", "4D", "1D", "5"), ("Tern", "3D", "2D", "8")]
    ships = [each.ship for each in read_stat_blocks("\n".join(map(separator.join, rows)), TABLES)]
    assert [(ship.name, str(ship.spec.hull), str(ship.spec.shields), str(ship.spec.space)) for ship in ships] == rows[
        1:
    ]


def test_a_minus_sign_is_not_taken_for_a_colon():
    assert str(read(block_with("Maneuverability: 1D+1", "Maneuverability -1D")).ship.spec.maneuverability) == "0D"


def test_an_empty_box_on_a_sheet_takes_no_other_value():
    spec = read("SHIP NAME\nMoth\nHULL\n4D\nSHIELDS\nSPACE\n5\nMANEUVERABILITY\n1D").ship.as_file()["spec"]
    assert (spec["hull"], spec.get("shields"), spec["space"]) == ("4D", None, 5)


@pytest.mark.parametrize(
    "line",
    [
        "Shields/Hull: shields 1D, hull 4D+1",
        "Shields/Hull: hull 4D+1, shields 1D",
        "Hull/Shields: 4D+1/1D",
        "Hull & Shields: 4D+1 (hull); 1D (shields)",
        "Hull: 4D+1, shields 1D",
        "Hull: 4D+1 / Shields: 1D",
        "Hull 4D+1 Shields 1D",
    ],
)
def test_two_values_on_a_line(line):
    assert read(block_with("Hull: 4D+1\nShields: 1D", line)) == read(HERON)


def test_one_value_for_two_labels_is_left_unread():
    assert "Hull / Shields: 4D" in read(block_with("Hull: 4D+1\nShields: 1D", "Hull / Shields: 4D")).unread


@pytest.mark.parametrize("run_on", [False, True])
@pytest.mark.parametrize(
    "name",
    [
        '"Mudlark" K-12',
        "K-12 “Mudlark”",
        "Heron Patrol Craft",
        "Heron Drop Ship",
        "Deep Space: Nine",
        "Cargo Ship: Mk II",
    ],
)
def test_a_name_stays_whole(name, run_on):
    text = block_with(CRAFT, name)
    ship = read(text.replace("\n", " ") if run_on else text).ship
    assert (ship.name, ship.spec) == (name, read(HERON).ship.spec)


@pytest.mark.parametrize(
    ("top", "name", "model"),
    [
        (f"Second Helping\nCraft: {CRAFT}", "Second Helping", CRAFT),
        (f"Lame Heron\nCraft: Modified {CRAFT}", "Lame Heron", f"Modified {CRAFT}"),
        (f"Name: Lame Heron\nCraft: {CRAFT}", "Lame Heron", CRAFT),
        (f"Craft: {CRAFT}\nShip Name: Lame Heron", "Lame Heron", CRAFT),
        (f"Craft: Lame Heron\nModel: {CRAFT}", "Lame Heron", CRAFT),
        (f"Shield 7\nCraft: {CRAFT}", "Shield 7", CRAFT),
        (f"Model: {CRAFT}", CRAFT, ""),
        (f"MARSH HERON\nCraft: {CRAFT}", CRAFT, ""),
        (f"Space Transports\nCraft: {CRAFT}", CRAFT, ""),
        (f"Here is what we fly\nCraft: {CRAFT}", CRAFT, ""),
        ("YT1300\nCraft: Corellian YT-1300", "Corellian YT-1300", ""),
    ],
)
def test_own_name_and_model(top, name, model):
    ship = read(block_with(f"Craft: {CRAFT}", top)).ship
    assert (ship.name, ship.spec.printed.model, str(ship.spec.shields)) == (name, model, "1D")


@pytest.mark.parametrize(
    ("written", "skills"),
    [
        ("Pilot: 4D; Gunnery: 5D; Shields: 3D", "Pilot: 4D; Gunnery: 5D; Shields: 3D"),
        ("\nPiloting: 4D\nGunnery: 5D\nShields: 3D", "Piloting: 4D, Gunnery: 5D, Shields: 3D"),
        ("Astrogation 3D, capital ship\n\npiloting 3D+2", "Astrogation 3D, capital ship piloting 3D+2"),
        ("Astrogation 3D, starship shields\n4D", "Astrogation 3D, starship shields 4D"),
    ],
)
def test_crew_skills_are_not_the_ships_stats(written, skills):
    spec = read(block_with("Space transports 4D, starship shields 3D, sensors 2D", written)).ship.spec
    assert (spec.printed.crew_skills, str(spec.shields), spec.crew.berthed) == (skills, "1D", 3)
