"""A field for a span of days, by the game's own calendar."""

from typing import Any

from designs.common.builder_fields import BuilderField
from rules.d6.performance import days_per_unit, duration_text
from rules.d6.tables import D6Tables
from rules.engine.display import counted, number
from rules.engine.parsing import parse_quantity, refuse_dotted_thousands

_SHORT = {"year": ("y", "yr"), "month": ("m", "mo"), "week": ("w", "wk"), "day": ("d",)}


class DaysField(BuilderField):
    placeholder = "0 days"

    def __init__(self, path: str, label: str, tables: D6Tables, **options: Any) -> None:
        super().__init__(path, label, **options)
        self.tables = tables
        self.units = {
            name: days
            for unit, days in days_per_unit(tables).items()
            for name in (unit, f"standard {unit}", *_SHORT[unit])
        }

    def read(self, text: str) -> int | None:
        refuse_dotted_thousands(text)
        days = parse_quantity(text, self.units, "5 days or 2 months")
        if days.denominator != 1:
            raise ValueError(f"That makes {number(days, 2)} days. Write whole days.")
        return days.numerator or None

    def show(self, value: int | None) -> str:
        return duration_text(value, self.tables) if value else ""

    def echo(self, text: str, value: int | None) -> str:
        days = counted(value or 0, "day")
        return "" if text.lower() == days else f"= {days}"
