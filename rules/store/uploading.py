"""Putting a spreadsheet's rows into a core table."""

from typing import Any

from django.db import transaction

from rules.models import Edition
from rules.store.editions import publish
from rules.store.loading import POSITION_STEP
from rules.store.rows import table_models
from rules.system import AnySystem


@transaction.atomic
def write_rows(system: AnySystem, table: str, rows: dict[str, dict[str, Any]], *, author_id: int) -> Edition:
    """As an admin's edits would, with the tables locked. New rows go last."""
    model = table_models(system)[table]
    stored = {row.key: row for row in model._default_manager.all()}
    position = max((row.position for row in stored.values()), default=0)
    for key, cells in rows.items():
        row = stored.get(key) or model(position=(position := position + POSITION_STEP))
        for name, value in cells.items():
            setattr(row, name, value)
        row.settle_origin()
        row.save()
    return publish(system, author_id=author_id, cause=f"Uploaded {model.row_type.plural.lower()}")
