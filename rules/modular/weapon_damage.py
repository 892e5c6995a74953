"""Reads a weapon's damage, which is free text, as dice: "25", "3d8+2" or "2d10 × 5 ion"."""

import re
from collections.abc import Callable
from fractions import Fraction
from typing import NamedTuple

from rules.engine.parsing import normalize_text
from rules.engine.values import MAX_COUNT

_DAMAGE = re.compile(
    r"(?:(?P<dice>\d{1,3})? ?d ?(?P<sides>[1-9]\d{0,2}|%)?(?: ?(?P<sign>[+-]) ?(?P<bonus>\d+))?"
    r"|(?P<flat>\d{1,3}(?:,\d{3})+|\d+))"
    r"(?: ?[x×*] ?(?P<factor>\d+))?"
    # Words may follow, but no further figure that would go unread.
    r"(?:[,;]? \D*|hp)?"
)
_DEFAULT_SIDES = 6
_PERCENTILE = 100


class Damage(NamedTuple):
    dice: int = 0
    sides: int = _DEFAULT_SIDES
    bonus: int = 0
    factor: int = 1

    @property
    def average(self) -> Fraction:
        return max(Fraction(0), (Fraction(self.dice * (self.sides + 1), 2) + self.bonus) * self.factor)

    @property
    def variance(self) -> Fraction:
        return Fraction(self.dice * (self.sides**2 - 1), 12) * self.factor**2

    def roll(self, roll_die: Callable[[int], int]) -> tuple[int, list[int]]:
        """The HP, and the faces."""
        faces = [roll_die(self.sides) for _ in range(self.dice)]
        return max(0, (sum(faces) + self.bonus) * self.factor), faces


def read_damage(text: str) -> Damage | None:
    """None for text that isn't one plain amount, such as "2d6 or 4d6 up close"."""
    try:
        match = _DAMAGE.fullmatch(normalize_text(text))
    except ValueError:
        return None
    if match is None or not (match["dice"] or match["sides"] or match["flat"]):
        return None
    factor = int(match["factor"] or 1)
    if match["flat"]:
        damage = Damage(bonus=int(match["flat"].replace(",", "")), factor=factor)
    else:
        sides = _PERCENTILE if match["sides"] == "%" else int(match["sides"] or _DEFAULT_SIDES)
        bonus = int(match["sign"] + match["bonus"]) if match["bonus"] else 0
        damage = Damage(int(match["dice"] or 1), sides, bonus, factor)
    return damage if damage.average <= MAX_COUNT else None
