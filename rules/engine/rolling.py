"""A roll of D6 dice with its Wild Die, rolled by the app or typed in."""

import re
from collections.abc import Callable
from typing import Literal, Self

from pydantic import BaseModel, ConfigDict

from rules.dice import PIPS_PER_DIE, Dice
from rules.engine.cells import DiceValue
from rules.engine.display import counted
from rules.engine.parsing import normalize_text

SIDES = 6
# A typed total that needs more than this many sixes is treated as a typing mistake.
_MAX_SIXES = 10

RollDie = Callable[[], int]
# What a 1 on the Wild Die's first roll does.
WildDieRuling = Literal["count", "drop", "complication"]
WILD_DIE_RULINGS: dict[WildDieRuling, str] = {
    "count": "It counts as 1",
    "drop": "It is dropped, with the highest die",
    "complication": "It is a Complication",
}


class NotAllowed(ValueError):
    """The rules don't allow it. The message says why, for the user to read."""


class Roll(BaseModel):
    model_config = ConfigDict(frozen=True)

    pool: DiceValue
    # What the faces add up to. The faces themselves are unknown where only a total was typed.
    faces: int
    wild: tuple[int, ...] = ()
    others: tuple[int, ...] = ()
    wild_one: bool = False
    ruling: WildDieRuling | None = None
    dropped: int = 0
    bonus: int = 0
    typed: bool = False

    @classmethod
    def of(cls, pool: Dice, wild: list[int], others: list[int], *, typed: bool = False) -> Self:
        faces = sum(wild) + sum(others)
        return cls(pool=pool, faces=faces, wild=tuple(wild), others=tuple(others), wild_one=wild[0] == 1, typed=typed)

    @property
    def pips(self) -> int:
        return self.pool.pips % PIPS_PER_DIE

    @property
    def total(self) -> int:
        return self.faces - self.dropped + self.pips + self.bonus

    @property
    def is_complication(self) -> bool:
        return self.ruling == "complication"

    @property
    def awaits_ruling(self) -> bool:
        return self.wild_one and self.ruling is None

    @property
    def highest_is_known(self) -> bool:
        return bool(self.wild) or dice_count(self.pool) <= 2

    def ruled(self, ruling: WildDieRuling, highest: int | None = None) -> Self:
        """Applies a ruling to a Wild Die of 1. `highest` is the highest other die, if only a total was typed."""
        if not self.wild_one:
            return self
        dropped = 1 + self._highest(highest) if ruling == "drop" else 0
        return self.model_copy(update={"ruling": ruling, "dropped": dropped})

    def _highest(self, typed: int | None) -> int:
        count = dice_count(self.pool) - 1
        others_total = self.faces - 1
        if self.highest_is_known:
            return max(self.others, default=others_total)
        if typed is None:
            raise NotAllowed("Only the total was typed, so type the highest of the other dice too.")
        if not (1 <= typed <= SIDES and typed + count - 1 <= others_total <= typed * count):
            raise NotAllowed(f"The other {count} dice add up to {others_total}, so the highest can't be {typed}.")
        return typed


def dice_count(pool: Dice) -> int:
    return pool.pips // PIPS_PER_DIE


def _require_a_die(pool: Dice) -> int:
    if not dice_count(pool):
        raise NotAllowed(f"A roll needs at least 1D, and this is {pool}.")
    return dice_count(pool)


def roll_dice(pool: Dice, die: RollDie) -> Roll:
    """The Wild Die is rolled first, for as long as it shows 6."""
    count = _require_a_die(pool)
    wild = [die()]
    while wild[-1] == SIDES:
        wild.append(die())
    return Roll.of(pool, wild, [die() for _ in range(count - 1)])


def parse_rolled_numbers(text: str) -> list[int]:
    """'4 6 2' or '4, 6, 2'. A + is refused, since what follows it may be a die or the pips."""
    words = re.split(r"[ ,;/]+|(?<=[0-9])-", re.sub("succ[a-z]*$", "", normalize_text(text)).strip(" ,;/."))
    if not all(re.fullmatch(r"[0-9]{1,6}", word) for word in words):
        raise NotAllowed("Type whole numbers with no pips added on, like 17 or 4 6 2.")
    return [int(word) for word in words]


def typed_roll(pool: Dice, numbers: list[int], *, wild_one: bool = False) -> Roll:
    """One number is the total, pips included. Several are the faces, the Wild Die's first."""
    count = _require_a_die(pool)
    if len(numbers) == 1:
        return _roll_from_total(pool, numbers[0], wild_one)
    if wrong := [face for face in numbers if not 1 <= face <= SIDES]:
        raise NotAllowed(f"No die shows {wrong[0]}. Type each die from 1 to {SIDES}, or the total alone.")
    wild_rolls = 1 + next((index for index, face in enumerate(numbers) if face != SIDES), len(numbers))
    if (needed := wild_rolls + count - 1) != len(numbers):
        again = ", since a Wild Die of 6 is rolled again" if wild_rolls > 1 else ""
        raise NotAllowed(
            f"{pool} needs {counted(needed, 'number')} here{again}, and you typed {len(numbers)}. "
            "Put the Wild Die first, and leave out the pips."
        )
    if wild_one and numbers[0] != 1:
        raise NotAllowed(f"The Wild Die comes first, so it showed {numbers[0]} and not 1.")
    return Roll.of(pool, numbers[:wild_rolls], numbers[wild_rolls:], typed=True)


def _roll_from_total(pool: Dice, total: int, wild_one: bool) -> Roll:
    count, pips = divmod(pool.pips, PIPS_PER_DIE)
    faces = total - pips
    if faces < count:
        raise NotAllowed(f"{pool} can't total {total}: the least is {count + pips}. Count every die, even a 1.")
    if wild_one and faces > (max_faces := 1 + SIDES * (count - 1)):
        raise NotAllowed(f"With a Wild Die of 1, {pool} totals at most {max_faces + pips}.")
    if count == 1 and faces % SIDES == 0:
        raise NotAllowed(f"{pool} can't total {total}: a Wild Die of 6 is rolled again and added.")
    if faces >= SIDES * (count + _MAX_SIXES):
        raise NotAllowed(f"{total:,} on {pool} takes over {_MAX_SIXES} sixes running. If it did, type each die.")
    return Roll(pool=pool, faces=faces, wild_one=wild_one or faces == count, typed=True)
