"""The admin's form for one row of a rule table."""

from typing import Any

from django import forms
from django.db.models import Max
from django.utils.html import escape
from pydantic import ValidationError

from rules.engine.input_errors import input_errors_in
from rules.engine.tables import Column, column_of, columns
from rules.house.changes import cell_names, content_of
from rules.house.differences import describe_cell
from rules.store.editions import core_tables, stored_tables
from rules.store.fields import HOUSE_PREFIX, NAME_TAKEN, cell_field, field_value, key_slug, unused_key
from rules.store.loading import POSITION_STEP
from rules.store.merging import MergingForm
from rules.store.rows import TableRow


class TableRowForm(MergingForm, forms.ModelForm):  # type: ignore[type-arg]
    """Validate and save it with the tables locked, so that a key or name found free is still free."""

    instance: TableRow

    # The id of the table's newest row when the page opened. An identical row newer than that means a double click.
    newest_row = forms.IntegerField(widget=forms.HiddenInput, required=False)

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        row = self.instance
        self.initial["seen"] = self._values(row) if row.pk else {}
        self.initial["newest_row"] = type(row)._default_manager.aggregate(newest=Max("pk"))["newest"] or 0
        for declared in columns(row.row_type):
            # A user who may only view gets no fields.
            if declared.name in self.fields:
                self._add_cell(declared, column_of(row.row_type, declared.name, row.key))
        if "key" in self.fields:
            key = self.fields["key"]
            key.required = False
            key.help_text = (
                f"Names this row in ship files, for good, after “{HOUSE_PREFIX}”. Leave it blank to have one made."
            )
            last = type(row)._default_manager.aggregate(last=Max("position"))["last"]
            self.initial["position"] = (last or 0) + POSITION_STEP

    def _add_cell(self, declared: Column, column: Column) -> None:
        row = self.instance
        name = declared.name
        linked = core_tables(row.system).table(column.link) if column.link else {}
        choices = [(key, other.name) for key, other in linked.items()]
        field = cell_field(declared, column, choices)
        self.fields[name] = field
        hint = field.help_text
        if row.shipped and name in row.edited_cells():
            hint = f"{hint} Shipped as: {column.show_stored(row.shipped[name]) or 'blank'}.".strip()
        # The admin prints help text as HTML.
        field.help_text = escape(hint)
        self.initial[name] = field_value(column, getattr(row, name) if row.pk else column.default)

    def _values(self, row: TableRow) -> dict[str, Any]:
        names = (*cell_names(row.row_type), "position", "retired")
        return {name: getattr(row, name) for name in names if name in self.fields}

    def _describe_value(self, name: str) -> str:
        row = self.instance
        if name == "position":
            return str(row.position)
        if name == "retired":
            return "Yes" if row.retired else "No"
        return describe_cell(row.row_type, content_of(core_tables(row.system)), row.cells(), name)

    def _other_rows(self) -> list[TableRow]:
        return [row for row in type(self.instance)._default_manager.all() if row.pk != self.instance.pk]

    def clean_key(self) -> str:
        typed = self.cleaned_data["key"]
        taken = {row.key for row in self._other_rows()}
        slug = key_slug(typed or self.cleaned_data.get("name", ""))
        if typed and not slug:
            raise forms.ValidationError("Use Latin letters, digits and hyphens, or leave this blank.")
        key = HOUSE_PREFIX + (slug or "part")
        if typed and key in taken:
            raise forms.ValidationError(f"Another row has the key “{key}”.")
        return unused_key(key, taken)

    def clean(self) -> dict[str, Any] | None:
        if self.instance.pk and not self.errors:
            self.cleaned_data |= self.merge_changes(self._values(self.instance), self._describe_value)
        name = self.cleaned_data.get("name", "")
        retired = self.cleaned_data.get("retired", False)
        # An upgrade may add a row with a house row's name, and that mustn't block every later edit of either.
        newly_offered = not retired and (name != self.instance.name or self.instance.retired)
        names_in_use = (row.name.casefold() for row in self._other_rows() if not row.retired)
        if newly_offered and name.casefold() in names_in_use:
            self.add_error("name", NAME_TAKEN)
        return super().clean()

    def row_just_added(self) -> TableRow | None:
        """The row that this same form added, if it is being sent a second time."""
        self.is_valid()
        typed = self.cleaned_data
        if typed.get("newest_row") is None:
            return None
        # A name that is in use doesn't reach the cleaned data.
        typed = {"name": self.data.get("name", "").strip()} | typed
        for row in type(self.instance)._default_manager.filter(pk__gt=typed["newest_row"]):
            if all(typed.get(name) == value for name, value in self._values(row).items()):
                return row
        return None

    def _post_clean(self) -> None:
        super()._post_clean()  # type: ignore[misc]
        if self.errors:
            return
        row = self.instance
        row.update_origin()
        try:
            stored_tables(row.system, changed=row)
        except ValidationError as invalid:
            for error in input_errors_in(invalid):
                column = error.field.rpartition(".")[2]
                self.add_error(column if column in self.fields else None, error.message)
