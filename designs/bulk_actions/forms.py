"""The second step of the actions that need a choice: which tags, which fleet or which campaign."""

from typing import Any

from django import forms
from django.db.models import Q, QuerySet

from designs.access import can_build_in_campaign, memberships_of
from designs.bulk_actions.actions import Action, AddToCampaign, AddToFleet, Delete, Tag
from designs.common.tags import parse_tags, unpack_tags
from designs.models import Campaign, Design, Fleet, Role
from shipyard.accounts.models import User


class ActionForm(forms.Form):
    # `{}` stands for the ships, such as "3 ships".
    heading = ""
    explanation = ""
    button = ""
    button_style = "primary"
    # Shown in place of the form when there is nothing to choose from, with a link to this route.
    no_choices_notice = ""
    no_choices_route = ""

    def __init__(self, data: Any, user: User, designs: QuerySet[Design]) -> None:
        super().__init__(data)
        self.has_choices = True
        self.fill_choices(user, designs)

    def fill_choices(self, user: User, designs: QuerySet[Design]) -> None:
        pass

    def action(self) -> Action:
        raise NotImplementedError


class TagForm(ActionForm):
    heading = "Tag {}"
    button = "Save tags"

    add = forms.CharField(
        label="Add tags",
        required=False,
        max_length=1000,
        help_text="With commas between: smuggler, act 2",
        widget=forms.TextInput({"autofocus": True}),
    )
    remove = forms.MultipleChoiceField(label="Remove tags", required=False, widget=forms.CheckboxSelectMultiple)

    def fill_choices(self, user: User, designs: QuerySet[Design]) -> None:
        tags = {tag for packed in designs.values_list("packed_tags", flat=True) for tag in unpack_tags(packed)}
        if tags:
            self.fields["remove"].choices = [(tag, tag) for tag in sorted(tags)]  # type: ignore[attr-defined]
        else:
            del self.fields["remove"]

    def clean_add(self) -> list[str]:
        try:
            return parse_tags([self.cleaned_data["add"]])
        except ValueError as error:
            raise forms.ValidationError(str(error)) from None

    def action(self) -> Action:
        return Tag(add=set(self.cleaned_data["add"]), remove=set(self.cleaned_data.get("remove", ())))


class FleetChoiceField(forms.ModelChoiceField):  # type: ignore[type-arg]
    def label_from_instance(self, fleet: Fleet) -> str:
        place = f", in {fleet.campaign}" if fleet.campaign_id else ""
        return f"{fleet} ({fleet.rule_system.name}{place})"


def _offer(form: ActionForm, name: str, choices: QuerySet[Any]) -> None:
    form.fields[name].queryset = choices  # type: ignore[attr-defined]
    form.initial[name] = choices.first()
    form.has_choices = form.initial[name] is not None


class FleetForm(ActionForm):
    heading = "Add {} to a fleet"
    explanation = "The fleet gets one of each. A campaign's fleet takes only that campaign's ships."
    button = "Add to the fleet"
    no_choices_notice = "You have no fleet that can take these ships. Form one first."
    no_choices_route = "my-fleets"

    fleet = FleetChoiceField(Fleet.objects.none(), widget=forms.RadioSelect)

    def fill_choices(self, user: User, designs: QuerySet[Design]) -> None:
        memberships = memberships_of(user).filter(campaign__in=designs.values("campaign"))
        as_gm = Q(campaign__in=memberships.filter(role=Role.GM).values("campaign"))
        as_player = Q(owner=user, campaign__in=memberships.filter(role=Role.PLAYER).values("campaign"))
        editable = Fleet.objects.filter(as_gm | as_player | Q(owner=user, campaign=None))
        _offer(self, "fleet", editable.filter(system__in=designs.values("system")).select_related("campaign"))

    def action(self) -> Action:
        return AddToFleet(self.cleaned_data["fleet"])


class CampaignForm(ActionForm):
    heading = "Add {} to a campaign"
    explanation = (
        "They take the campaign's rules and budget, so their prices may change. "
        "The group sees a player's ships at once. A GM's stay hidden until they are revealed."
    )
    button = "Add to the campaign"
    no_choices_notice = "You are not a player or GM in any campaign. Start or join one first."
    no_choices_route = "campaigns"

    campaign = forms.ModelChoiceField(Campaign.objects.none(), widget=forms.RadioSelect)

    def fill_choices(self, user: User, designs: QuerySet[Design]) -> None:
        campaign_ids = [member.campaign_id for member in memberships_of(user) if can_build_in_campaign(member)]
        _offer(self, "campaign", Campaign.objects.filter(pk__in=campaign_ids).order_by("name"))

    def action(self) -> Action:
        return AddToCampaign(self.cleaned_data["campaign"])


class DeleteForm(ActionForm):
    heading = "Delete {} for good?"
    explanation = "Their history goes too, and this can't be undone. Their vessels and projects stay."
    button = "Delete for good"
    button_style = "danger"

    def action(self) -> Action:
        return Delete()
