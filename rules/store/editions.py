"""Publishing editions, and reading them back."""

from functools import lru_cache
from typing import Any

from django.db import transaction

from rules.engine.snapshots import content_hash, read_snapshot, snapshot
from rules.engine.system import AnySystem
from rules.engine.tables import Tables
from rules.models import CoreEdition, Edition, Publication
from rules.store.rows import table_models
from rules.systems import SYSTEMS


@lru_cache(maxsize=64)
def edition_tables(edition_id: str) -> Tables:
    edition = Edition.objects.get(pk=edition_id)
    return read_snapshot(SYSTEMS[edition.system], edition.content)


def edition_content(edition_id: str) -> dict[str, Any]:
    """The edition's stored JSON, which is also what a ship file embeds."""
    content: dict[str, Any] = Edition.objects.get(pk=edition_id).content
    return content


def core_edition_ids() -> dict[str, str]:
    """Never cached, so that an admin's change reaches every worker at once."""
    return dict(CoreEdition.objects.values_list("system", "edition_id"))


def core_edition_id(system: AnySystem) -> str:
    return core_edition_ids()[system.key]


def core_tables(system: AnySystem) -> Tables:
    return edition_tables(core_edition_id(system))


def lock_tables(system: AnySystem) -> CoreEdition:
    """Lock the system's tables until the transaction ends, so that two changes are validated in turn."""
    return CoreEdition.objects.select_for_update().get_or_create(system=system.key)[0]


def stored_tables(system: AnySystem) -> Tables:
    """The database's rows, validated whole."""
    content = {}
    for table, model in table_models(system).items():
        rows = model._default_manager.all()
        # Sorted here, because databases collate keys differently and the order is part of the hash.
        content[table] = [row.cells() for row in sorted(rows, key=lambda row: (row.position, row.key))]
    tables: Tables = system.tables_type.model_validate(content)
    return tables


def store_edition(system: AnySystem, tables: Tables) -> Edition:
    content = snapshot(system, tables)
    defaults = {"system": system.key, "content": content}
    return Edition.objects.get_or_create(id=content_hash(content), defaults=defaults)[0]


@transaction.atomic
def publish(system: AnySystem, *, author_id: int | None = None, cause: str = "") -> Edition:
    """Store the database's rows as the edition for new ships."""
    core = lock_tables(system)
    edition = store_edition(system, stored_tables(system))
    history = Publication.objects.filter(system=system.key)
    if edition.pk != core.edition_id or not history.exists():
        history.create(
            system=system.key, edition=edition, previous_id=core.edition_id, author_id=author_id, cause=cause
        )
    core.edition = edition
    core.save()
    return edition
