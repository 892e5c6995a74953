import json
from collections.abc import Iterable
from typing import Any

from django import forms
from django.http import QueryDict

from designs.campaigns.models import Campaign, Role, Ruleset
from designs.form_fields import LineField, MoneyField, ParagraphField
from rules.systems import SYSTEMS


class NewCampaignForm(forms.Form):
    name = LineField(label="Campaign name", max_length=100)
    systems = forms.MultipleChoiceField(
        choices=[(key, system.name) for key, system in SYSTEMS.items()],
        widget=forms.CheckboxSelectMultiple,
        error_messages={"required": "Tick at least one system."},
        help_text="You can change these later.",
    )


class SettingsForm(forms.Form):
    name = LineField(label="Campaign name", max_length=100)
    description = ParagraphField(required=False, max_length=2000, widget=forms.Textarea({"rows": 3}))
    rebudget = forms.BooleanField(
        required=False, label="Give a changed budget to the ships that have the old one, as well as to new ships"
    )
    # The settings that the page opened on, so that saving it doesn't undo what another GM has changed since.
    opened_on = forms.JSONField(required=False, widget=forms.HiddenInput)

    def __init__(self, data: QueryDict | None, campaign: Campaign, rulesets: Iterable[Ruleset]) -> None:
        super().__init__(None if data is None else data.dict())
        self.stored: dict[str, Any] = {"name": campaign.name, "description": campaign.description}
        self.rulesets = list(rulesets)
        for ruleset in self.rulesets:
            system = ruleset.rule_system
            self.stored[f"{system.key}_enabled"] = ruleset.enabled
            self.stored[f"{system.key}_budget"] = ruleset.default_budget
            self.fields[f"{system.key}_enabled"] = forms.BooleanField(label=system.name, required=False)
            self.fields[f"{system.key}_budget"] = MoneyField(
                label=f"{system.name} budget, in {system.unit}", widget=forms.TextInput({"placeholder": "None"})
            )
        self.initial = {**self.stored, "opened_on": {name: str(value) for name, value in self.stored.items()}}

    @property
    def systems(self) -> list[tuple[forms.BoundField, forms.BoundField]]:
        return [(self[f"{ruleset.system}_enabled"], self[f"{ruleset.system}_budget"]) for ruleset in self.rulesets]

    def clean(self) -> None:
        self._merge_with_stored()
        if not any(self.cleaned_data.get(f"{ruleset.system}_enabled") for ruleset in self.rulesets):
            raise forms.ValidationError("Tick at least one system.")

    def _merge_with_stored(self) -> None:
        """A field left alone keeps what is stored now. One that both GMs changed has to be saved again."""
        opened_on = self.cleaned_data.get("opened_on")
        if not isinstance(opened_on, dict):
            return
        for name, stored in self.stored.items():
            if name not in self.cleaned_data or name not in opened_on:
                continue
            typed = self.cleaned_data[name]
            if str(typed) == opened_on[name]:
                self.cleaned_data[name] = stored
            elif str(stored) not in (opened_on[name], str(typed)):
                theirs = self.fields[name].prepare_value(stored)
                change = f"changed this to “{theirs}”" if theirs else "cleared this"
                self.add_error(name, f"Someone {change} while you were typing. Save again to replace theirs.")
                opened_on[name] = str(stored)
        self.data = {**self.data, "opened_on": json.dumps(opened_on)}


class InviteForm(forms.Form):
    role = forms.ChoiceField(label="They join as", choices=Role.choices, initial=Role.PLAYER)
    days = forms.TypedChoiceField(
        label="The link lasts", coerce=int, choices=[(1, "A day"), (7, "A week"), (30, "30 days")], initial=7
    )
