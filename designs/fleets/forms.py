from collections.abc import Iterable, Mapping
from typing import Any

from django import forms

from designs.form_fields import LineField, MoneyField
from rules.parsing import parse_count
from rules.system import AnySystem

MOST_OF_ONE_SHIP = 1_000_000


def read_quantity(text: str) -> int:
    """Raises ValueError with what to type instead."""
    quantity = parse_count(text)
    if quantity < 1:
        raise ValueError("A fleet holds at least 1 of each ship.")
    if quantity > MOST_OF_ONE_SHIP:
        raise ValueError(f"A fleet holds at most {MOST_OF_ONE_SHIP:,} of one ship.")
    return quantity


class FleetForm(forms.Form):
    name = LineField(max_length=100, error_messages={"required": "Give the fleet a name."})
    system = forms.ChoiceField(help_text="Credits and points don't add up, so a fleet keeps to one.")
    budget = MoneyField(widget=forms.TextInput({"placeholder": "None", "autocomplete": "off"}))

    def __init__(
        self,
        data: Mapping[str, Any] | None,
        *,
        with_budget: bool,
        systems: Iterable[AnySystem] | None = None,
        initial: dict[str, Any] | None = None,
    ) -> None:
        """Only a new fleet is offered `systems`."""
        super().__init__(data, initial=initial)
        if systems is None:
            del self.fields["system"]
        else:
            self.fields["system"].choices = [(system.key, system.name) for system in systems]  # type: ignore[attr-defined]
        if not with_budget:
            del self.fields["budget"]
