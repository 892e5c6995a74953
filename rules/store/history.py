"""Restoring an earlier core edition."""

from typing import Any

from django.db import transaction

from rules.engine.system import AnySystem
from rules.engine.tables import Row, Setting, column_of
from rules.house.changes import TablesContent, content_of, validate_tables
from rules.models import Edition
from rules.store.editions import core_tables, edition_tables, lock_tables, publish
from rules.store.loading import POSITION_STEP
from rules.store.row_log import rewrite_row
from rules.store.rows import table_models


def restored_content(system: AnySystem, edition_id: str) -> TablesContent:
    """That edition's rows. Rows added since then are kept as retired, because ships may use them."""
    current = content_of(core_tables(system))
    restored = {}
    for table, rows in content_of(edition_tables(edition_id)).items():
        row_type = system.tables_type.row_types()[table]
        added_since = {key: _without_effect(row_type, row) for key, row in current[table].items() if key not in rows}
        restored[table] = rows | added_since
    return restored


def _without_effect(row_type: type[Row], row: dict[str, Any]) -> dict[str, Any]:
    """A setting can't be retired. It takes its default, as it does in an edition that lacks it."""
    if issubclass(row_type, Setting):
        return row | {"value": str(column_of(row_type, "value", row["key"]).stored_from(""))}
    return row | {"retired": True}


@transaction.atomic
def restore_edition(system: AnySystem, edition_id: str, *, author_id: int) -> Edition:
    """Rewrites the rows as an admin's edits would, so an upgrade keeps them. Raises InvalidTables."""
    lock_tables(system)
    content = restored_content(system, edition_id)
    validate_tables(system, content)
    cause = f"Went back to edition {edition_id[:8]}"
    for table, model in table_models(system).items():
        stored = {row.key: row for row in model._default_manager.all()}
        earlier_order = list(edition_tables(edition_id).table(table))
        shared_keys = [key for key in earlier_order if key in stored]
        current_order = sorted(shared_keys, key=lambda key: (stored[key].position, key))
        for index, (key, cells) in enumerate(content[table].items(), start=1):
            position = stored[key].position if current_order == earlier_order else index * POSITION_STEP
            rewrite_row(stored[key], cells | {"position": position}, author_id=author_id, cause=cause)
    return publish(system, author_id=author_id, cause=cause)
