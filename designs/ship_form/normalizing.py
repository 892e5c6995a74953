"""A ship is stored only as the builder's fields can hold it, so that its first edit there changes nothing else."""

import json
import secrets
from collections.abc import Iterator
from typing import Any

from designs.ship_form.layout import NEW_ROW
from designs.ship_form.parsing import ParsedForm, default_row_id, form_values
from designs.ship_form.systems import layout_for
from rules.engine.input_errors import InputError, InvalidInput
from rules.engine.ship import RowWithId, Ship
from rules.engine.tables import Tables
from rules.reader import read_ship
from rules.systems import SYSTEMS


def normalize_for_builder(ship: Ship, tables: Tables) -> tuple[Ship, list[InputError]]:
    """The ship, and each value that had to be rounded. Raises InvalidInput for one that no field would accept."""
    ship = with_unique_row_ids(ship)
    form_layout = layout_for(SYSTEMS[ship.system], tables)
    parsed = ParsedForm(ship.system, form_layout, form_values(ship, form_layout))
    if parsed.ship is None:
        errors = [
            InputError(_file_path(name, ship), f"The builder couldn't read this value back. {message}")
            for name, message in parsed.faults.items()
        ]
        raise InvalidInput(*errors)
    parsed_values = dict(_flatten(parsed.ship.as_file()))
    rounded = []
    for path, value in dict(_flatten(ship.as_file())).items():
        parsed_value = parsed_values.get(path, 0)
        if parsed_value != value:
            message = f"Stored as {json.dumps(parsed_value)}, the nearest that the builder holds."
            rounded.append(InputError(f"file.{path}", message))
    normalized = parsed.ship if rounded else ship
    # Read back from its file, so that what is priced is exactly what is stored.
    return read_ship(normalized.as_file()), rounded


def with_unique_row_ids(ship: Ship) -> Ship:
    """The form calls a row without an id `row-N`, which another row may already have for its id."""
    file = ship.as_file()
    for name, rows in dict(ship)["spec"]:
        if isinstance(rows, list) and all(isinstance(row, RowWithId) for row in rows):
            ids = {row.id for row in rows}
            for index, row in enumerate(rows):
                if row.id == NEW_ROW or (row.id is None and default_row_id(index) in ids):
                    file["spec"][name][index]["id"] = secrets.token_hex(4)
    return read_ship(file)


def _flatten(value: Any, path: str = "") -> Iterator[tuple[str, Any]]:
    """Every value in a file, by its path. A list of keys has no order."""
    if isinstance(value, list):
        is_list_of_keys = all(isinstance(item, str) for item in value)
        value = dict(enumerate(sorted(value) if is_list_of_keys else value))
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
    rows = file["spec"].get(steps[0])
    if isinstance(rows, list) and len(steps) > 1:
        ids = [(isinstance(row, dict) and row.get("id")) or default_row_id(index) for index, row in enumerate(rows)]
        if steps[1] in ids:
            steps[1] = str(ids.index(steps[1]))
    return ".".join(("spec", *steps))
