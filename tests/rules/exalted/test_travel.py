"""Passengers, carried craft and journeys."""

import json
from fractions import Fraction
from pathlib import Path

import pytest

from rules.exalted.system import EXALTED
from rules.exalted.travel import travel_speed
from rules.shipped import shipped_tables
from tests.rules.shorthands import evaluated, exalted, reports, stat_lines, with_edition
from tests.vessel_in_play import VesselInPlay

OLD_FILE = json.loads((Path(__file__).parents[2] / "releases/0.1.0/exalted-courier.ship.json").read_bytes())
# 5 Brynns, and 7 of its 50 motes a day.
LINER = exalted(warp_drive="standard")


def room_advice(document):
    advice = evaluated(document).advice
    return [(each.code, each.field) for each in advice if each.code.startswith(("passengers.", "craft."))]


@pytest.mark.parametrize(("frame", "room"), [("small", 1), ("medium", 20), ("large", 100), ("massive", 200)])
def test_one_passenger_too_many_is_advice(frame, room):
    assert room_advice(exalted(frame, passengers=room)) == []
    assert room_advice(exalted(frame, passengers=room + 1)) == [("passengers.max", "passengers")]
    assert evaluated(exalted(frame, passengers=room + 1)).legal


@pytest.mark.parametrize(
    ("frame", "craft", "expected"),
    [
        ("medium", {"small": 1}, [("craft.max", "carried_craft.small")]),
        ("large", {"small": 2}, []),
        ("large", {"small": 2, "medium": 1}, [("craft.max", "carried_craft.medium")]),
        ("massive", {"small": 7}, [("craft.max", "carried_craft.small")]),
        ("massive", {"small": 3, "medium": 1}, []),
        ("massive", {"small": 4, "medium": 1}, [("craft.bays", "carried_craft.medium")]),
        ("incredible", {"large": 3}, []),
    ],
)
def test_craft_share_the_bays(frame, craft, expected):
    assert room_advice(exalted(frame, carried_craft=craft)) == expected


def test_the_stat_block_gives_the_room_and_who_is_aboard():
    lines = stat_lines(exalted("massive", passengers=30, carried_craft={"small": 3, "medium": 1}))
    assert "Cargo: 200 passengers; 6 Small ships, 2 Medium ships or 1 Large ship" in lines
    assert "Aboard: 30 passengers; 3 Small ships, 1 Medium ship" in lines


def test_an_old_edition_prints_its_words_and_has_no_advice_or_journey_times():
    document = OLD_FILE | {"spec": OLD_FILE["spec"] | {"passengers": 9, "carried_craft": {"large": 1}}}
    assert "Cargo: 1 or 2 people" in stat_lines(document)
    assert room_advice(document) == []
    assert reports(document)["Journeys"] == {"Speed, Brynns": ("3",)}


@pytest.mark.parametrize(("brynns", "speed"), [("5", "2.5"), ("1.5", "0.25"), ("0.5", "0.05"), ("40", "14.4")])
def test_speeds_on_between_below_and_above_the_rows(brynns, speed):
    assert travel_speed(shipped_tables(EXALTED), Fraction(brynns)) == (Fraction(speed), "placeholder")


def test_journey_times_follow_the_table():
    assert reports(LINER)["Journeys"]["10 light years"] == ("4 days",)
    faster = with_edition(LINER, warp_speeds={"brynns-5": {"light_years_a_day": "20"}})
    assert reports(faster)["Journeys"]["10 light years"] == ("12 hours",)


def test_a_journey_takes_its_hours_and_motes():
    ship = VesselInPlay(LINER)
    ship.do("journey", light_years="10 light years")
    assert (ship.state.hours_unmaintained, ship["motes"]) == (96, 22)
    ship.refuses("journey", "96 hours and 28 motes, and the battery holds 22", light_years=10)


def test_a_damaged_ship_travels_slower_and_needs_its_drive():
    ship = VesselInPlay(LINER, damage=12)
    ship.do("journey", light_years="1.3")
    assert ship.state.hours_unmaintained == 48
    VesselInPlay(LINER, offline=["warp_drive"]).refuses("journey", "Offline", light_years=1)
    VesselInPlay(LINER, atmosphere=True).refuses("journey", "atmosphere", light_years=1)
