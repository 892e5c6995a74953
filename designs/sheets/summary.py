"""The total and verdict at the top of the sheet. Hints carry them too, so the page can show them before it asks."""

from fractions import Fraction
from typing import Any

from designs.sheets.builder_state import BuilderState
from rules.engine.display import counted, number
from rules.engine.ship import Ship
from rules.engine.system import AnySystem


def summary(system: AnySystem, ship: Ship, total: int, *, errors: int, waived: int, notes: int) -> dict[str, Any]:
    return {
        "total": number(total),
        "unit": system.unit.removesuffix("s") if total == 1 else system.unit,
        "verdict": _verdict(errors, waived, notes),
        "legal": not errors,
        "budget": _budget(ship.budget, total),
    }


def sheet_summary(builder_state: BuilderState) -> dict[str, Any]:
    sheet = builder_state.sheet
    errors = len(builder_state.errors)
    waived = len(sheet.errors) - errors
    figures = summary(
        builder_state.system, builder_state.ship, sheet.total, errors=errors, waived=waived, notes=len(sheet.advice)
    )
    if builder_state.stale:
        return figures | {"verdict": "Check a field", "legal": False}
    return figures


def _verdict(errors: int, waived: int, notes: int) -> str:
    if errors:
        return counted(errors, "problem")
    if waived:
        return f"Legal · {waived:,} waived"
    return f"Legal · {counted(notes, 'note')}" if notes else "Legal"


def _budget(budget: Fraction | None, total: int) -> dict[str, Any] | None:
    if budget is None:
        return None
    left = budget - total
    is_over = left < 0
    return {
        "amount": number(budget),
        "over": is_over,
        "left": f"{number(-left)} over" if is_over else f"{number(left)} left",
    }
