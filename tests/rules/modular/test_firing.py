from fractions import Fraction

import pytest

from rules.modular.weapon_damage import read_damage
from rules.shipped import stock_ships
from rules.systems import SYSTEMS
from tests.support import ship_file
from tests.vessel_in_play import VesselInPlay

FIRE = "fire-weapon-guns"


def duel(damage="2d8+3", shields=(30, 20)):
    guns = {"id": "guns", "type": "w1", "count": 2, "damage": damage}
    ship = VesselInPlay(ship_file("modular", size="small", weapons=[guns]))
    return ship, ship.meet(VesselInPlay(ship_file("modular", size="small", shields=list(shields))))


@pytest.mark.parametrize(
    ("text", "average"),
    [
        ("25", 25),
        ("1,250 HP", 1250),
        ("3d8", Fraction(27, 2)),
        ("3D8 + 2", Fraction(31, 2)),
        ("d20−1", Fraction(19, 2)),
        ("4D", 14),
        ("2d10 × 5 ion", 55),
        ("d%", Fraction(101, 2)),
        ("12 damage", 12),
    ],
)
def test_damage_is_read_as_people_type_it(text, average):
    assert read_damage(text).average == average


@pytest.mark.parametrize("text", ["", "d", "deadly", "2d6 or 4d6", "10-20", "2d0", "1.5", "2d6+1d4", "9" * 500])
def test_damage_that_is_not_one_amount_is_not_guessed_at(text):
    assert read_damage(text) is None


def test_each_hit_is_rolled_and_what_the_facing_cannot_stop_reaches_the_hull():
    ship, target = duel()
    # (8 + 7 + 3) + (4 + 2 + 3) against the aft shield's 20.
    assert "Damage: 27 HP" in ship.do(FIRE, faces=[8, 7, 4, 2], target=target, side=1)
    assert (target.state.shields, target.state.hull_damage) == ([30, 0], 7)
    assert ship.state.hull_damage == 0


@pytest.mark.parametrize(("shields", "left", "hull"), [((), None, 5), ((30,), [25], 0), ((30, 20), [25, 20], 0)])
def test_a_side_with_no_generator_of_its_own_is_covered_by_the_first(shields, left, hull):
    ship, target = duel(shields=shields)
    ship.do(FIRE, target=target, side=3, amount=5)
    assert (target.state.shields, target.state.hull_damage) == (left, hull)


def test_a_weapon_with_no_damage_asks_for_it_unless_it_misses():
    ship, target = duel(damage="")
    ship.refuses(FIRE, "Type the damage", target=target)
    assert "a miss" in ship.do(FIRE, target=target, hits=0)
    assert target.state.shields is None


def test_firing_counts_as_acting_until_the_next_turn():
    ship, target = duel()
    ship.do(FIRE, target=target)
    assert [each.play.vitals(each.vessel).has_acted for each in (ship, target)] == [True, False]
    ship.do("turn")
    assert ship.play.vitals(ship.vessel).has_acted is False


def test_damaged_mounts_do_not_fire():
    ship, target = duel(damage="10")
    ship.do("break", key="weapon-guns")
    assert "Damage: 10 HP" in ship.do(FIRE, target=target)
    ship.do("break", key="weapon-guns")
    assert FIRE not in ship.controls


def test_the_sheet_shows_its_sensors():
    ship, _ = duel()
    assert ("Sensors", "Working") in [
        (each[0], each[1][0]) for panel in ship.play.sheet(ship.vessel) for each in panel.facts
    ]


def test_every_stock_weapon_has_damage_that_can_be_rolled():
    weapons = [weapon for stock in stock_ships(SYSTEMS["modular"]).values() for weapon in stock.ship.spec.weapons]
    assert weapons
    assert all(read_damage(weapon.damage) for weapon in weapons)
