"""The ship is the rulings' example: Maneuver +2, thrust 5,600, Dodge DV 5, 11 Undamaged levels, 10 motes a day."""

import json

import pytest

from rules.advisor.fixes import find_fixes
from rules.exalted.system import EXALTED
from rules.house.changes import RowChange, house_tables
from rules.play.status_request import evaluate_status_request
from rules.reader import read_ship
from rules.shipped import shipped_tables
from tests.rules.shorthands import exalted
from tests.vessel_in_play import VesselInPlay

CHARM = "systems.house--charm"
SPEC = {
    "artifact": 3,
    "warp_drive": "standard",
    "thrusters": "military",
    "shields": "combat",
    "pilot_pool": 7,
    "weapons": [{"type": "torpedo", "count": 2}],
    "systems": ["house--charm"],
}


def effect(stat, amount, change="add", part=CHARM):
    return "effects", {"part": part, "stat": stat, "change": change, "amount": amount}


def limit(subject, test, amount, **more):
    return "limits", {"subject": subject, "test": test, "amount": amount, **more}


def tables_with(*rules):
    changes = [RowChange(table="systems", key="house--charm", cells={"name": "Charm", "points": 1})]
    for index, (table, cells) in enumerate(rules):
        changes.append(RowChange(table=table, key=f"house--{index}", cells=cells))
    return house_tables(EXALTED, shipped_tables(EXALTED), changes)


def sheet_with(*rules, **spec):
    return EXALTED.evaluate(read_ship(exalted(**SPEC | spec)), tables_with(*rules))


def in_play(*rules, **state):
    return VesselInPlay(exalted(**SPEC), tables_with(*rules), **state)


def effects_panel(ship):
    panel = next(panel for panel in EXALTED.play_panels(ship.vessel) if panel.title == "Effects of parts")
    return {fact.label: (*fact.values, fact.working) for fact in panel.facts}


def test_the_stats_without_effects():
    assert sheet_with().as_json()["stats"] == {
        "maneuver": 2,
        "thrust_per_tick": 5600,
        "brynns": 5,
        "undamaged_levels": 11,
        "dodge_dv": 5,
        "motes_per_day": 10,
        "battery_motes": 50,
        "points_budget": 25,
        "total": 17,
        "people": 3,
    }


@pytest.mark.parametrize(
    ("rules", "expected"),
    [
        ([effect("maneuver", "2")], {"maneuver": 4, "dodge_dv": 6}),
        ([effect("maneuver", "-5")], {"maneuver": -3, "dodge_dv": 2}),
        ([effect("dodge_dv", "2", "multiply"), effect("maneuver", "2")], {"dodge_dv": 12}),
        ([effect("dodge_dv", "-9")], {"dodge_dv": 0}),
        ([effect("thrust_per_tick", "1/3", "multiply")], {"thrust_per_tick": 1866, "thrust_kmh": 6717.6}),
        ([effect("brynns", "1/2", "multiply")], {"brynns": 2.5}),
        ([effect("motes_per_day", "5"), effect("battery_motes", "25")], {"motes_per_day": 15, "endurance_days": 5}),
        ([effect("motes_per_day", "-20")], {"motes_per_day": 0, "endurance_days": None}),
        ([effect("undamaged_levels", "3", part="weapons.torpedo")], {"undamaged_levels": 17}),
        ([effect("maneuver", "1", part="artifacts.3"), effect("maneuver", "5", part="artifacts.4")], {"maneuver": 3}),
    ],
)
def test_what_is_derived_from_a_stat_follows_it_on_the_sheet_and_in_play(rules, expected):
    sheet = sheet_with(*rules)
    figures = sheet.as_json()["figures"]
    assert {name: figures[name] for name in expected} == expected
    assert sheet.total == 17
    assert in_play(*rules)[tuple(expected)] == tuple(sheet.figures[name] for name in expected)


def test_an_effect_on_the_points_allowed_moves_the_cap():
    assert [problem.code for problem in sheet_with(artifact=2).errors] == ["points.max"]
    assert sheet_with(effect("points_budget", "1"), artifact=2).legal
    [problem] = sheet_with(effect("points_budget", "-9")).errors
    assert (problem.actual, problem.limit) == (17, 16)
    assert "25 from the rating − 9 Charm" in problem.message


