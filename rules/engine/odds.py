"""Exact chances for a roll with a Wild Die."""

from collections import Counter
from fractions import Fraction
from functools import lru_cache

from rules.dice import PIPS_PER_DIE, Dice
from rules.engine.rolling import SIDES, WildDieRuling


@lru_cache(maxsize=1024)
def _ways_by_sum(count: int, highest: int = SIDES) -> Counter[int]:
    """For each sum, the ways that ordinary dice give it with none above `highest`."""
    if not count:
        return Counter({0: 1})
    ways: Counter[int] = Counter()
    for total, before in _ways_by_sum(count - 1, highest).items():
        for face in range(1, highest + 1):
            ways[total + face] += before
    return ways


def _ways_by_sum_without_highest(count: int) -> Counter[int]:
    if not count:
        return _ways_by_sum(0)
    ways: Counter[int] = Counter()
    for highest in range(1, SIDES + 1):
        for total, exactly in (_ways_by_sum(count, highest) - _ways_by_sum(count, highest - 1)).items():
            ways[total - highest] += exactly
    return ways


def _exploding_die_chance(target: int) -> Fraction:
    """The chance that a die, rolled again on each 6, reaches `target`."""
    sixes, remainder = divmod(max(target, 1) - 1, SIDES)
    return Fraction(SIDES - remainder, SIDES ** (sixes + 1))


def chance_of_at_least(pool: Dice, target: int, ruling: WildDieRuling) -> Fraction:
    """A Complication reaches no target."""
    dice, pips = divmod(pool.pips, PIPS_PER_DIE)
    others = dice - 1
    target = target - pips
    chance_of_wild_one = Fraction(1, SIDES)
    ways_without_wild_one = sum(
        ways * _exploding_die_chance(max(target - total, 2)) for total, ways in _ways_by_sum(others).items()
    )
    ways_with_wild_one = 0
    if ruling == "count":
        ways_with_wild_one = sum(ways for total, ways in _ways_by_sum(others).items() if total + 1 >= target)
    elif ruling == "drop":
        ways_with_wild_one = sum(
            ways for total, ways in _ways_by_sum_without_highest(others).items() if total >= target
        )
    return Fraction(ways_without_wild_one + chance_of_wild_one * ways_with_wild_one, SIDES**others)
