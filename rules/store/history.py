"""Going back to an earlier core edition."""

from django.db import transaction

from rules.engine.system import AnySystem
from rules.house.changes import TablesContent, content_of, validate_tables
from rules.models import Edition
from rules.store.editions import core_tables, edition_tables, lock_tables, publish
from rules.store.loading import POSITION_STEP
from rules.store.row_log import rewrite_row
from rules.store.rows import table_models


def restored_content(system: AnySystem, edition_id: str) -> TablesContent:
    """That edition's rows, and every later one retired, because ships may name them."""
    earlier = content_of(edition_tables(edition_id))
    now = content_of(core_tables(system))
    return {
        table: rows | {key: row | {"retired": True} for key, row in now[table].items() if key not in rows}
        for table, rows in earlier.items()
    }


@transaction.atomic
def restore_edition(system: AnySystem, edition_id: str, *, author_id: int) -> Edition:
    """Rewrites the rows as an admin's edits would, so loading the shipped tables again keeps them. Raises Clashes."""
    lock_tables(system)
    content = restored_content(system, edition_id)
    validate_tables(system, content)
    cause = f"Went back to edition {edition_id[:8]}"
    for table, model in table_models(system).items():
        stored = {row.key: row for row in model._default_manager.all()}
        earlier = list(edition_tables(edition_id).table(table))
        now = sorted((key for key in earlier if key in stored), key=lambda key: (stored[key].position, key))
        for index, (key, cells) in enumerate(content[table].items(), start=1):
            position = stored[key].position if now == earlier else index * POSITION_STEP
            rewrite_row(stored[key], cells | {"position": position}, author_id=author_id, cause=cause)
    return publish(system, author_id=author_id, cause=cause)
