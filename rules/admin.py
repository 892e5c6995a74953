"""The admin's pages for the rule tables."""

from collections.abc import Callable
from functools import cached_property, partial
from typing import Any, cast

from django.contrib import admin
from django.db import transaction
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.template.loader import render_to_string
from django.urls import reverse

from rules.engine.custom_rules.cells import NamesCell
from rules.engine.custom_rules.sentences import rule_sentence
from rules.engine.tables import Column, column_of, columns
from rules.engine.values import MAX_ROWS
from rules.house.changes import content_of
from rules.house.related_rows import HULL_TABLES, PART_COLUMNS, rows_in_use, sentences_of_part
from rules.house.stored_rules import StoredRules
from rules.store.editions import core_edition_id, core_tables, lock_tables, publish
from rules.store.forms import NewHullForm, TableRowForm
from rules.store.pickers import RuleChoices
from rules.store.row_log import describe_change, write_related_rows
from rules.store.rows import TableRow, table_models
from rules.store.signals import core_tables_changed
from rules.systems import SYSTEMS

# The admin capitalises the first letter of a heading, which would make "w0" and "km/h" wrong.
_WORD_JOINER = "\u2060"


def _column_display(column: Column) -> Callable[[TableRow], str]:
    """A column as people read it, for the lists and for staff who may only view."""

    heading = _WORD_JOINER + column.title if column.title[0].islower() else column.title

    @admin.display(description=heading)
    def display(row: TableRow) -> str:
        stored = getattr(row, column.name)
        if isinstance(column.cell, NamesCell):
            return RuleChoices(row.system, content_of(core_tables(row.system))).describe(stored) or "–"
        if column.link and (linked := core_tables(row.system).table(column.link).get(stored)):
            return linked.name
        return column_of(row.row_type, column.name, row.key).show_stored(stored) or "–"

    display.__name__ = column.name
    return display


def _rules_url(model: type[TableRow]) -> str:
    return f"{reverse('rules:system', args=[model.system.key])}#table-{model.table}"


