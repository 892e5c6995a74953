"""Equipment, weapon statistics and the Tech Specialist's shields."""

import pytest

from tests.rules.modular.house_tables import house_ship, in_play, stat_block
from tests.rules.shorthands import evaluated, modular, with_edition
from tests.support import codes, sheet_of

LASER = {"weapons": {"w1": {"damage": "3d8", "range": "6", "turret_bonus": 2, "note": "Overheats"}}}
TECH_SPECIALIST = {"tech_specialist": {"value": "on"}}


def test_equipment_costs_credits_engine_prices_slots_and_cargo():
    sheet = sheet_of(house_ship(equipment={"house--cloak": 2, "medical-bay": 3}))
    assert sheet["total"] == 40_000 + 2 * (5000 + 2000) + 3 * 4000
    assert (sheet["figures"]["slots_used"], sheet["figures"]["cargo_free_tons"]) == (4, 2 * 17 - 3 * 2)


def test_equipment_must_fit_in_the_hold():
    (error,) = evaluated(modular("tiny", equipment={"medical-bay": 1})).errors
    assert (error.code, error.field) == ("cargo.overused", "equipment.medical-bay")
    assert error.message == "Equipment takes 2 tons of cargo space; the ship has 1 ton."


def test_equipment_with_the_longest_key_can_be_damaged():
    key = "k" * 64
    ship = in_play(with_edition(modular(equipment={key: 1}), equipment={key: {"name": "Winch"}}))
    assert "Damaged: Winch" in ship.do("break")
    assert type(ship.state).model_validate(ship.state.model_dump(mode="json")) == ship.state


@pytest.mark.parametrize(
    ("row", "value", "note"),
    [
        ({}, "+2 to hit in a turret, damage 3d8, range 6", "Overheats"),
        ({"mount": "fixed"}, "fixed, damage 3d8, range 6", "Overheats"),
        ({"mount": "turret", "range": "9"}, "turret (+2 to hit), damage 3d8, range 9", "Overheats"),
        (
            {"mount": "turret", "damage": "4d8", "turret_bonus": 0, "note": "Cooled"},
            "turret (+0 to hit), damage 4d8, range 6",
            "Cooled",
        ),
    ],
)
def test_a_weapon_takes_its_types_statistics_unless_it_has_its_own(row, value, note):
    line = stat_block(house_ship(tables=LASER, weapons=[{"type": "w1", **row}]))["w1 weapon"]
    assert line.value == value
    assert line.note == note


@pytest.mark.parametrize(
    ("hp", "price", "errors"),
    [(190, 9500, []), (191, 9550 + 100, []), (285, 14_250 + 9500, []), (286, 14_300 + 9600, ["shields.max"])],
)
def test_a_tech_specialist_passes_the_cap_at_extra_cost(hp, price, errors):
    sheet = sheet_of(with_edition(modular(shields=[hp]), switches=TECH_SPECIALIST))
    assert (sheet["total"] - 40_000, codes(sheet)) == (price, errors)


def test_there_is_no_tech_specialist_by_default_or_in_an_older_edition():
    older = with_edition(modular(shields=[191]))
    tables = older["edition"]["tables"]
    del tables["equipment"]
    for name in ("constants", "switches"):
        tables[name] = [row for row in tables[name] if not row["key"].startswith(("tech_", "shield_excess"))]
    for sheet in (sheet_of(older), sheet_of(modular(shields=[191]))):
        assert (sheet["total"], codes(sheet)) == (49_550, ["shields.max"])
