"""Fields and sections that more than one system's form has."""

from collections.abc import Callable, Mapping

from designs.common.builder_fields import (
    BuilderChoice,
    BuilderCount,
    BuilderField,
    BuilderMoney,
    BuilderText,
    SelectOption,
)
from designs.ship_form.layout import FieldGroup, FormSection, RowList
from rules.engine.tables import RowT, Setting


def _labelled_values(fields: tuple[BuilderField, ...]) -> list[str]:
    return [f"{field.label}: {{{field.path}}}" for field in fields]


def budget_section(unit: str, *details: BuilderField) -> FormSection:
    """`details` are other fields that change no price."""
    fields = (
        BuilderMoney("budget", "Budget", f"In {unit}", placeholder="None"),
        BuilderMoney("market_price", "Market price", "Not part of the total", placeholder="None"),
        *details,
    )
    return FormSection(
        "budget",
        "Budget & details" if details else "Budget",
        FieldGroup(*fields, style="pairs"),
        short="Budget",
        summary=_labelled_values(fields),
        empty_summary="Not set",
    )


def rulings_section(*fields: BuilderField) -> FormSection:
    note = "Where the text can be read two ways. These apply to this ship alone."
    return FormSection(
        "rulings",
        "Rulings",
        FieldGroup(*fields, note=note, style="pairs"),
        summary=_labelled_values(fields),
        empty_summary="The defaults",
    )


def custom_items(noun: str, *more_fields: BuilderField) -> RowList:
    name = BuilderText("label", "Name", span=2)
    price = BuilderMoney("cost", "Price", "In credits")
    return RowList("custom", noun, name, price, *more_fields, summary=("{label}",))


def select_options(rows: Mapping[str, RowT], label: Callable[[RowT], str] = lambda row: row.name) -> list[SelectOption]:
    return [SelectOption(key, label(row), row) for key, row in rows.items()]


def count_fields(table: str, rows: Mapping[str, RowT], hint: Callable[[RowT], str]) -> list[BuilderField]:
    return [BuilderCount(f"{table}.{key}", row.name, hint(row), row=row) for key, row in rows.items()]


def ruling_field(row: Setting, labels: Mapping[str, str], hint: str = "") -> BuilderField:
    choices = [SelectOption("", f"Default: {labels[row.value]}"), *(SelectOption(*pair) for pair in labels.items())]
    return BuilderChoice(f"rulings.{row.key}", row.name, choices, hint, span=2)
