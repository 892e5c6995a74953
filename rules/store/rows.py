"""The base of the models in rules/<system>/models.py."""

from typing import Any, ClassVar

from django.apps import apps
from django.db import models
from django.db.models.base import ModelBase

from rules.engine.cells import WholeCell
from rules.engine.system import AnySystem
from rules.engine.tables import Column, Origin, Row, columns
from rules.house.stored_rules import StoredRules

# Moving or retiring a row leaves its numbers as they were.
_KEEPS_ORIGIN = {"origin", "position", "retired"}


def _model_field(column: Column) -> "models.Field[Any, Any]":
    # Titles, help and choices stay out of the database's field, so that rewording needs no migration.
    if column.is_flag:
        return models.BooleanField(default=False)
    if isinstance(column.cell, WholeCell):
        return models.BigIntegerField(null=column.optional, blank=True)
    # Fractions and dice are kept as their canonical text, which is exact.
    return models.CharField(max_length=300, null=column.optional, blank=True)


class TableRowMetaclass(ModelBase):
    """Gives a model that names a `row_type` that class's columns and titles."""

    def __new__(cls, name: str, bases: tuple[type, ...], attrs: dict[str, Any], **kwargs: Any) -> type:
        if row_type := attrs.get("row_type"):
            titles = {"verbose_name": row_type.title.lower(), "verbose_name_plural": row_type.plural.lower()}
            attrs["Meta"] = type("Meta", (TableRow.Meta,), titles)
            attrs |= {column.name: _model_field(column) for column in columns(row_type)}
        return super().__new__(cls, name, bases, attrs, **kwargs)


class TableRow(models.Model, metaclass=TableRowMetaclass):
    system: ClassVar[AnySystem]
    table: ClassVar[str]
    row_type: ClassVar[type[Row]]

    key = models.CharField(max_length=64, unique=True)
    name = models.CharField(max_length=300)
    origin = models.CharField(max_length=16, choices=[(origin.value, origin.value) for origin in Origin])
    retired = models.BooleanField(
        default=False, help_text="No longer offered in the builder. Ships that have it keep it."
    )
    note = models.CharField(max_length=300, blank=True)
    position = models.IntegerField("order", default=0, help_text="Rows are listed from low to high.")
    # What Shipyard last shipped for this row, to tell an admin's edits from outdated values.
    shipped = models.JSONField(null=True, editable=False)

    class Meta:
        abstract = True
        ordering = ("position", "key")

    def __str__(self) -> str:
        if self.row_type.needs_a_name:
            return self.name
        return StoredRules(self.system, stored_content(self.system)).sentence(self.table, self.cells())

    def cells(self) -> dict[str, Any]:
        """The row as an edition holds it."""
        return {name: getattr(self, name) for name in self.row_type.model_fields if name != "house"}

    def edited_cells(self) -> list[str]:
        # The default covers a column that a later version dropped.
        return [name for name, value in (self.shipped or {}).items() if getattr(self, name, value) != value]

    def differing_cells(self, cells: dict[str, Any]) -> list[str]:
        return [name for name, value in cells.items() if name != "origin" and getattr(self, name) != value]

    def update_origin(self) -> None:
        untouched = set(self.edited_cells()) <= _KEEPS_ORIGIN
        self.origin = self.shipped["origin"] if self.shipped and untouched else Origin.HOUSE.value


def table_models(system: AnySystem) -> dict[str, type[TableRow]]:
    defined = apps.get_app_config(system.key).get_models()
    return {model.table: model for model in defined if issubclass(model, TableRow)}


def stored_content(system: AnySystem) -> dict[str, dict[str, dict[str, Any]]]:
    """The database's rows by table and key, unvalidated."""
    return {
        table: {row.key: row.cells() for row in model._default_manager.all()}
        for table, model in table_models(system).items()
    }
