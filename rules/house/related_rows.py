"""The rows of other tables that belong to a part: its effects, its limits, and a size's positions and layouts."""

from collections.abc import Iterable, Iterator
from typing import Any, NamedTuple

from rules.engine import display
from rules.engine.system import AnySystem
from rules.engine.tables import columns
from rules.house.changes import RowChange, TablesContent, cell_names
from rules.house.stored_rules import StoredRules

# The columns of each table of rules that can name parts.
PART_COLUMNS = {"effects": ("part",), "limits": ("subject", "per", "when")}
# Every ship has one size, class or frame. A new one starts as a copy, and picks its place in the order.
HULL_TABLES = ("classes", "sizes", "frames")


class RowEdit(NamedTuple):
    """Cells to write to a row, which is added if it is new. With no cells, the row is withdrawn."""

    table: str
    key: str
    cells: dict[str, Any]


def rows_in_use(content: TablesContent, table: str) -> list[dict[str, Any]]:
    return [row for row in content[table].values() if not row["retired"]]


def names_part(table: str, cells: dict[str, Any], part: str) -> bool:
    return any(part in cells[column].split() for column in PART_COLUMNS[table])


def rules_naming(content: TablesContent, table: str, part: str) -> list[dict[str, Any]]:
    return [row for row in rows_in_use(content, table) if names_part(table, row, part)]


def sentence_beside_part(rules: StoredRules, table: str, row: dict[str, Any]) -> str:
    """An effect's sentence loses the name of its part, which the page already gives."""
    sentence = rules.sentence(table, row)
    if part := rules.tables.parts.get(row.get("part", "")):
        sentence = display.capitalize_first(sentence.removeprefix(f"{part.name}: "))
    return f"{sentence}."


def sentences_of_part(rules: StoredRules, part: str) -> list[str]:
    return [
        sentence_beside_part(rules, table, row)
        for table in PART_COLUMNS
        for row in rules_naming(rules.content, table, part)
    ]


def row_to_copy(content: TablesContent, table: str, like: str) -> dict[str, Any]:
    """The row that a new one starts from, or an empty dict."""
    if like in content[table]:
        return content[table][like]
    offered = rows_in_use(content, table) if table in HULL_TABLES else []
    return offered[-1] if offered else {}


def key_after(content: TablesContent, table: str, key: str) -> str:
    """The key of the next row in use, or blank after the last."""
    keys = list(content[table])
    return next((later for later in keys[keys.index(key) + 1 :] if not content[table][later]["retired"]), "")


def _detail_columns(system: AnySystem, table: str) -> dict[str, str]:
    """The tables that have one row for each row of `table`, with the column that links to it."""
    return {
        other: column.name
        for other, row_type in system.tables_type.row_types().items()
        for column in columns(row_type)
        if column.link == table and column.name == row_type.unique
    }


def copied_detail_rows(
    system: AnySystem, content: TablesContent, table: str, source_key: str, new_key: str, new_name: str
) -> Iterator[tuple[str, dict[str, Any]]]:
    """The table and cells of each row that a new row needs, copied from those of its source."""
    for other, column in _detail_columns(system, table).items():
        names = cell_names(system.tables_type.row_types()[other])
        for row in rows_in_use(content, other):
            if row[column] == source_key:
                yield other, {name: row[name] for name in names} | {"name": new_name, "note": "", column: new_key}


def without_part(
    system: AnySystem, changes: Iterable[RowChange], part: RowChange, applied: Iterable[RowChange]
) -> Iterator[RowChange]:
    """The draft with no mention of a part that was never applied. A row that needs it goes back to how it was."""
    detail_columns = _detail_columns(system, part.table)
    applied_by_row = {change.row_id: change for change in applied}
    for change in changes:
        is_detail = change.table in detail_columns and change.cells.get(detail_columns[change.table]) == part.key
        cells = None if is_detail else _cells_without(change, f"{part.table}.{part.key}")
        if cells is not None:
            before = part.before if (change.table, change.before) == part.row_id else change.before
            yield change.model_copy(update={"cells": cells, "before": before})
        elif change.row_id in applied_by_row:
            yield applied_by_row[change.row_id]


def _cells_without(change: RowChange, part: str) -> dict[str, Any] | None:
    """None if a cell would have no part left."""
    cells = dict(change.cells)
    for column in PART_COLUMNS.get(change.table, ()):
        names = cells.get(column, "").split()
        if names == [part]:
            return None
        if part in names:
            cells[column] = " ".join(name for name in names if name != part)
    return cells
