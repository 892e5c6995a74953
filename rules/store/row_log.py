"""The entries on a row's History page in the admin."""

from typing import Any

from django.contrib.admin.models import ADDITION, CHANGE, LogEntry
from django.db.models import Max
from django.utils.text import get_text_list

from rules.engine.tables import columns
from rules.house.related_rows import RowEdit
from rules.store.loading import POSITION_STEP
from rules.store.rows import TableRow, table_models


def describe_change(row: TableRow, names: list[str]) -> str:
    """Returns an empty string if `names` is empty."""
    titles = {column.name: column.title for column in columns(row.row_type)} | {"position": "Order"}
    changed = get_text_list([titles.get(name, name.capitalize()) for name in names], "and")
    return f"Changed {changed}." if names else ""


def rewrite_row(row: TableRow, cells: dict[str, Any], *, author_id: int, cause: str) -> None:
    """Saves and logs it, as an edit on the row's own page would."""
    is_new = row.pk is None
    change = "Added." if is_new else describe_change(row, row.differing_cells(cells))
    if not change:
        return
    for name, value in cells.items():
        setattr(row, name, value)
    row.update_origin()
    row.save()
    LogEntry.objects.log_actions(author_id, [row], ADDITION if is_new else CHANGE, f"{cause}. {change}")


def write_related_rows(row: TableRow, edits: list[RowEdit], *, author_id: int) -> None:
    """Saves and logs the rows of other tables that were changed on this row's page."""
    for table, key, cells in edits:
        rows = table_models(row.system)[table]._default_manager
        last = rows.aggregate(last=Max("position"))["last"] or 0
        related = rows.filter(key=key).first() or rows.model(key=key, position=last + POSITION_STEP)
        rewrite_row(related, cells or {"retired": True}, author_id=author_id, cause=f"On the page of {row}")
