"""The effects and limits on a part's own form, each as a sentence to fill in."""

from collections.abc import Iterator
from typing import Any, ClassVar

from django import forms
from django.http import QueryDict

from rules.engine.custom_rules.cells import NamesCell
from rules.engine.custom_rules.rows import Effect, Limit
from rules.engine.system import AnySystem
from rules.engine.tables import Row, column_of
from rules.engine.values import MAX_ROWS
from rules.house.changes import TableError, TablesContent, column_names
from rules.house.related_rows import HULL_TABLES, PART_COLUMNS, RowEdit, names_part, rules_naming, sentence_beside_part
from rules.house.stored_rules import StoredRules
from rules.store.fields import field_value, new_key
from rules.store.merging import MergingRowForm
from rules.store.pickers import THIS, RuleChoices

RULES_HAVE_ERRORS = "Nothing is saved yet. See the marked rule."


def _renamed(table: str, cells: dict[str, Any], old: str, new: str) -> dict[str, Any]:
    renamed = dict(cells)
    for column in PART_COLUMNS[table]:
        names = (new if name == old else name for name in cells[column].split())
        renamed[column] = " ".join(dict.fromkeys(names))
    return renamed


def _shared_with_copy(limit: dict[str, Any], source: str) -> dict[str, Any]:
    """A copy is listed wherever its source is. A limit of its own would let a ship have twice as many."""
    columns = (column for column in PART_COLUMNS["limits"] if source in limit[column].split())
    return limit | {column: f"{limit[column]} {THIS}" for column in columns}


def _for_this_part_alone(limit: dict[str, Any]) -> dict[str, Any]:
    return limit | {column: THIS for column in PART_COLUMNS["limits"] if THIS in limit[column].split()}


def _without_this_part(table: str, cells: dict[str, Any]) -> dict[str, Any]:
    """Empty if the rule can't stand without it."""
    if any(cells[column] == THIS for column in PART_COLUMNS[table]):
        return {}
    kept = {column: [name for name in cells[column].split() if name != THIS] for column in PART_COLUMNS[table]}
    return cells | {column: " ".join(names) for column, names in kept.items()}


