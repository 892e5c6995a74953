"""The "Build it for me" form."""

from collections.abc import Iterator
from fractions import Fraction
from math import inf
from typing import Any

from django import forms
from django.forms import BoundField

from designs.advisor.unsaved_ship import UnsavedShip
from rules.advisor.goals import Goal, advisor_config
from rules.advisor.moves import ChoiceOption, Move, value_at
from rules.advisor.proposals import kind_caps
from rules.engine.display import number
from rules.engine.parsing import parse_money
from rules.engine.ship import Ship
from rules.engine.values import MAX_BUDGET

LOCKED = "lock"
_IF_THEY_FIT = "fit"
_PRIORITIES = [("3", "Top priority"), ("2", "Important"), ("1", "A little"), ("0", "Not needed")]
_ANY_KIND = "any"


def _priority_field(goal: Goal) -> forms.ChoiceField:
    choices = [("0", "As needed")] if goal.as_needed else _PRIORITIES
    initial = "0" if goal.as_needed else "1"
    if goal.is_catch_all:
        choices = [(_IF_THEY_FIT, "If they fit"), *choices]
        initial = _IF_THEY_FIT
    return forms.ChoiceField(label=goal.label, choices=[*choices, (LOCKED, "Lock as it is")], initial=initial)


class BuildItForMeForm(forms.Form):
    def __init__(self, unsaved: UnsavedShip, ship: Ship, data: Any = None) -> None:
        # The underscore keeps these apart from the ship's own fields, which come in the same request.
        super().__init__(data, prefix="_brief")
        self.ship = ship
        self.config = advisor_config(unsaved.system)
        self.gm_budget = ship.budget if unsaved.edit_context.budget_is_locked else None
        kind = next(iter(unsaved.system.moves.options(ship, unsaved.tables)))
        assert isinstance(kind, ChoiceOption)
        self.kind = kind
        kinds = [(str(value), name) for value, name in kind.choices.items()]
        self.kind_caps = kind_caps(unsaved.system, unsaved.tables, ship)
        self.fields["kind"] = forms.ChoiceField(
            label=kind.label,
            choices=[(_ANY_KIND, "Best fit"), *kinds],
            initial=_ANY_KIND if self.kind_caps else str(value_at(ship, kind.path)),
        )
        budget = "" if ship.budget is None else number(ship.budget)
        self.fields["budget"] = forms.CharField(
            label=f"Budget, in {unsaved.system.unit}", required=False, max_length=100, initial=budget
        )
        for key, goal in self.config.goals.items():
            self.fields[key] = _priority_field(goal)

    def clean_budget(self) -> Fraction | None:
        if not (text := self.cleaned_data["budget"]):
            if self.gm_budget is None and not self.kind_caps:
                raise forms.ValidationError("Give a budget, such as 150,000 or 2 million.")
            if self.gm_budget is None and self.kind_caps.get(self._kind_value, inf) == inf:
                name = self.kind.choices.get(self._kind_value, f"This {self.kind.label.lower()}")
                raise forms.ValidationError(f"Give a budget: {name} sets no limit of its own.")
            return self.gm_budget
        try:
            budget = parse_money(text)
        except ValueError as error:
            raise forms.ValidationError(str(error)) from None
        if self.gm_budget is not None and budget > self.gm_budget:
            raise forms.ValidationError(f"The GM's budget for this ship is {number(self.gm_budget)}.")
        if budget > MAX_BUDGET:
            raise forms.ValidationError("This is too large.")
        return budget

    def goals(self) -> Iterator[BoundField]:
        return (self[key] for key in self.config.goals)

    def presets(self) -> Iterator[tuple[str, dict[str, str]]]:
        """Each role's name, and what it sets the form to."""
        for role in self.config.roles.values():
            values = {
                key: str(role.priorities.get(key, 0))
                for key, goal in self.config.goals.items()
                if not goal.is_catch_all
            }
            if not self.kind_caps:
                values["kind"] = role.kind if role.kind in self.kind.choices else _ANY_KIND
            yield role.name, {self.add_prefix(key): value for key, value in values.items()}

    @property
    def priorities(self) -> dict[str, int]:
        chosen = {key: self.cleaned_data[key] for key in self.config.goals}
        return {key: int(rank) for key, rank in chosen.items() if rank not in (LOCKED, _IF_THEY_FIT)}

    @property
    def kept_if_they_fit(self) -> list[str]:
        return [key for key in self.config.goals if self.cleaned_data[key] == _IF_THEY_FIT]

    @property
    def role(self) -> str:
        name = self.data.get("_role", "")
        return next((role.name for role in self.config.roles.values() if role.name == name), "")

    @property
    def _kind_value(self) -> Any:
        """The one chosen, or else the ship's own."""
        chosen = (value for value in self.kind.choices if str(value) == self.cleaned_data.get("kind"))
        return next(chosen, value_at(self.ship, self.kind.path))

    @property
    def chosen_kind(self) -> Move | None:
        return None if self.cleaned_data["kind"] == _ANY_KIND else self.kind.move_to(self.ship, self._kind_value)

    @property
    def cap_notice(self) -> str:
        """Says so if the chosen kind allows less than the budget."""
        cap = self.kind_caps.get(self._kind_value, inf)
        budget = self.cleaned_data["budget"]
        if self.chosen_kind is None or budget is None or budget <= cap:
            return ""
        name = self.kind.choices[self._kind_value]
        label = self.kind.label
        return f"{name} allows only {cap:,} of this budget. To spend more, set {label} to Best fit."
