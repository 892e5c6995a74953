"""shipyard evaluate"""

import io
import json
import os
import sys
from collections.abc import Iterator
from typing import Any

from rules.display import number
from rules.faults import Fault, Unreadable
from rules.reader import evaluate_file
from rules.sheet import Sheet
from rules.shipped import shipped_tables
from rules.system import AnySystem
from rules.systems import SYSTEMS
from rules.tables import Origin, Tables
from rules.values import MOST_BYTES
from shipyard.data_folder import sqlite_file

LEGAL, ILLEGAL, UNREADABLE = 0, 1, 2


def evaluate(path: str, *, as_json: bool) -> int:
    try:
        ship, sheet = evaluate_file(_read(path), _site_tables)
    except Unreadable as unreadable:
        print(unreadable, file=sys.stderr)
        return UNREADABLE
    if isinstance(sys.stdout, io.TextIOWrapper):
        # Workings hold signs like ⅔, which some consoles lack.
        sys.stdout.reconfigure(errors="replace")
    print(json.dumps(sheet.as_json(), indent=2) if as_json else "\n".join(_as_text(ship.name, sheet)))
    return LEGAL if sheet.legal else ILLEGAL


def _read(path: str) -> bytes:
    if path == "-":
        return sys.stdin.buffer.read(MOST_BYTES + 1)
    try:
        with open(path, "rb") as file:
            return file.read(MOST_BYTES + 1)
    except OSError as failure:
        raise Unreadable(Fault(path, f"{failure.strerror}.")) from None


def _site_tables(system: AnySystem) -> Tables:
    """The site's current tables. Before there is a site, those that it would start with."""
    if not os.environ.get("DATABASE_URL") and not sqlite_file().exists():
        return shipped_tables(system)
    import django
    from django.core.exceptions import ImproperlyConfigured
    from django.db import DatabaseError, connection

    try:
        django.setup()
        from rules.models import CoreEdition
        from rules.store.editions import core_edition_ids, edition_tables

        migrated = CoreEdition._meta.db_table in connection.introspection.table_names()
        edition_id = core_edition_ids().get(system.key) if migrated else None
        return edition_tables(edition_id) if edition_id else shipped_tables(system)
    except (DatabaseError, ImproperlyConfigured) as failure:
        raise Unreadable(Fault("", f"Can't read the site's rule tables: {failure}")) from None


def _as_text(name: str, sheet: Sheet[Any]) -> Iterator[str]:
    system = SYSTEMS[sheet.system]
    yield f"{name or 'Unnamed ship'} ({system.name}, {system.kind(sheet.workings)})\n"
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
