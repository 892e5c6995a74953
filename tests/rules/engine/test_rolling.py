from fractions import Fraction
from itertools import product

import pytest

from rules.dice import Dice
from rules.engine.odds import chance_of_at_least
from rules.engine.rolling import NotAllowed, parse_rolled_numbers, roll_dice, typed_roll

D = Dice.parse


def typed(pool, text, **options):
    return typed_roll(D(pool), parse_rolled_numbers(text), **options)


def test_a_wild_six_adds_and_is_rolled_again_and_only_its_first_one_is_a_mishap():
    roll = roll_dice(D("3D+2"), iter([6, 6, 1, 4, 3]).__next__)
    assert (roll.wild, roll.others, roll.total, roll.wild_one) == ((6, 6, 1), (4, 3), 22, False)


@pytest.mark.parametrize(("ruling", "total"), [("count", 12), ("drop", 6), ("complication", 12)])
def test_a_wild_one_waits_for_a_ruling(ruling, total):
    roll = roll_dice(D("4D+1"), iter([1, 2, 5, 3]).__next__)
    assert roll.awaits_ruling
    assert (roll.ruled(ruling).total, roll.ruled(ruling).is_complication) == (total, ruling == "complication")


@pytest.mark.parametrize("text", ["17", " 17 ", "6 2 4 4", "6,2,4,4", "6, 2; 4-4", "１７"])
def test_real_dice_are_typed_as_a_total_or_one_by_one(text):
    assert typed("3D+1", text).total == 17


@pytest.mark.parametrize(
    ("pool", "text", "wild_one", "message"),
    [
        ("3D+1", "3", False, "the least is 4"),
        ("3D+1", "15", True, "at most 14"),
        ("1D", "12", False, "rolled again"),
        ("3D", "500", False, "sixes running"),
        ("3D", "4 7 2", False, "No die shows 7"),
        ("3D", "4 2", False, "needs 3 numbers"),
        ("3D", "6 2 3", False, "needs 4 numbers here, since a Wild Die of 6"),
        ("3D", "4 1 2", True, "showed 4 and not 1"),
        ("3D", "-4", False, "whole numbers"),
        ("3D+1", "6+3+5+1", False, "no pips"),
        ("3D", "lots", False, "whole numbers"),
        ("0D+2", "2", False, "at least 1D"),
    ],
)
def test_an_impossible_roll_is_refused_with_its_cause(pool, text, wild_one, message):
    with pytest.raises(NotAllowed, match=message):
        typed(pool, text, wild_one=wild_one)


def test_the_least_total_can_only_be_a_wild_one():
    assert (typed("3D+1", "4").wild_one, typed("3D+1", "5").wild_one) == (True, False)


def test_dropping_from_a_typed_total_needs_a_highest_die_that_fits():
    roll = typed("4D", "12", wild_one=True)
    assert roll.ruled("drop", 5).total == 6
    for highest in (None, 3):
        with pytest.raises(NotAllowed):
            roll.ruled("drop", highest)


def test_chances_worked_by_hand():
    # One die reaches 7 with any 6, and 8 with a 6 and then 2 or more.
    assert [chance_of_at_least(D("1D"), target, "count") for target in (1, 6, 7, 8)] == [
        1,
        Fraction(1, 6),
        Fraction(1, 6),
        Fraction(5, 36),
    ]
    assert chance_of_at_least(D("5D"), -20, "complication") == Fraction(5, 6)


@pytest.mark.parametrize("ruling", ["count", "drop", "complication"])
@pytest.mark.parametrize("pool", ["1D", "2D+2", "4D+1"])
def test_chances_agree_with_every_roll_counted_out(pool, ruling):
    count, pips = divmod(D(pool).pips, 3)
    wilds = [((6,) * sixes + (last,), Fraction(1, 6 ** (sixes + 1))) for sixes in range(5) for last in range(1, 6)]
    # Five sixes pass every target below, whatever follows.
    wilds.append(((6,) * 5, Fraction(1, 6**5)))
    totals = {}
    for (wild, weight), others in product(wilds, product(range(1, 7), repeat=count - 1)):
        total = sum(wild) + sum(others) + pips
        if wild == (1,):
            total = {"count": total, "drop": total - 1 - max(others, default=0), "complication": -1}[ruling]
        totals[total] = totals.get(total, 0) + weight / 6 ** (count - 1)
    for target in range(31):
        assert chance_of_at_least(D(pool), target, ruling) == sum(p for total, p in totals.items() if total >= target)
