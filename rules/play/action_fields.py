"""What a control asks for, and how the typed answer is read."""

import re
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field, replace
from fractions import Fraction
from typing import Any, Literal, Self

from rules.engine.parsing import parse_dice, parse_quantity, parse_whole
from rules.engine.rolling import parse_rolled_numbers
from rules.engine.values import MAX_COUNT, MAX_TONS, one_line

_MAX_TEXT_LENGTH = 200
_HOURS_A_DAY = 24
_UNIT = re.compile(r"(.*?) *([a-z]*?)s?")
_TONS_PER_UNIT: dict[str, int | Fraction] = {
    **dict.fromkeys(("t", "ton", "tonne"), 1),
    "kg": Fraction(1, 1000),
    "kt": 1000,
}


@dataclass(frozen=True)
class ActionField:
    name: str
    label: str
    # A vessel's options are the others in the encounter, which the page fills in.
    kind: Literal["digits", "text", "choice", "tick", "vessel", "vessels"] = "text"
    # Raises ValueError with what to type instead.
    read: Callable[[str], Any] = str
    shown: str = ""
    required: bool = True
    # What a blank gives, if it isn't required.
    blank: Any = None
    options: Mapping[str, str] = field(default_factory=dict)
    help: str = ""
    # Seldom needed, so it is folded away.
    is_extra: bool = False

    def optional(self, blank: Any = None) -> Self:
        return replace(self, required=False, blank=blank)

    def extra(self, blank: Any = None) -> Self:
        return replace(self.optional(blank), is_extra=True)

    def answer(self, typed: str) -> Any:
        if text := one_line(typed):
            return self.read(text)
        if self.required:
            raise ValueError("Choose one." if self.kind in ("choice", "vessel") else "Fill this in.")
        return self.blank


def _parse_with_unit(text: str, label: str) -> int:
    """'30 hp' or '2 days', where the label speaks of that unit."""
    digits, unit = _UNIT.fullmatch(text.lower()).groups()  # type: ignore[union-attr]
    if unit == "day" and "hours" in label.lower():
        return parse_whole(digits) * _HOURS_A_DAY
    return parse_whole(digits if unit and unit in label.lower() else text)


def percentile(name: str, label: str) -> ActionField:
    plain = whole_number(name, label, 1, 100, help="Blank has the app throw.").optional()
    return replace(plain, read=lambda text: 100 if text == "00" else plain.read(text))


def whole_number(
    name: str, label: str, least: int = 0, most: int = MAX_COUNT, shown: object = "", help: str = ""
) -> ActionField:
    def read(text: str) -> int:
        if not least <= (value := _parse_with_unit(text, label)) <= most:
            raise ValueError(f"This must be from {least:,} to {most:,}.")
        return value

    # A phone's keypad of digits has no minus.
    return ActionField(name, label, "digits" if least >= 0 else "text", read, str(shown), help=help)


def modifier(name: str, label: str, help: str = "") -> ActionField:
    return whole_number(name, label, -100, 100, help=help).extra(0)


def tons(name: str, label: str) -> ActionField:
    def read(text: str) -> Fraction:
        if not 0 < (value := round(parse_quantity(text, _TONS_PER_UNIT, "20 tons"), 6)) <= MAX_TONS:
            raise ValueError(f"This must be more than 0, and at most {MAX_TONS:,}.")
        return value

    return ActionField(name, label, read=read)


def dice(name: str, label: str) -> ActionField:
    return ActionField(name, label, read=parse_dice, help="Such as 5D or 4D+1.")


def text_line(name: str, label: str) -> ActionField:
    def read(text: str) -> str:
        if len(text) > _MAX_TEXT_LENGTH:
            raise ValueError(f"This can be at most {_MAX_TEXT_LENGTH} characters long.")
        return text

    return ActionField(name, label, read=read)


def real_dice(name: str, label: str, help: str) -> ActionField:
    return ActionField(name, label, read=parse_rolled_numbers, required=False, help=f"{help} Blank has the app throw.")


def choice(
    name: str, label: str, options: Mapping[str, str] | Iterable[tuple[str, str]], shown: str = ""
) -> ActionField:
    offered = dict(options)

    def read(text: str) -> str:
        if text not in offered:
            raise ValueError("That is no longer one of the choices.")
        return text

    return ActionField(name, label, "choice", read, shown, options=offered)


def checkbox(name: str, label: str, *, shown: bool = False) -> ActionField:
    return ActionField(name, label, "tick", bool, "on" if shown else "", required=False, blank=False)


def vessel(name: str, label: str, none: str = "Something with no sheet") -> ActionField:
    return ActionField(name, label, "vessel", options={"": none})


def vessels(name: str, label: str) -> ActionField:
    return ActionField(name, label, "vessels", required=False)
