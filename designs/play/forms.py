from collections.abc import Iterable, Mapping
from typing import Any, get_args

from django import forms

from designs.access import PlayAccess, ShipAccess
from designs.common.form_fields import ParsedField, SingleLineField, WholeNumberField
from designs.models import MAX_NAME_LENGTH, Encounter
from designs.play.deployment import Side
from designs.play.services import MAX_AT_ONCE
from designs.services.revisions import revision_choices
from rules.engine.parsing import parse_count
from rules.engine.system import AnySystem
from rules.play.action_context import Visibility


class VesselCountField(ParsedField):
    def parse(self, text: str) -> int:
        if not 1 <= (count := parse_count(text)) <= MAX_AT_ONCE:
            raise ValueError(f"Add from 1 to {MAX_AT_ONCE} at once.")
        return count


class NewVesselsForm(forms.Form):
    name = SingleLineField(max_length=MAX_NAME_LENGTH, required=False)
    count = VesselCountField(label="How many", initial=1, widget=forms.TextInput({"inputmode": "numeric"}))
    player_controlled = forms.BooleanField(label="The players crew it", required=False)


class ReinforcementsForm(NewVesselsForm):
    design = forms.UUIDField()


class CommissionForm(NewVesselsForm):
    revision = forms.TypedChoiceField(coerce=int, required=False, empty_value=None)
    encounter: "forms.ModelChoiceField[Encounter]" = forms.ModelChoiceField(None, required=False, empty_label="None")
    field_order = ("name", "count", "revision", "encounter")

    def __init__(self, data: Mapping[str, Any] | None, access: PlayAccess, ship: ShipAccess) -> None:
        design = ship.design
        super().__init__(data, initial={"name": str(design)[:MAX_NAME_LENGTH], "player_controlled": not design.hidden})
        self.fields["revision"].choices = revision_choices(ship)  # type: ignore[attr-defined]
        encounters = access.encounters.filter(system=design.system)
        self.fields["encounter"].queryset = encounters  # type: ignore[attr-defined]
        if not (access.is_gm and encounters.exists()):
            del self.fields["encounter"]
        if not (access.is_gm and access.member):
            self.fields["player_controlled"].widget = forms.HiddenInput()


class EncounterForm(forms.Form):
    name = SingleLineField(label="Encounter name", max_length=MAX_NAME_LENGTH)
    system = forms.ChoiceField()

    def __init__(self, data: Mapping[str, Any] | None, systems: Iterable[AnySystem]) -> None:
        super().__init__(data)
        self.fields["system"].choices = [(each.key, each.name) for each in systems]  # type: ignore[attr-defined]


class DeploymentForm(forms.Form):
    side = forms.ChoiceField(choices=[(side, side) for side in get_args(Side)])
    reuse = forms.BooleanField(required=False)
    token = forms.UUIDField()


class DeployFleetForm(DeploymentForm):
    # Blank for a new one.
    encounter = forms.UUIDField(required=False)


class DeployHereForm(DeploymentForm):
    fleet = forms.UUIDField()


class VesselSettingsForm(forms.Form):
    name = SingleLineField(max_length=MAX_NAME_LENGTH)
    player_controlled = forms.BooleanField(required=False)


class RevealForm(forms.Form):
    revealed = WholeNumberField(min(Visibility), max(Visibility))


class RefitForm(forms.Form):
    revision = WholeNumberField(1, 10**9)
