"""Form fields for a table's cells, shared by the admin and by a campaign's house rules."""

from collections.abc import Collection, Iterable
from itertools import count
from typing import Any

from django import forms
from django.utils.text import slugify

from rules.engine.cells import AmountCell, CellType, DiceCell, PriceCell, ShareCell
from rules.engine.tables import Column
from rules.engine.values import one_line

# No shipped key has it, so an upgrade's new rows can't collide with a site's own.
HOUSE_PREFIX = "house-"
NAME_TAKEN = "A row in use has this name, and players couldn't tell the two apart."
_MAX_SLUG_LENGTH = 50
_EXAMPLES: dict[type[CellType], str] = {
    DiceCell: "Dice, like 4D+1.",
    PriceCell: "A price, like 1,250.",
    ShareCell: "A percentage, like 25%.",
    AmountCell: "A number, like 2, 1.5 or 1/3.",
}


class TableCellField(forms.CharField):
    """Reads what people type, and gives the cell's canonical form."""

    def __init__(self, column: Column, *, as_text: bool, **options: Any) -> None:
        super().__init__(max_length=300, **options)
        self.column = column
        self.as_text = as_text

    def clean(self, value: Any) -> Any:
        text = super().clean(value and one_line(value))
        try:
            stored = self.column.stored_from(text)
        except ValueError as error:
            raise forms.ValidationError(str(error)) from None
        return str(stored) if self.as_text else stored


def cell_field(declared: Column, column: Column, linked: Iterable[tuple[str, str]] = ()) -> forms.Field:
    """`column` differs from `declared` only for a setting, where each row's value has its own type.

    `linked` has the key and name of each row that the cell may link to.
    """
    example = _EXAMPLES.get(type(column.cell), "") if column.cell else ""
    options: dict[str, Any] = {
        "label": declared.title,
        "help_text": f"{declared.help} {example}".strip(),
        "required": declared.required,
    }
    if column.is_flag:
        return forms.BooleanField(**options)
    if column.link or column.choices:
        choices = [*linked, *((choice, column.wording.get(choice, choice)) for choice in column.choices)]
        blank = [("", "—")] if column.default is None else []
        return forms.TypedChoiceField(choices=[*blank, *choices], empty_value=column.default, **options)
    return TableCellField(column, as_text=column is not declared, **options)


def place_field(rows: Iterable[dict[str, Any]]) -> forms.Field:
    """Gives the key of the row that a new one is listed before, or blank for last."""
    choices = [(row["key"], f"Before {row['name']}") for row in rows]
    return forms.ChoiceField(label="Place in the order", choices=[*choices, ("", "Last")], required=False)


def field_value(column: Column, stored: Any) -> Any:
    return column.show_stored(stored) if column.cell else stored


def key_slug(text: str) -> str:
    return slugify(text).removeprefix(HOUSE_PREFIX)[:_MAX_SLUG_LENGTH]


def new_key(prefix: str, cells: dict[str, Any], taken: Collection[str]) -> str:
    """Made from the row's name. An effect or a limit may have none, and then takes what it is about."""
    subjects = " ".join(cells.get(column) or "" for column in ("part", "stat", "subject")).split()
    text = cells.get("name") or " ".join(subject.rpartition(".")[2] for subject in subjects)
    return unused_key(prefix + (key_slug(text).lstrip("-") or "part"), taken)


def unused_key(key: str, taken: Collection[str]) -> str:
    """`key`, or else the first of `key-2`, `key-3` and so on that isn't taken."""
    if key not in taken:
        return key
    numbered = (f"{key}-{number}" for number in count(2))
    return next(candidate for candidate in numbered if candidate not in taken)
