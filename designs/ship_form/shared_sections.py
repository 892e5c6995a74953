"""Fields that more than one system's form has."""

from collections.abc import Callable, Mapping

from designs.common.builder_fields import BuilderField, Choice, Count, Money, SelectOption, Words
from rules.engine.tables import RowT, Setting


def budget(unit: str) -> BuilderField:
    return Money("budget", "Budget", f"In {unit}", placeholder="None")


def market_price() -> BuilderField:
    return Money("market_price", "Market price", "Not part of the total", placeholder="None")


def custom_item() -> tuple[BuilderField, ...]:
    return Words("label", "Name", span=2), Money("cost", "Price", "In credits")


def options(rows: Mapping[str, RowT], label: Callable[[RowT], str] = lambda row: row.name) -> list[SelectOption]:
    return [SelectOption(key, label(row), row) for key, row in rows.items()]


def counts(table: str, rows: Mapping[str, RowT], hint: Callable[[RowT], str]) -> list[BuilderField]:
    return [Count(f"{table}.{key}", row.name, hint(row), row=row) for key, row in rows.items()]


def switch(row: Setting, labels: Mapping[str, str], hint: str = "") -> BuilderField:
    choices = [SelectOption("", f"Default: {labels[row.value]}"), *(SelectOption(*pair) for pair in labels.items())]
    return Choice(f"rulings.{row.key}", row.name, choices, hint, span=2)
