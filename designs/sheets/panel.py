"""The sheet beside the form. Numbers are made text here, which costs far less than template filters."""

from collections.abc import Iterator
from typing import Any

from designs.sheets.builder_state import Bench
from designs.ship_form.systems import Picture, builder_for
from rules.engine.arithmetic import Exact
from rules.engine.display import counted, number
from rules.engine.reports import Stat
from rules.engine.sheet import ROUNDING, Line, Problem
from rules.engine.tables import Origin

BREAKDOWN, STAT_BLOCK = "Breakdown", "Stat block"
# Up to this many, the bar is drawn as one cell each.
_MOST_CELLS = 80


def panel(bench: Bench, view: str) -> dict[str, Any]:
    system, sheet = bench.system, bench.sheet
    views = (BREAKDOWN, STAT_BLOCK, *system.reports)
    view = view if view in views else BREAKDOWN
    picture = builder_for(system).picture(sheet.workings)
    by_section = {key: [line for line in sheet.lines if line.section == key] for key in system.sections}
    errors, advice = bench.errors, sheet.advice
    context: dict[str, Any] = {
        "total": number(sheet.total),
        "unit": system.unit.removesuffix("s") if sheet.total == 1 else system.unit,
        "stale": bench.stale,
        "bar": _bar(bench, by_section, picture),
        "budget": _budget(bench),
        "gauge": picture.gauge,
        "drawing": picture.drawing,
        "picture_template": f"sheet/pictures/{system.key}.jinja",
        "verdict": _verdict(bench),
        "legal": not errors and not bench.stale,
        "faults": list(_faults(bench)),
        "errors": [_problem(bench, problem) for problem in errors],
        "waived": [
            {**_problem(bench, error.problem), "reason": error.reason} for error in bench.under_waiver if error.waived
        ],
        "advice": [_problem(bench, problem) for problem in advice],
        "views": views,
        "view": view,
    }
    if view == BREAKDOWN:
        context["breakdown"] = _breakdown(bench, by_section)
    elif view == STAT_BLOCK:
        context["stats"] = stats(bench)
    else:
        context["blocks"] = list(system.reports[view](sheet.workings))
    return context


def stats(bench: Bench) -> list[Stat]:
    return list(bench.system.stat_block(bench.sheet.workings))


def _notable(origin: Origin) -> str:
    return "" if origin is Origin.SOURCE else origin.value


def _verdict(bench: Bench) -> str:
    if bench.stale:
        return "Check a field"
    if errors := len(bench.errors):
        return counted(errors, "problem")
    if waived := len(bench.sheet.errors):
        return f"Legal · {waived:,} waived"
    advice = len(bench.sheet.advice)
    return f"Legal · {counted(advice, 'note')}" if advice else "Legal"


def _faults(bench: Bench) -> Iterator[dict[str, str]]:
    row_ids = bench.blueprint.row_ids(bench.typed.values) if bench.stale else {}
    for name, message in bench.typed.faults.items():
        entry = bench.typed.entries.get(name)
        label, steps = entry.label if entry else name.capitalize(), name.split(".")
        if entry and steps[0] in row_ids:
            rows = bench.blueprint.row_lists[steps[0]]
            label = f"{rows.noun.capitalize()} {row_ids[rows.name].index(steps[1]) + 1}, {label}"
        yield {"name": name, "message": f"{label}: {message}"}


def _problem(bench: Bench, problem: Problem) -> dict[str, str]:
    outgrown = any(error.problem is problem and not error.waived for error in bench.under_waiver)
    message = f"{problem.message} That is more than the GM waived." if outgrown else problem.message
    return {"name": bench.priced.name_of(problem.field), "message": message}


def _budget(bench: Bench) -> dict[str, Any] | None:
    if (budget := bench.ship.budget) is None:
        return None
    left = budget - bench.sheet.total
    return {"amount": number(budget), "over": left < 0, "left": f"{number(abs(left))} {'over' if left < 0 else 'left'}"}


def _bar(bench: Bench, by_section: dict[str, list[Line]], picture: Picture) -> dict[str, Any]:
    """The total split by section, drawn to the scale of the budget or cap."""
    total = bench.sheet.total
    limit = min((limit for limit in (bench.ship.budget, picture.cap) if limit is not None), default=None)
    scale = max(total, limit or 0) or 1

    def along(amount: Exact) -> str:
        return f"{float(amount * 100 / scale):.2f}%"

    segments, start = [], 0
    for series, lines in enumerate(by_section.values()):
        amount = sum(line.amount or 0 for line in lines)
        segments.append({"series": str(series), "x": along(start), "width": along(amount)})
        start += amount
    return {
        "segments": [segment for segment in segments if segment["width"] != "0.00%"],
        "overrun": {"x": along(limit), "width": along(total - limit)} if limit is not None and total > limit else None,
        "cells": str(scale) if 1 < scale <= _MOST_CELLS and scale.denominator == 1 else "",
    }


def _breakdown(bench: Bench, by_section: dict[str, list[Line]]) -> list[dict[str, Any]]:
    parts = [
        {
            "key": str(series),
            "title": bench.system.sections[key],
            "amount": number(sum(line.amount or 0 for line in lines)),
            "lines": [_line(bench, line) for line in lines],
        }
        for series, (key, lines) in enumerate(by_section.items())
        if lines
    ]
    if rounding := [_line(bench, line) for line in bench.sheet.lines if line.section == ROUNDING]:
        parts.append({"key": "rounding", "title": "", "lines": rounding})
    return parts


def _line(bench: Bench, line: Line) -> dict[str, str]:
    amount = line.amount
    return {
        "name": bench.priced.name_of(line.field),
        "label": line.label,
        "amount": "unpriced" if amount is None else number(amount),
        "working": line.working,
        "origin": _notable(line.origin),
        "rule": line.rule,
    }
