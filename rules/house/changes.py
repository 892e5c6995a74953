"""A campaign's house rules as a list of changed rows, and the tables that result from them."""

from collections.abc import Iterable
from functools import lru_cache
from typing import Any, NamedTuple

from pydantic import BaseModel, ConfigDict, Field, StrictBool, ValidationError

from rules.engine.cells import Key
from rules.engine.input_errors import InputError, input_errors_in
from rules.engine.system import AnySystem
from rules.engine.tables import Origin, Row, Tables, columns

# The admin's own keys are "house-" and a slug, and no slug starts with a hyphen.
CAMPAIGN_PREFIX = "house--"

# Tables as they are stored, by table and key. Unlike `Tables`, these need not be valid, so errors can be fixed.
TablesContent = dict[str, dict[str, dict[str, Any]]]


class RowChange(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True)

    table: Key
    key: Key
    # The changed cells, in their stored form. All others keep the core row's values.
    cells: dict[str, Any] = Field(default_factory=dict)
    banned: StrictBool = False
    # An added row that is no longer offered. It stays in the tables for the ships that have it.
    removed: StrictBool = False
    # The key of the row that an added row is listed before. Blank puts it last.
    before: str = Field("", max_length=64, pattern="^[a-z0-9_-]*$")

    @property
    def row_id(self) -> tuple[str, str]:
        return self.table, self.key

    @property
    def is_added_row(self) -> bool:
        return self.key.startswith(CAMPAIGN_PREFIX)


def read_changes(stored: Iterable[dict[str, Any]]) -> list[RowChange]:
    return [RowChange.model_validate(change) for change in stored]


def store_changes(changes: Iterable[RowChange]) -> list[dict[str, Any]]:
    return [change.model_dump(exclude_defaults=True) for change in changes]


def with_change(changes: Iterable[RowChange], change: RowChange) -> list[RowChange]:
    """`changes`, with `change` replacing any earlier one to the same row. Empty changes are dropped."""
    by_row = {other.row_id: other for other in changes}
    by_row[change.row_id] = change
    return [other for other in by_row.values() if other.cells or other.banned]


def keep_added_rows(changes: list[RowChange], applied: Iterable[RowChange]) -> list[RowChange]:
    """Ships may use any added row that was ever applied, so one missing from `changes` is kept and marked removed."""
    row_ids = {change.row_id for change in changes}
    missing = [change for change in applied if change.is_added_row and change.row_id not in row_ids]
    removed = [change.model_copy(update={"banned": False, "removed": True}) for change in missing]
    return [*changes, *removed]


def column_names(row_type: type[Row]) -> list[str]:
    return [column.name for column in columns(row_type)]


def cell_names(row_type: type[Row]) -> list[str]:
    """Every cell that can be edited."""
    return ["name", *column_names(row_type), "note"]


@lru_cache(maxsize=32)
def content_of(tables: Tables) -> TablesContent:
    """Shared between callers, who must not change it."""
    return {name: {key: row.stored() for key, row in tables.table(name).items()} for name in tables.row_types()}


def changed_content(core: Tables, changes: Iterable[RowChange]) -> TablesContent:
    changes = list(changes)
    content = {table: dict(rows) for table, rows in content_of(core).items()}
    for change in changes:
        rows = content[change.table]
        row_type = core.row_types()[change.table]
        core_row = _blank_row(row_type, change.key) if change.is_added_row else rows[change.key]
        is_retired = core_row.get("retired", False) or change.banned or change.removed
        row = {**core_row, **change.cells, "retired": is_retired}
        # A banned part keeps its numbers. Any other row that is left out changes what its table gives.
        cells = sorted(cell_names(row_type) if change.banned and not row_type.is_part else change.cells)
        if cells:
            row["origin"] = Origin.HOUSE.value
        row["house"] = {"cells": cells, "core_origin": core_row["origin"], "banned": change.banned}
        rows[change.key] = row
    for change in changes:
        if change.is_added_row and change.before != change.key and change.before in content[change.table]:
            content[change.table] = _moved_before(content[change.table], change.key, change.before)
    return content


def _moved_before(rows: dict[str, dict[str, Any]], key: str, before: str) -> dict[str, dict[str, Any]]:
    keys = [other for other in rows if other != key]
    keys.insert(keys.index(before), key)
    return {other: rows[other] for other in keys}


def _blank_row(row_type: type[Row], key: str) -> dict[str, Any]:
    """An added row may leave out any cell with a default: an effect's name, or a column newer than the row."""
    defaults = {
        column.name: column.default if column.is_flag else column.stored_from("")
        for column in columns(row_type)
        if not column.required
    }
    return {"key": key, "name": "", "origin": Origin.HOUSE.value, "note": "", **defaults}


def changes_in(tables: Tables) -> list[RowChange]:
    """The house rules that an edition was made with."""
    return [
        RowChange(
            table=table,
            key=key,
            cells={name: row[name] for name in row["house"]["cells"]},
            banned=row["house"]["banned"],
            removed=key.startswith(CAMPAIGN_PREFIX) and row["retired"] and not row["house"]["banned"],
            before=_next_core_key(rows, key) if key.startswith(CAMPAIGN_PREFIX) else "",
        )
        for table, rows in content_of(tables).items()
        for key, row in rows.items()
        if "house" in row
    ]


def _next_core_key(rows: dict[str, dict[str, Any]], key: str) -> str:
    keys = list(rows)
    return next((later for later in keys[keys.index(key) :] if not later.startswith(CAMPAIGN_PREFIX)), "")


class TableError(NamedTuple):
    """Why a set of tables is invalid. The key and column are blank where no one row or cell is at fault."""

    table: str
    key: str
    column: str
    message: str

    def as_input_error(self, content: TablesContent) -> InputError:
        """Labelled with the name of its row, or with its cell if the row has no name."""
        row_name = (content[self.table][self.key]["name"] or self.cell) if self.key else ""
        return InputError(row_name, self.message)

    @property
    def cell(self) -> str:
        """As a house rules file names it."""
        return ".".join(filter(None, (self.table, self.key, self.column)))


class InvalidTables(ValueError):
    def __init__(self, *errors: TableError) -> None:
        super().__init__(" ".join(error.message for error in errors))
        self.errors = errors


def validate_tables(system: AnySystem, content: TablesContent) -> Tables:
    rows_by_table = {table: list(rows.values()) for table, rows in content.items()}
    try:
        tables: Tables = system.tables_type.model_validate(rows_by_table)
    except ValidationError as invalid:
        raise InvalidTables(*(_table_error(content, *error) for error in input_errors_in(invalid))) from None
    return tables


def _table_error(content: TablesContent, field: str, message: str) -> TableError:
    table, *rest = field.split(".")
    key = rest.pop(0) if rest and rest[0] in content.get(table, ()) else ""
    column = rest[-1] if rest else ""
    return TableError(table, key, column, message)


def house_tables(system: AnySystem, core: Tables, changes: Iterable[RowChange]) -> Tables:
    """Raises InvalidTables."""
    return validate_tables(system, changed_content(core, changes))
