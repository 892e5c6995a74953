from random import Random

import pytest

from rules.modular.odds import ODDS
from tests.support import ship_file
from tests.vessel_in_play import VesselInPlay


def armed(**weapon):
    return VesselInPlay(ship_file("modular", size="small", weapons=[{"id": "guns", "type": "w2", "count": 2} | weapon]))


def freighter():
    """Its hull has 180 HP."""
    return VesselInPlay(ship_file("modular", size="small", shields=[150, 60], armor=1))


def odds(ship, target, **typed):
    return ODDS.matchup(ship.vessel.ship, target.vessel.ship, ODDS.read(typed)[0])


def test_hits_to_break_each_shield_and_the_hull():
    [weapon] = odds(armed(damage="25"), freighter()).outgoing.weapons
    assert weapon.facts == [("Forward shield", "6 hits"), ("Aft shield", "3 hits"), ("Hull", "8 hits")]
    assert weapon.hit is None


@pytest.mark.parametrize(("facing", "side", "turns"), [("forward", 0, 7), ("weakest", 1, 5)])
def test_the_play_sheet_takes_as_many_turns_as_the_odds_say(facing, side, turns):
    ship = armed(damage="25")
    target = ship.meet(freighter())
    matchup = odds(ship, target, facing=facing)
    assert (str(matchup.outgoing.rounds), str(matchup.incoming.rounds), matchup.wins) == (str(turns), "never", 1)
    for _ in range(turns):
        assert target["hull_hp"]
        ship.do("fire-weapon-guns", target=target, side=side)
    assert not target["hull_hp"]


@pytest.mark.parametrize(
    ("damage", "typed", "turns"),
    [("10d10", {}, "about 3"), ("", {}, "about 9"), ("", {"hp_per_size": "0"}, "never"), ("lots", {}, "about 9")],
)
def test_averaged_and_assumed_damage_give_estimates(damage, typed, turns):
    assert str(odds(armed(damage=damage), freighter(), **typed).outgoing.rounds) == turns


def test_damage_in_dice_leaves_the_outcome_open():
    """The hull has 140 HP, and two mounts roll 12 dice a turn."""
    ship = armed(damage="6d6")
    dice = Random(1)
    four_turns = [sum(dice.choices(range(1, 7), k=48)) for _ in range(4000)]
    three_turns = [sum(dice.choices(range(1, 7), k=36)) for _ in range(4000)]
    matchup = odds(ship, ship)
    for turns, totals in ((3, three_turns), (4, four_turns)):
        played = sum(total >= 140 for total in totals) / len(totals)
        assert matchup.outgoing.rounds.chance_by(turns) == pytest.approx(played, abs=0.02)
    assert matchup.wins == matchup.loses > 0.05
