"""D6 dice codes, held as pips so that 3D+4 and 4D+1 are one value."""

import re
import unicodedata
from dataclasses import dataclass
from fractions import Fraction
from functools import lru_cache
from typing import Self

PIPS_PER_DIE = 3
MAX_DICE = 100

_CODE = re.compile(r"([0-9]{1,9}) *d6? *(?:([+-]) *([0-9]{1,9}))?", re.IGNORECASE)


@lru_cache(maxsize=1024)
def _pips_in_dice(pips: int) -> Fraction:
    return Fraction(pips, PIPS_PER_DIE)


@dataclass(frozen=True, order=True, slots=True)
class Dice:
    pips: int = 0

    @classmethod
    def parse(cls, text: str) -> Self:
        match = _CODE.fullmatch(unicodedata.normalize("NFKC", text).replace("−", "-").strip())
        if not match:
            raise ValueError("Write dice like 4D or 4D+1.")
        dice, sign, extra = match.groups()
        pips = int(dice) * PIPS_PER_DIE + (int(sign + extra) if sign else 0)
        if not 0 <= pips <= MAX_DICE * PIPS_PER_DIE:
            raise ValueError(f"Dice run from 0D to {MAX_DICE}D.")
        return cls(pips)

    @property
    def in_dice(self) -> Fraction:
        return _pips_in_dice(self.pips)

    def __add__(self, other: "Dice") -> "Dice":
        return Dice(self.pips + other.pips)

    def __sub__(self, other: "Dice") -> "Dice":
        return Dice(max(0, self.pips - other.pips))

    def __bool__(self) -> bool:
        return self.pips > 0

    def __str__(self) -> str:
        dice, pips = divmod(self.pips, PIPS_PER_DIE)
        return f"{dice}D+{pips}" if pips else f"{dice}D"


NO_DICE = Dice()
