"""Loads the shipped tables. Unlike loaddata, it corrects cells without undoing an admin's edits."""

import logging
from typing import Any

from django.db import transaction
from pydantic import ValidationError

from rules.engine.input_errors import input_errors_in
from rules.engine.system import AnySystem
from rules.engine.tables import Tables
from rules.shipped import shipped_tables
from rules.store.editions import lock_tables, publish
from rules.store.rows import TableRow, table_models
from rules.systems import SYSTEMS

POSITION_STEP = 10
logger = logging.getLogger(__name__)


def load_shipped_tables() -> None:
    for system in SYSTEMS.values():
        try:
            load_tables(system, shipped_tables(system))
        except ValidationError as invalid:
            logger.warning(
                "The %s tables were left as they are, because this version's values clash with an admin's edits. "
                "Fix this in the admin and restart: %s",
                system.name,
                " ".join(map(str, input_errors_in(invalid))),
            )


@transaction.atomic
def load_tables(system: AnySystem, tables: Tables) -> None:
    lock_tables(system)
    for table, model in table_models(system).items():
        stored = {row.key: row for row in model._default_manager.all()}
        new_rows = []
        for index, row in enumerate(tables.table(table).values(), start=1):
            shipped = row.stored() | {"position": index * POSITION_STEP}
            if row.key in stored:
                _upgrade(stored[row.key], shipped)
            else:
                new_rows.append(model(**shipped, shipped=shipped))
        model._default_manager.bulk_create(new_rows)
    publish(system, cause="Shipyard's own tables were loaded")


def _upgrade(row: TableRow, shipped: dict[str, Any]) -> None:
    if row.shipped == shipped:
        return
    for name in shipped.keys() - row.edited_cells():
        setattr(row, name, shipped[name])
    row.shipped = shipped
    row.update_origin()
    row.save()
