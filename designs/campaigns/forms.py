from collections.abc import Iterable
from typing import Any

from django import forms
from django.http import QueryDict

from designs.common.form_fields import MoneyField, ParagraphField, SingleLineField
from designs.common.merging_form import MergingForm
from designs.models import Campaign, Role, Ruleset
from rules.systems import SYSTEMS


class NewCampaignForm(forms.Form):
    name = SingleLineField(label="Campaign name", max_length=100)
    systems = forms.MultipleChoiceField(
        choices=[(key, system.name) for key, system in SYSTEMS.items()],
        widget=forms.CheckboxSelectMultiple,
        error_messages={"required": "Tick at least one system."},
        help_text="You can change these later.",
    )


class SettingsForm(MergingForm):
    name = SingleLineField(label="Campaign name", max_length=100)
    description = ParagraphField(required=False, max_length=2000, widget=forms.Textarea({"rows": 3}))
    rebudget = forms.BooleanField(
        required=False, label="Give a changed budget to the ships that have the old one, as well as to new ships"
    )

    def __init__(self, data: QueryDict | None, campaign: Campaign, rulesets: Iterable[Ruleset]) -> None:
        self.rulesets = list(rulesets)
        stored: dict[str, Any] = {"name": campaign.name, "description": campaign.description}
        for ruleset in self.rulesets:
            stored[f"{ruleset.system}_enabled"] = ruleset.enabled
            stored[f"{ruleset.system}_budget"] = ruleset.default_budget
        super().__init__(data, stored)
        for ruleset in self.rulesets:
            system = ruleset.rule_system
            self.fields[f"{system.key}_enabled"] = forms.BooleanField(label=system.name, required=False)
            self.fields[f"{system.key}_budget"] = MoneyField(
                label=f"{system.name} budget, in {system.unit}", widget=forms.TextInput({"placeholder": "None"})
            )

    @property
    def systems(self) -> list[tuple[forms.BoundField, forms.BoundField]]:
        return [(self[f"{ruleset.system}_enabled"], self[f"{ruleset.system}_budget"]) for ruleset in self.rulesets]

    def clean(self) -> None:
        super().clean()
        if not any(self.cleaned_data.get(f"{ruleset.system}_enabled") for ruleset in self.rulesets):
            raise forms.ValidationError("Tick at least one system.")


class InviteForm(forms.Form):
    role = forms.ChoiceField(label="They join as", choices=Role.choices, initial=Role.PLAYER)
    days = forms.TypedChoiceField(
        label="The link lasts", coerce=int, choices=[(1, "A day"), (7, "A week"), (30, "30 days")], initial=7
    )
