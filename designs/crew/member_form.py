"""The form for one person or droid."""

from collections.abc import Mapping
from itertools import groupby
from typing import Any

from django import forms

from designs.access import PlayAccess, can_hide_from_players
from designs.common.form_fields import DiceField, SingleLineField, WholeNumberField
from designs.common.merging_form import MergingForm
from designs.models import CrewMember
from designs.models.crew import MAX_CREW_NAME_LENGTH
from rules.dice import Dice
from rules.play.crew import CrewSkill

_MAX_DICE = "30D"
_MAX_DOTS = 20
_MAX_SPECIALTY_DOTS = 3
_SPECIALTY_FIELDS = ("specialty", "specialty_skill", "specialty_dots")


class DiceTextField(DiceField):
    """Cleans to the tidy code, which a clash of two edits can quote."""

    def clean(self, value: Any) -> str:
        dice = super().clean(value)
        return "" if dice is None else str(dice)


def _skill_field(skill: CrewSkill) -> forms.Field:
    if skill.kind == "dice":
        return DiceTextField("1D", _MAX_DICE, label=skill.label, required=False)
    return WholeNumberField(0, _MAX_DOTS, label=skill.label, required=False)


class CrewMemberForm(MergingForm):
    name = SingleLineField(max_length=MAX_CREW_NAME_LENGTH)
    is_droid = forms.BooleanField(required=False)
    hidden = forms.BooleanField(label="Hidden from the players", required=False)
    specialty = SingleLineField(label="Specialty", max_length=MAX_CREW_NAME_LENGTH, required=False)
    specialty_dots = WholeNumberField(1, _MAX_SPECIALTY_DOTS, label="Dots", required=False)

    def __init__(self, data: Mapping[str, Any] | None, access: PlayAccess, person: CrewMember) -> None:
        self.rules = person.rule_system.play.crew
        stored: dict[str, Any] = {"name": person.name, "is_droid": person.is_droid}
        if can_hide_from_players(access.member):
            stored["hidden"] = person.hidden
        if self.rules.specialty_skills:
            stored["specialty"] = person.specialty
            stored["specialty_skill"] = person.specialty_skill
            stored["specialty_dots"] = person.specialty_dots or None
        for skill in self.rules.skills:
            rating = person.skills.get(skill.key)
            if skill.kind == "dice":
                stored[skill.key] = "" if rating is None else skill.format(rating)
            else:
                stored[skill.key] = rating
        super().__init__(data, stored)
        self.fields["is_droid"].label = self.rules.droid_label
        labels = [(skill.key, skill.label) for skill in self.rules.skills if skill.key in self.rules.specialty_skills]
        self.fields["specialty_skill"] = forms.ChoiceField(
            label="Adds to", choices=[("", "Nothing"), *labels], required=False
        )
        self.fields |= {skill.key: _skill_field(skill) for skill in self.rules.skills}
        self.fields = {name: field for name, field in self.fields.items() if name in stored or name == "seen"}

    def clean(self) -> None:
        super().clean()
        cleaned = self.cleaned_data
        has_specialty = cleaned.get("specialty") or cleaned.get("specialty_dots")
        if has_specialty and cleaned.get("specialty_skill") == "":
            self.add_error("specialty_skill", "Choose the Ability that the specialty adds to.")

    def skill_groups(self) -> list[tuple[str, list[forms.BoundField]]]:
        groups = groupby(self.rules.skills, key=lambda skill: skill.group)
        return [(title, [self[skill.key] for skill in skills]) for title, skills in groups]

    def specialty_fields(self) -> list[forms.BoundField]:
        return [self[name] for name in _SPECIALTY_FIELDS if name in self.fields]

    def columns(self) -> dict[str, Any]:
        columns = dict(self.cleaned_data)
        skills = {}
        for skill in self.rules.skills:
            if (rating := columns.pop(skill.key)) not in (None, ""):
                skills[skill.key] = Dice.parse(rating).pips if skill.kind == "dice" else rating
        if self.rules.specialty_skills:
            columns["specialty_dots"] = (columns["specialty_dots"] or 1) if columns["specialty_skill"] else 0
        return columns | {"skills": skills}
