"""Shorthands for the engine's tests."""

import json

import pytest

from rules.engine.input_errors import InvalidInput
from rules.engine.snapshots import snapshot
from rules.reader import evaluate_file
from rules.shipped import shipped_tables
from rules.systems import SYSTEMS
from tests.support import ship_file


def d6(ship_class="transport", **spec):
    return ship_file("d6", ship_class=ship_class, **spec)


def modular(size="small", **spec):
    return ship_file("modular", size=size, **spec)


def exalted(frame="medium", **spec):
    return ship_file("exalted", frame=frame, **{"battery": "shuttle"} | spec)


def sensors(**modes):
    return {mode: {"range": reach, "dice": dice} for mode, (reach, dice) in modes.items()}


def weapon(kind, fire_control, damage, **more):
    return {"type": kind, "fire_control": fire_control, "damage": damage, **more}


def custom(cost):
    return [{"label": "Ballast", "cost": cost}]


def evaluated(document):
    raw = document if isinstance(document, bytes) else json.dumps(document).encode()
    return evaluate_file(raw, shipped_tables)[1]


def refusal(document):
    """The first fault of an unreadable file."""
    with pytest.raises(InvalidInput) as raised:
        evaluated(document)
    return raised.value.faults[0]


def message(document, code):
    return next(problem.message for problem in evaluated(document).problems if problem.code == code)


def stat_lines(document):
    sheet = evaluated(document)
    stats = SYSTEMS[sheet.system].stat_block(sheet.calculation)
    return [": ".join(filter(None, (stat.label, stat.value))) for stat in stats]


def reports(document):
    """{block's title: {label: values}}"""
    sheet = evaluated(document)
    blocks = [block for report in SYSTEMS[sheet.system].reports.values() for block in report(sheet.calculation)]
    return {block.title: {fact.label: fact.values for fact in block.facts} for block in blocks}


def with_edition(document, **edits):
    """Embeds the shipped tables, edited as table={key: {column: value}}."""
    system = SYSTEMS[document["system"]]
    edition = snapshot(system, shipped_tables(system))
    for table, changes in edits.items():
        rows = {row["key"]: row for row in edition["tables"].get(table, ())}
        for key, cells in changes.items():
            rows.setdefault(key, {"key": key, "name": key, "origin": "house"}).update(cells)
        edition["tables"][table] = list(rows.values())
    return document | {"edition": edition}
