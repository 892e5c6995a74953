from collections.abc import Mapping, Sequence
from typing import Any
from uuid import uuid4

from django import forms

from designs.common.form_fields import MoneyField, SingleLineField
from designs.models import MAX_ENTRY_NOTE_LENGTH, MAX_NAME_LENGTH, Membership, Purse
from rules.engine.values import MAX_CREDITS

INCOME = "income"
EXPENSE = "expense"
TRANSFER = "transfer"


class CreditsField(MoneyField):
    """A whole number of credits above zero, typed as in the builder."""

    def clean(self, value: Any) -> int:
        amount = super().clean(value)
        if not amount:
            raise forms.ValidationError("Type an amount, like 2,500 or 40k.")
        if amount.denominator != 1:
            raise forms.ValidationError("Use whole credits.")
        if amount > MAX_CREDITS:
            raise forms.ValidationError(f"This can be at most {MAX_CREDITS:,}.")
        return int(amount)


class PurseForm(forms.Form):
    name = SingleLineField(label="Name", max_length=MAX_NAME_LENGTH)


class EntryForm(forms.Form):
    key = forms.UUIDField(widget=forms.HiddenInput, initial=uuid4)
    kind = forms.ChoiceField(widget=forms.RadioSelect)
    amount = CreditsField(
        label="Amount", widget=forms.TextInput({"placeholder": "2,500 or 40k", "autocomplete": "off"})
    )
    to_purse = forms.ChoiceField(label="To", required=False)
    note = SingleLineField(label="What for", max_length=MAX_ENTRY_NOTE_LENGTH, required=False)
    secret = forms.BooleanField(label="Keep the reason from players", required=False)
    overdraw = forms.BooleanField(label="Let the balance go below zero", required=False)

    def __init__(self, data: Mapping[str, Any] | None, member: Membership, other_purses: Sequence[Purse]) -> None:
        super().__init__(data, initial={"kind": INCOME if member.is_gm else EXPENSE})
        self.other_purses = {str(purse.pk): purse for purse in other_purses}
        kinds = [(EXPENSE, "Expense")]
        if member.is_gm:
            kinds.insert(0, (INCOME, "Income"))
        else:
            del self.fields["secret"]
            del self.fields["overdraw"]
        if other_purses:
            kinds.append((TRANSFER, "Transfer"))
        self.fields["kind"].choices = kinds  # type: ignore[attr-defined]
        self.fields["to_purse"].choices = list(self.other_purses.items())  # type: ignore[attr-defined]

    def clean_to_purse(self) -> Purse | None:
        if self.cleaned_data.get("kind") != TRANSFER:
            return None
        if not self.cleaned_data["to_purse"]:
            raise forms.ValidationError("Choose the purse that gets the money.")
        return self.other_purses[self.cleaned_data["to_purse"]]
