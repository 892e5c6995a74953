"""The lines that Shipyard adds to a stat block, so that its own text comes back at the same price."""

import re
from collections.abc import Iterator, Mapping
from typing import Any

from rules.d6.importer import values
from rules.d6.importer.blocks import ShipBlock
from rules.d6.importer.tracker import ImportTracker
from rules.d6.pricing import D6Calculation
from rules.d6.tables import D6Tables
from rules.engine.display import counted, number
from rules.engine.reports import Stat
from rules.engine.tables import Row


def write_extra_lines(calculation: D6Calculation) -> Iterator[Stat]:
    spec = calculation.spec
    yield Stat("Design Class", calculation.ship_class.name)
    yield Stat("Quarters", f"{spec.crew.berthed:,} berthed, {spec.crew.seated:,} seated")
    if spec.drop_tanks:
        yield Stat("Drop Tanks", f"{spec.drop_tanks:,} × {counted(spec.drop_tank_days, 'day')}")
    for custom in spec.custom:
        cost = "" if custom.cost is None else f" = {number(custom.cost)}"
        yield Stat("Custom System", custom.label + cost)


def named_counts(text: str, rows: Mapping[str, Row]) -> dict[str, int]:
    """Reads a list such as "Escape pod × 2, Comm" into counts by row key."""
    keys = {row.name.casefold(): key for key, row in rows.items()}
    counts = {}
    for part in text.split(", "):
        name, _, count = part.partition(" × ")
        if name.casefold() not in keys:
            raise ValueError
        counts[keys[name.casefold()]] = values.count(count or "1")
    return counts


def _numbers(text: str, *, expected: int) -> list[int]:
    found = [values.count(each) for each in re.findall(r"[0-9](?:,?[0-9]){0,12}", text)]
    if len(found) < expected:
        raise ValueError
    return found[:expected]


def _quarters(text: str) -> list[int]:
    if "berthed" not in text:
        raise ValueError
    return _numbers(text, expected=2)


def read_extra_lines(block: ShipBlock, tables: D6Tables, tracker: ImportTracker) -> dict[str, Any]:
    spec: dict[str, Any] = {}
    if chosen := tracker.take(block, "design_class", lambda text: named_counts(text, tables.classes)):
        spec["ship_class"] = next(iter(chosen))
    for table in ("bays", "accessories"):
        for token in block.values.get(table, ()):
            try:
                spec[table] = named_counts(token.value, tables.table(table))
            except ValueError:
                continue
            tracker.use(token)
    if quarters := tracker.take(block, "quarters", _quarters):
        spec["crew"] = dict(zip(("berthed", "seated"), quarters, strict=True))
    if tanks := tracker.take(block, "drop_tanks", lambda text: _numbers(text, expected=2)):
        spec["drop_tanks"], spec["drop_tank_days"] = tanks
    if baffled := tracker.take(block, "baffled", lambda text: _numbers(text, expected=2)):
        spec["baffled_space"] = baffled[0]
        spec["baffled_spare_tanks"] = max(0, baffled[1] // max(1, tables.numbers.baffled_tank_range) - 1)
    if "toward a planet" in block.text("space"):
        spec["drop_ship"] = True
    if customs := block.values.get("custom"):
        tracker.use(*customs)
        spec["custom"] = [_custom(token.value[:300]) for token in customs]
    return spec


def _custom(text: str) -> dict[str, Any]:
    priced = re.fullmatch(r"(.*?) ?= ([0-9][0-9,]{0,20}(?:\.[0-9]{1,6})?)", text)
    return {"label": priced[1], "cost": float(priced[2].replace(",", ""))} if priced else {"label": text}
