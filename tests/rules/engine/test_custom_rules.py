from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from designs.services.waivers import match_waivers, unwaived_errors
from rules.advisor.fixes import find_fixes
from rules.advisor.moves import Move
from rules.advisor.proposals import propose
from rules.engine.custom_rules.sentences import limit_sentence
from rules.house.changes import InvalidTables, RowChange
from rules.reader import read_ship
from rules.systems import SYSTEMS
from tests.rules.custom_rules import many_rules, rule_rows, sheet_with, tables_with
from tests.rules.random_ships import SHIPS
from tests.rules.shorthands import d6, modular, weapon
from tests.support import codes, sheet_of

PLATING = "accessories.house--plating"
PLATING_ROW = RowChange(table="accessories", key="house--plating", cells={"name": "Armor plating", "price": "5000"})
TWO_TORPEDOES = ("weapons.torpedo", "at-most", "2", "", "classes.transport")
PODS = ("accessories.escape-pod", "at-least", "1/6", "people")
JAMMER = ("accessories.military-comm", "at-least", "1", "", "accessories.sensor-jammer")
CIVILIANS = ("space", "at-most", "6", "", "classes.transport classes.capital-transport")
NOT_TINY = ("backups.sensors", "at-most", "0", "", "sizes.diminutive sizes.tiny")
LASER = weapon("laser", "1D", "5D")


def torpedoes(count):
    return weapon("torpedo", "2D", "9D", count=count)


def test_the_plated_transport():
    sheet = sheet_with(
        d6(cargo_tons=100, hull="4D", space=5, atmospheric=True, accessories={"house--plating": 2}),
        changes=[PLATING_ROW],
        effects=[(PLATING, "hull", "add", "1D"), (PLATING, "space", "add", "-1")],
        limits=[(PLATING, "at-most", "1")],
    ).as_json()
    assert (sheet["total"], sheet["stats"]["hull"], sheet["stats"]["space"]) == (27_475, "6D", 3)
    assert sheet["figures"]["atmosphere_kmh"] == 750
    assert codes(sheet) == ["limit.house--0"]


@pytest.mark.parametrize(
    ("changes", "space"),
    [([("multiply", "x2"), ("add", "+1")], 14), ([("multiply", "1/2")], 2), ([("add", "−3")], 0)],
)
def test_each_part_adds_and_then_one_multiplies_rounding_down_to_no_less_than_0(changes, space):
    effects = [("accessories.comm", "space", *change) for change in changes]
    assert sheet_with(d6(space=5, accessories={"comm": 2}), effects=effects).stats["space"] == space


BREACHES = [
    (TWO_TORPEDOES, d6(weapons=[torpedoes(2), torpedoes(1)]), d6("starfighter", weapons=[torpedoes(3)])),
    (PODS, *(d6(crew={"berthed": crew}, accessories={"escape-pod": 1}) for crew in (7, 6))),
    (JAMMER, d6(accessories={"sensor-jammer": 1}), d6()),
    (CIVILIANS, d6(space=7), d6(space=6)),
    (NOT_TINY, modular("tiny", backups={"sensors": 1}), modular("small", backups={"sensors": 1})),
    (("weapons.torpedo", "at-most", "0"), d6(weapons=[torpedoes(2), torpedoes(1)]), d6()),
    (("weapons.torpedo", "at-least", "2"), d6(), d6(weapons=[torpedoes(2)])),
    (("damage", "at-most", "4D"), d6(weapons=[LASER, LASER]), d6()),
]


@pytest.mark.parametrize(("limit", "breaks", "keeps"), BREACHES)
def test_a_limit_is_broken_only_past_its_bound_and_can_be_fixed(limit, breaks, keeps):
    assert "limit.house--0" not in codes(sheet_with(keeps, limits=[limit]).as_json())
    sheet = sheet_with(breaks, limits=[limit])
    system = SYSTEMS[sheet.system]
    tables = sheet.calculation.tables
    fixes = [fix for fix in find_fixes(system, tables, sheet.calculation.ship) if fix.problem.code == "limit.house--0"]
    assert fixes
    for fix in fixes:
        assert "limit.house--0" not in codes(system.evaluate(fix.ship, tables).as_json())


