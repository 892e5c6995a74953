"""Which of an edition's rows are stand-ins for a lost table."""

from typing import NamedTuple

from rules.engine.tables import Origin, Tables, in_use


class PlaceholderRows(NamedTuple):
    table: str
    title: str
    names: list[str]
    is_whole_table: bool


def placeholders(tables: Tables) -> list[PlaceholderRows]:
    groups = []
    for table, row_type in tables.row_types().items():
        rows = in_use(tables.table(table))
        if names := [row.name for row in rows if row.origin == Origin.PLACEHOLDER]:
            groups.append(PlaceholderRows(table, row_type.plural, names, len(names) == len(rows)))
    return groups
