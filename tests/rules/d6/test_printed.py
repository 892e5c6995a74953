"""A book ship keeps its book values."""

import pytest

from rules.d6.printed import read_air_speed
from tests.rules.shorthands import d6, evaluated, stat_lines, weapon
from tests.vessel_in_play import VesselInPlay

PRINTED = {
    "model": "Tarn T-40",
    "source": "Tramp Ships, page 12",
    "atmosphere": "146; 420 kmh",
    "skeleton_crew": "1/+5",
    "crew_skills": "Space transports 4D",
    "carried_craft": "1 skiff",
}
LASER = weapon("laser", "2D", "4D")
PRINTED_LASER = LASER | {"space_range": "1-2/8/15", "atmosphere_range": "100-200/800/1.5 km", "crew": "1 (co-pilot)"}
BOOK_SHIP = d6(space=8, crew={"seated": 2}, weapons=[PRINTED_LASER], printed=PRINTED) | {"name": "Second Wind"}


def test_the_stat_block_shows_every_printed_value():
    lines = stat_lines(BOOK_SHIP)
    assert lines[:2] == ["Name: Second Wind", "Craft: Tarn T-40"]
    assert {
        "Crew: 2, skeleton: 1/+5",
        "Crew Skill: Space transports 4D",
        "Atmosphere: 146; 420 kmh",
        "Crew: 1 (co-pilot)",
        "Space Range: 1-2/8/15",
        "Atmosphere Range: 100-200/800/1.5 km",
        "Carried Craft: 1 skiff",
        "Source: Tramp Ships, page 12",
    } <= set(lines)


@pytest.mark.parametrize("name", ["", "Tarn T-40"])
def test_a_ship_with_no_name_of_its_own_goes_by_its_model(name):
    assert stat_lines(BOOK_SHIP | {"name": name})[0] == "Craft: Tarn T-40"


def test_printed_values_change_no_price_figure_or_problem():
    plain = evaluated(d6(space=8, crew={"seated": 2}, weapons=[LASER]))
    book = evaluated(BOOK_SHIP)
    assert (book.total, book.figures, book.problems) == (plain.total, plain.figures, plain.problems)


def test_a_ship_that_cant_fly_in_air_has_no_printed_speed():
    assert not [line for line in stat_lines(d6(space=8, atmospheric=False, printed=PRINTED)) if "Atmosphere" in line]


@pytest.mark.parametrize(
    ("text", "speed"),
    [
        ("365; 1,050 kmh", (365, 1050)),
        ("330/950kmh", (330, 950)),
        ("415;1200 km / h.", (415, 1200)),
        ("415, 1.200 kph", (415, 1200)),
        ("Move 280 (800 km/h)", (280, 800)),
        ("415; 1,200 kmh (drop), 225; 650 kmh (return)", (415, 1200)),
        ("1,000 km/h", (350, 1000)),
        ("350", (350, 1000)),
        ("Glides only", None),
    ],
)
def test_reading_a_speed(text, speed):
    assert read_air_speed(text) == speed


@pytest.mark.parametrize(("crew", "gunners"), [("", 12), ("3", 18), ("1 (2), 4 (4)", 18), ("1 (9)", 6), ("Droids", 12)])
def test_gunners_follow_the_printed_crews(crew, gunners):
    guns = [weapon("capital-laser", "2D", "4D", count=6, crew=crew)]
    assert f"Crew: 90, including {gunners} gunners" in stat_lines(d6("capital", weapons=guns, crew={"berthed": 90}))


def test_drop_tanks_slow_a_printed_speed_by_the_tables_share():
    # Space 8 falls to 6: 146 × 330/365 = 132, and 420 × 950/1,050 = 380.
    tanks = {"consumables_days": 4, "drop_tanks": 1, "drop_tank_days": 3, "maneuverability": "3D"}
    file = d6("starfighter", space=8, printed=PRINTED, **tanks)
    assert "Atmosphere: 146; 420 kmh (132; 380 kmh with drop tanks)" in stat_lines(file)
    assert VesselInPlay(file)["atmosphere_move", "atmosphere_kmh"] == (132, 380)
    assert VesselInPlay(file, tanks_dropped=True)["atmosphere_move", "atmosphere_kmh"] == (146, 420)


def test_a_wreck_has_no_speed():
    assert VesselInPlay(BOOK_SHIP, level="destroyed")["atmosphere_kmh"] is None