@pytest.mark.parametrize(
    ("system", "limit", "sentence"),
    [
        ("d6", TWO_TORPEDOES, "At most 2 Proton torpedoes on a Space transport."),
        ("d6", PODS, "At least 1 Escape pod for every 6 people."),
        ("d6", JAMMER, "At least 1 Military comm on a ship with Sensor jammer."),
        ("d6", CIVILIANS, "Space can be at most 6 on a Space transport or Capital-scale transport."),
        ("modular", NOT_TINY, "No Backup sensors on a Diminutive or Tiny ship."),
    ],
)
def test_a_limit_reads_as_a_sentence(system, limit, sentence):
    tables = tables_with(system, limits=[limit])
    assert limit_sentence(tables.limits_in_use[0], tables) == sentence


@pytest.mark.parametrize(
    ("table", "row", "column"),
    [
        ("effects", ("accessories.cmom", "hull", "add", "1D"), "part"),
        ("effects", ("accessories.comm", "hul", "add", "1D"), "stat"),
        ("effects", ("accessories.comm", "total", "add", "1"), "stat"),
        ("effects", ("accessories.comm", "space", "add", "1D"), "amount"),
        ("effects", ("accessories.comm", "hull", "multiply", "101"), "amount"),
        ("limits", ("hull space", "at-most", "1"), "subject"),
        ("limits", ("hull", "at-most", "4"), "amount"),
        ("limits", ("space", "at-most", "4", "damage"), "per"),
        ("limits", ("space", "at-most", "4", "", "classes.barge"), "when"),
    ],
)
def test_a_bad_row_is_refused_at_its_cell(table, row, column):
    with pytest.raises(InvalidTables) as raised:
        tables_with("d6", **{table: [row]})
    assert raised.value.errors[0][:3] == (table, "house--0", column)


@pytest.mark.parametrize(
    ("limit", "waived", "later", "is_covered"),
    [
        (TWO_TORPEDOES, [torpedoes(3)], [LASER, torpedoes(1), torpedoes(2)], True),
        (TWO_TORPEDOES, [torpedoes(3)], [torpedoes(3), torpedoes(1)], False),
        (("damage", "at-most", "4D"), [LASER], [LASER, LASER], False),
    ],
)
def test_a_waiver_follows_its_part_and_covers_nothing_worse(limit, waived, later, is_covered):
    sheet = sheet_with(d6(weapons=waived), limits=[limit])
    errors = match_waivers(sheet.calculation.ship, sheet, [])
    waivers = [{"breach": error.violation._asdict(), "reason": "Salvage"} for error in errors]
    sheet = sheet_with(d6(weapons=later), limits=[limit])
    remaining = [error.code for error in unwaived_errors(sheet.calculation.ship, sheet, waivers)]
    assert ("limit.house--0" not in remaining) == is_covered


@settings(max_examples=30)
@given(SHIPS, st.integers(0, 1000))
def test_row_order_never_matters_and_rules_change_no_price(ship, seed):
    rng = Random(seed)
    rules = many_rules(SYSTEMS[ship["system"]], rng, 40)
    rows = [row for table, cells in rules.items() for row in rule_rows(table, cells)]
    sheet = sheet_with(ship, changes=rows).as_json()
    rng.shuffle(rows)
    assert sheet_with(ship, changes=rows).as_json() == sheet
    assert sheet["lines"] == sheet_of(ship)["lines"]


@settings(max_examples=20)
@given(SHIPS)
def test_tables_that_were_emptied_change_nothing(ship):
    rules = many_rules(SYSTEMS[ship["system"]], Random(1), 20)
    rows = [row for table, cells in rules.items() for row in rule_rows(table, cells)]
    removed = [row.model_copy(update={"removed": True}) for row in rows]
    assert sheet_with(ship, changes=removed).as_json() == sheet_with(ship).as_json() == sheet_of(ship)


def test_a_proposed_ship_gets_the_parts_that_a_limit_demands():
    tables = tables_with("d6", limits=[PODS])
    priorities = {"passengers": 3, "hull": 1, "speed": 1, "crew": 3, "rest": 3}
    best = propose(SYSTEMS["d6"], tables, read_ship(d6(budget=60_000)), priorities, Move("", {}))[0].candidate
    assert not best.errors
    assert sum(best.ship.spec.passengers.values()) > 6
    assert best.ship.spec.accessories["escape-pod"] > 1
