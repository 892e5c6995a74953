"""The admin's form for one row of a rule table."""

from itertools import count
from typing import Any

from django import forms
from django.db.models import Max
from django.utils.html import escape
from django.utils.text import slugify
from pydantic import ValidationError

from rules.cells import AmountCell, Cell, DiceCell, PriceCell, ShareCell
from rules.faults import faults_in
from rules.store.editions import core_tables, lock_tables, stored_tables
from rules.store.loading import POSITION_STEP
from rules.store.rows import TableRow
from rules.tables import Column, column_of, columns

# No shipped key has it, so an upgrade's new rows can't collide with a site's own.
HOUSE_PREFIX = "house-"
_LONGEST_SLUG = 50
_EXAMPLES: dict[type[Cell], str] = {
    DiceCell: "Dice, like 4D+1.",
    PriceCell: "A price, like 1,250.",
    ShareCell: "A percentage, like 25%.",
    AmountCell: "A number, like 2, 1.5 or 1/3.",
}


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
            key.help_text = (
                f"Names this row in ship files, for good, after “{HOUSE_PREFIX}”. Leave it blank to have one made."
            )
            last = type(row)._default_manager.aggregate(last=Max("position"))["last"]
            self.initial["position"] = (last or 0) + POSITION_STEP

    def _add_cell(self, own: Column, column: Column) -> None:
        row, name = self.instance, own.name
        options: dict[str, Any] = {"label": own.title, "help_text": self._help(own, column), "required": own.required}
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

    def _help(self, own: Column, column: Column) -> str:
        row = self.instance
        hints = [own.help, _EXAMPLES.get(type(column.cell), "") if column.cell else ""]
        if row.shipped and own.name in row.edited_cells():
            hints.append(f"Shipped as: {column.show_stored(row.shipped[own.name]) or 'blank'}.")
        # The admin prints help text as HTML.
        return escape(" ".join(filter(None, hints)))

    def _other_rows(self) -> list[TableRow]:
        return [row for row in type(self.instance)._default_manager.all() if row.pk != self.instance.pk]

    def clean_key(self) -> str:
        typed, taken = self.cleaned_data["key"], {row.key for row in self._other_rows()}
        slug = slugify(typed or self.cleaned_data.get("name", "")).removeprefix(HOUSE_PREFIX)[:_LONGEST_SLUG]
        if typed and not slug:
            raise forms.ValidationError("Use Latin letters, digits and hyphens, or leave this blank.")
        key = HOUSE_PREFIX + (slug or "part")
        if key not in taken:
            return key
        if typed:
            raise forms.ValidationError(f"Another row has the key “{key}”.")
        return next(numbered for number in count(2) if (numbered := f"{key}-{number}") not in taken)

    def clean(self) -> dict[str, Any] | None:
        name, retired = self.cleaned_data.get("name", ""), self.cleaned_data.get("retired", False)
        # An upgrade may bring a twin of a house row, and that mustn't block every later edit of either.
        newly_offered = not retired and (name != self.instance.name or self.instance.retired)
        if newly_offered and any(
            row.name.casefold() == name.casefold() and not row.retired for row in self._other_rows()
        ):
            self.add_error("name", "A row in use has this name, and players couldn't tell the two apart.")
        return super().clean()

    def full_clean(self) -> None:
        if self.is_bound:
            # Before any check, so that a key or name found free is still free when the row is saved.
            lock_tables(self.instance.system)
        super().full_clean()

    def _post_clean(self) -> None:
        super()._post_clean()  # type: ignore[misc]
        if self.errors:
            return
        row = self.instance
        row.settle_origin()
        try:
            stored_tables(row.system, changed=row)
        except ValidationError as invalid:
            for fault in faults_in(invalid):
                column = fault.field.rpartition(".")[2]
                self.add_error(column if column in self.fields else None, fault.message)
