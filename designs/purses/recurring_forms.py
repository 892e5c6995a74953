from collections.abc import Mapping, Sequence
from typing import Any
from uuid import uuid4

from django import forms

from designs.common.form_fields import SingleLineField, WholeNumberField
from designs.models import MAX_NAME_LENGTH, Purse, RecurringCharge
from designs.purses.forms import EXPENSE, INCOME, CreditsField
from designs.purses.recurring_charges import LAST_DAY, MAX_DAYS


class RecurringChargeForm(forms.Form):
    prefix = "charge"

    key = forms.UUIDField(widget=forms.HiddenInput, initial=uuid4)
    name = SingleLineField(
        label="What for", max_length=MAX_NAME_LENGTH, widget=forms.TextInput({"placeholder": "Loan, wages or docking"})
    )
    amount = CreditsField(label="Amount each time", widget=forms.TextInput({"placeholder": "2,500 or 40k"}))
    kind = forms.ChoiceField(label="Kind", choices=[(EXPENSE, "Expense"), (INCOME, "Income")])
    purse = forms.ChoiceField(label="Purse")
    every_days = WholeNumberField(1, MAX_DAYS, label="Days between payments", initial=30)
    due_in = WholeNumberField(
        1, MAX_DAYS, label="Days until the first", help_text="Blank for a full interval.", required=False
    )
    payments = WholeNumberField(1, MAX_DAYS, label="Number of payments", help_text="Blank for no end.", required=False)
    secret = forms.BooleanField(label="Keep the reason from players", required=False)

    def __init__(self, data: Mapping[str, Any] | None, purses: Sequence[Purse]) -> None:
        super().__init__(data)
        self.purses = {str(purse.pk): purse for purse in purses}
        self.fields["purse"].choices = list(self.purses.items())  # type: ignore[attr-defined]

    def charge(self) -> RecurringCharge:
        cleaned = self.cleaned_data
        return RecurringCharge(
            id=cleaned["key"],
            purse=self.purses[cleaned["purse"]],
            name=cleaned["name"],
            amount=cleaned["amount"] if cleaned["kind"] == INCOME else -cleaned["amount"],
            every_days=cleaned["every_days"],
            payments=cleaned["payments"],
            secret=cleaned["secret"],
        )


class PassDaysForm(forms.Form):
    days = WholeNumberField(1, MAX_DAYS, label="Days")
    from_day = WholeNumberField(0, LAST_DAY, label="Today")
