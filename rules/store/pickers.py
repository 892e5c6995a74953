"""Fields that pick parts and stats by name, shared by the admin and by a campaign's house rules."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Any, NamedTuple, cast

from django import forms
from django.template.loader import render_to_string
from django.utils.safestring import SafeString

from rules.engine import display
from rules.engine.custom_rules.cells import NamesCell
from rules.engine.custom_rules.rows import Effect, Limit
from rules.engine.custom_rules.stats import StatType
from rules.engine.custom_rules.tables import TablesWithRules
from rules.engine.system import AnySystem
from rules.engine.tables import Column, Row, column_of
from rules.house.changes import TablesContent, column_names
from rules.store.fields import TableCellField, cell_field

# Stands for the part whose form this is, which has no key until it is saved.
THIS = "this"
_BLANK_LABELS = {"subject": "Choose…", "per": "ship", "when": "any ship"}


class PartOption(NamedTuple):
    value: str
    label: str
    retired: bool = False


class PickerButton(forms.TextInput):
    """A button that names what is chosen, and opens the page's picker dialog."""

    def __init__(self, choices: "RuleChoices", column: Column) -> None:
        super().__init__()
        self.choices = choices
        self.column = column

    def render(self, name: str, value: Any, attrs: dict[str, Any] | None = None, renderer: Any = None) -> SafeString:
        context = {
            "name": name,
            "value": value or "",
            "has_error": "aria-invalid" in (attrs or {}),
            "id": (attrs or {}).get("id", ""),
            "title": self.column.title,
            "help": self.column.help,
            "allows_stats": cast(NamesCell, self.column.cell).stats,
            "chosen": self.choices.describe(value or ""),
            "blank_label": _BLANK_LABELS[self.column.name],
        }
        return SafeString(render_to_string("rule_forms/picker_button.html", context))


@dataclass(frozen=True)
class RuleChoices:
    """The parts and stats that an effect or a limit can name. On a part's own form, that part is `THIS`."""

    system: AnySystem
    content: TablesContent
    own_part: str = ""
    own_label: str = ""

    @property
    def stats(self) -> Mapping[str, StatType]:
        return cast(type[TablesWithRules], self.system.tables_type).stat_types

    @property
    def has_dice(self) -> bool:
        return any(stat.is_dice for stat in self.stats.values())

    @cached_property
    def part_groups(self) -> list[tuple[str, list[PartOption]]]:
        groups = [("This one", [PartOption(THIS, self.own_label)])] if self.own_label else []
        for table, row_type in self.system.tables_type.row_types().items():
            if row_type.is_part:
                rows = self.content[table].values()
                options = (PartOption(f"{table}.{row['key']}", row["name"], row["retired"]) for row in rows)
                groups.append((row_type.plural, [option for option in options if option.value != self.own_part]))
        return groups

    @cached_property
    def _labels(self) -> dict[str, str]:
        parts = {option.value: option.label for _, options in self.part_groups for option in options}
        return parts | {name: stat.label for name, stat in self.stats.items()}

    def describe(self, names: str) -> str:
        return display.join_with_or([self._labels.get(name, name) for name in names.split()])

    def field(self, declared: Column, column: Column) -> forms.Field:
        """The field for any cell of any table."""
        cell = column.cell
        if not isinstance(cell, NamesCell):
            linked = self.content.get(column.link, {})
            return cell_field(declared, column, [(key, row["name"]) for key, row in linked.items()])
        options: dict[str, Any] = {"label": column.title, "help_text": column.help, "required": column.required}
        if cell.many:
            return TableCellField(column, as_text=False, widget=PickerButton(self, column), **options)
        choices = self._part_choices() if cell.parts else self._changeable_stat_choices()
        return forms.ChoiceField(choices=[("", "Choose…"), *choices], **options)

    def sentence_fields(self, row_type: type[Row]) -> dict[str, forms.Field]:
        """The cells of an effect or a limit, as the blanks of a sentence. Empty for any other row."""
        if row_type not in (Effect, Limit):
            return {}
        fields = {name: self._blank(column_of(row_type, name, "")) for name in column_names(row_type)}
        example = "1D, -1…" if self.has_dice else "2, -1…"
        fields["amount"].widget.attrs.update(
            placeholder="1, 1/6…" if row_type is Limit else example, autocapitalize="off"
        )
        return fields

    def _blank(self, column: Column) -> forms.Field:
        field = self.field(column, column)
        if column.choices:
            field = forms.ChoiceField(label=column.title, choices=column.wording.items(), initial=column.choices[0])
        field.help_text = ""
        field.widget.attrs["aria-label"] = column.title
        return field

    def _part_choices(self) -> list[Any]:
        return [
            (title, [(value, f"{label} (not offered)" if retired else label) for value, label, retired in options])
            for title, options in self.part_groups
        ]

    def _changeable_stat_choices(self) -> list[Any]:
        return [(name, stat.label) for name, stat in self.stats.items() if not stat.only_in_limits]
