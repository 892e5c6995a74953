"""The admin's form for one row of a rule table."""

from typing import Any

from django import forms
from django.db.models import Max
from django.utils.text import slugify
from pydantic import ValidationError

from rules.faults import faults_in
from rules.store.editions import core_tables, lock_tables, stored_tables
from rules.store.loading import POSITION_STEP
from rules.store.rows import TableRow
from rules.tables import Column, column_of, columns

# No shipped key has it, so an upgrade's new rows can't collide with a site's own.
HOUSE_PREFIX = "house-"


class CellField(forms.CharField):
    """Reads what people type, and gives the cell's canonical form."""

    def __init__(self, column: Column, *, as_text: bool, **options: Any) -> None:
        super().__init__(max_length=300, **options)
        self.column, self.as_text = column, as_text

    def clean(self, value: Any) -> Any:
        text = super().clean(value)
        if not text and self.column.optional:
            return None
        if self.column.cell is None:
            return text
        try:
            stored = self.column.cell.store(self.column.read(text) if text else self.column.default)
        except ValueError as fault:
            raise forms.ValidationError(str(fault)) from None
        return str(stored) if self.as_text else stored


class RowForm(forms.ModelForm):  # type: ignore[type-arg]
    instance: TableRow

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        row = self.instance
        for own in columns(row.row_type):
            # A user who may only view gets no fields.
            if own.name in self.fields:
                self._add_cell(own, column_of(row.row_type, own.name, row.key))
        if "key" in self.fields:
            key = self.fields["key"]
            key.required = False
            key.help_text = f"Names this row in ship files, for good. Starts with “{HOUSE_PREFIX}”. Optional."
            last = type(row)._default_manager.aggregate(last=Max("position"))["last"]
            self.initial["position"] = (last or 0) + POSITION_STEP

    def _add_cell(self, own: Column, column: Column) -> None:
        row, name = self.instance, own.name
        options: dict[str, Any] = {"label": own.title, "help_text": own.help, "required": own.required}
        if row.shipped and name in row.edited_cells():
            options["help_text"] += f" Shipped as: {column.show_stored(row.shipped[name]) or 'blank'}."
        choices = [(choice, choice) for choice in column.choices]
        if column.link:
            choices = [(key, other.name) for key, other in core_tables(row.system).table(column.link).items()]

        if column.is_flag:
            self.fields[name] = forms.BooleanField(**options)
        elif choices:
            self.fields[name] = forms.TypedChoiceField(choices=[("", "—"), *choices], empty_value=None, **options)
        else:
            self.fields[name] = CellField(column, as_text=column is not own, **options)
        value = getattr(row, name) if row.pk else column.default
        self.initial[name] = column.show_stored(value) if column.cell else value

    def clean_key(self) -> str:
        typed = self.cleaned_data["key"] or self.data.get("name", "")
        return HOUSE_PREFIX + (slugify(typed).removeprefix(HOUSE_PREFIX)[:50] or "part")

    def _post_clean(self) -> None:
        super()._post_clean()  # type: ignore[misc]
        if self.errors:
            return
        row = self.instance
        row.settle_origin()
        lock_tables(row.system)
        try:
            stored_tables(row.system, changed=row)
        except ValidationError as invalid:
            for fault in faults_in(invalid):
                column = fault.field.rpartition(".")[2]
                self.add_error(column if column in self.fields else None, fault.message)
