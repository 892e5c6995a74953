"""Lays the options out as rows. The page sends, for each, the text that it would put in the fields."""

import json
from dataclasses import dataclass
from importlib import import_module
from typing import Any, NamedTuple, cast

from designs.advisor.option_table.outcomes import Outcome, Outcomes
from designs.advisor.unsaved_ship import UnsavedShip
from designs.common.builder_fields import BuilderCheckbox, BuilderChoice, BuilderField
from designs.ship_form.option_columns import ColumnsByRowType, OptionColumns
from designs.ship_form.parsing import ParsedForm
from rules.engine.custom_rules.sentences import part_sentences
from rules.engine.custom_rules.tables import TablesWithRules
from rules.engine.tables import Origin, Row

_MIN_OPTIONS_TO_SHARE_ADVICE = 3
_NO_COLUMNS = OptionColumns[Any]("", [])


class UnknownOption(ValueError):
    """The form has no such field, or the field no such option."""


class _Choice(NamedTuple):
    changes: dict[str, str]
    field: BuilderField
    label: str
    group: str
    row: Row | None
    # What its field holds now.
    present_text: str
    is_current: bool


@dataclass(frozen=True)
class OptionRow:
    label: str
    group: str
    changes: str
    is_current: bool
    # How many the ship has, of a part that is counted.
    count: str
    # None for a row from the source text.
    origin: Origin | None
    picture: str
    # Each figure, after its column's heading.
    cells: list[tuple[str, str]]
    description: str
    # None for the current option, and while a field can't be read.
    outcome: Outcome | None


@dataclass(frozen=True)
class OptionTable:
    guide: str
    headings: list[str]
    rows: list[OptionRow]
    is_priced: bool


def option_table(unsaved: UnsavedShip, all_changes: list[dict[str, str]]) -> OptionTable:
    """The first field in each option's changes is the one being chosen. Raises UnknownOption."""
    tables = cast(TablesWithRules, unsaved.tables)
    fields = ParsedForm(unsaved.system.key, unsaved.form_layout, unsaved.values).builder_fields
    choices = [_read_choice(changes, fields, unsaved.values) for changes in all_changes]
    parts = [choice.row for choice in choices if choice.row]
    row_types = {type(part) for part in parts}
    kind = _columns_by_row_type(unsaved).get(row_types.pop(), _NO_COLUMNS) if len(row_types) == 1 else _NO_COLUMNS
    columns = [column for column in kind.columns if any(column.text(part) for part in parts)]
    ship = unsaved.ship()
    outcomes = Outcomes(unsaved, ship) if ship else None

    rows = []
    for index, choice in enumerate(choices):
        part = choice.row
        after = outcomes.after(choice.changes) if outcomes else None
        outcome = None
        if outcomes and after and not choice.is_current:
            outcome = outcomes.outcome(choice.label, choice.changes, after)
        is_counted = not isinstance(choice.field, BuilderChoice | BuilderCheckbox)
        rows.append(
            OptionRow(
                label=choice.label,
                group=choice.group,
                changes=json.dumps(choice.changes),
                is_current=choice.is_current,
                count=choice.present_text if is_counted and choice.present_text != "0" else "",
                origin=part.origin if part and part.origin is not Origin.SOURCE else None,
                picture=kind.picture(part, after, f"option-{index}") if part else "",
                cells=[(column.heading, column.text(part) if part else "") for column in columns],
                description=_description(part, kind, tables) if part else "",
                outcome=outcome,
            )
        )
    _drop_common_advice([row.outcome for row in rows if row.outcome])
    return OptionTable(
        guide=kind.guide,
        headings=[column.heading for column in columns],
        rows=rows,
        is_priced=ship is not None,
    )


def _drop_common_advice(outcomes: list[Outcome]) -> None:
    """Advice that every option brings doesn't help to choose one. The panel gives it afterwards."""
    if len(outcomes) < _MIN_OPTIONS_TO_SHARE_ADVICE:
        return
    common = set.intersection(*(set(outcome.advice) for outcome in outcomes))
    for outcome in outcomes:
        outcome.advice = [message for message in outcome.advice if message not in common]


def _columns_by_row_type(unsaved: UnsavedShip) -> ColumnsByRowType:
    module = import_module(f"designs.ship_form.{unsaved.system.key}.option_columns")
    return cast(ColumnsByRowType, module.option_columns(unsaved.tables))


def _read_choice(changes: dict[str, str], fields: dict[str, BuilderField], values: dict[str, str]) -> _Choice:
    if not changes or not changes.keys() <= fields.keys():
        raise UnknownOption
    name, text = next(iter(changes.items()))
    field = fields[name]
    present_text = values.get(name, "")
    label = str(field.label)
    group = ""
    row = field.row
    if isinstance(field, BuilderChoice):
        option = next((option for option in field.options if option.value == text), None)
        if option is None:
            raise UnknownOption
        label = option.label
        group = option.group
        row = option.row
    if row:
        label = f"{row.name} (retired)" if row.retired else row.name
    return _Choice(changes, field, label, group, row, present_text, is_current=text == present_text)


def _description(part: Row, kind: OptionColumns[Any], tables: TablesWithRules) -> str:
    """Its note, its traits, and what the effects and limits tables say of it."""
    note = part.note if part.note.endswith((".", "!", "?")) or not part.note else f"{part.note}."
    name = next((name for name, row in tables.parts.items() if row is part), None)
    rules = part_sentences(name, tables) if name else []
    return " ".join(filter(None, (note, *kind.traits(part), *rules)))
