"""The crispy form that lays out the builder's fields. Edits are read by `reading`, which needs no bound form."""

from collections.abc import Collection, Mapping

from crispy_forms.helper import FormHelper
from crispy_forms.layout import Layout
from django import forms

from designs.ship_form.layout import NEW_ROW, FormLayout


class ShipForm(forms.Form):
    def __init__(self, form_layout: FormLayout, values: Mapping[str, str], locked: Collection[str]) -> None:
        initial = dict(values)
        super().__init__(initial=initial)
        self.locked = locked
        kept = set(values.values())
        self.row_ids = form_layout.row_ids(values)
        self.fields = {
            name: entry.offering(kept)
            for name, entry in form_layout.builder_fields.items()
            if not entry.retired or values.get(name)
        }
        for rows in form_layout.row_lists.values():
            builder_fields = [entry.offering(kept) for entry in rows.builder_fields]
            for row_id in (*self.row_ids[rows.name], NEW_ROW):
                self.fields.update(zip(rows.names(row_id, rows.builder_fields), builder_fields, strict=True))
            initial |= {f"{rows.name}.{NEW_ROW}.{path}": text for path, text in rows.new_row.items()}

        self.helper = FormHelper()
        self.helper.layout = Layout(*form_layout.sections)
        self.helper.template = "builder/form/form.html"
