"""A GM's form for one row of a table, with each core value beside the house's."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any, NamedTuple

from django import forms
from django.http import QueryDict

from designs.common.form_fields import SingleLineField, add_bootstrap_class
from designs.house_rules.draft import HouseRules
from rules.engine.tables import Setting, column_of, columns
from rules.house.changes import CAMPAIGN_PREFIX, RowChange, cell_names, content_of, with_change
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
        self.change = next((change for change in rules.changes if change.place == (table, key)), None)
        self.row = rules.content[table].get(key or like, {})
        self.values = {name: self.row[name] for name in self.names if name in self.row}
        self._add_cells()
        if key and not self.row_type.fixed_keys:
            self._add_use()
        if self.row and not key:
            self.initial.update(name=f"{self.row['name'][:290]} (new)", note="")
        self.initial["seen"] = self.values
        self.resets = self._take_resets()

    def _add_cells(self) -> None:
        self.fields["name"] = SingleLineField(label="Name", max_length=300)
        for own in columns(self.row_type):
            column = column_of(self.row_type, own.name, self.key)
            linked = self.rules.content.get(column.link, {})
            self.fields[own.name] = cell_field(own, column, ((key, row["name"]) for key, row in linked.items()))
        self.fields["note"] = SingleLineField(label="Note", max_length=300, required=False)
        self.initial.update({name: self._shown(self.row, name) for name in self.names})
        for field in self.fields.values():
            add_bootstrap_class(field)

    def _add_use(self) -> None:
        is_part = self.row_type.is_part
        choices = [("offered", "Offered" if is_part else "In use")]
        if is_part or self.core:
            choices.append(("banned", "Banned" if is_part else "Left out"))
        if not self.core:
            choices.append(("removed", "Removed"))
        widget = forms.RadioSelect(attrs={"class": "form-check-input"})
        self.fields[_USE] = forms.ChoiceField(choices=choices, widget=widget)
        change = self.change
        use = "banned" if change and change.banned else "removed" if change and change.removed else "offered"
        self.initial[_USE] = self.values[_USE] = use

    def _shown(self, row: dict[str, Any], name: str) -> Any:
        if name in ("name", "note"):
            return row.get(name, "")
        column = column_of(self.row_type, name, self.key)
        return field_value(column, row.get(name, column.default))

    def _take_resets(self) -> list[str]:
        """A Reset button types the core values for the GM, and leaves the rest of what they typed."""
        asked = self.data.get("reset")
        if not (self.core and isinstance(self.data, QueryDict)):
            return []
        resets = [name for name in self.names if asked in (name, RESET_ALL)]
        for name in resets:
            self.data[name] = "" if (shown := self._shown(self.core, name)) is None else str(shown)
        if asked == RESET_ALL:
            self.data[_USE] = "offered"
        return resets

    def pairs(self) -> Iterator[FieldWithCoreValue]:
        """The cells first, since a name seldom changes."""
        held = self.change.cells if self.change and self.core else ()
        for name in (*self.names[1:-1], "name", "note") if self.core else self.names:
            core = describe_cell(self.row_type, content_of(self.rules.core), self.core, name) if self.core else ""
            yield FieldWithCoreValue(self[name], core, name in held)

    @property
    def is_setting(self) -> bool:
        return issubclass(self.row_type, Setting)

    def clean(self) -> None:
        if self.errors:
            return
        values = self.merged(self.values, self._in_words) if self.key else self.cleaned_data
        if not self.errors:
            self._check_name(values)
        if not self.errors:
            self.changed_rules = replace(self.rules, changes=with_change(self.rules.changes, self._as_change(values)))
            self._check_tables()

    def _in_words(self, name: str) -> str:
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
            held = self.change.cells if self.change else {}
            kept = {name for name in held if held[name] == cells[name] and name not in self.resets}
            cells = {name: value for name, value in cells.items() if value != self.core[name] or name in kept}
        slug = key_slug(values["name"]).lstrip("-") or "part"
        self.saved_key = self.key or unused_key(CAMPAIGN_PREFIX + slug, self.rules.content[self.table])
        # With no cells the row is dropped, and saving the draft brings it back as removed if ships may have it.
        cells = {} if use == "removed" else cells
        return RowChange(table=self.table, key=self.saved_key, cells=cells, banned=use == "banned")

    def _check_tables(self) -> None:
        # A draft that already clashes elsewhere must be mendable one row at a time.
        was_sound = not self.rules.clashes
        for clash in self.changed_rules.clashes:
            is_here = (clash.table, clash.key) == (self.table, self.saved_key)
            if is_here or was_sound:
                self.add_error(clash.column if is_here and clash.column in self.fields else None, clash.message)
