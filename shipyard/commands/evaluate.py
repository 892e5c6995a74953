"""shipyard evaluate"""

import json
import sys
from collections.abc import Iterator
from typing import Any

from rules.engine.display import number
from rules.engine.input_errors import InvalidInput
from rules.engine.sheet import Sheet
from rules.engine.ship import UNNAMED
from rules.engine.tables import Origin
from rules.reader import evaluate_file
from rules.systems import SYSTEMS
from shipyard.commands.inputs import read_file, site_tables

LEGAL = 0
ILLEGAL = 1
UNREADABLE = 2


def evaluate(path: str, *, as_json: bool) -> int:
    try:
        ship, sheet = evaluate_file(read_file(path), site_tables)
    except InvalidInput as invalid:
        print(invalid, file=sys.stderr)
        return UNREADABLE
    if as_json:
        print(json.dumps(sheet.as_json(), indent=2))
    else:
        print("\n".join(_as_text(ship.name, sheet)))
    return LEGAL if sheet.legal else ILLEGAL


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
