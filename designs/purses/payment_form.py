"""The "Pay from" fields of any form that costs or brings money. Show them with purses/parts/payment_fields.html."""

from collections.abc import Mapping
from typing import Any
from uuid import UUID, uuid4

from django import forms

from designs.access.purses import campaign_purses, spending_waits
from designs.common.amounts import format_credits
from designs.common.form_fields import cleaned_data_or_refuse
from designs.models import LedgerEntry, Membership, Purse
from designs.services.ledger import is_priced_in_money
from rules.engine.system import AnySystem


class PaymentForm(forms.Form):
    """Stands beside a feature's own form, inside the same <form>. With no purse to offer, it has no fields.

    A GM may always choose no purse, and a player only if `optional`.
    """

    prefix = "payment"

    def __init__(
        self,
        data: Mapping[str, Any] | None,
        member: Membership | None,
        system: AnySystem,
        *,
        income: bool = False,
        optional: bool = False,
    ) -> None:
        super().__init__(data, auto_id=False)
        purses = campaign_purses(member) if is_priced_in_money(system) else ()
        self.purses = {str(purse.pk): purse for purse in purses}
        self.waits = False
        if member is None or not self.purses:
            return
        self.waits = not member.is_gm if income else spending_waits(member)
        choices = [(pk, f"{purse} ({format_credits(purse.balance)})") for pk, purse in self.purses.items()]
        may_skip = optional or member.is_gm
        if may_skip:
            choices.append(("", "No purse"))
        self.fields["purse"] = forms.ChoiceField(
            label="Pay into" if income else "Pay from",
            choices=choices,
            initial=choices[0][0],
            required=not may_skip,
            widget=forms.Select({"class": "form-select"}),
            error_messages=dict.fromkeys(("required", "invalid_choice"), "Choose one of the campaign's purses."),
        )
        self.fields["key"] = forms.UUIDField(label="Payment", widget=forms.HiddenInput, initial=uuid4, required=False)

    def chosen_purse(self) -> Purse | None:
        """Raises Refused if the choice is not allowed."""
        return self.purses.get(cleaned_data_or_refuse(self).get("purse", ""))

    def chosen_key(self) -> UUID | None:
        return cleaned_data_or_refuse(self).get("key")


def payment_message(entry: LedgerEntry | None) -> str:
    """A sentence that says what became of a payment, or "" if there was none."""
    if entry is None:
        return ""
    direction = "from" if entry.amount < 0 else "into"
    payment = f"{format_credits(abs(entry.amount))} {direction} {entry.purse}"
    if entry.is_posted:
        return f"Paid {payment}."
    if entry.requested_action and entry.is_waiting:
        return f"The request waits for a GM. Nothing is done or paid until they approve {payment}."
    return f"The payment of {payment} " + ("waits for a GM." if entry.is_waiting else f"was {entry.status}.")
