import json

import pytest

from tests.rules.shorthands import d6, exalted, modular, refusal, reports, stat_lines, weapon, with_edition
from tests.support import codes, sheet_of

LASER = d6(weapons=[weapon("laser", "1D", "4D")])


def test_an_embedded_edition_sets_prices_caps_and_parts():
    edits = {
        "weapons": {"laser": {"price": "1,200", "max_damage": "3D", "origin": "house"}},
        "bays": {"barge": {"price": 700}},
    }
    sheet = sheet_of(with_edition(d6(bays={"barge": 2}, weapons=LASER["spec"]["weapons"]), **edits))
    assert [(line["amount"], line["origin"]) for line in sheet["lines"]] == [(2 * 700, "house"), (1200 * 5, "house")]
    assert codes(sheet) == ["weapon.damage"]


@pytest.mark.parametrize(("rulings", "modifier"), [(None, 2), ({"mass_floor": 0}, 5000 / 50_000)])
def test_a_ships_rulings_override_the_editions_switches(rulings, modifier):
    ship = with_edition(LASER | {"rulings": rulings}, switches={"mass_floor": {"value": "2"}})
    assert sheet_of(ship)["figures"]["mass_modifier"] == modifier


def test_a_retired_part_keeps_its_price():
    sheet = sheet_of(with_edition(LASER, weapons={"laser": {"retired": True}}))
    assert (sheet["total"], sheet["legal"], codes(sheet, "advice")) == (1000 * 5, True, ["part.retired"])


@pytest.mark.parametrize(
    ("ship", "place", "value", "cause"),
    [
        (d6(), "weapons.laser.price", -1, "negative"),
        (d6(), "weapons.laser.price", "1e999999", "Write a number"),
        (d6(), "weapons.laser.price", 10**13, "at most"),
        (d6(), "weapons.laser.price", [[1]], "text or a number"),
        (d6(), "weapons.laser.price", True, "text or a number"),
        (d6(), "weapons.laser.max_fire_control", "", "Write dice"),
        (d6(), "weapons.laser.max_damage", "0D", "can't be below"),
        (d6(), "weapons.laser.name", " ", "blank"),
        (d6(), "weapons.laser.origin", "mine", "must be 'source'"),
        (d6(), "weapons.laser.colour", "red", "no such property"),
        (d6(), "classes.capital.consumables_divisor", 0, "more than 0"),
        (d6(), "constants.mass_divisor.value", "0", "more than 0"),
        (d6(), "constants.beyond_heroic_factor.value", "1", "from 2"),
        (d6(), "constants.cargo_price.retired", True, "can't be retired"),
        (d6(), "passengers.cell-1d.counts_as", "cell-1d", "a price of its own"),
        (d6(), "difficulties.easy.design_up_to", 1, "a higher cost"),
        (d6(), "atmosphere.space-2.space", 1, "can't share"),
        (modular(), "shield_layouts.tiny.size", "vast", "not in sizes"),
        (modular(), "switches.jump_turns.value", "soon", "Choose one of"),
        (modular(), "early_jumps.1.destroyed", "6%", "add up to 100%"),
        (exalted(), "frames.small.min_crew", 0, "from 1"),
    ],
)
def test_a_bad_cell_is_named(ship, place, value, cause):
    table, key, column = place.split(".")
    fault = refusal(with_edition(ship, **{table: {key: {column: value}}}))
    assert fault.field == f"edition.tables.{place}"
    assert cause in fault.message


@pytest.mark.parametrize(
    ("table", "rows", "field", "cause"),
    [
        ("bays", {}, "bays", "a list of rows"),
        ("bays", [{}] * 201, "bays", "at most 200"),
        ("bays", [{"key": [1]}], "bays.0.key", "needs a key"),
        ("bays", [{"key": "a"}] * 2, "bays.1.key", "same key"),
        ("classes", [], "classes.retired", "at least one row"),
        ("sensor_modes", [], "sensor_modes", "a row for: passive, scan, search, focus"),
    ],
)
def test_a_bad_table_is_named(table, rows, field, cause):
    ship = with_edition(d6())
    ship["edition"]["tables"][table] = rows
    fault = refusal(ship)
    assert fault.field == f"edition.tables.{field}"
    assert cause in fault.message


@pytest.mark.parametrize(
    ("change", "field"),
    [
        ({"schema": 2}, ".schema"),
        ({"schema": True}, ".schema"),
        ({"system": "modular"}, ".system"),
        ({"x": 1}, ""),
        ({"tables": 1}, ".tables"),
    ],
)
def test_a_bad_envelope_is_named(change, field):
    ship = with_edition(d6())
    assert refusal(ship | {"edition": ship["edition"] | change}).field == f"edition{field}"


def test_a_roster_that_would_never_settle_is_refused():
    assert "never stop growing" in refusal(with_edition(d6(), posts={"medical": {"one_per": 1}})).message


MOST = 10_000_000
DRIVES = ("space", "baffled_space", "baffled_spare_tanks", "consumables_days", "drop_tanks", "drop_tank_days")
LARGEST = [
    d6(
        "capital",
        sensors={mode: {"range": MOST, "dice": "100D"} for mode in ("passive", "scan", "search", "focus")},
        weapons=[weapon("capital-missile", "100D", "100D", count=MOST, ammo_capacity=MOST, ammo_loaded=MOST)] * 200,
        custom=[{"cost": 10**15}] * 200,
        hyperdrive=1e-24,
        hull="100D",
        **dict.fromkeys(DRIVES, MOST),
    ),
    modular("colossal", nav_computers=100, hyperdrives=MOST, shields=[MOST] * 200, docked_tons=10**9),
    exalted("incredible", weapons=[{"type": "disruptor", "count": MOST}] * 200, hearthstone=MOST, crew=MOST),
]
HARSHEST = [
    {
        "sensor_modes": {mode: {"base_range": "0.000001"} for mode in ("passive", "scan", "search", "focus")},
        "classes": {"capital": {"independent_factor": 10**12, "dependent_factor": 10**12}},
        "constants": {"mass_divisor": {"value": "0.000001"}, "beyond_heroic_factor": {"value": "2"}},
        "posts": {"medical": {"one_per": 2}, "service": {"one_per": 5}},
    },
    {"constants": {"nav_growth": {"value": "100"}}, "modules": {"nav_computers": {"engines": 10**12}}},
    {"weapons": {"disruptor": {"points": 10**12}}, "frames": {"incredible": {"motes": 0, "repair_factor": 0}}},
]


@pytest.mark.parametrize(("ship", "edits"), list(zip(LARGEST, HARSHEST, strict=True)), ids=["d6", "modular", "exalted"])
def test_the_largest_ship_survives_the_harshest_tables(ship, edits):
    for document in (ship, with_edition(ship, **edits)):
        sheet = json.loads(json.dumps(sheet_of(document), allow_nan=False))
        assert sheet["total"] == sum(line["amount"] for line in sheet["lines"]) > 0
        assert stat_lines(document)
        assert reports(document)
