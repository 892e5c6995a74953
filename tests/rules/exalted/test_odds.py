from collections import Counter
from itertools import product
from math import sqrt
from random import Random

import pytest

from rules.engine.rolling import NotAllowed
from rules.exalted.odds.attack_odds import ODDS
from rules.exalted.odds.dice_chances import success_chances
from rules.exalted.play import ticks
from rules.exalted.play.attack import Attack, resolve_attack
from rules.exalted.play.state import ExaltedState
from rules.play.action_context import ActionContext
from rules.shipped import stock_ships
from rules.systems import SYSTEMS
from tests.support import ship_file
from tests.vessel_in_play import VesselInPlay


def ship(*weapons, **spec):
    usual = {"frame": "small", "thrusters": "military", "battery": "large", "pilot_pool": 4, "gunner_pool": 7}
    rows = [{"type": key, "count": count} for key, count in Counter(weapons).items()]
    return VesselInPlay(ship_file("exalted", **usual | spec, weapons=rows))


def odds(attacker, target, **typed):
    return ODDS.matchup(attacker.vessel.ship, target.vessel.ship, ODDS.read(typed)[0]).outgoing


def fresh_fight(attacker, target, random):
    attacker.vessel.state = ExaltedState()
    target.vessel.state = ExaltedState()
    return ActionContext(attacker.vessel, [attacker.vessel, target.vessel], lambda sides: random.randint(1, sides))


def attack(context, key, shots=1):
    weapon = context.actor.ship.tables.weapons[key]
    resolve_attack(context, Attack(weapon, context.vessels[1], shots, out_of_turn=True))


def assert_agrees(count, trials, chance):
    """Within four standard deviations."""
    assert abs(count - trials * chance) <= 4 * sqrt(trials * chance * max(0, 1 - chance)) + 1


def test_a_pools_chances_are_those_of_every_possible_roll():
    successes = Counter(sum((face >= 7) + (face == 10) for face in roll) for roll in product(range(1, 11), repeat=3))
    assert success_chances(3, tens_count_twice=True) == pytest.approx([successes[each] / 1000 for each in range(7)])
    assert success_chances(2, tens_count_twice=False) == pytest.approx([0.36, 0.48, 0.16])


def test_a_shot_worked_by_hand():
    # One die against DV 0. 16B and 1 or 2 extra successes, less soak 4, is 13 dice (30%) or 14 (10%).
    [weapon] = odds(ship("mass-driver"), ship(thrusters=None), own_gunner_pool="1", opponent_pilot_pool="0").weapons
    assert weapon.hit == pytest.approx(0.4)
    bands = {band.key: band.chance for band in weapon.bands}
    assert bands["none"] == pytest.approx(0.75 * 0.6**13 + 0.25 * 0.6**14)
    # A small frame's thirteenth level destroys it.
    assert bands["destroyed"] == pytest.approx(0.75 * 0.4**13 + 0.25 * (0.4**14 + 14 * 0.6 * 0.4**13))
    assert sum(bands.values()) == pytest.approx(1)


@pytest.mark.parametrize(("key", "shots"), [("torpedo", 1), ("essence-beam", 5)])
def test_attacks_on_the_play_sheet_agree_with_the_odds(key, shots):
    attacker = ship(key, gunner_pool=10)
    target = ship("mass-driver", shields="standard", warp_drive="standard", systems=["active-defense"], gunner_pool=2)
    [weapon] = odds(attacker, target).weapons
    random = Random(1)
    results = Counter()
    for _ in range(600):
        context = fresh_fight(attacker, target, random)
        attack(context, key, shots)
        if any("is a hit" in line.text for line in context.log_lines):
            results[target["condition"] if target.state.damage else "none"] += 1
    assert_agrees(results.total(), 600, weapon.hit)
    for band in weapon.bands:
        assert_agrees(results[band.key], results.total(), band.chance)


def test_whole_fights_on_the_play_sheet_agree_with_the_odds():
    attacker = ship("mass-driver", "mass-driver")
    target = ship(shields="combat")
    rounds = odds(attacker, target).rounds
    random = Random(2)
    ends = []
    for _ in range(200):
        context = fresh_fight(attacker, target, random)
        for tick in range(1, 17):
            for _mount in range(0 if attacker.state.wait and tick > 1 else 2):
                if target["condition"] != "destroyed":
                    attack(context, "mass-driver")
            if target.state.damage > 11:
                ends.append(tick)
                break
            ticks.next_tick(context)
    assert 0.2 < rounds.chance_by(11) < 0.9
    for tick in (1, 5, 6, 11, 16):
        assert_agrees(sum(end <= tick for end in ends), 200, rounds.chance_by(tick))


def test_fire_stops_when_the_battery_is_empty():
    # 50 motes pay for ten bursts of five shots, one a tick.
    rounds = odds(ship("essence-beam", battery="shuttle"), ship(frame="incredible", shields="top-grade")).rounds
    assert 0 < rounds.chance_by(9) < rounds.chance_by(10) == rounds.chance_by(100)
    [unpowered] = odds(ship("torpedo", battery=None), ship()).weapons
    assert (unpowered.hit, str(unpowered.rounds)) == (None, "never")


def test_too_many_weapons_are_refused():
    with pytest.raises(NotAllowed, match="up to 20 weapons"):
        odds(ship(*["torpedo"] * 21), ship())


def test_every_pair_of_stock_ships_has_whole_odds():
    ships = [VesselInPlay(each.ship.as_file()) for each in stock_ships(SYSTEMS["exalted"]).values()]
    for attacker, target in product(ships, repeat=2):
        for weapon in odds(attacker, target).weapons:
            assert sum(band.chance for band in weapon.bands) == pytest.approx(1 if weapon.hit else 0)
            assert list(weapon.rounds.out_by) == sorted(weapon.rounds.out_by)
