"""The admin's form for one row of a rule table."""

from functools import cached_property
from typing import Any

from django import forms
from django.db.models import F, Max
from django.utils.html import escape

from rules.engine.tables import Column, Origin, column_of, columns
from rules.house.changes import InvalidTables, TableError, TablesContent, cell_names, validate_tables
from rules.house.differences import describe_cell
from rules.house.related_rows import RowEdit, copied_detail_rows, key_after, row_to_copy, rows_in_use
from rules.store.fields import HOUSE_PREFIX, NAME_TAKEN, field_value, key_slug, new_key, place_field
from rules.store.loading import POSITION_STEP
from rules.store.merging import MergingRowForm
from rules.store.part_rules import RULES_HAVE_ERRORS, PartRules
from rules.store.pickers import RuleChoices
from rules.store.rows import TableRow, stored_content


class TableRowForm(MergingRowForm, forms.ModelForm):  # type: ignore[type-arg]
    """Validate and save it with the tables locked, so that a key or name found free is still free."""

    instance: TableRow

    # The id of the table's newest row when the page opened. An identical row newer than that means a double click.
    newest_row = forms.IntegerField(widget=forms.HiddenInput, required=False)
    # The key of the row that a new one is a copy of.
    like = forms.CharField(widget=forms.HiddenInput, required=False)

    def __init__(self, *args: Any, like: str = "", edits_rules: bool = True, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        row = self.instance
        self.content = stored_content(row.system)
        self.choices = RuleChoices(row.system, self.content)
        self.source = {} if row.pk else row_to_copy(self.content, row.table, self.data.get("like") or like)
        self.edits_rules = edits_rules
        # What to write to other tables, once the form is valid.
        self.related_edits: list[RowEdit] = []
        if self.source:
            self.initial["like"] = self.source["key"]
            self.initial["name"] = self.source["name"] and f"{self.source['name'][:290]} (new)"
        if "name" in self.fields:
            self.fields["name"].required = row.row_type.needs_a_name
        if "before" in self.fields:
            self.fields["before"] = place_field(rows_in_use(self.content, row.table))
            self.initial["before"] = key_after(self.content, row.table, self.source["key"])
        self.initial["seen"] = self._values(row) if row.pk else {}
        self.initial["newest_row"] = type(row)._default_manager.aggregate(newest=Max("pk"))["newest"] or 0
        for declared in columns(row.row_type):
            # A user who may only view gets no fields.
            if declared.name in self.fields:
                self._add_cell(declared, column_of(row.row_type, declared.name, row.key))
        blanks = self.choices.sentence_fields(row.row_type)
        self.blanks = {name: field for name, field in blanks.items() if name in self.fields}
        self.fields.update(self.blanks)
        if "key" in self.fields:
            key = self.fields["key"]
            key.required = False
            key.help_text = (
                f"Names this row in ship files, for good, after “{HOUSE_PREFIX}”. Leave it blank to have one made."
            )
            last = type(row)._default_manager.aggregate(last=Max("position"))["last"]
            self.initial["position"] = (last or 0) + POSITION_STEP

    @cached_property
    def part_rules(self) -> PartRules | None:
        row = self.instance
        if not (row.row_type.is_part and self.edits_rules):
            return None
        data: Any = self.data if self.is_bound else None
        key = row.key if row.pk else ""
        return PartRules(data, row.system, self.content, row.table, key, self.source.get("key", ""))

    def _add_cell(self, declared: Column, column: Column) -> None:
        row = self.instance
        name = declared.name
        field = self.choices.field(declared, column)
        self.fields[name] = field
        hint = field.help_text
        if row.shipped and name in row.edited_cells():
            hint = f"{hint} Shipped as: {column.show_stored(row.shipped[name]) or 'blank'}.".strip()
        # The admin prints help text as HTML.
        field.help_text = escape(hint)
        stored = getattr(row, name) if row.pk else self.source.get(name, column.default)
        self.initial[name] = field_value(column, stored)

    def _values(self, row: TableRow) -> dict[str, Any]:
        names = (*cell_names(row.row_type), "position", "retired")
        return {name: getattr(row, name) for name in names if name in self.fields}

    def _describe_value(self, name: str) -> str:
        row = self.instance
        if name == "position":
            return str(row.position)
        if name == "retired":
            return "Yes" if row.retired else "No"
        return describe_cell(row.row_type, self.content, row.cells(), name)

    def _other_rows(self) -> list[TableRow]:
        return [row for row in type(self.instance)._default_manager.all() if row.pk != self.instance.pk]

    def clean_key(self) -> str:
        typed = self.cleaned_data["key"]
        taken = self.content[self.instance.table]
        if not typed:
            return new_key(HOUSE_PREFIX, self.cleaned_data, taken)
        if not key_slug(typed):
            raise forms.ValidationError("Use Latin letters, digits and hyphens, or leave this blank.")
        key = HOUSE_PREFIX + key_slug(typed)
        if key in taken:
            raise forms.ValidationError(f"Another row has the key “{key}”.")
        return key

    def clean(self) -> dict[str, Any] | None:
        if self.instance.pk and not self.errors:
            self.cleaned_data |= self.merge_changes(self._values(self.instance), self._describe_value)
        name = self.cleaned_data.get("name", "")
        retired = self.cleaned_data.get("retired", False)
        # An upgrade may add a row with a house row's name, and that mustn't block every later edit of either.
        newly_offered = not retired and (name != self.instance.name or self.instance.retired)
        names_in_use = (row.name.casefold() for row in self._other_rows() if not row.retired)
        if name and newly_offered and name.casefold() in names_in_use:
            self.add_error("name", NAME_TAKEN)
        if self.part_rules and not self.part_rules.is_valid():
            self.add_error(None, RULES_HAVE_ERRORS)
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
            if all(typed.get(name) == value for name, value in self._values(row).items()) and self._has_rules(row):
                return row
        return None

    def _has_rules(self, row: TableRow) -> bool:
        """Whether the row has every rule on this form."""
        if not self.part_rules:
            return True
        return self.part_rules.is_valid() and all(
            any(edit.cells.items() <= rule.items() for rule in rows_in_use(self.content, edit.table))
            for edit in self.part_rules.edits(row.key, HOUSE_PREFIX)
        )

    def _post_clean(self) -> None:
        super()._post_clean()  # type: ignore[misc]
        if self.errors:
            return
        row = self.instance
        row.update_origin()
        self.related_edits = self._find_related_edits()
        try:
            validate_tables(row.system, self._edited_content())
        except InvalidTables as invalid:
            for error in invalid.errors:
                self._show_error(error)

    def _find_related_edits(self) -> list[RowEdit]:
        row = self.instance
        edits = self.part_rules.edits(row.key, HOUSE_PREFIX) if self.part_rules else []
        if self.source:
            copies = copied_detail_rows(row.system, self.content, row.table, self.source["key"], row.key, row.name)
            edits += [
                RowEdit(table, new_key(HOUSE_PREFIX, cells, self.content[table]), cells) for table, cells in copies
            ]
        return edits

    def _edited_content(self) -> TablesContent:
        row = self.instance
        content = {table: dict(rows) for table, rows in self.content.items()}
        content[row.table][row.key] = row.cells()
        for table, key, cells in self.related_edits:
            stored = content[table].get(key, {"key": key, "origin": Origin.HOUSE.value})
            content[table][key] = stored | (cells or {"retired": True})
        return content

    def _show_error(self, error: TableError) -> None:
        if self.part_rules and self.part_rules.show_error(error):
            self.add_error(None, RULES_HAVE_ERRORS)
        else:
            self.add_error(error.column if error.column in self.fields else None, error.message)

    def take_place_in_order(self) -> None:
        """Gives a new size, class or frame its position. Later rows move down if there is no room."""
        if "before" not in self.fields:
            return
        row = self.instance
        rows = type(row)._default_manager
        # "Save as new" sends no place, and puts the copy after its source.
        before = self.cleaned_data["before"] if "before" in self.data else self.initial["before"]
        if not before:
            row.position = self.initial["position"]
            return
        following = rows.get(key=before).position
        previous = rows.filter(position__lt=following).aggregate(last=Max("position"))["last"]
        if previous is None:
            row.position = following - POSITION_STEP
        elif following - previous > 1:
            row.position = (previous + following) // 2
        else:
            rows.filter(position__gte=following).update(position=F("position") + POSITION_STEP)
            row.position = following


class NewHullForm(TableRowForm):
    """A new size, class or frame picks its place from a list."""

    before = forms.ChoiceField()
