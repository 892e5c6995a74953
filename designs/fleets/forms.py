from collections.abc import Iterable, Mapping
from typing import Any

from django import forms

from designs.common.form_fields import MoneyField, SingleLineField
from designs.common.merging_form import MergingForm
from rules.engine.parsing import parse_count
from rules.engine.system import AnySystem

MAX_QUANTITY = 1_000_000


def parse_quantity(text: str) -> int:
    """Raises ValueError with what to type instead."""
    quantity = parse_count(text)
    if quantity < 1:
        raise ValueError("A fleet holds at least 1 of each ship.")
    if quantity > MAX_QUANTITY:
        raise ValueError(f"A fleet holds at most {MAX_QUANTITY:,} of one ship.")
    return quantity


class FleetForm(MergingForm):
    name = SingleLineField(max_length=100, error_messages={"required": "Give the fleet a name."})
    system = forms.ChoiceField(help_text="Credits and points don't add up, so a fleet keeps to one.")
    budget = MoneyField(widget=forms.TextInput({"placeholder": "None", "autocomplete": "off"}))

    def __init__(
        self,
        data: Mapping[str, Any] | None,
        *,
        with_budget: bool,
        systems: Iterable[AnySystem] | None = None,
        stored: dict[str, Any] | None = None,
    ) -> None:
        """Pass `systems` for a new fleet, and the `stored` values for an existing one."""
        super().__init__(data, stored or {})
        if systems is None:
            del self.fields["system"]
        else:
            self.fields["system"].choices = [(system.key, system.name) for system in systems]  # type: ignore[attr-defined]
            del self.fields["seen"]
        if not with_budget:
            del self.fields["budget"]
