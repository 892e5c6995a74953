"""Stats: the values of a ship that an effect can change, or a limit can test."""

from dataclasses import dataclass
from typing import Literal

from rules.dice import MAX_DICE, PIPS_PER_DIE, Dice
from rules.engine import display
from rules.engine.arithmetic import Exact
from rules.engine.values import MAX_COUNT

MAX_PIPS = MAX_DICE * PIPS_PER_DIE

# None is a stat that the ship lacks, such as the time to jump without a hyperdrive.
# A tuple has a value for each weapon or sensor mode.
StatValue = Exact | Dice | tuple[Dice, ...] | None


@dataclass(frozen=True)
class StatType:
    label: str
    kind: Literal["dice", "whole", "fraction"]
    # The builder's field at which a broken limit on this stat shows.
    field: str
    # Follows a number in a sentence, as in "6 people".
    unit: str = ""
    # Effects stop here, and dice at 100D.
    maximum: int = MAX_COUNT
    can_be_negative: bool = False
    # Each weapon or sensor mode has its own.
    has_many_values: bool = False
    # No effect can change it.
    only_in_limits: bool = False

    @property
    def is_dice(self) -> bool:
        return self.kind == "dice"

    @property
    def maximum_in_units(self) -> int:
        return MAX_PIPS if self.is_dice else self.maximum


def in_units(value: Exact | Dice) -> Exact:
    """Dice are counted in pips."""
    return value.pips if isinstance(value, Dice) else value


def stat_text(value: StatValue | bool | str) -> str:
    if isinstance(value, tuple):
        return ", ".join(map(str, dict.fromkeys(value))) or "none"
    if value is None:
        return "none"
    return str(value) if isinstance(value, Dice | str) else display.number(value, 4)
