"""An edition's tables without their house values: the baseline that `marks.py` compares with.

An edition says which rows and cells are house, but not what they held before. Those values come from the shipped
tables. The baseline only ever decides marks; a price always comes from the edition alone.
"""

from functools import lru_cache
from typing import Any

from pydantic import ValidationError

from rules.engine.tables import Origin, Row, Tables, columns


@lru_cache(maxsize=64)
def without_house_values(tables: Tables, shipped: Tables) -> Tables:
    rows = _with_shipped_values(tables, shipped)
    try:
        return tables.model_validate({name: [row.stored() for row in table.values()] for name, table in rows.items()})
    except ValidationError:
        # Taking the house rows away can leave a gap, as when an admin retired the rows that they replace.
        return _shipped_with_added_parts(tables, shipped)


def _with_shipped_values(tables: Tables, shipped: Tables) -> dict[str, dict[str, Row]]:
    baseline: dict[str, dict[str, Row]] = {}
    for name in tables.row_types():
        shipped_rows = shipped.table(name)
        baseline[name] = {}
        for key, row in tables.table(name).items():
            if row.origin is not Origin.HOUSE:
                baseline[name][key] = row
            elif key in shipped_rows:
                baseline[name][key] = _restored_row(row, shipped_rows[key])
            elif row.is_part:
                baseline[name][key] = _plain_part(row, shipped, name)
    return baseline


def _shipped_with_added_parts(tables: Tables, shipped: Tables) -> Tables:
    baseline: dict[str, Any] = {}
    for name in tables.row_types():
        baseline[name] = dict(shipped.table(name))
        for key, row in tables.table(name).items():
            if key in baseline[name]:
                baseline[name][key] = baseline[name][key].model_copy(update={"name": row.name, "note": row.note})
            elif row.is_part:
                baseline[name][key] = _plain_part(row, shipped, name)
    return type(tables).model_construct(**baseline)


def _restored_row(row: Row, shipped_row: Row) -> Row:
    """The row keeps its name and note, since renaming a part changes none of its numbers."""
    house_columns = [column.name for column in columns(type(row)) if row.is_house(column.name)]
    cells = {name: getattr(shipped_row, name) for name in house_columns}
    retired = row.retired and not row.banned
    return row.model_copy(update={**cells, "origin": shipped_row.origin, "retired": retired, "house": None})


def _plain_part(row: Row, shipped: Tables, table: str) -> Row:
    """Stands in for an added part, which has no shipped values but can't be dropped while a ship names it.

    Each column takes its default, or else its value in the table's first shipped row.
    """
    row_type = type(row)
    first_row = next(iter(shipped.table(table).values()), row)
    identity = {"key": row.key, "name": row.name, "note": row.note, "origin": Origin.HOUSE, "retired": row.retired}
    first_cells = first_row.stored()
    required = {column.name: first_cells[column.name] for column in columns(row_type) if column.required}
    try:
        return row_type.model_validate(identity | required)
    except ValidationError:
        # The defaults alone break one of the row's own checks.
        return first_row.model_copy(update=identity)
