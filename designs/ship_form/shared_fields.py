"""Fields that more than one system's form has."""

from collections.abc import Callable, Mapping

from designs.common.builder_fields import (
    BuilderChoice,
    BuilderCount,
    BuilderField,
    BuilderMoney,
    BuilderText,
    SelectOption,
)
from rules.engine.tables import RowT, Setting


def budget_field(unit: str) -> BuilderField:
    return BuilderMoney("budget", "Budget", f"In {unit}", placeholder="None")


def market_price_field() -> BuilderField:
    return BuilderMoney("market_price", "Market price", "Not part of the total", placeholder="None")


def custom_item_fields() -> tuple[BuilderField, ...]:
    return BuilderText("label", "Name", span=2), BuilderMoney("cost", "Price", "In credits")


def select_options(rows: Mapping[str, RowT], label: Callable[[RowT], str] = lambda row: row.name) -> list[SelectOption]:
    return [SelectOption(key, label(row), row) for key, row in rows.items()]


def count_fields(table: str, rows: Mapping[str, RowT], hint: Callable[[RowT], str]) -> list[BuilderField]:
    return [BuilderCount(f"{table}.{key}", row.name, hint(row), row=row) for key, row in rows.items()]


def ruling_field(row: Setting, labels: Mapping[str, str], hint: str = "") -> BuilderField:
    choices = [SelectOption("", f"Default: {labels[row.value]}"), *(SelectOption(*pair) for pair in labels.items())]
    return BuilderChoice(f"rulings.{row.key}", row.name, choices, hint, span=2)
