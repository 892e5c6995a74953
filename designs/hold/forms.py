from fractions import Fraction
from typing import Any
from uuid import uuid5

from django import forms

from designs.common.builder_fields import BuilderTons
from designs.common.form_fields import ParsedField, SingleLineField
from designs.models import MAX_NAME_LENGTH
from designs.play.forms import VesselCountField
from rules.engine import display
from rules.engine.values import MAX_TONS

_TONS = BuilderTons("", "")


class TonsField(ParsedField):
    def parse(self, text: str) -> Fraction:
        tons = _TONS.read(text[:1000]) or Fraction(0)
        if not 0 <= tons <= MAX_TONS:
            raise ValueError(f"This must be from 0 to {display.tons(MAX_TONS)}.")
        return tons


class CargoForm(forms.Form):
    name = SingleLineField(label="Cargo", max_length=MAX_NAME_LENGTH)
    tons = TonsField(label="Weight", required=False)
    token = forms.UUIDField()
    unload = forms.BooleanField(required=False)

    def clean(self) -> dict[str, Any]:
        data = self.cleaned_data
        if self.errors:
            return data
        if data["unload"] and data["tons"] == 0:
            self.add_error("tons", "Type more than 0, or leave it blank to unload it all.")
        elif not data["unload"] and data["tons"] is None:
            self.add_error("tons", "Type a weight, like 110 kg or 20 tons, or 0 for something too light to count.")
        else:
            # A page's forms share one token, and only the same request again is a double tap.
            data["token"] = uuid5(data["token"], repr((data["unload"], data["name"], data["tons"])))
        return data


class CraftForm(forms.Form):
    craft = forms.UUIDField(label="Vessel")


class NewCraftForm(forms.Form):
    design = forms.UUIDField(label="Ship")
    count = VesselCountField(label="How many")
    listed = forms.IntegerField(required=False)
