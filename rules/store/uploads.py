"""Putting a spreadsheet's rows into a core table."""

from typing import Any

from django.db import transaction

from rules.engine.system import AnySystem
from rules.models import Edition
from rules.store.editions import publish
from rules.store.loading import POSITION_STEP
from rules.store.row_log import rewrite_row
from rules.store.rows import table_models


@transaction.atomic
def write_rows(system: AnySystem, table: str, rows: dict[str, dict[str, Any]], *, author_id: int) -> Edition:
    """Saves and logs the rows as an admin's edits, with new rows last. Lock the tables first."""
    model = table_models(system)[table]
    stored = {row.key: row for row in model._default_manager.all()}
    position = max((row.position for row in stored.values()), default=0)
    cause = f"Uploaded {model.row_type.plural.lower()}"
    for key, cells in rows.items():
        if key not in stored:
            position += POSITION_STEP
            stored[key] = model(position=position)
        rewrite_row(stored[key], cells, author_id=author_id, cause=cause)
    return publish(system, author_id=author_id, cause=cause)


def has_rows(system: AnySystem, table: str, rows: dict[str, dict[str, Any]]) -> bool:
    """Whether the table has these values already. A row's origin is worked out, so it doesn't count."""
    stored = {row.key: row for row in table_models(system)[table]._default_manager.all()}
    return all(key in stored and not stored[key].differing_cells(cells) for key, cells in rows.items())
