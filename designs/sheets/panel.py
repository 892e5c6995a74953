"""The sheet beside the form. Numbers are formatted here, which is far faster than in the template."""

from collections.abc import Iterator
from typing import Any

from designs.sheets.builder_state import BuilderState
from designs.sheets.summary import sheet_summary
from designs.ship_form.systems import Picture, system_form
from rules.engine.arithmetic import Exact
from rules.engine.display import number
from rules.engine.reports import Stat
from rules.engine.sheet import ROUNDING, PriceLine, Problem
from rules.engine.tables import Origin

BREAKDOWN = "Breakdown"
STAT_BLOCK = "Stat block"
# The page asks designs.odds for its content.
ODDS = "Odds"
# A cost bar of at most this many points is drawn with one cell for each.
_MAX_CELLS = 80


def panel_context(builder_state: BuilderState, view: str) -> dict[str, Any]:
    system = builder_state.system
    sheet = builder_state.sheet
    views = (BREAKDOWN, STAT_BLOCK, *system.reports, ODDS)
    view = view if view in views else BREAKDOWN
    picture = system_form(system).picture(sheet.calculation)
    by_section = {key: [line for line in sheet.lines if line.section == key] for key in system.sections}
    errors = builder_state.errors
    advice = sheet.advice
    context: dict[str, Any] = {
        **sheet_summary(builder_state),
        "stale": builder_state.stale,
        "bar": _cost_bar(builder_state, by_section, picture),
        "gauge": picture.gauge,
        "drawing": picture.drawing,
        "picture_template": f"sheet/pictures/{system.key}.html",
        "unreadable_fields": list(_unreadable_fields(builder_state)),
        "errors": [_problem(builder_state, problem) for problem in errors],
        "waived": [
            {**_problem(builder_state, error.problem), "reason": error.reason}
            for error in builder_state.errors_with_waiver
            if error.waived
        ],
        "advice": [_problem(builder_state, problem) for problem in advice],
        "views": views,
        "view": view,
    }
    if view == BREAKDOWN:
        context["breakdown"] = _breakdown(builder_state, by_section)
    elif view == STAT_BLOCK:
        context["stats"] = stat_block_lines(builder_state)
    elif view != ODDS:
        context["blocks"] = list(system.reports[view](sheet.calculation))
    return context


def stat_block_lines(builder_state: BuilderState) -> list[Stat]:
    return list(builder_state.system.stat_block(builder_state.sheet.calculation))


def _origin_badge(origin: Origin) -> str:
    return "" if origin is Origin.SOURCE else origin.value


def _unreadable_fields(builder_state: BuilderState) -> Iterator[dict[str, str]]:
    row_ids = builder_state.form_layout.row_ids(builder_state.typed.values) if builder_state.stale else {}
    for name, message in builder_state.typed.faults.items():
        field = builder_state.typed.builder_fields.get(name)
        label = field.label if field else name.capitalize()
        steps = name.split(".")
        if field and steps[0] in row_ids:
            row_list = builder_state.form_layout.row_lists[steps[0]]
            row_number = row_ids[row_list.name].index(steps[1]) + 1
            label = f"{row_list.noun.capitalize()} {row_number}, {label}"
        yield {"name": name, "message": f"{label}: {message}"}


def _problem(builder_state: BuilderState, problem: Problem) -> dict[str, str]:
    exceeds_waiver = any(error.problem is problem and not error.waived for error in builder_state.errors_with_waiver)
    message = f"{problem.message} That is more than the GM waived." if exceeds_waiver else problem.message
    return {"name": builder_state.priced.field_name(problem.field), "message": message}


def _cost_bar(builder_state: BuilderState, by_section: dict[str, list[PriceLine]], picture: Picture) -> dict[str, Any]:
    """The total split by section, drawn to the scale of the budget or cap."""
    total = builder_state.sheet.total
    limits = [limit for limit in (builder_state.ship.budget, picture.cap) if limit is not None]
    limit = min(limits, default=None)
    scale = max(total, limit or 0) or 1

    def percent(amount: Exact) -> str:
        return f"{float(amount * 100 / scale):.2f}%"

    segments = []
    start = 0
    for series, lines in enumerate(by_section.values()):
        amount = sum(line.amount or 0 for line in lines)
        segments.append({"series": str(series), "x": percent(start), "width": percent(amount)})
        start += amount
    overrun = None
    if limit is not None and total > limit:
        overrun = {"x": percent(limit), "width": percent(total - limit)}
    has_cells = 1 < scale <= _MAX_CELLS and scale.denominator == 1
    return {
        "segments": [segment for segment in segments if segment["width"] != "0.00%"],
        "overrun": overrun,
        "cells": str(scale) if has_cells else "",
    }


def _breakdown(builder_state: BuilderState, by_section: dict[str, list[PriceLine]]) -> list[dict[str, Any]]:
    parts = [
        {
            "key": str(series),
            "title": builder_state.system.sections[key],
            "amount": number(sum(line.amount or 0 for line in lines)),
            "lines": [_price_line(builder_state, line) for line in lines],
        }
        for series, (key, lines) in enumerate(by_section.items())
        if lines
    ]
    rounding = [_price_line(builder_state, line) for line in builder_state.sheet.lines if line.section == ROUNDING]
    if rounding:
        parts.append({"key": "rounding", "title": "", "lines": rounding})
    return parts


def _price_line(builder_state: BuilderState, line: PriceLine) -> dict[str, str]:
    amount = line.amount
    return {
        "name": builder_state.priced.field_name(line.field),
        "label": line.label,
        "amount": "unpriced" if amount is None else number(amount),
        "working": line.working,
        "origin": _origin_badge(line.origin),
        "rule": line.rule,
    }
