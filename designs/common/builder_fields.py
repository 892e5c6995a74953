"""The builder's form fields. Each reads what people type into a ship file's value, and shows it back."""

from collections.abc import Collection, Mapping
from copy import copy
from fractions import Fraction
from itertools import groupby
from typing import Any, NamedTuple, Self

from django import forms

from rules.engine import display, parsing
from rules.engine.arithmetic import Exact
from rules.engine.tables import Origin, Row
from rules.engine.values import MAX_COUNT

_MAX_DENOMINATOR = 10**6


class BuilderField(forms.Field):
    """`path` is where its value goes in the ship's spec. A value of None is left out of the file."""

    control = "text"
    # How − and + change it, if it has them.
    stepper = ""
    keyboard = "text"
    placeholder = ""
    maximum: int | None = None

    def __init__(
        self,
        path: str,
        label: str,
        hint: str = "",
        *,
        row: Row | None = None,
        placeholder: str | None = None,
        missing_message: str = "",
        span: int = 1,
    ) -> None:
        super().__init__(label=label, help_text=hint, required=False)
        self.path = path
        self.missing_message = missing_message
        self.span = span
        self.row = row
        self.retired = bool(row and row.retired)
        self.origin = row.origin if row and row.origin is not Origin.SOURCE else None
        if placeholder is not None:
            self.placeholder = placeholder

    def to_python(self, value: Any) -> Any:
        text = value.strip()
        return None if text.lower() in parsing.WORDS_FOR_NONE else self.read(text)

    def read(self, text: str) -> Any:
        """Raises ValueError with what to type instead."""
        raise NotImplementedError

    def show(self, value: Any) -> str:
        return str(value) if value else ""

    def echo(self, text: str, value: Any) -> str:
        """How the text was understood, where that isn't plain from the text itself."""
        shown = self.show(value)
        return f"= {shown}" if shown and _without_formatting(shown) != _without_formatting(text) else ""

    def without_retired_options(self, keep: Collection[str]) -> Self:
        """This field as a page shows it. `keep` has the ship's own choices, which stay even if retired."""
        return self


def _without_formatting(text: str) -> str:
    return text.lower().replace(" ", "").replace(",", "").lstrip("x×")


class BuilderText(BuilderField):
    def to_python(self, value: Any) -> str | None:
        return value.strip() or None

    def echo(self, text: str, value: Any) -> str:
        return ""


class BuilderDice(BuilderField):
    stepper = "dice"
    placeholder = "0D"

    def read(self, text: str) -> Any:
        return parsing.parse_dice(text) or None


class BuilderCount(BuilderField):
    stepper = "count"
    keyboard = "numeric"
    placeholder = "0"

    def __init__(self, *args: Any, default: int | None = 0, maximum: int = MAX_COUNT, **options: Any) -> None:
        super().__init__(*args, **options)
        self.default = default
        self.maximum = maximum

    def read(self, text: str) -> int | None:
        count = parsing.parse_whole(text)
        return None if count == self.default else count

    def show(self, value: int | None) -> str:
        return "" if value is None or value == self.default == 0 else display.number(value)


def _is_exact_in_json(value: Fraction) -> bool:
    """A ship file holds the value as a JSON number, which must give back just what was typed."""
    if value.denominator == 1:
        return True
    has_few_decimals = _MAX_DENOMINATOR % value.denominator == 0
    return has_few_decimals and Fraction(repr(float(value))) == value


class BuilderNumber(BuilderField):
    keyboard = "decimal"

    def read(self, text: str) -> Fraction | None:
        value = self.parse(text)
        if not _is_exact_in_json(value):
            raise ValueError("Round this to a few decimal places.")
        return value

    def parse(self, text: str) -> Fraction:
        return parsing.parse_number(text)

    def show(self, value: Exact | None) -> str:
        return "" if value is None else display.number(value)


class BuilderSteppedNumber(BuilderNumber):
    """0 is the same as blank: the part isn't fitted."""

    stepper = "count"
    placeholder = "None"

    def read(self, text: str) -> Fraction | None:
        return super().read(text) or None


class BuilderMultiplier(BuilderNumber):
    stepper = "multiplier"
    keyboard = "text"
    placeholder = "None"

    def parse(self, text: str) -> Fraction:
        return parsing.parse_multiplier(text)

    def show(self, value: Exact | None) -> str:
        return f"×{display.number(value)}" if value else ""


class BuilderQuantity(BuilderNumber):
    keyboard = "text"
    units: Mapping[str, Exact]
    example: str

    def parse(self, text: str) -> Fraction:
        return parsing.parse_quantity(text, self.units, self.example)


class BuilderTons(BuilderQuantity):
    placeholder = "0 tons"
    example = "110 kg or 100 tons"
    units = {
        **dict.fromkeys(("t", "ton", "tonne", "mt", "metric ton", "metric tonne"), 1),
        **dict.fromkeys(("kg", "kilo", "kilogram", "kilogramme"), Fraction(1, 1000)),
        **dict.fromkeys(("kt", "kiloton"), 1000),
        **dict.fromkeys(("million ton", "million metric ton"), 10**6),
    }

    def show(self, value: Exact | None) -> str:
        return display.tons(value) if value else ""


class BuilderMetres(BuilderQuantity):
    example = "12.5 m"
    units = {
        **dict.fromkeys(("m", "meter", "metre"), 1),
        **dict.fromkeys(("km", "kilometer", "kilometre"), 1000),
    }

    def show(self, value: Exact | None) -> str:
        return f"{display.number(value)} m" if value else ""


class BuilderMoney(BuilderNumber):
    keyboard = "text"

    def parse(self, text: str) -> Fraction:
        return parsing.parse_money(text)


class BuilderCheckbox(BuilderField):
    control = "checkbox"

    def to_python(self, value: Any) -> bool:
        return bool(value)

    def show(self, value: Any) -> str:
        return "on" if value else ""


class BuilderListCheckbox(BuilderCheckbox):
    """One key of a list, such as `systems.sensors`: ticked means that the key is in the list."""


class SelectOption(NamedTuple):
    value: str
    label: str
    row: Row | None = None
    group: str = ""
    # Starting values for the row's other fields when this option is chosen, as a query string.
    starts: str = ""


class BuilderChoice(BuilderField):
    control = "select"

    def __init__(self, path: str, label: str, options: list[SelectOption], hint: str = "", **more: Any) -> None:
        super().__init__(path, label, hint, **more)
        self.options = options
        self.rows = {option.value: option.row for option in options}

    def to_python(self, value: Any) -> Any:
        if value not in self.rows:
            raise ValueError("Choose one from the list.")
        return self.read(value) if value else None

    def read(self, text: str) -> Any:
        return text

    def echo(self, text: str, value: Any) -> str:
        return ""

    def option_groups(self) -> list[tuple[str, list[SelectOption]]]:
        grouped = groupby(self.options, key=lambda option: option.group)
        return [(title, list(options)) for title, options in grouped]

    def without_retired_options(self, keep: Collection[str]) -> Self:
        if not any(row and row.retired for row in self.rows.values()):
            return self
        field = copy(self)
        field.options = []
        for option in self.options:
            if not (option.row and option.row.retired):
                field.options.append(option)
            elif option.value in keep:
                field.options.append(option._replace(label=f"{option.label} (retired)"))
        return field


class BuilderNumberChoice(BuilderChoice):
    def read(self, text: str) -> int:
        return int(text)
