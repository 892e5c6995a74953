import pytest

from rules.d6.odds.dice_chances import chance_to_reach
from rules.dice import NO_DICE, Dice
from rules.engine.odds import chance_of_at_least
from rules.engine.rolling import NotAllowed

D = Dice.parse


@pytest.mark.parametrize("pool", ["1D", "2D+1", "5D+2", "20D"])
def test_it_agrees_with_the_exact_fractions_of_engineering(pool):
    for target in range(-3, 130, 3):
        exact = chance_of_at_least(D(pool), target, "count")
        assert chance_to_reach(D(pool), NO_DICE, target) == pytest.approx(float(exact), abs=1e-12)


def test_two_wild_dice_tie_one_time_in_seven():
    # They tie on 5 of 36 throws, and on a 36th both roll again.
    assert chance_to_reach(D("1D"), D("1D"), 0) == pytest.approx(4 / 7, abs=1e-12)
    assert chance_to_reach(D("1D"), D("1D+1"), 0) == pytest.approx(3 / 7, abs=1e-12)


@pytest.mark.parametrize("margin", [-5000, -30, -1, 0, 7, 5000])
def test_one_side_or_the_other_reaches_any_margin(margin):
    first, second = Dice(900), Dice(893)
    assert chance_to_reach(first, second, margin) + chance_to_reach(second, first, 1 - margin) == pytest.approx(1)


def test_less_than_a_die_is_its_pips():
    assert [chance_to_reach(D("0D+2"), NO_DICE, target) for target in (2, 3)] == [1, 0]


def test_a_larger_pool_is_refused():
    with pytest.raises(NotAllowed, match="up to 300D"):
        chance_to_reach(D("1D"), Dice(903), 0)