class TableAdmin(admin.ModelAdmin):  # type: ignore[type-arg]
    model: type[TableRow]
    form = TableRowForm
    change_form_template = "admin/table_row_form.html"
    change_list_template = "admin/table_row_list.html"
    search_fields = ("name", "key")
    list_per_page = MAX_ROWS
    save_as = True
    sortable_by = ()

    @property
    def _is_fixed(self) -> bool:
        return bool(self.model.row_type.fixed_keys)

    @cached_property
    def _column_displays(self) -> list[Callable[[TableRow], str]]:
        return [_column_display(column) for column in columns(self.model.row_type)]

    def changelist_view(self, request: HttpRequest, extra_context: dict[str, Any] | None = None) -> HttpResponse:
        context = {
            "title": f"{self.model.system.name}: {self.model.row_type.plural}",
            "rules_url": _rules_url(self.model),
            "table": self.model.table,
            "may_upload": self.has_change_permission(request),
            "is_fixed": self._is_fixed,
        }
        return super().changelist_view(request, context | (extra_context or {}))

    def changeform_view(
        self, request: HttpRequest, object_id: str | None = None, form_url: str = "", extra_context: Any = None
    ) -> HttpResponse:
        if request.method != "POST":
            return super().changeform_view(request, object_id, form_url, extra_context)
        with transaction.atomic():
            # Before the row is read, so that the form merges with what it holds now.
            lock_tables(self.model.system)
            if (object_id is None or "_saveasnew" in request.POST) and self.has_add_permission(request):
                form: Any = self.get_form(request)(request.POST)
                if row := form.row_just_added():
                    return self.response_add(request, row)
            return super().changeform_view(request, object_id, form_url, extra_context)

    def get_form(self, request: HttpRequest, obj: TableRow | None = None, change: bool = False, **kwargs: Any) -> Any:
        base = NewHullForm if self._is_new_hull(obj) else TableRowForm
        form: Any = super().get_form(request, obj, change, form=base, **kwargs)
        edits_rules = self._may_edit_rules(request) and not self._is_view_only(request, obj)
        return partial(form, like=self._key_to_copy(request), edits_rules=edits_rules)

    def _is_new_hull(self, obj: TableRow | None) -> bool:
        return obj is None and self.model.table in HULL_TABLES

    def _key_to_copy(self, request: HttpRequest) -> str:
        if "_saveasnew" in request.POST and request.resolver_match:
            source = self.get_object(request, request.resolver_match.kwargs.get("object_id", ""))
            return source.key if source else ""
        return request.GET.get("like", "")

    def _may_edit_rules(self, request: HttpRequest) -> bool:
        models = table_models(self.model.system)
        admins = [self.admin_site.get_model_admin(models[table]) for table in PART_COLUMNS]
        return all(other.has_add_permission(request) and other.has_change_permission(request) for other in admins)

    def render_change_form(self, request: HttpRequest, context: dict[str, Any], *args: Any, **kwargs: Any) -> Any:
        form = context["adminform"].form
        row = form.instance
        offers_copies = kwargs["add"] and row.row_type.is_part
        context["rows_to_copy"] = rows_in_use(form.content, row.table) if offers_copies else []
        context["sentences"] = sentences_of_part(StoredRules(row.system, form.content), f"{row.table}.{row.key}")
        return super().render_change_form(request, context, *args, **kwargs)

    def construct_change_message(self, request: HttpRequest, form: Any, formsets: Any, add: bool = False) -> Any:
        # Django would list every field that differs from the page, which includes other people's changes.
        if add:
            return super().construct_change_message(request, form, formsets, add)
        changed = form.instance.differing_cells(form.initial["seen"])
        changed += dict.fromkeys(edit.table for edit in form.related_edits)
        return describe_change(form.instance, changed)

    def log_change(self, request: HttpRequest, obj: TableRow, message: Any) -> Any:
        return super().log_change(request, obj, message) if message else None

    def get_list_display(self, request: HttpRequest) -> list[Any]:
        return ["name", "marks", *self._column_displays]

    @admin.display(description="Origin")
    def marks(self, row: TableRow) -> str:
        return render_to_string("rules/parts/marks.html", {"row": row})

    def get_fields(self, request: HttpRequest, obj: TableRow | None = None) -> list[Any]:
        cells: list[Any] = self._column_displays
        if not self._is_view_only(request, obj):
            cells = [display.__name__ for display in cells]
        fields = ["name", *cells, "note"] if self.model.row_type.needs_a_name else [*cells, "name", "note"]
        if self._is_new_hull(obj):
            fields.insert(1, "before")
            fields.append("retired")
        elif not self._is_fixed:
            fields += ["position", "retired"]
        fields.append("key")
        if obj:
            fields.append("origin")
        return fields

    def get_readonly_fields(self, request: HttpRequest, obj: TableRow | None = None) -> list[Any]:
        if self._is_view_only(request, obj):
            return self.get_fields(request, obj)
        return ["key", "origin"] if obj else []

    def _is_view_only(self, request: HttpRequest, obj: TableRow | None) -> bool:
        return obj is not None and not self.has_change_permission(request, obj)

    def has_add_permission(self, request: HttpRequest) -> bool:
        return not self._is_fixed and super().has_add_permission(request)

    def has_delete_permission(self, request: HttpRequest, obj: TableRow | None = None) -> bool:
        # Ship files name rows by key, so a row is retired instead.
        return False

    def view_on_site(self, obj: TableRow) -> str:
        return _rules_url(type(obj))

    def save_model(self, request: HttpRequest, obj: TableRow, form: TableRowForm, change: bool) -> None:
        before = core_edition_id(obj.system)
        form.take_place_in_order()
        obj.save()
        write_related_rows(obj, form.related_edits, author_id=cast(int, request.user.pk))
        if publish(obj.system, author_id=request.user.pk).pk != before:
            self.message_user(request, f"New {obj.system.name} ships use the changed tables from now on.")
            core_tables_changed.send(type(obj), request=request, system=obj.system)


class RuleAdmin(TableAdmin):
    """Effects and limits are listed and searched by their sentences."""

    def get_list_display(self, request: HttpRequest) -> list[Any]:
        return ["sentence", "name", "marks"]

    def get_fieldsets(self, request: HttpRequest, obj: TableRow | None = None) -> Any:
        """The template draws the first as a sentence to fill in."""
        fields = self.get_fields(request, obj)
        cell_count = fields.index("name")
        return [(None, {"fields": fields[:cell_count]}), (None, {"fields": fields[cell_count:]})]

    @admin.display(description="Rule")
    def sentence(self, row: TableRow) -> str:
        # From the cached edition, since str() would read every table for each row of the list.
        tables: Any = core_tables(row.system)
        published = tables.table(row.table).get(row.key)
        return rule_sentence(published, tables) if published else str(row)

    def get_search_results(
        self, request: HttpRequest, queryset: QuerySet[Any], search_term: str
    ) -> tuple[QuerySet[Any], bool]:
        words = search_term.casefold().split()
        if not words:
            return queryset, False
        texts = {row.pk: f"{self.sentence(row)} {row.name} {row.key}".casefold() for row in queryset}
        return queryset.filter(pk__in=[pk for pk, text in texts.items() if all(word in text for word in words)]), False


for _system in SYSTEMS.values():
    for _table, _model in table_models(_system).items():
        admin.site.register(_model, RuleAdmin if _table in PART_COLUMNS else TableAdmin)
