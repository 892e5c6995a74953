"""A project's forms, other than those of its steps."""

from collections.abc import Mapping
from typing import Any

from django import forms

from designs.access import ProjectAccess
from designs.common.form_fields import SingleLineField, WholeNumberField
from designs.common.merging_form import MergingForm
from designs.engineering.start_services import ProjectScope
from designs.models import MAX_NAME_LENGTH, Design, Project
from designs.services.revisions import revision_choices
from rules.engine.rolling import SIDES, WILD_DIE_RULINGS

_MAX_VERSIONS = 10**9


class StartProjectForm(forms.Form):
    name = SingleLineField(label="Project name", max_length=MAX_NAME_LENGTH)
    revision = forms.TypedChoiceField(coerce=int)
    parent = forms.ChoiceField(label="Design it as", required=False)

    def __init__(self, data: Mapping[str, Any], scope: ProjectScope) -> None:
        requested = str(data.get("revision", ""))
        super().__init__(data)
        projects = list(scope.parent_projects)
        ships = list(scope.parent_ships)
        self._parents: dict[str, Project | Design] = {str(project.pk): project for project in projects}
        self._parents |= {str(ship.pk): ship for ship in ships}
        groups = (("A variant of the project", projects), ("A variant of a ship that already exists", ships))
        parents = [
            (title, [(str(parent.pk), f"{parent}, revision {parent.revision}") for parent in group])
            for title, group in groups
            if group
        ]
        extra_revisions = (
            [int(requested)] if requested.isascii() and requested.isdigit() and len(requested) < 10 else []
        )
        self.fields["revision"].choices = revision_choices(scope.access, *extra_revisions)  # type: ignore[attr-defined]
        self.fields["parent"].choices = [("", "A new design"), *parents]  # type: ignore[attr-defined]

    def clean_parent(self) -> Project | Design | None:
        return self._parents.get(self.cleaned_data["parent"])


class ProjectSettingsForm(MergingForm):
    name = SingleLineField(label="Project name", max_length=MAX_NAME_LENGTH)
    party = forms.BooleanField(required=False)
    open_rolls = forms.BooleanField(required=False)

    def __init__(self, data: Mapping[str, Any] | None, access: ProjectAccess) -> None:
        project = access.project
        super().__init__(data, {"name": project.name, "party": project.party, "open_rolls": project.open_rolls})


class VersionForm(forms.Form):
    version = WholeNumberField(0, _MAX_VERSIONS)


class WildDieRulingForm(VersionForm):
    step = forms.CharField()
    ruling = forms.ChoiceField(choices=[*WILD_DIE_RULINGS.items(), ("discard", "Discard")])
    highest = WholeNumberField(1, SIDES, label="Highest other die", required=False)


class FlawForm(forms.Form):
    name = SingleLineField(max_length=100)
    severity = forms.ChoiceField(choices=[("minor", "Minor"), ("major", "Major")])
    effect = SingleLineField(max_length=300)
