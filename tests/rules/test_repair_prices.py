"""What repairs cost, and what a vessel sells for."""

from copy import deepcopy
from fractions import Fraction
from math import ceil

import pytest

from rules.play.charges import total_of
from rules.play.resale import resale_lines
from rules.shipped import shipped_tables
from rules.systems import SYSTEMS
from tests.support import EXAMPLES
from tests.vessel_in_play import VesselInPlay


def x_wing(*results, **file):
    ship = VesselInPlay(deepcopy(EXAMPLES["d6-x-wing"]["ship"]) | file)
    for band, face in results:
        ship.do("result", band=band, face=face, faces=[2])
    return ship


def parts(ship):
    return total_of(ship.play.repair_bill(ship.vessel))


def resale(ship):
    return total_of(resale_lines(ship.vessel, ship.play))


@pytest.mark.parametrize(
    ("results", "percent"),
    [
        ([("light", 1)], 10),
        ([("heavy", 1)], 15),
        ([("light", 1), ("heavy", 1)], 20),
        ([("light", 6)], 10),
        ([("light", 6), ("heavy", 6)], 20),
        ([("light", 6), ("light", 6), ("heavy", 6)], 25),
        ([("shields", 1)], 5),
        ([("severe", 1)], 35),
        ([("dead controls", 1)], 0),
    ],
)
def test_d6_parts_are_a_share_of_the_ships_price(results, percent):
    ship = x_wing(*results)
    assert parts(ship) == ceil(Fraction(ship.vessel.ship.total * percent, 100))


# The launcher is 500 × 11 dice, × 2 for a starfighter, before its six rounds of capacity.
@pytest.mark.parametrize(("result", "percent"), [(("light", 3), 15), (("heavy", 2), 25), (("light", 2), 100)])
def test_a_d6_weapon_is_repaired_for_a_share_of_its_price_without_its_rounds(result, percent):
    ship = x_wing(result)
    row = ship.vessel.ship.tables.weapons[ship.vessel.ship.spec.weapons[1].type]
    assert parts(ship) == ceil(11_000 * (1 + 6 * row.capacity_share) * Fraction(percent, 100))


def test_hired_labour_doubles_a_repair():
    ship = x_wing(("light", 1))
    price = parts(ship)
    assert f"Parts and labour cost {2 * price:,} credits" in ship.do("repair", hired="on")


@pytest.mark.parametrize("key", ["d6", "modular"])
def test_an_edition_without_the_rates_takes_the_shipped_ones(key):
    shipped = shipped_tables(SYSTEMS[key])
    stored = shipped.model_dump(mode="json")
    required = shipped.row_types()["constants"].required_keys()
    stored["constants"] = [row for row in stored["constants"] if row["key"] in required]
    assert type(shipped).model_validate(stored).numbers == shipped.numbers


def test_a_vessel_sells_for_half_less_its_repairs_and_at_least_as_a_wreck():
    assert resale(x_wing(market_price=400_000)) == 200_000
    damaged = x_wing(("light", 1), market_price=400_000)
    assert resale(damaged) == 200_000 - ceil(Fraction(damaged.vessel.ship.total, 10))
    assert resale(x_wing(("severe", 1), market_price=1000)) == 50
    assert resale(x_wing(("destroyed", 1), market_price=400_000)) == 20_000


def test_modular_repairs_charge_for_the_hp_mended_and_a_quarter_of_a_module():
    file = next(each["ship"] for each in EXAMPLES.values() if each["ship"]["system"] == "modular")
    ship = VesselInPlay(file | {"spec": file["spec"] | {"shields": [40]}}, hull_damage=10)
    ship.do("break", key="shield-0")
    assert parts(ship) == 10 * 25 + 40 * 50 // 4
    assert "The parts cost 250 credits" in ship.do("mend", amount=99)
    assert "Parts and labour cost 1,000 credits" in ship.do("fix", key="shield-0", hired="on")
