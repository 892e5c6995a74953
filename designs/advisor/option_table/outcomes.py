"""What taking one option would do to the ship on the form."""

import json
from dataclasses import dataclass
from typing import NamedTuple

from designs.advisor.unsaved_ship import UnsavedShip
from designs.common.builder_fields import BuilderChoice
from designs.ship_form.parsing import ParsedForm
from rules.advisor.candidates import Candidate
from rules.advisor.moves import Move
from rules.advisor.nearest_fit import FitSearch, new_errors
from rules.dice import Dice
from rules.engine.custom_rules.stats import StatValue
from rules.engine.display import capitalize_first, counted, number, signed
from rules.engine.sheet import Problem
from rules.engine.ship import Ship

_MAX_FIT_EVALUATIONS = 300
# A ship with more priced lines than this gets fewer evaluations, in proportion.
_USUAL_LINES = 40
_MAX_STAT_CHANGES = 4


class Change(NamedTuple):
    amount: str
    unit: str


class Fit(NamedTuple):
    label: str
    change: Change
    # The whole form's fields, as JSON.
    fields: str


@dataclass
class Outcome:
    change: Change
    saves: bool
    # The change in the slots used, where parts take room.
    room: str
    # Such as "Thrust 4,300 → 5,600".
    stat_changes: list[str]
    errors: list[str]
    advice: list[str]
    # How many of the ship's present errors would go.
    cleared: int
    fit: Fit | None


class Outcomes:
    def __init__(self, unsaved: UnsavedShip, ship: Ship) -> None:
        self.unsaved = unsaved
        self.current = unsaved.candidate(ship)
        lines = max(_USUAL_LINES, len(self.current.calculation.lines))
        self._search = FitSearch(self.current, unsaved.candidate, _MAX_FIT_EVALUATIONS * _USUAL_LINES // lines)

    def after(self, changes: dict[str, str]) -> Candidate | None:
        ship = self.unsaved.ship(changes)
        return self.unsaved.candidate(ship) if ship else None

    def outcome(self, name: str, changes: dict[str, str], after: Candidate) -> Outcome:
        """`name` is the option's, which a message beside it needn't repeat."""
        current = self.current
        errors = new_errors(current, after)
        known_advice = {(advice.code, advice.field) for advice in current.advice}
        remaining = {(error.code, error.place) for error in after.errors}
        return Outcome(
            change=self._change(after),
            saves=after.total < current.total,
            room=self._room(after),
            stat_changes=self._stat_changes(after),
            errors=[_without_name(error, name) for error in errors],
            advice=[_without_name(each, name) for each in after.advice if (each.code, each.field) not in known_advice],
            cleared=sum((error.code, error.place) not in remaining for error in current.errors),
            fit=self._fit(changes, after) if errors else None,
        )

    def _change(self, after: Candidate) -> Change:
        change = after.total - self.current.total
        unit = self.unsaved.system.short_unit
        return Change(signed(change) if change else "±0", unit.removesuffix("s") if abs(change) == 1 else unit)

    def _room(self, after: Candidate) -> str:
        room = self.unsaved.system.moves.room
        if room and (used := after.measure(room.used) - self.current.measure(room.used)):
            return ("+" if used > 0 else "") + counted(used, room.unit)
        return ""

    def _stat_changes(self, after: Candidate) -> list[str]:
        stat_types = after.calculation.tables.stat_types
        before = self.current.stats
        changes = [
            f"{stat_types[name].label} {_stat_text(before[name])} → {_stat_text(value)}"
            for name, value in after.stats.items()
            if value != before[name] and not isinstance(value, tuple) and not stat_types[name].only_in_limits
        ]
        return changes[:_MAX_STAT_CHANGES]

    def _fit(self, changes: dict[str, str], after: Candidate) -> Fit | None:
        unsaved = self.unsaved
        chosen_path = self._path_in_spec(next(iter(changes)))
        found = self._search.nearest_fit(after, chosen_path)
        if found is None:
            return None
        fitted, moves = found
        form = ParsedForm(unsaved.system.key, unsaved.form_layout, unsaved.values | changes)
        # By path, so that a setting that was moved twice is named once.
        settings = {
            path: _setting_text(form, path, move) + self._other_row(path, chosen_path)
            for move in moves
            for path in move.changes
        }
        label = f"Fit with {', '.join(settings.values())}"
        return Fit(label, self._change(fitted), json.dumps(unsaved.fields_of(fitted.ship)))

    def _other_row(self, path: str, chosen_path: str) -> str:
        """Such as " (weapon 3)", for a setting in a row other than the one being chosen."""
        match path.split("."):
            case [list_name, index, _] if index.isdecimal() and not chosen_path.startswith(f"{list_name}.{index}."):
                return f" ({self.unsaved.form_layout.row_lists[list_name].noun} {int(index) + 1})"
        return ""

    def _path_in_spec(self, name: str) -> str:
        """The form finds a row by its id, and a spec by its index."""
        row_ids = self.unsaved.form_layout.row_ids(self.unsaved.values)
        match name.split("."):
            case [list_name, row_id, key] if row_id in row_ids.get(list_name, ()):
                return f"{list_name}.{row_ids[list_name].index(row_id)}.{key}"
        return name


def _without_name(problem: Problem, name: str) -> str:
    return capitalize_first(problem.message.removeprefix(f"{name}: "))


def _setting_text(form: ParsedForm, path: str, move: Move) -> str:
    """Such as "Damage 4D", "Artifact 2" or "4 shield generators of 100 HP"."""
    field = form.builder_fields.get(form.field_name(path))
    if field is None:
        _verb, _, rows = move.label.partition(" ")
        return rows
    text = field.show(move.changes[path])
    if isinstance(field, BuilderChoice) and (row := field.rows.get(text)):
        return f"size {row.name}" if path == "size" else row.name
    if field.path == "count":
        return f"{text} of them"
    return f"{field.label} {text}" if text else f"no {field.label}"


def _stat_text(value: StatValue) -> str:
    if value is None:
        return "none"
    return str(value) if isinstance(value, Dice | tuple) else number(value, 3)
