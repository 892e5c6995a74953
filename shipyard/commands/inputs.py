"""What the commands read: a file, and the site's tables."""

import os
import sys

from rules.engine.input_errors import InputError, InvalidInput
from rules.engine.system import AnySystem
from rules.engine.tables import Tables
from rules.engine.values import MAX_BYTES
from rules.shipped import shipped_tables
from shipyard.data_folder import sqlite_file


def read_file(path: str) -> bytes:
    if path == "-":
        return sys.stdin.buffer.read(MAX_BYTES + 1)
    try:
        with open(path, "rb") as file:
            return file.read(MAX_BYTES + 1)
    except OSError as failure:
        raise InvalidInput(InputError(path, f"{failure.strerror}.")) from None


def site_tables(system: AnySystem) -> Tables:
    """The site's current tables. Before there is a site, those that it would start with."""
    if not os.environ.get("DATABASE_URL") and not sqlite_file().exists():
        return shipped_tables(system)
    import django
    from django.core.exceptions import ImproperlyConfigured
    from django.db import DatabaseError, connection

    try:
        django.setup()
        from rules.models import CoreEdition
        from rules.store.editions import core_edition_ids, edition_tables

        migrated = CoreEdition._meta.db_table in connection.introspection.table_names()
        edition_id = core_edition_ids().get(system.key) if migrated else None
        return edition_tables(edition_id) if edition_id else shipped_tables(system)
    except (DatabaseError, ImproperlyConfigured) as failure:
        raise InvalidInput(InputError("", f"Can't read the site's rule tables: {failure}")) from None
