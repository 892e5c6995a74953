"""Rolls of ten-sided dice."""

from collections.abc import Mapping
from typing import NamedTuple

from rules.engine.display import counted, signed
from rules.engine.rolling import NotAllowed
from rules.exalted.play.state import ExaltedContext
from rules.play import action_fields

SIDES = 10
_SUCCESS = 7
MAX_DICE = 500


class PoolRoll(NamedTuple):
    successes: int
    dice: list[tuple[int, bool]]
    is_typed: bool

    def __str__(self) -> str:
        return counted(self.successes, "success", "successes") + (" (typed in)" if self.is_typed else "")


def real_dice_field(label: str = "Real dice", name: str = "rolled") -> action_fields.ActionField:
    return action_fields.real_dice(name, label, "The successes, or each die.")


def format_dice(count: int) -> str:
    return counted(count, "die", "dice")


def format_modifiers(parts: Mapping[str, int]) -> str:
    """'Accuracy +2, short crew −1', without those that are 0."""
    return ", ".join(f"{name} {signed(value)}" for name, value in parts.items() if value)


def face_successes(face: int, *, tens_count_twice: bool) -> int:
    return (face >= _SUCCESS) + (face == SIDES and tens_count_twice)


def require_rollable(pool: int) -> None:
    if pool > MAX_DICE:
        raise NotAllowed(f"A roll can have {MAX_DICE} dice at most, and this has {pool:,}.")


def roll_pool(
    context: ExaltedContext, pool: int, typed: list[int] | None, *, tens_count_twice: bool = True
) -> PoolRoll:
    """One typed number is the successes; several are the faces."""
    pool = max(0, pool)
    require_rollable(pool)
    if typed and len(typed) == 1:
        if typed[0] > (most := pool * (1 + tens_count_twice)):
            raise NotAllowed(f"A roll of {format_dice(pool)} gives at most {counted(most, 'success', 'successes')}.")
        return PoolRoll(typed[0], [], True)
    if typed and (len(typed) != pool or max(typed) > SIDES):
        raise NotAllowed(f"This is a roll of {format_dice(pool)}. Type each from 1 to {SIDES}, or the successes alone.")
    # Many ten-sided dice show their 10 as 0.
    faces = [face or SIDES for face in typed] if typed else [context.roll_die(SIDES) for _ in range(pool)]
    successes = sum(face_successes(face, tens_count_twice=tens_count_twice) for face in faces)
    return PoolRoll(successes, [(face, face >= _SUCCESS) for face in faces], bool(typed))
