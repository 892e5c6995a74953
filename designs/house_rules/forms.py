"""A GM's form for one row of a table, with each core value beside the house's."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Any, NamedTuple

from django import forms
from django.http import QueryDict

from designs.common.form_fields import SingleLineField, add_bootstrap_class
from designs.house_rules.draft import HouseRules
from rules.engine.tables import Setting, column_of, columns
from rules.house.changes import (
    CAMPAIGN_PREFIX,
    RowChange,
    cell_names,
    column_names,
    content_of,
    keep_added_rows,
    with_change,
)
from rules.house.differences import describe_cell
from rules.house.related_rows import (
    HULL_TABLES,
    RowEdit,
    copied_detail_rows,
    key_after,
    row_to_copy,
    rows_in_use,
    without_part,
)
from rules.house.stored_rules import StoredRules
from rules.store.fields import NAME_TAKEN, field_value, new_key, place_field
from rules.store.merging import MergingRowForm
from rules.store.part_rules import RULES_HAVE_ERRORS, PartRules
from rules.store.pickers import RuleChoices

RESET_ALL = "*"
_USE = "use"


class FieldWithCoreValue(NamedTuple):
    field: forms.BoundField
    core: str
    is_house: bool


class HouseRowForm(MergingRowForm):
    """With no `key`, it adds a row. When it is valid, `changed_rules` is the draft with its changes."""

    changed_rules: HouseRules

    def __init__(
        self,
        data: QueryDict | None,
        rules: HouseRules,
        table: str,
        key: str = "",
        *,
        like: str = "",
        applied: Sequence[RowChange] = (),
    ) -> None:
        super().__init__(data.copy() if data is not None else None, label_suffix="")
        self.rules = rules
        self.applied = applied
        self.table = table
        self.key = key
        self.row_type = rules.core.row_types()[table]
        self.names = cell_names(self.row_type)
        self.core = content_of(rules.core)[table].get(key)
        self.change = next((change for change in rules.changes if change.row_id == (table, key)), None)
        self.row = rules.content[table][key] if key else row_to_copy(rules.content, table, like)
        self.values = {name: self.row[name] for name in self.names if name in self.row}
        self.choices = RuleChoices(rules.system, rules.content)
        self.part_rules = None
        if self.row_type.is_part:
            self.part_rules = PartRules(data, rules.system, rules.content, table, key, self.row.get("key", ""))
        self._add_cells()
        if key and not self.row_type.fixed_keys:
            self._add_use_field()
        if self.row and not key:
            self.initial.update(name=self.row["name"] and f"{self.row['name'][:290]} (new)", note="")
        self.initial["seen"] = self.values
        self.resets = self._apply_resets()

    def _add_cells(self) -> None:
        self.fields["name"] = SingleLineField(label="Name", max_length=300, required=self.row_type.needs_a_name)
        for declared in columns(self.row_type):
            column = column_of(self.row_type, declared.name, self.key)
            self.fields[declared.name] = self.choices.field(declared, column)
        self.fields["note"] = SingleLineField(label="Note", max_length=300, required=False)
        self.initial.update({name: self._field_value(self.row, name) for name in self.names})
        if self.row and not self.key and self.table in HULL_TABLES:
            self.fields["before"] = place_field(rows_in_use(self.rules.content, self.table))
            self.initial["before"] = key_after(self.rules.content, self.table, self.row["key"])
        for field in self.fields.values():
            add_bootstrap_class(field)
        self.blanks = self.choices.sentence_fields(self.row_type)
        self.fields.update(self.blanks)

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
        is_name_first = self.row_type.needs_a_name and not self.core
        names = list(self.names) if is_name_first else [*column_names(self.row_type), "name", "note"]
        if "before" in self.fields:
            names.insert(1, "before")
        for name in (name for name in names if name not in self.blanks):
            core = describe_cell(self.row_type, content_of(self.rules.core), self.core, name) if self.core else ""
            yield FieldWithCoreValue(self[name], core, name in house_cells)

    @property
    def core_sentence(self) -> str:
        """Of a core effect or limit that the house has changed."""
        if not (self.blanks and self.core and self.change):
            return ""
        return StoredRules(self.rules.system, content_of(self.rules.core)).sentence(self.table, self.core)

    @property
    def is_setting(self) -> bool:
        return issubclass(self.row_type, Setting)

    def clean(self) -> None:
        if self.errors:
            return
        values = self.merge_changes(self.values, self._describe_value) if self.key else self.cleaned_data
        if self._repeats_a_rule(values):
            self.changed_rules = self.rules
            return
        if not self.errors:
            self._check_name(values)
        is_removed = values.get(_USE) == "removed"
        if self.part_rules and not is_removed and not self.part_rules.is_valid():
            self.add_error(None, RULES_HAVE_ERRORS)
        if not self.errors:
            self.saved_key = self.key or new_key(CAMPAIGN_PREFIX, values, self.rules.content[self.table])
            changes = self._changes_without_row() if is_removed else self._changes_with_row(values)
            self.changed_rules = replace(self.rules, changes=keep_added_rows(changes, self.applied))
            self._check_tables()

    def _repeats_a_rule(self, values: dict[str, Any]) -> bool:
        """A double tap would add an effect twice, since it has no name to clash."""
        if self.key or self.row_type.needs_a_name:
            return False
        rows = rows_in_use(self.rules.content, self.table)
        return any(all(row[name] == values[name] for name in self.names) for row in rows)

    def _changes_without_row(self) -> list[RowChange]:
        """A row that ships may have is kept as removed, with its rules. One that was only drafted takes them along."""
        changes = [change for change in self.rules.changes if change is not self.change]
        if not self.change or any(change.row_id == self.change.row_id for change in self.applied):
            return changes
        return list(without_part(self.rules.system, changes, self.change, self.applied))

    def _changes_with_row(self, values: dict[str, Any]) -> list[RowChange]:
        changes = with_change(self.rules.changes, self._as_change(values))
        for edit in self._related_edits(values["name"]):
            changes = with_change(changes, self._related_change(edit))
        return changes

    def _related_edits(self, name: str) -> Iterator[RowEdit]:
        content = self.rules.content
        if self.part_rules:
            yield from self.part_rules.edits(self.saved_key, CAMPAIGN_PREFIX)
        if self.row and not self.key:
            copies = copied_detail_rows(self.rules.system, content, self.table, self.row["key"], self.saved_key, name)
            for table, cells in copies:
                yield RowEdit(table, new_key(CAMPAIGN_PREFIX, cells, content[table]), cells)

    def _related_change(self, edit: RowEdit) -> RowChange:
        core = content_of(self.rules.core)[edit.table].get(edit.key)
        drafted = next((change.cells for change in self.rules.changes if change.row_id == (edit.table, edit.key)), {})
        if not edit.cells:
            return RowChange(table=edit.table, key=edit.key, cells=drafted if core else {}, banned=bool(core))
        cells = {name: value for name, value in (drafted | edit.cells).items() if not core or value != core[name]}
        return RowChange(table=edit.table, key=edit.key, cells=cells)

    def _describe_value(self, name: str) -> str:
        return self.values[_USE] if name == _USE else describe_cell(self.row_type, self.rules.content, self.row, name)

    def _check_name(self, values: dict[str, Any]) -> None:
        newly_offered = not self.key or values["name"] != self.row["name"] or self.row["retired"]
        others = (row for key, row in self.rules.content[self.table].items() if key != self.key and not row["retired"])
        is_taken = any(row["name"].casefold() == values["name"].casefold() for row in others)
        if values["name"] and is_taken and newly_offered and values.get(_USE, "offered") == "offered":
            self.add_error("name", NAME_TAKEN)

    def _as_change(self, values: dict[str, Any]) -> RowChange:
        cells = {name: values[name] for name in self.names}
        if self.core:
            # A house value that core has since come to match stays one, until it is reset.
            house_cells = self.change.cells if self.change else {}
            kept = {name for name in house_cells if house_cells[name] == cells[name] and name not in self.resets}
            cells = {name: value for name, value in cells.items() if value != self.core[name] or name in kept}
        before = self.change.before if self.change else values.get("before", "")
        is_banned = values.get(_USE) == "banned"
        return RowChange(table=self.table, key=self.saved_key, cells=cells, banned=is_banned, before=before)

    def _check_tables(self) -> None:
        # A draft that already has errors elsewhere must be fixable one row at a time.
        was_valid = not self.rules.errors
        for error in self.changed_rules.errors:
            if self.part_rules and self.part_rules.show_error(error):
                self.add_error(None, RULES_HAVE_ERRORS)
                continue
            is_in_this_row = (error.table, error.key) == (self.table, self.saved_key)
            if is_in_this_row or was_valid:
                field = error.column if is_in_this_row and error.column in self.fields else None
                self.add_error(field, error.message)
