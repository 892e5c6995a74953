"""The fields of an action's dialog, and how each parses its text. designs.play.action_forms makes a form of them."""

import re
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field, replace
from fractions import Fraction
from typing import Any, Literal, Self

from rules.engine.parsing import parse_dice, parse_quantity, parse_whole
from rules.engine.rolling import parse_rolled_numbers
from rules.engine.values import MAX_COUNT, MAX_TONS, one_line

BLANK_IS_ROLLED = "Leave it blank to have it rolled for you."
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
    kind: Literal["digits", "text", "choice", "checkbox", "vessel", "vessels"] = "text"
    # Raises ValueError with what to type instead.
    parse: Callable[[str], Any] = str
    initial: str = ""
    required: bool = True
    # What a blank gives, if it isn't required.
    if_blank: Any = None
    options: Mapping[str, str] = field(default_factory=dict)
    help: str = ""
    # Seldom needed, so the dialog shows it under "More".
    is_extra: bool = False
    # Says what a blank means, in less room than help takes.
    placeholder: str = ""
    # Of the other vessels, it offers only those on the actor's side that aren't destroyed.
    allies_only: bool = False

    def optional(self, if_blank: Any = None) -> Self:
        return replace(self, required=False, if_blank=if_blank)

    def extra(self, if_blank: Any = None) -> Self:
        return replace(self.optional(if_blank), is_extra=True)

    def clean(self, typed: str) -> Any:
        if text := one_line(typed):
            return self.parse(text)
        if self.required:
            raise ValueError("Choose one." if self.kind in ("choice", "vessel") else "Fill this in.")
        return self.if_blank


def _parse_with_unit(text: str, label: str) -> int:
    """Accepts '30 hp' or '2 days', if the label names that unit."""
    digits, unit = _UNIT.fullmatch(text.lower()).groups()  # type: ignore[union-attr]
    if unit == "day" and "hours" in label.lower():
        return parse_whole(digits) * _HOURS_A_DAY
    return parse_whole(digits if unit and unit in label.lower() else text)


def percentile(name: str, label: str) -> ActionField:
    plain = whole_number(name, label, 1, 100, help=BLANK_IS_ROLLED).optional()
    return replace(plain, parse=lambda text: 100 if text == "00" else plain.parse(text))


def whole_number(
    name: str, label: str, minimum: int = 0, maximum: int = MAX_COUNT, initial: object = "", help: str = ""
) -> ActionField:
    def parse(text: str) -> int:
        if not minimum <= (value := _parse_with_unit(text, label)) <= maximum:
            raise ValueError(f"This must be from {minimum:,} to {maximum:,}.")
        return value

    # A phone's keypad of digits has no minus.
    return ActionField(name, label, "digits" if minimum >= 0 else "text", parse, str(initial), help=help)


def modifier(name: str, label: str, help: str = "") -> ActionField:
    return whole_number(name, label, -100, 100, help=help).extra(0)


def tons(name: str, label: str) -> ActionField:
    def parse(text: str) -> Fraction:
        value = round(parse_quantity(text, _TONS_PER_UNIT, "20 tons"), 6)
        if not 0 < value <= MAX_TONS:
            raise ValueError(f"This must be more than 0, and at most {MAX_TONS:,}.")
        return value

    return ActionField(name, label, parse=parse)


def dice(name: str, label: str) -> ActionField:
    return ActionField(name, label, parse=parse_dice, help="Such as 5D or 4D+1.")


def short_dice(name: str, label: str, initial: str = "") -> ActionField:
    """With no help, so that two fit on a row."""
    return ActionField(name, label, parse=parse_dice, initial=initial, placeholder="Such as 4D+1")


def text_line(name: str, label: str) -> ActionField:
    def parse(text: str) -> str:
        if len(text) > _MAX_TEXT_LENGTH:
            raise ValueError(f"This can be at most {_MAX_TEXT_LENGTH} characters long.")
        return text

    return ActionField(name, label, parse=parse)


def real_dice(name: str, label: str, help: str) -> ActionField:
    return ActionField(name, label, parse=parse_rolled_numbers, help=f"{help} {BLANK_IS_ROLLED}").optional()


def choice(
    name: str, label: str, options: Mapping[str, str] | Iterable[tuple[str, str]], initial: str = ""
) -> ActionField:
    labels = dict(options)

    def parse(text: str) -> str:
        if text not in labels:
            raise ValueError("That is no longer one of the choices.")
        return text

    return ActionField(name, label, "choice", parse, initial, options=labels)


def checkbox(name: str, label: str, *, initial: bool = False) -> ActionField:
    return ActionField(name, label, "checkbox", bool, "on" if initial else "", required=False, if_blank=False)


def vessel(name: str, label: str, blank_label: str = "Something with no sheet") -> ActionField:
    return ActionField(name, label, "vessel", options={"": blank_label})


def vessels(name: str, label: str, *, allies_only: bool = False) -> ActionField:
    return ActionField(name, label, "vessels", required=False, allies_only=allies_only)
