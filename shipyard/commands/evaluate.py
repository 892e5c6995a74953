"""shipyard evaluate"""

import json
import sys
from collections.abc import Iterator
from typing import Any

from rules.engine.display import number
from rules.engine.input_errors import InputError, InvalidInput
from rules.engine.sheet import Sheet
from rules.engine.ship import UNNAMED, Ship
from rules.engine.snapshots import read_snapshot
from rules.engine.system import AnySystem
from rules.engine.tables import Origin, Tables
from rules.house.changes import InvalidTables, house_tables
from rules.house.file import read_house_rules
from rules.reader import check_parts, evaluate_file, read_json, read_ship
from rules.systems import SYSTEMS
from shipyard.commands.inputs import read_file, site_tables

LEGAL = 0
ILLEGAL = 1
UNREADABLE = 2


def evaluate(path: str, *, house_rules_path: str | None, as_json: bool) -> int:
    try:
        if house_rules_path is None:
            ship, sheet = evaluate_file(read_file(path), site_tables)
        else:
            ship, sheet = _evaluate_under_house_rules(path, house_rules_path)
    except InvalidInput as invalid:
        print(invalid, file=sys.stderr)
        return UNREADABLE
    if as_json:
        print(json.dumps(sheet.as_json(), indent=2))
    else:
        print("\n".join(_as_text(ship.name, sheet)))
    return LEGAL if sheet.legal else ILLEGAL


def _evaluate_under_house_rules(path: str, house_rules_path: str) -> tuple[Ship, Sheet[Any]]:
    """The house rules go over the ship's own edition, if it has one."""
    if path == house_rules_path == "-":
        raise InvalidInput(InputError("", "Only one of the two files can come from standard input."))
    ship = read_ship(read_json(read_file(path)))
    system = SYSTEMS[ship.system]
    core = site_tables(system) if ship.edition is None else read_snapshot(system, ship.edition)
    tables = _apply_house_rules(house_rules_path, system, core)
    check_parts(ship, tables)
    return ship, system.evaluate(ship, tables)


def _apply_house_rules(path: str, system: AnySystem, core: Tables) -> Tables:
    """Each message starts with the path, to tell it from one about the ship's file."""
    raw = read_file(path)
    try:
        loaded = read_house_rules(raw, system, core)
        for skipped in loaded.skipped:
            print(f"{path}: Skipped {skipped}, which these tables don't have.", file=sys.stderr)
        return house_tables(system, core, loaded.changes)
    except InvalidTables as invalid:
        errors = tuple(InputError(error.cell, error.message) for error in invalid.errors)
    except InvalidInput as invalid:
        errors = invalid.faults
    raise InvalidInput(*(InputError(path, str(error)) for error in errors))


def _as_text(name: str, sheet: Sheet[Any]) -> Iterator[str]:
    system = SYSTEMS[sheet.system]
    yield f"{name or UNNAMED} ({system.name}, {system.kind(sheet.calculation)})\n"
    width = max(len(line.label) for line in sheet.lines) if sheet.lines else 5
    for line in sheet.lines:
        amount = "unpriced" if line.amount is None else number(line.amount)
        origin = "" if line.origin is Origin.SOURCE else f" [{line.origin}]"
        yield f"{line.label:<{width}}  {amount:>13}  {line.working}{origin}"
    yield f"{'Total':<{width}}  {sheet.total:>13,}  {system.unit}, {'legal' if sheet.legal else 'not legal'}"
    if sheet.problems:
        yield ""
    for problem in (*sheet.errors, *sheet.advice):
        yield f"{problem.level}: {problem.message} ({problem.code})"
