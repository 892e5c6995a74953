"""The chance that one pool of dice beats another, counted rather than sampled. A Wild Die of 1 counts as 1."""

from functools import lru_cache
from itertools import accumulate
from operator import mul

from rules.dice import MAX_DICE, PIPS_PER_DIE, Dice
from rules.engine.rolling import SIDES, NotAllowed, dice_count

# A skill, a part and the scale, each as large as a file can write it.
MAX_POOL = 3 * MAX_DICE
# Longer runs of sixes on the Wild Die are left out. They don't reach the twelfth decimal.
_MAX_SIXES = 16


def chance_to_reach(pool: Dice, opposed: Dice, margin: int) -> float:
    """The chance that `pool` rolls at least `margin` more than `opposed`, which is 0D for a plain difficulty."""
    if (largest := max(pool, opposed)).in_dice > MAX_POOL:
        raise NotAllowed(f"Odds are worked out for rolls of up to {MAX_POOL}D, and this needs {largest}.")
    needed = margin + opposed.pips % PIPS_PER_DIE - pool.pips % PIPS_PER_DIE
    against = _chances_by_total(dice_count(opposed))
    at_least = _chances_of_at_least(dice_count(pool))
    if needed >= 0:
        return min(1.0, sum(map(mul, against, at_least[needed:]), 0.0))
    # Any roll will do against the lowest totals.
    sure = sum(against[:-needed])
    return min(1.0, sure + sum(map(mul, against[-needed:], at_least), 0.0))


@lru_cache(maxsize=128)
def _chances_of_at_least(count: int) -> tuple[float, ...]:
    return tuple(accumulate(reversed(_chances_by_total(count))))[::-1]


@lru_cache(maxsize=128)
def _chances_by_total(count: int) -> tuple[float, ...]:
    """From a total of 0 up, for this many dice of which one is wild."""
    if not count:
        return (1.0,)
    outcomes = SIDES ** (count - 1)
    others = [0.0] * (count - 1) + [ways / outcomes for ways in _ways_by_sum(count - 1)]
    chances: list[float] = []
    for total in range(SIDES * (count + _MAX_SIXES)):
        # The Wild Die shows 1 to 5, or else a 6, which adds 6 to a roll just like this one.
        without_six = sum(others[max(0, total - SIDES + 1) : total])
        with_six = chances[total - SIDES] if total >= SIDES else 0.0
        chances.append((without_six + with_six) / SIDES)
    return tuple(chances)


def _ways_by_sum(count: int) -> list[int]:
    """The ways that ordinary dice give each sum, from the lowest up.

    They are the coefficients of (1 + x + … + x⁵) to the power of `count`. J. C. P. Miller's recurrence gives each
    from the five before it, where adding one die at a time would take seconds for the largest pools.
    """
    ways = [1]
    for index in range(1, (SIDES - 1) * count + 1):
        steps = range(1, min(index + 1, SIDES))
        ways.append(sum(((count + 1) * step - index) * ways[index - step] for step in steps) // index)
    return ways
