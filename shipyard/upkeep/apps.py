from typing import Any

from django.apps import AppConfig, apps
from django.db import DEFAULT_DB_ALIAS, connection
from django.db.models.signals import pre_migrate


class UpkeepConfig(AppConfig):
    name = "shipyard.upkeep"

    def ready(self) -> None:
        # The signal comes once for each app that has models.
        pre_migrate.connect(_copy_before_upgrade, sender=apps.get_app_config("designs"))


def _copy_before_upgrade(using: str, plan: list[Any] | None, **signal: Any) -> None:
    from shipyard.upkeep.backups import back_up, dated_path
    from shipyard.upkeep.databases import migrations_of

    if plan and using == DEFAULT_DB_ALIAS and connection.vendor == "sqlite" and migrations_of(using)[0]:
        back_up(path := dated_path("before-upgrade"))
        print(f"The database is about to be upgraded. A copy of it is at {path}")
