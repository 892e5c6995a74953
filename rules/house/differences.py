"""How one set of tables differs from another, in words."""

from collections.abc import Iterator
from typing import Any, NamedTuple

from rules.engine.system import AnySystem
from rules.engine.tables import Row, Setting, column_of
from rules.house.changes import CAMPAIGN_PREFIX, TablesContent, cell_names
from rules.house.stored_rules import RULE_TABLES, StoredRules

BLANK = "blank"
_MAX_SUMMARIZED = 25


class CellDifference(NamedTuple):
    title: str
    # Empty in a row that is new.
    old: str
    new: str


class RowDifference(NamedTuple):
    table: str
    table_title: str
    key: str
    name: str
    # What became of the row as a whole: "added", "banned" and so on.
    status_change: str
    cells: list[CellDifference]

    @property
    def inline_cell(self) -> CellDifference | None:
        """A setting's value has no title, so it is shown on the same line as the row's name."""
        return self.cells[0] if self.cells and not self.cells[0].title else None

    @property
    def other_cells(self) -> list[CellDifference]:
        return self.cells[1:] if self.inline_cell else self.cells

    def __str__(self) -> str:
        changes = [f"{cell.title} {cell.old} → {cell.new}".strip() for cell in self.cells if cell.old]
        if self.status_change:
            changes.insert(0, self.status_change)
        return f"{self.name}: {', '.join(changes)}"


def cell_title(row_type: type[Row], name: str) -> str:
    if name in ("name", "note"):
        return name.capitalize()
    return "" if issubclass(row_type, Setting) else column_of(row_type, name, "").title


def describe_cell(row_type: type[Row], content: TablesContent, row: dict[str, Any], name: str) -> str:
    stored = row.get(name)
    if name in ("name", "note"):
        return stored or BLANK
    column = column_of(row_type, name, row["key"])
    if column.link and stored in content[column.link]:
        return str(content[column.link][stored]["name"])
    return column.wording.get(str(stored)) or column.show_stored(stored) or BLANK


def differences(system: AnySystem, old: TablesContent, new: TablesContent) -> list[RowDifference]:
    """A cell that has just become a house rule is listed even at its old value, since it no longer follows core."""
    old_rules = StoredRules(system, old)
    new_rules = StoredRules(system, new)
    return [
        difference
        for table, row_type in system.tables_type.row_types().items()
        for difference in _table_differences(table, row_type, old_rules, new_rules)
        if difference.status_change or difference.cells
    ]


def _table_differences(
    table: str, row_type: type[Row], old_rules: StoredRules, new_rules: StoredRules
) -> Iterator[RowDifference]:
    old = old_rules.content
    new = new_rules.content
    for key, row in new[table].items():
        if (before := old[table].get(key)) == row:
            continue
        if before is None:
            names = [name for name in cell_names(row_type)[1:] if _is_filled(row.get(name)) and not row["retired"]]
        else:
            newly_house = () if row["retired"] else _house_cells(row) - _house_cells(before)
            names = [name for name in cell_names(row_type) if before.get(name) != row.get(name) or name in newly_house]
        cells = [
            CellDifference(
                cell_title(row_type, name),
                describe_cell(row_type, old, before, name) if before else "",
                describe_cell(row_type, new, row, name),
            )
            for name in names
            if table not in RULE_TABLES or name in Row.model_fields
        ]
        # The columns of an effect or a limit make sense only together, as one sentence.
        if table in RULE_TABLES and before and set(names) - Row.model_fields.keys():
            cells.insert(0, CellDifference("Rule", old_rules.sentence(table, before), new_rules.sentence(table, row)))
        status_change = _status_change(row_type, before, row)
        yield RowDifference(table, row_type.plural, key, new_rules.label(table, row), status_change, cells)
    for key, row in old[table].items():
        if key not in new[table]:
            yield RowDifference(table, row_type.plural, key, old_rules.label(table, row), "removed", [])


def _is_filled(stored: Any) -> bool:
    return stored is not None and stored is not False and stored != ""


def _house_cells(row: dict[str, Any]) -> set[str]:
    return set(row.get("house", {}).get("cells", ()))


def row_status(row_type: type[Row], row: dict[str, Any]) -> str:
    """Why a row is not in use, if it isn't."""
    if row.get("house", {}).get("banned"):
        return "banned" if row_type.is_part else "left out"
    withdrawn = "removed" if row["key"].startswith(CAMPAIGN_PREFIX) else "retired"
    return withdrawn if row["retired"] else ""


def _status_change(row_type: type[Row], before: dict[str, Any] | None, row: dict[str, Any]) -> str:
    status = row_status(row_type, row)
    if before is None:
        return status or "added"
    if row_status(row_type, before) == status:
        return ""
    return status or "back in use"


def summarize(rows: list[RowDifference]) -> str:
    if not rows:
        return "No value changed."
    text = "; ".join(map(str, rows[:_MAX_SUMMARIZED]))
    more = len(rows) - _MAX_SUMMARIZED
    return f"{text}; and {more:,} more." if more > 0 else f"{text}."
