"""The Django admin, with each system's tables in the order that people look for them."""

from typing import Any

from django.contrib import admin
from django.http import HttpRequest

from rules.engine.tables import Setting
from rules.house.stored_rules import RULE_TABLES
from rules.systems import SYSTEMS


def _table_order(entry: dict[str, Any]) -> tuple[bool, bool, bool, int]:
    """Parts, their rules and the settings come first. A system declares the rest with its play charts last."""
    model = entry["model"]
    return (
        not model.row_type.is_part,
        model.table not in RULE_TABLES,
        not issubclass(model.row_type, Setting),
        list(model.system.tables_type.row_types()).index(model.table),
    )


class ShipyardAdminSite(admin.AdminSite):
    site_header = "Shipyard admin"
    site_title = "Shipyard admin"
    index_title = "Rule tables and users"

    def get_app_list(self, request: HttpRequest, app_label: str | None = None) -> list[Any]:
        apps = super().get_app_list(request, app_label)
        for app in apps:
            if app["app_label"] in SYSTEMS:
                app["models"].sort(key=_table_order)
        return apps
