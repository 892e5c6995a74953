"""A ship is stored only as the builder's fields can hold it, so that its first edit there changes nothing else."""

import json
import secrets
from collections.abc import Iterator
from typing import Any

from designs.ship_form.layout import NEW_ROW
from designs.ship_form.parsing import ParsedForm, form_values
from designs.ship_form.systems import layout_for
from rules.engine.input_errors import InputError, InvalidInput
from rules.engine.ship import RowWithId, Ship
from rules.engine.tables import Tables
from rules.reader import read_ship
from rules.systems import SYSTEMS


def normalize_for_builder(ship: Ship, tables: Tables) -> tuple[Ship, list[InputError]]:
    """The ship, and each value that had to be rounded. Raises Unreadable for one that no field would take."""
    ship, form_layout = with_unique_row_ids(ship), layout_for(SYSTEMS[ship.system], tables)
    reading = ParsedForm(ship.system, form_layout, form_values(ship, form_layout))
    if reading.ship is None:
        raise InvalidInput(
            *(
                InputError(_file_path(name, ship), f"The builder couldn't read this value back. {message}")
                for name, message in reading.faults.items()
            )
        )
    sent = dict(_flatten(ship.as_file()))
    held = dict(_flatten(reading.ship.as_file()))
    changed = [
        InputError(f"file.{field}", f"Stored as {json.dumps(held.get(field, 0))}, the nearest that the builder holds.")
        for field, value in sent.items()
        if held.get(field, 0) != value
    ]
    # Through its file, so that what is priced is exactly what is stored.
    return read_ship((reading.ship if changed else ship).as_file()), changed


def with_unique_row_ids(ship: Ship) -> Ship:
    """The form calls a row without an id `row-N`, which another row may already have for its id."""
    file = ship.as_file()
    for name, rows in dict(ship)["spec"]:
        if isinstance(rows, list) and all(isinstance(row, RowWithId) for row in rows):
            ids = {row.id for row in rows}
            for index, row in enumerate(rows):
                if row.id == NEW_ROW or (row.id is None and f"row-{index + 1}" in ids):
                    file["spec"][name][index]["id"] = secrets.token_hex(4)
    return read_ship(file)


def _flatten(value: Any, path: str = "") -> Iterator[tuple[str, Any]]:
    """Every value in a file, by its place. A list of keys has no order."""
    if isinstance(value, list):
        value = dict(enumerate(sorted(value) if all(isinstance(item, str) for item in value) else value))
    if isinstance(value, dict):
        for step, inner in value.items():
            yield from _flatten(inner, f"{path}.{step}" if path else step)
    else:
        yield path, value


def _file_path(name: str, ship: Ship) -> str:
    """The form finds a row by its id, and a file by its index."""
    steps = name.split(".")
    file = ship.as_file()
    if steps[0] in file:
        return name
    if isinstance(rows := file["spec"].get(steps[0]), list) and len(steps) > 1:
        ids = [(isinstance(row, dict) and row.get("id")) or f"row-{index + 1}" for index, row in enumerate(rows)]
        steps[1] = str(ids.index(steps[1])) if steps[1] in ids else steps[1]
    return ".".join(("spec", *steps))
