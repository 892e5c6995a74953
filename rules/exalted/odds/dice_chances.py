"""The chance of each number of successes on a pool of ten-sided dice."""

from collections import Counter
from functools import lru_cache

from rules.exalted.play.dice_pools import SIDES, face_successes, require_rollable

# By the number of successes or levels, from 0.
Chances = tuple[float, ...]
# Far below anything shown, and dropping it keeps long tails out of every later sum.
NEGLIGIBLE = 1e-14


@lru_cache(maxsize=2048)
def success_chances(pool: int, *, tens_count_twice: bool) -> Chances:
    require_rollable(pool)
    if pool <= 0:
        return (1.0,)
    if pool == 1:
        faces = Counter(face_successes(face, tens_count_twice=tens_count_twice) for face in range(1, SIDES + 1))
        return tuple(faces[successes] / SIDES for successes in range(max(faces) + 1))
    # Splitting off a power of two reuses the cache, and keeps the recursion shallow.
    part = pool & -pool if pool & (pool - 1) else pool // 2
    return _sum_of(
        success_chances(part, tens_count_twice=tens_count_twice),
        success_chances(pool - part, tens_count_twice=tens_count_twice),
    )


def _sum_of(first: Chances, second: Chances) -> Chances:
    total = [0.0] * (len(first) + len(second) - 1)
    for offset, chance in enumerate(first):
        for index, other in enumerate(second, offset):
            total[index] += chance * other
    return without_tail(total)


def without_tail(chances: list[float]) -> Chances:
    end = len(chances)
    while end > 1 and chances[end - 1] < NEGLIGIBLE:
        end -= 1
    return tuple(chances[:end])
