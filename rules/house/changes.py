"""One change for each row that a campaign touches, and the tables that they give."""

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

# Tables as they are stored, by table and key. Unlike `Tables`, these need not be valid, so a clash can be mended.
TablesContent = dict[str, dict[str, dict[str, Any]]]


class RowChange(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True)

    table: Key
    key: Key
    # In their stored form. Those that are left out follow the core row.
    cells: dict[str, Any] = Field(default_factory=dict)
    banned: StrictBool = False
    # An added row that is no longer offered. It stays in the tables for the ships that have it.
    removed: StrictBool = False

    @property
    def place(self) -> tuple[str, str]:
        return self.table, self.key

    @property
    def adds(self) -> bool:
        return self.key.startswith(CAMPAIGN_PREFIX)


def read_changes(stored: Iterable[dict[str, Any]]) -> list[RowChange]:
    return [RowChange.model_validate(change) for change in stored]


def store_changes(changes: Iterable[RowChange]) -> list[dict[str, Any]]:
    return [change.model_dump(exclude_defaults=True) for change in changes]


def with_change(changes: Iterable[RowChange], change: RowChange) -> list[RowChange]:
    """In place of the row's earlier one. A change that changes nothing is dropped."""
    by_place = {other.place: other for other in changes} | {change.place: change}
    return [each for each in by_place.values() if each.cells or each.banned]


def keep_added_rows(changes: list[RowChange], applied: Iterable[RowChange]) -> list[RowChange]:
    """Ships may name any row that was ever applied, so one that `changes` lack is kept, as removed."""
    places = {change.place for change in changes}
    gone = (change for change in applied if change.adds and change.place not in places)
    return [*changes, *(change.model_copy(update={"banned": False, "removed": True}) for change in gone)]


def cell_names(row_type: type[Row]) -> list[str]:
    return ["name", *(column.name for column in columns(row_type)), "note"]


@lru_cache(maxsize=32)
def content_of(tables: Tables) -> TablesContent:
    """Shared between callers, who must not change it."""
    return {name: {key: row.stored() for key, row in tables.table(name).items()} for name in tables.row_types()}


def changed_content(core: Tables, changes: Iterable[RowChange]) -> TablesContent:
    content = {table: dict(rows) for table, rows in content_of(core).items()}
    for change in changes:
        rows = content[change.table]
        row_type = core.row_types()[change.table]
        core_row = {"key": change.key, "origin": Origin.HOUSE.value} if change.adds else rows[change.key]
        row = {**core_row, **change.cells, "retired": core_row.get("retired", False) or change.banned or change.removed}
        # A banned part keeps its numbers. Any other row that is left out changes what its table gives.
        cells = sorted(cell_names(row_type) if change.banned and not row_type.is_part else change.cells)
        if cells:
            row["origin"] = Origin.HOUSE.value
        row["house"] = {"cells": cells, "core_origin": core_row["origin"], "banned": change.banned}
        rows[change.key] = row
    return content


def changes_in(tables: Tables) -> list[RowChange]:
    """The house rules that an edition was made with."""
    return [
        RowChange(
            table=table,
            key=key,
            cells={name: row[name] for name in row["house"]["cells"]},
            banned=row["house"]["banned"],
            removed=key.startswith(CAMPAIGN_PREFIX) and row["retired"] and not row["house"]["banned"],
        )
        for table, rows in content_of(tables).items()
        for key, row in rows.items()
        if "house" in row
    ]


class TableError(NamedTuple):
    """Why a set of tables is invalid. The key and column are blank where no one row or cell is at fault."""

    table: str
    key: str
    column: str
    message: str

    def as_input_error(self, content: TablesContent) -> InputError:
        """Under the name of its row, if it has one."""
        return InputError(content[self.table][self.key]["name"] if self.key else "", self.message)


class InvalidTables(ValueError):
    def __init__(self, *clashes: TableError) -> None:
        super().__init__(" ".join(clash.message for clash in clashes))
        self.clashes = clashes


def validate_tables(system: AnySystem, content: TablesContent) -> Tables:
    try:
        tables: Tables = system.tables_type.model_validate({name: [*rows.values()] for name, rows in content.items()})
    except ValidationError as invalid:
        raise InvalidTables(*(_table_error(content, *fault) for fault in input_errors_in(invalid))) from None
    return tables


def _table_error(content: TablesContent, field: str, message: str) -> TableError:
    table, *rest = field.split(".")
    key = rest.pop(0) if rest and rest[0] in content.get(table, ()) else ""
    return TableError(table, key, rest[-1] if rest else "", message)


def house_tables(system: AnySystem, core: Tables, changes: Iterable[RowChange]) -> Tables:
    """Raises Clashes."""
    return validate_tables(system, changed_content(core, changes))
