"""Fields for ordinary Django forms. They accept the same typed input as the builder's fields."""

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
    """Raise the form's errors as Refused. Use it when the form has no page of its own to show them on."""
    if form.errors:
        raise Refused(" ".join(f"{form[name].label}: {errors[0]}" for name, errors in form.errors.items()))
    return form.cleaned_data


def add_bootstrap_class(field: forms.Field) -> None:
    """Style a field of a form that crispy doesn't render."""
    if isinstance(field, forms.BooleanField):
        field.widget.attrs["class"] = "form-check-input"
    elif isinstance(field, forms.ChoiceField):
        field.widget.attrs["class"] = "form-select"
    else:
        field.widget.attrs["class"] = "form-control"


class SingleLineField(forms.CharField):
    def to_python(self, value: Any) -> str:
        return one_line(super().to_python(value) or "")


class ParagraphField(forms.CharField):
    def to_python(self, value: Any) -> str:
        # Browsers send two characters for a line break, and count it as one.
        return (super().to_python(value) or "").replace("\r\n", "\n")


class MoneyField(forms.Field):
    """Cleans to a Fraction, or None if blank."""

    def __init__(self, **options: Any) -> None:
        super().__init__(required=False, **options)

    def prepare_value(self, value: Any) -> Any:
        return display.number(value) if isinstance(value, int | Fraction) else value

    def to_python(self, value: Any) -> Fraction | None:
        try:
            amount: Fraction | None = _MONEY.to_python(one_line(value or "")[:1000])
        except ValueError as error:
            raise forms.ValidationError(str(error)) from None
        if amount is not None and not 0 <= amount <= MAX_BUDGET:
            raise forms.ValidationError("This can't be negative." if amount < 0 else "This is too large.")
        return amount


class ParsedField(forms.Field):
    """Cleans to None if blank. `parse` raises ValueError with a message that says what to type instead."""

    def parse(self, text: str) -> Any:
        raise NotImplementedError

    def to_python(self, value: Any) -> Any:
        text = one_line(value or "")
        try:
            return self.parse(text) if text else None
        except ValueError as error:
            raise forms.ValidationError(str(error)) from None


class WholeNumberField(ParsedField):
    def __init__(self, minimum: int, maximum: int, **options: Any) -> None:
        super().__init__(widget=forms.TextInput({"inputmode": "numeric"}), **options)
        self.minimum = minimum
        self.maximum = maximum

    def parse(self, text: str) -> int:
        value = parse_whole(text)
        if not self.minimum <= value <= self.maximum:
            raise ValueError(f"This must be from {self.minimum:,} to {self.maximum:,}.")
        return value


class DiceField(ParsedField):
    def __init__(self, minimum: str, maximum: str, **options: Any) -> None:
        super().__init__(**options)
        self.minimum = Dice.parse(minimum)
        self.maximum = Dice.parse(maximum)

    def parse(self, text: str) -> Dice:
        dice = parse_dice(text)
        if not self.minimum <= dice <= self.maximum:
            raise ValueError(f"This must be from {self.minimum} to {self.maximum}.")
        return dice
