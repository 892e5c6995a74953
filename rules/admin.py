from collections.abc import Callable
from typing import Any

from django.contrib import admin
from django.http import HttpRequest
from django.urls import reverse

from rules.store.editions import publish
from rules.store.forms import RowForm
from rules.store.rows import TableRow, table_models
from rules.systems import SYSTEMS
from rules.tables import Column, column_of, columns


def _cell(column: Column) -> Callable[[TableRow], str]:
    @admin.display(description=column.title)
    def shown(row: TableRow) -> str:
        return column_of(row.row_type, column.name, row.key).show_stored(getattr(row, column.name))

    shown.__name__ = column.name
    return shown


class TableAdmin(admin.ModelAdmin):  # type: ignore[type-arg]
    model: type[TableRow]
    form = RowForm
    change_form_template = "admin/table_row_form.html"
    search_fields = ("name", "key")
    list_per_page = 200

    @property
    def _is_fixed(self) -> bool:
        return bool(self.model.row_type.fixed_keys)

    def get_list_display(self, request: HttpRequest) -> list[Any]:
        cells = map(_cell, columns(self.model.row_type))
        return ["name", "origin", *cells, *(() if self._is_fixed else ("status",))]

    def status(self, row: TableRow) -> str:
        return "Retired" if row.retired else "In use"

    def get_fields(self, request: HttpRequest, obj: TableRow | None = None) -> list[Any]:
        cells = (column.name for column in columns(self.model.row_type))
        placing = () if self._is_fixed else ("position", "retired")
        return ["name", *cells, "note", *placing, "key", *(("origin",) if obj else ())]

    def get_readonly_fields(self, request: HttpRequest, obj: TableRow | None = None) -> tuple[str, ...]:
        return ("key", "origin") if obj else ()

    def has_add_permission(self, request: HttpRequest) -> bool:
        return not self._is_fixed and super().has_add_permission(request)

    def has_delete_permission(self, request: HttpRequest, obj: TableRow | None = None) -> bool:
        # Ship files name rows by key, so a row is retired instead.
        return False

    def view_on_site(self, obj: TableRow) -> str:
        return f"{reverse('rules:system', args=[obj.system.key])}#table-{obj.table}"

    def save_model(self, request: HttpRequest, obj: TableRow, form: RowForm, change: bool) -> None:
        obj.save()
        publish(obj.system)


for _system in SYSTEMS.values():
    admin.site.register(table_models(_system).values(), TableAdmin)
