"""A GM's form for one row of a table, with each core value beside the house's."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any, NamedTuple

from django import forms
from django.http import QueryDict

from designs.common.form_fields import SingleLineField, add_bootstrap_class
from designs.house_rules.draft import HouseRules
from rules.engine.tables import Setting, column_of, columns
from rules.house.changes import CAMPAIGN_PREFIX, RowChange, cell_names, column_names, content_of, with_change
from rules.house.differences import describe_cell
from rules.store.fields import NAME_TAKEN, cell_field, field_value, key_slug, unused_key
from rules.store.merging import MergingForm

RESET_ALL = "*"
_USE = "use"


class FieldWithCoreValue(NamedTuple):
    field: forms.BoundField
    core: str
    is_house: bool


class HouseRowForm(MergingForm):
    """With no `key`, it adds a row. When it is valid, `changed_rules` is the draft with this row in it."""

    changed_rules: HouseRules

    def __init__(self, data: QueryDict | None, rules: HouseRules, table: str, key: str = "", like: str = "") -> None:
        super().__init__(data.copy() if data is not None else None, label_suffix="")
        self.rules = rules
        self.table = table
        self.key = key
        self.row_type = rules.core.row_types()[table]
        self.names = cell_names(self.row_type)
        self.core = content_of(rules.core)[table].get(key)
        self.change = next((change for change in rules.changes if change.row_id == (table, key)), None)
        self.row = rules.content[table].get(key or like, {})
        self.values = {name: self.row[name] for name in self.names if name in self.row}
        self._add_cells()
        if key and not self.row_type.fixed_keys:
            self._add_use_field()
        if self.row and not key:
            self.initial.update(name=f"{self.row['name'][:290]} (new)", note="")
        self.initial["seen"] = self.values
        self.resets = self._apply_resets()

    def _add_cells(self) -> None:
        self.fields["name"] = SingleLineField(label="Name", max_length=300)
        for declared in columns(self.row_type):
            column = column_of(self.row_type, declared.name, self.key)
            linked = self.rules.content.get(column.link, {})
            choices = [(key, row["name"]) for key, row in linked.items()]
            self.fields[declared.name] = cell_field(declared, column, choices)
        self.fields["note"] = SingleLineField(label="Note", max_length=300, required=False)
        self.initial.update({name: self._field_value(self.row, name) for name in self.names})
        for field in self.fields.values():
            add_bootstrap_class(field)

    def _add_use_field(self) -> None:
        is_part = self.row_type.is_part
        choices = [("offered", "Offered" if is_part else "In use")]
        if is_part or self.core:
            choices.append(("banned", "Banned" if is_part else "Left out"))
        if not self.core:
            choices.append(("removed", "Removed"))
        widget = forms.RadioSelect(attrs={"class": "form-check-input"})
        self.fields[_USE] = forms.ChoiceField(choices=choices, widget=widget)
        use = "offered"
        if self.change and self.change.banned:
            use = "banned"
        elif self.change and self.change.removed:
            use = "removed"
        self.initial[_USE] = use
        self.values[_USE] = use

    def _field_value(self, row: dict[str, Any], name: str) -> Any:
        if name in ("name", "note"):
            return row.get(name, "")
        column = column_of(self.row_type, name, self.key)
        return field_value(column, row.get(name, column.default))

    def _apply_resets(self) -> list[str]:
        """Replaces the submitted values of the reset cells with the core's, and returns those cells' names."""
        requested = self.data.get("reset")
        if not (self.core and isinstance(self.data, QueryDict)):
            return []
        resets = [name for name in self.names if requested in (name, RESET_ALL)]
        for name in resets:
            value = self._field_value(self.core, name)
            self.data[name] = "" if value is None else str(value)
        if requested == RESET_ALL:
            self.data[_USE] = "offered"
        return resets

    def fields_with_core_values(self) -> Iterator[FieldWithCoreValue]:
        """A core row's name comes after its numbers, since it seldom changes."""
        house_cells = self.change.cells if self.change and self.core else ()
        names = [*column_names(self.row_type), "name", "note"] if self.core else self.names
        for name in names:
            core = describe_cell(self.row_type, content_of(self.rules.core), self.core, name) if self.core else ""
            yield FieldWithCoreValue(self[name], core, name in house_cells)

    @property
    def is_setting(self) -> bool:
        return issubclass(self.row_type, Setting)

    def clean(self) -> None:
        if self.errors:
            return
        values = self.merge_changes(self.values, self._describe_value) if self.key else self.cleaned_data
        if not self.errors:
            self._check_name(values)
        if not self.errors:
            changes = with_change(self.rules.changes, self._as_change(values))
            self.changed_rules = replace(self.rules, changes=changes)
            self._check_tables()

    def _describe_value(self, name: str) -> str:
        return self.values[_USE] if name == _USE else describe_cell(self.row_type, self.rules.content, self.row, name)

    def _check_name(self, values: dict[str, Any]) -> None:
        newly_offered = not self.key or values["name"] != self.row["name"] or self.row["retired"]
        others = (row for key, row in self.rules.content[self.table].items() if key != self.key and not row["retired"])
        is_taken = any(row["name"].casefold() == values["name"].casefold() for row in others)
        if is_taken and newly_offered and values.get(_USE, "offered") == "offered":
            self.add_error("name", NAME_TAKEN)

    def _as_change(self, values: dict[str, Any]) -> RowChange:
        cells = {name: values[name] for name in self.names}
        use = values.get(_USE)
        if self.core:
            # A house value that core has since come to match stays one, until it is reset.
            house_cells = self.change.cells if self.change else {}
            kept = {name for name in house_cells if house_cells[name] == cells[name] and name not in self.resets}
            cells = {name: value for name, value in cells.items() if value != self.core[name] or name in kept}
        slug = key_slug(values["name"]).lstrip("-") or "part"
        self.saved_key = self.key or unused_key(CAMPAIGN_PREFIX + slug, self.rules.content[self.table])
        # With no cells the row is dropped, and saving the draft brings it back as removed if ships may have it.
        cells = {} if use == "removed" else cells
        return RowChange(table=self.table, key=self.saved_key, cells=cells, banned=use == "banned")

    def _check_tables(self) -> None:
        # A draft that already has errors elsewhere must be fixable one row at a time.
        was_valid = not self.rules.errors
        for error in self.changed_rules.errors:
            is_in_this_row = (error.table, error.key) == (self.table, self.saved_key)
            if is_in_this_row or was_valid:
                field = error.column if is_in_this_row and error.column in self.fields else None
                self.add_error(field, error.message)
