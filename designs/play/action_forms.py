"""Adapts a control's ActionFields, which know nothing of Django, to a Django form."""

from collections.abc import Collection, Mapping
from typing import Any

from django import forms
from django.http import QueryDict
from django.utils.html import escape

from designs.models import AnyVesselState
from rules.play.action_fields import ActionField
from rules.play.controls import Control

_VESSEL_KINDS = ("vessel", "vessels")
_VESSEL_ERRORS = {"invalid_choice": "That vessel isn't in this encounter.", "required": "Choose one."}
# The value of a vessel field's own option, such as "Something with no sheet". A blank means that nobody has chosen.
_NO_VESSEL = "none"


class InvalidActionInput(Exception):
    """The dialog's form has errors."""


class ActionValueField(forms.Field):
    """Leaves all checks to the ActionField, including whether a blank is allowed."""

    def __init__(self, action_field: ActionField, **options: Any) -> None:
        super().__init__(**options)
        self.action_field = action_field

    def to_python(self, value: Any) -> Any:
        try:
            return self.action_field.clean(value or "")
        except ValueError as error:
            raise forms.ValidationError(str(error)) from None


def _widget(field: ActionField) -> forms.Widget:
    if field.kind == "choice":
        return forms.Select(choices=list(field.options.items()))
    attrs: dict[str, str | bool] = {"required": field.required}
    if field.placeholder:
        attrs["placeholder"] = field.placeholder
    if field.kind == "digits":
        attrs["inputmode"] = "numeric"
    return forms.TextInput(attrs)


def _form_field(field: ActionField, targets: Mapping[str, str]) -> forms.Field:
    # crispy prints help text as HTML.
    options: dict[str, Any] = {"label": field.label, "help_text": escape(field.help), "required": False}
    if field.kind == "checkbox":
        return forms.BooleanField(initial=bool(field.initial), **options)
    if field.kind not in _VESSEL_KINDS:
        return ActionValueField(field, initial=field.initial, widget=_widget(field), **options)
    options |= {"choices": list(targets.items()), "required": field.required, "error_messages": _VESSEL_ERRORS}
    if field.kind == "vessels":
        return forms.MultipleChoiceField(widget=forms.CheckboxSelectMultiple, **options)
    # Nothing is preselected: with the enemy hidden, the first choice would be an ally.
    no_vessel = [] if field.required else [(_NO_VESSEL, label) for label in field.options.values()]
    options["choices"] = [("", "Choose…"), *targets.items(), *no_vessel]
    return forms.ChoiceField(**options)


class ActionForm(forms.Form):
    """A control's dialog. `targets` has the other vessels' names by id, in the order to list them.

    `allies` has the ids of those that can help the actor.
    """

    def __init__(
        self, data: QueryDict | None, control: Control, targets: Mapping[str, str], allies: Collection[str]
    ) -> None:
        super().__init__(data, auto_id="action-%s")
        self.control = control
        self.targets = targets
        self.allies = {key: name for key, name in targets.items() if key in allies}
        for field in control.fields:
            self.fields[field.name] = _form_field(field, self._vessels_for(field))

    def _vessels_for(self, field: ActionField) -> Mapping[str, str]:
        return self.allies if field.allies_only else self.targets

    def clean(self) -> None:
        for field in self.control.fields:
            # A dialog that opened with no other vessel in sight had no such field.
            was_asked = field.kind == "vessel" and bool(self.targets) and field.name in self.data
            if was_asked and not field.is_extra and self.cleaned_data.get(field.name) == "":
                self.add_error(field.name, _VESSEL_ERRORS["required"])

    def _is_shown(self, field: ActionField) -> bool:
        has_no_choices = field.kind in _VESSEL_KINDS and not self._vessels_for(field)
        return not has_no_choices or field.required or field.name in self.errors

    def main_fields(self) -> list[forms.BoundField]:
        return [self[field.name] for field in self.control.fields if not field.is_extra and self._is_shown(field)]

    def extra_fields(self) -> list[forms.BoundField]:
        return [self[field.name] for field in self.control.fields if field.is_extra and self._is_shown(field)]

    def uses_extra_fields(self) -> bool:
        return any(field.errors or field.value() for field in self.extra_fields())


def read_action_input(data: QueryDict, control: Control, others: Mapping[str, AnyVesselState]) -> dict[str, Any]:
    """The keyword arguments for `control.act`, with the chosen vessels' states in place of their ids."""
    # The rules say why a vessel can't help.
    form = ActionForm(data, control, dict.fromkeys(others, ""), allies=others)
    if not form.is_valid():
        raise InvalidActionInput
    values = form.cleaned_data
    for field in control.fields:
        if field.kind == "vessel":
            values[field.name] = others.get(values[field.name])
        elif field.kind == "vessels":
            values[field.name] = tuple(others[key] for key in dict.fromkeys(values[field.name]))
    return values
