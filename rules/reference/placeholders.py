"""Which of an edition's rows are stand-ins for a lost table."""

from typing import NamedTuple

from rules.engine.tables import Origin, Tables, in_use


class PlaceholderRows(NamedTuple):
    table: str
    title: str
    names: list[str]
    whole: bool


def placeholders(tables: Tables) -> list[PlaceholderRows]:
    found = []
    for table, row_type in tables.row_types().items():
        rows = in_use(tables.table(table))
        if names := [row.name for row in rows if row.origin == Origin.PLACEHOLDER]:
            found.append(PlaceholderRows(table, row_type.plural, names, len(names) == len(rows)))
    return found
