"""The lines that Shipyard adds to a stat block, so that its own text comes back at the same price."""

import re
import unicodedata
from collections.abc import Iterator, Mapping
from typing import Any, NamedTuple

from rules.d6.importer import values
from rules.d6.importer.blocks import ShipBlock
from rules.d6.importer.ruling_line import rulings_text
from rules.d6.importer.tracker import ImportTracker
from rules.d6.pricing import D6Calculation
from rules.d6.tables import D6Tables
from rules.engine.display import counted, number
from rules.engine.reports import Stat
from rules.engine.tables import Row
from rules.engine.values import MAX_ROWS

_WITH_COUNT = re.compile(r"(.*) × ([0-9][0-9,]{0,12})")
_MAX_LIST_PIECES = 2 * MAX_ROWS
_MAX_NAMES_SHOWN = 10
# Written after a name that could be taken to end in a price.
_NO_PRICE = " = no price"


def write_extra_lines(calculation: D6Calculation) -> Iterator[Stat]:
    spec = calculation.spec
    yield Stat("Design Class", calculation.ship_class.name)
    yield Stat("Quarters", f"{spec.crew.berthed:,} berthed, {spec.crew.seated:,} seated")
    if spec.drop_tanks:
        yield Stat("Drop Tanks", f"{spec.drop_tanks:,} × {counted(spec.drop_tank_days, 'day')}")
    for custom in spec.custom:
        no_price = _NO_PRICE if "=" in custom.label else ""
        cost = no_price if custom.cost is None else f" = {number(custom.cost)}"
        yield Stat("Custom System", custom.label + cost)
    if spec.carried_crew is not None:
        yield Stat("Crews of Carried Craft", number(spec.carried_crew))
    if rulings := rulings_text(calculation.ship.rulings):
        yield Stat("Rulings", rulings)


def is_shipyard_text(block: ShipBlock) -> bool:
    """In our own text a point is always a decimal point, and remarks follow from other values."""
    return bool(block.text("design_class"))


class NamedCounts(NamedTuple):
    # By row key.
    counts: dict[str, int]
    # The entries that name no row.
    unknown: list[str]


def named_counts(text: str, rows: Mapping[str, Row]) -> NamedCounts:
    """Reads a list such as "Escape pod × 2, Comm". A name may hold commas, so the longest that fits is taken."""
    keys = {_comparable(row.name): key for key, row in rows.items()}
    max_pieces = 1 + max((name.count(", ") for name in keys), default=0)
    pieces = text.split(", ")[:_MAX_LIST_PIECES]
    named = NamedCounts({}, [])
    while pieces:
        for length in range(max_pieces, 0, -1):
            entry = ", ".join(pieces[:length])
            with_count = _WITH_COUNT.fullmatch(entry)
            if key := keys.get(_comparable(with_count[1] if with_count else entry)):
                named.counts[key] = values.count(with_count[2]) if with_count else 1
                break
        else:
            named.unknown.append(entry)
        del pieces[:length]
    return named


def _comparable(name: str) -> str:
    return unicodedata.normalize("NFKC", name).casefold()


def note_missing_parts(named: NamedCounts, noun: str, tracker: ImportTracker) -> None:
    if names := [f"“{name[:100]}”" for name in named.unknown[:_MAX_NAMES_SHOWN] if name]:
        tracker.assumed.append(f"Left out, as these rules have no such {noun}: {', '.join(names)}.")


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
    for token in block.values.get("design_class", ()):
        named = named_counts(token.value, tables.classes)
        note_missing_parts(named, "class", tracker)
        if named.counts:
            spec["ship_class"] = next(iter(named.counts))
            tracker.use(token)
    for table, noun in (("bays", "bay"), ("accessories", "accessory")):
        for token in block.values.get(table, ()):
            named = named_counts(token.value, tables.table(table))
            if not values.means_none(token.value):
                note_missing_parts(named, noun, tracker)
            if named.counts:
                spec[table] = named.counts
            if not named.unknown:
                tracker.use(token)
    if quarters := tracker.take(block, "quarters", _quarters):
        spec["crew"] = dict(zip(("berthed", "seated"), quarters, strict=True))
    if (carried_crew := tracker.take(block, "carried_crew", values.count)) is not None:
        spec["carried_crew"] = carried_crew
    if tanks := tracker.take(block, "drop_tanks", lambda text: _numbers(text, expected=2)):
        spec["drop_tanks"], spec["drop_tank_days"] = tanks
    if baffled := tracker.take(block, "baffled", lambda text: _numbers(text, expected=2)):
        spec["baffled_space"] = baffled[0]
        spec["baffled_spare_tanks"] = max(0, baffled[1] // max(1, tables.numbers.baffled_tank_range) - 1)
    if any("toward a planet" in token.text for token in block.values.get("space", ())):
        spec["drop_ship"] = True
    if customs := block.values.get("custom"):
        tracker.use(*customs)
        spec["custom"] = [_custom(token.value[:300]) for token in customs]
    return spec


def _custom(text: str) -> dict[str, Any]:
    priced = re.fullmatch(r"(.*?) ?= ([0-9][0-9,]{0,20}(?:\.[0-9]{1,6})?)", text)
    return (
        {"label": priced[1], "cost": float(priced[2].replace(",", ""))}
        if priced
        else {"label": text.removesuffix(_NO_PRICE)}
    )
