"""Fields for the plain forms around the builder, which take what the builder's own take."""

from fractions import Fraction
from typing import Any

from django import forms

from designs.common.builder_fields import BuilderMoney
from designs.common.refusals import Refused
from rules.dice import Dice
from rules.engine import display
from rules.engine.parsing import parse_dice, parse_whole
from rules.engine.values import MAX_BUDGET, one_line

_MONEY = BuilderMoney("", "")


def cleaned_data_or_refuse(form: forms.Form) -> dict[str, Any]:
    """For a form with no page of its own to show its errors on."""
    if errors := form.errors:
        raise Refused(" ".join(f"{form[name].label}: {faults[0]}" for name, faults in errors.items()))
    return form.cleaned_data


def add_bootstrap_class(field: forms.Field) -> None:
    """Bootstrap's class, for a form that crispy doesn't draw."""
    is_box = isinstance(field, forms.BooleanField)
    is_list = isinstance(field, forms.ChoiceField)
    field.widget.attrs["class"] = "form-check-input" if is_box else "form-select" if is_list else "form-control"


class SingleLineField(forms.CharField):
    def to_python(self, value: Any) -> str:
        return one_line(super().to_python(value) or "")


class ParagraphField(forms.CharField):
    def to_python(self, value: Any) -> str:
        # Browsers send two characters for a line break, and count it as one.
        return (super().to_python(value) or "").replace("\r\n", "\n")


class MoneyField(forms.Field):
    """Gives a Fraction, or None for blank."""

    def __init__(self, **options: Any) -> None:
        super().__init__(required=False, **options)

    def prepare_value(self, value: Any) -> Any:
        return display.number(value) if isinstance(value, int | Fraction) else value

    def to_python(self, value: Any) -> Fraction | None:
        try:
            amount: Fraction | None = _MONEY.to_python(one_line(value or "")[:1000])
        except ValueError as fault:
            raise forms.ValidationError(str(fault)) from None
        if amount is not None and not 0 <= amount <= MAX_BUDGET:
            raise forms.ValidationError("This can't be negative." if amount < 0 else "This is too large.")
        return amount


class ParsedField(forms.Field):
    """Gives None for blank. `parse` raises ValueError with what to type instead."""

    def parse(self, text: str) -> Any:
        raise NotImplementedError

    def to_python(self, value: Any) -> Any:
        try:
            return self.parse(text) if (text := one_line(value or "")) else None
        except ValueError as fault:
            raise forms.ValidationError(str(fault)) from None


class WholeNumberField(ParsedField):
    def __init__(self, least: int, most: int, **options: Any) -> None:
        super().__init__(widget=forms.TextInput({"inputmode": "numeric"}), **options)
        self.least = least
        self.most = most

    def parse(self, text: str) -> int:
        if not self.least <= (value := parse_whole(text)) <= self.most:
            raise ValueError(f"This must be from {self.least:,} to {self.most:,}.")
        return value


class DiceField(ParsedField):
    def __init__(self, least: str, most: str, **options: Any) -> None:
        super().__init__(**options)
        self.least = Dice.parse(least)
        self.most = Dice.parse(most)

    def parse(self, text: str) -> Dice:
        if not self.least <= (dice := parse_dice(text)) <= self.most:
            raise ValueError(f"This must be from {self.least} to {self.most}.")
        return dice
