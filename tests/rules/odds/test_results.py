from itertools import count

import pytest

from rules.odds.odds_rules import Combatant, OddsRules
from rules.odds.results import AttackOdds, Matchup, Rounds
from rules.play import action_fields


def each_round(chance):
    return Rounds.from_chances(1 - (1 - chance) ** number for number in count(1))


def fight(own, opponent):
    return Matchup(AttackOdds((), own, ()), AttackOdds((), opponent, ()))


@pytest.mark.parametrize(
    ("rounds", "text"),
    [
        (each_round(1 / 2), "1"),
        (each_round(1 / 6), "4"),
        (each_round(1 / 1000), "over 100"),
        (each_round(0), "never"),
        (Rounds.certain(1250), "1,250"),
        (Rounds((0.2, 0.6), is_estimated=True), "about 2"),
    ],
)
def test_rounds_are_those_that_give_even_odds(rounds, text):
    assert str(rounds) == text


def test_the_winner_finishes_first():
    # Of the rounds that end it: 1/2 × 2/3 win, 1/2 × 1/3 lose, and 1/2 × 1/3 put both out.
    matchup = fight(each_round(1 / 2), each_round(1 / 3))
    assert (matchup.wins, matchup.loses, matchup.draws) == pytest.approx((1 / 2, 1 / 4, 1 / 4))
    assert matchup.incoming.survives_volley == pytest.approx(2 / 3)
    assert fight(Rounds.certain(300), Rounds.certain(301)).wins == 1
    assert fight(Rounds(), Rounds()).draws == 1


def test_each_side_gets_its_own_crew_and_a_bad_field_keeps_its_default():
    calls = []
    rules = OddsRules(
        attack=lambda *sides, **shared: calls.append((*sides, shared)),
        crew_fields=[action_fields.whole_number("skill", "Skill", initial=4)],
        shared_fields=[action_fields.choice("range", "Range", {"near": "Near", "far": "Far"}, "near")],
    )
    values, errors = rules.read({"own_skill": "7", "opponent_skill": "many", "range": "far"})
    rules.matchup("A", "B", values)
    first, second = Combatant("A", {"skill": 7}), Combatant("B", {"skill": 4})
    assert list(errors) == ["opponent_skill"]
    assert calls == [(first, second, {"range": "far"}), (second, first, {"range": "far"})]
