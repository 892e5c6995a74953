from typing import Any

from django.apps import AppConfig, apps
from django.db import DEFAULT_DB_ALIAS, connection
from django.db.models.signals import pre_migrate


class MaintenanceConfig(AppConfig):
    name = "shipyard.maintenance"
    # App labels never change between releases.
    label = "upkeep"

    def ready(self) -> None:
        # The signal comes once for each app that has models.
        pre_migrate.connect(_copy_before_upgrade, sender=apps.get_app_config("designs"))


def _copy_before_upgrade(using: str, plan: list[Any] | None, **signal: Any) -> None:
    from shipyard.maintenance.backups import back_up, dated_path
    from shipyard.maintenance.databases import applied_and_known_migrations

    if plan and using == DEFAULT_DB_ALIAS and connection.vendor == "sqlite" and applied_and_known_migrations(using)[0]:
        path = dated_path("before-upgrade")
        back_up(path)
        print(f"The database is about to be upgraded. A copy of it is at {path}")
