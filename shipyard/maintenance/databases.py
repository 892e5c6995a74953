"""Moving whole sites between databases."""

from collections.abc import Iterator
from contextlib import contextmanager
from itertools import islice
from pathlib import Path

from django.apps import apps
from django.core.management.color import no_style
from django.db import DEFAULT_DB_ALIAS, connections, transaction
from django.db.migrations.executor import MigrationExecutor

# Small, because a portrait's row can hold megabytes.
_BATCH_SIZE = 100


@contextmanager
def attach_sqlite(path: Path) -> Iterator[str]:
    """Adds a SQLite file to Django's connections, and yields its alias."""
    alias = str(path)
    database = {"ENGINE": "django.db.backends.sqlite3", "NAME": path}
    connections.settings[alias] = connections.configure_settings({DEFAULT_DB_ALIAS: database})[DEFAULT_DB_ALIAS]
    try:
        yield alias
    finally:
        connections[alias].close()
        del connections[alias], connections.settings[alias]


def applied_and_known_migrations(alias: str) -> tuple[set[tuple[str, str]], set[tuple[str, str]]]:
    """The migrations applied to the database, and those that this release has."""
    loader = MigrationExecutor(connections[alias]).loader
    return set(loader.applied_migrations), set(loader.disk_migrations)


def replace_rows(source: str, target: str) -> None:
    """Copies one snapshot of the source, all or nothing. It uses no model instances, so no signal or auto_now runs."""
    models = apps.get_models(include_auto_created=True)
    target_connection = connections[target]
    quote = target_connection.ops.quote_name
    with transaction.atomic(source), transaction.atomic(target), target_connection.cursor() as cursor:
        if connections[source].vendor == "postgresql":
            connections[source].cursor().execute("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ")
        tables = [model._meta.db_table for model in models]
        target_connection.ops.execute_sql_flush(target_connection.ops.sql_flush(no_style(), tables))
        for model in models:
            fields = model._meta.local_concrete_fields
            columns = ", ".join(quote(str(field.column)) for field in fields)
            placeholders = ", ".join(["%s"] * len(fields))
            stored = model._base_manager.using(source).order_by().values_list(*(field.attname for field in fields))
            rows = (
                [field.get_db_prep_save(value, target_connection) for field, value in zip(fields, row, strict=True)]
                for row in stored.iterator(_BATCH_SIZE)
            )
            while batch := list(islice(rows, _BATCH_SIZE)):
                cursor.executemany(
                    f"INSERT INTO {quote(model._meta.db_table)} ({columns}) VALUES ({placeholders})", batch
                )
        for statement in target_connection.ops.sequence_reset_sql(no_style(), models):
            cursor.execute(statement)
