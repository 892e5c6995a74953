from typing import Any

from django.apps import AppConfig
from django.db import DEFAULT_DB_ALIAS, connections
from django.db.migrations.executor import MigrationExecutor
from django.db.models.signals import post_migrate


class RulesConfig(AppConfig):
    name = "rules"

    def ready(self) -> None:
        post_migrate.connect(_load_tables, sender=self)


def _load_tables(using: str, **kwargs: Any) -> None:
    from rules.store.loading import load_shipped_tables

    executor = MigrationExecutor(connections[using])
    # After a partial or backward migration the database doesn't match the models.
    if using == DEFAULT_DB_ALIAS and not executor.migration_plan(executor.loader.graph.leaf_nodes()):
        load_shipped_tables()
