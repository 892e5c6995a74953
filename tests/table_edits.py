"""An admin's change to the rule tables, without the admin's pages."""

from rules.store.editions import publish
from rules.store.rows import table_models
from rules.systems import SYSTEMS


def change_row(system, table, key, **cells):
    row = table_models(SYSTEMS[system])[table].objects.get(key=key)
    for name, value in cells.items():
        setattr(row, name, value)
    row.update_origin()
    row.save()
    return publish(SYSTEMS[system]).id
