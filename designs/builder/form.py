"""The crispy form that lays out the builder's fields. It is never bound: `ParsedForm` reads the edits."""

from collections.abc import Collection, Mapping

from crispy_forms.helper import FormHelper
from crispy_forms.layout import Layout
from django import forms

from designs.ship_form.layout import NEW_ROW, FormLayout


class ShipForm(forms.Form):
    def __init__(self, form_layout: FormLayout, values: Mapping[str, str], locked_fields: Collection[str]) -> None:
        initial = dict(values)
        super().__init__(initial=initial)
        self.locked_fields = locked_fields
        chosen_values = set(values.values())
        self.row_ids = form_layout.row_ids(values)
        self.fields = {
            name: field.without_retired_options(chosen_values)
            for name, field in form_layout.builder_fields.items()
            if not field.retired or values.get(name)
        }
        for row_list in form_layout.row_lists.values():
            builder_fields = [field.without_retired_options(chosen_values) for field in row_list.builder_fields]
            for row_id in (*self.row_ids[row_list.name], NEW_ROW):
                self.fields.update(zip(row_list.names(row_id, row_list.builder_fields), builder_fields, strict=True))
            initial |= {f"{row_list.name}.{NEW_ROW}.{path}": text for path, text in row_list.new_row.items()}

        self.helper = FormHelper()
        self.helper.layout = Layout(*form_layout.sections)
        self.helper.template = "builder/form/form.html"