def test_a_rating_with_no_cap_keeps_none():
    sheet = sheet_with(effect("points_budget", "0", "multiply"), artifact=None)
    assert sheet.legal
    assert sheet.stats["points_budget"] is None


@pytest.mark.parametrize(
    "stat", [name for name, kind in EXALTED.tables_type.stat_types.items() if not kind.only_in_limits]
)
def test_each_effect_shows_in_the_working_of_one_line_of_the_stat_block(stat):
    calculation = sheet_with(effect(stat, "3")).calculation
    [line] = [line for line in EXALTED.stat_block(calculation) if line.working]
    assert line.working.endswith("+ 3 Charm")
    assert line.origin == "house"


def test_the_record_sheet_has_boxes_for_added_levels_and_motes():
    calculation = sheet_with(effect("undamaged_levels", "3"), effect("battery_motes", "-20")).calculation
    boxes = {row.label: len(row.marks) for row in EXALTED.exchange.boxes(calculation)}
    assert (boxes["Undamaged"], boxes["30 motes"]) == (14, 30)


@pytest.mark.parametrize(
    "rule",
    [
        limit("people", "at-least", "5"),
        limit("dodge_dv", "at-most", "4"),
        limit(CHARM, "at-most", "0", when="artifacts.3"),
        limit("systems.sensors", "at-least", "1", when=CHARM),
        effect("points_budget", "-9"),
    ],
)
def test_a_broken_rule_has_a_fix(rule):
    tables = tables_with(rule)
    fixes = find_fixes(EXALTED, tables, read_ship(exalted(**SPEC)))
    assert fixes
    assert all(EXALTED.evaluate(fix.ship, tables).legal for fix in fixes)


@pytest.mark.parametrize(
    ("part", "state"),
    [
        (CHARM, {"offline": ["house--charm"]}),
        ("weapons.torpedo", {"offline": ["weapons"]}),
        ("warp_drives.standard", {"offline": ["warp_drive"]}),
        ("warp_drives.standard", {"erratic": 3}),
        ("shields.combat", {"damage": 11}),
    ],
)
def test_a_damaged_parts_effects_stop(part, state):
    rule = effect("battery_motes", "2", "multiply", part)
    working = in_play(rule)
    damaged = in_play(rule, **state)
    assert (working["motes"], damaged["motes"]) == (100, 50)
    assert list(effects_panel(working).values()) == [("In force", "Battery motes × 2")]
    assert list(effects_panel(damaged).values()) == [("Stopped", "Battery motes × 2")]


def test_damage_halves_what_effects_gave():
    ship = in_play(effect("maneuver", "2"), effect("dodge_dv", "1"), effect("thrust_per_tick", "400"), damage=12)
    assert ship["maneuver", "dodge_dv", "thrust_per_tick"] == (2, 6, 4000)


def test_an_effect_does_not_move_a_ship_whose_drives_are_offline():
    ship = in_play(effect("brynns", "1"), effect("thrust_per_tick", "400"), offline=["warp_drive", "thrusters"])
    assert ship["brynns", "thrust_per_tick"] == (0, 0)


def test_added_levels_delay_minor_damage_until_their_part_is_knocked_out():
    rule = effect("undamaged_levels", "3")
    assert in_play(rule, damage=13)["condition", "shields_up"] == ("undamaged", True)
    assert in_play(rule, damage=13, offline=["house--charm"])["condition", "shields_up"] == ("minor", False)


def test_the_panel_adds_up_a_parts_count_and_is_left_out_with_no_effects():
    ship = in_play(effect("maneuver", "-1", part="weapons.torpedo"))
    assert effects_panel(ship) == {"Torpedo × 2": ("In force", "Maneuver −2")}
    assert "Effects of parts" not in [panel.title for panel in EXALTED.play_panels(in_play().vessel)]


def test_the_status_request_gives_stats_without_stopped_effects():
    tables = tables_with(effect("maneuver", "2"))
    body = {"ship": exalted(**SPEC), "state": {"offline": ["house--charm"]}}
    assert evaluate_status_request(json.dumps(body).encode(), lambda system: tables).stats["maneuver"] == 2


def test_a_missing_system_is_marked_at_its_checkbox():
    [problem] = sheet_with(limit("systems.sensors", "at-least", "1")).errors
    assert problem.field == "systems.sensors"