class RuleForm(MergingRowForm):
    """One rule. Its cells call the part `THIS`. When it is valid, `cells` is what to write, if anything."""

    table: ClassVar[str]
    row_type: ClassVar[type[Row]]

    key = forms.CharField(widget=forms.HiddenInput, required=False)
    remove = forms.BooleanField(required=False)

    def __init__(self, *args: Any, rules: "PartRules", **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.rules = rules
        self.cells: dict[str, Any] | None = None
        self.is_new_row = False
        self.fields.update(rules.choices.sentence_fields(self.row_type))

    @property
    def title(self) -> str:
        return self.row_type.title

    @property
    def stored_key(self) -> str:
        """Blank unless this is one of the part's saved rules."""
        key = self["key"].value()
        return key if key in self.rules.stored[self.table] else ""

    @property
    def sentence(self) -> str:
        row = self.rules.content[self.table].get(self.stored_key)
        return sentence_beside_part(self.rules.stored_rules, self.table, row) if row else ""

    @property
    def is_shared(self) -> bool:
        """Whether the rule would still hold for other parts without this one."""
        cells = self.rules.stored[self.table].get(self.stored_key)
        return bool(cells and _without_this_part(self.table, cells))

    def clean(self) -> None:
        if self.cleaned_data["remove"]:
            self.errors.clear()
            self._clean_removal()
        elif self.errors:
            return
        elif self.stored_key:
            self._clean_change()
        else:
            self._clean_addition()

    def _typed_cells(self) -> dict[str, Any]:
        return {name: self.cleaned_data[name] for name in column_names(self.row_type)}

    def _clean_change(self) -> None:
        current = self.rules.stored[self.table][self.stored_key]
        merged = self.merge_changes(current, self._describe_value)
        # A copy isn't in the saved limit yet.
        self.cells = merged if merged != current or not self.rules.part else None

    def _clean_removal(self) -> None:
        if not (self.stored_key and self.rules.part):
            return
        current = self.rules.stored[self.table][self.stored_key]
        if self.cleaned_data.get("seen") not in (None, current):
            self.add_error(None, "Someone has just changed this rule. Save again to remove it.")
            self.replace_sent("seen", current)
        self.cells = _without_this_part(self.table, current)

    def _clean_addition(self) -> None:
        cells = self._typed_cells()
        key = self.cleaned_data["key"]
        if key and not self.rules.part and not self._was_shared_with_source:
            # The admin's "Save as new" sends another part's rules.
            self.cells = cells
        elif key:
            if cells != self.cleaned_data.get("seen"):
                self.add_error(None, "Someone has just removed this rule. Save again to add yours.")
                self.replace_sent("key", "")
        elif not names_part(self.table, cells, THIS):
            label = self.rules.choices.own_label
            self.add_error("subject", f"Choose “{label}” somewhere in this limit, or add it in the Limits table.")
        elif cells not in self.rules.saved_since_opened(self.table):
            self.cells = cells

    @property
    def _was_shared_with_source(self) -> bool:
        """Whether the page opened as a copy's, which lists the source by name. On the source's own it is `THIS`."""
        seen = self.cleaned_data["seen"]
        cells = seen if isinstance(seen, dict) else {}
        return any(self.rules.source in str(cells.get(column)).split() for column in PART_COLUMNS[self.table])

    def _describe_value(self, name: str) -> str:
        stored = self.rules.stored[self.table][self.stored_key][name]
        column = column_of(self.row_type, name, "")
        if isinstance(column.cell, NamesCell):
            return self.rules.choices.describe(stored) or "blank"
        return column.wording.get(stored) or column.show_stored(stored)


class EffectForm(RuleForm):
    table = "effects"
    row_type = Effect

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        del self.fields["part"]

    def clean(self) -> None:
        self.cleaned_data["part"] = THIS
        super().clean()


class LimitForm(RuleForm):
    table = "limits"
    row_type = Limit

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["when" if self.rules.is_hull else "subject"].initial = THIS

    def _clean_change(self) -> None:
        is_saved_as_new = not self.rules.part and not self._was_shared_with_source
        if is_saved_as_new and self._typed_cells() != self.cleaned_data["seen"]:
            # "Save as new" leaves the source as it was, so a changed limit is the copy's own.
            self.cells = _for_this_part_alone(self._typed_cells())
            self.is_new_row = True
        else:
            super()._clean_change()


class PartRules:
    """With no `key` the part is new, and copies the effects and shares the limits of the part `like`."""

    def __init__(
        self, data: QueryDict | None, system: AnySystem, content: TablesContent, table: str, key: str, like: str = ""
    ) -> None:
        self.content = content
        self.table = table
        self.part = f"{table}.{key}" if key else ""
        self.source = f"{table}.{like}" if like and not key else ""
        self.is_hull = table in HULL_TABLES
        noun = system.tables_type.row_types()[table].title.lower() if self.is_hull else "part"
        self.choices = RuleChoices(system, content, self.part, f"this {noun}")
        self.stored_rules = StoredRules(system, content)
        self.stored = {form.table: self._rules_of(form, self.part) for form in (EffectForm, LimitForm)}
        if self.source:
            self.stored["limits"] = self._limits_shared_with_source()
        self.effects = self._formset(EffectForm, data)
        self.limits = self._formset(LimitForm, data)
        self._forms_by_row: dict[tuple[str, str], RuleForm] = {}

    def _rules_of(self, form: type[RuleForm], part: str) -> dict[str, dict[str, Any]]:
        names = column_names(form.row_type)
        return {
            row["key"]: _renamed(form.table, {name: row[name] for name in names}, part, THIS)
            for row in rules_naming(self.content, form.table, part)
        }

    def _limits_shared_with_source(self) -> dict[str, dict[str, Any]]:
        return {
            row["key"]: _shared_with_copy({name: row[name] for name in column_names(Limit)}, self.source)
            for row in rules_naming(self.content, "limits", self.source)
        }

    def _formset(self, form: type[RuleForm], data: QueryDict | None) -> Any:
        formset = forms.formset_factory(form, extra=0, max_num=MAX_ROWS, absolute_max=MAX_ROWS)
        options: dict[str, Any] = {"prefix": form.table, "form_kwargs": {"rules": self}}
        if data and f"{form.table}-TOTAL_FORMS" in data:
            return formset(data, **options)
        return formset(initial=list(self._initial(form)), **options)

    def _initial(self, form: type[RuleForm]) -> Iterator[dict[str, Any]]:
        for key, cells in self.stored[form.table].items():
            yield self._as_shown(form, cells) | {"key": key, "seen": cells}
        if form is EffectForm:
            for cells in self._rules_of(form, self.source).values():
                yield self._as_shown(form, cells)

    def _as_shown(self, form: type[RuleForm], cells: dict[str, Any]) -> dict[str, Any]:
        return {name: field_value(column_of(form.row_type, name, ""), cell) for name, cell in cells.items()}

    @property
    def _forms(self) -> list[RuleForm]:
        return [*self.effects, *self.limits]

    def saved_since_opened(self, table: str) -> list[dict[str, Any]]:
        """The part's rules that this page doesn't have, as after the first tap of a double tap."""
        on_page = {form.stored_key for form in self._forms if form.table == table}
        return [cells for key, cells in self.stored[table].items() if key not in on_page]

    def is_valid(self) -> bool:
        sent = [formset for formset in (self.effects, self.limits) if formset.is_bound]
        return all(formset.is_valid() for formset in sent)

    def edits(self, part_key: str, key_prefix: str) -> list[RowEdit]:
        """What to write for a valid form."""
        part = f"{self.table}.{part_key}"
        edits: list[RowEdit] = []
        for form in self._forms:
            if form.cells is None:
                continue
            cells = _renamed(form.table, form.cells, THIS, part) if form.cells else {}
            key = "" if form.is_new_row else form.stored_key
            if not key:
                cells = {"name": "", **cells, "note": ""}
                taken = [*self.content[form.table], *(edit.key for edit in edits)]
                key = new_key(key_prefix, cells, taken)
            edits.append(RowEdit(form.table, key, cells))
            self._forms_by_row[form.table, key] = form
        return edits

    def show_error(self, error: TableError) -> bool:
        """Puts an error in the edited tables at its cell. False if that cell isn't among these rules."""
        form = self._forms_by_row.get((error.table, error.key))
        if form:
            form.add_error(error.column if error.column in form.fields else None, error.message)
        return form is not None
