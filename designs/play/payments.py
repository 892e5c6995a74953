"""Prices a play action before the tap, and pays for it."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any, NamedTuple, NoReturn, Self
from uuid import UUID

from django.http import QueryDict

from designs.access import PlayAccess
from designs.access.purses import campaign_purses, spending_waits
from designs.common.amounts import format_credits
from designs.common.refusals import Refused
from designs.models import LedgerEntry, PlayAction, Purse, Vessel
from designs.play.action_forms import InvalidActionInput, read_action_input
from designs.purses.payment_form import PaymentForm, payment_message
from designs.services import ledger
from rules.engine.rolling import NotAllowed
from rules.play.action_context import ActionContext
from rules.play.charges import Charge, total_of
from rules.play.controls import Control


class AlreadyPaid(Refused):
    """The same form was sent twice."""


class NeedsApproval(Exception):
    """Rolls back the action of a player whose spending waits for a GM. The view then asks for it instead."""

    def __init__(self, purse: Purse, key: UUID | None, price: int, note: str) -> None:
        self.purse = purse
        self.key = key
        self.price = price
        self.note = note


class Quote(NamedTuple):
    charges: Sequence[Charge] = ()
    # Why the action would be refused.
    problem: str = ""

    @property
    def total(self) -> int:
        return total_of(self.charges)


def ledger_action(action: PlayAction) -> str:
    """What ties ledger entries to a play action, so that undoing it reverses them."""
    return f"play:{action.token}"


@dataclass(frozen=True)
class Payment:
    """What a form says about paying. With no purse, nothing is paid."""

    purse: Purse | None = None
    key: UUID | None = None
    # The price that the page showed, as it was sent.
    quoted: str = ""
    # The player's request, when a GM is approving one.
    approved: LedgerEntry | None = None

    @classmethod
    def approving(cls, request: LedgerEntry) -> Self:
        return cls(request.purse, approved=request)

    @classmethod
    def from_form(cls, form: PaymentForm) -> Self:
        return cls(form.chosen_purse(), form.chosen_key(), form.data.get("quoted", ""))

    def require_unpaid(self, access: PlayAccess) -> None:
        """Call it after taking the action's locks."""
        if access.member and self.key and (entry := ledger.find_entry(access.member, self.key)):
            verb = "asked for" if entry.requested_action else "done"
            raise AlreadyPaid(f"That has been {verb} already. {payment_message(entry)}")

    def pay(self, access: PlayAccess, price: int, note: str, vessel: Vessel, action: PlayAction) -> LedgerEntry | None:
        """Never takes another price than the one that was shown."""
        if self.approved and price != -self.approved.amount:
            raise Refused(f"The price is now {format_credits(price)}. Decline it, and have them ask again.")
        if self.purse and price and self.quoted not in ("", str(price)):
            raise Refused(f"The price is now {format_credits(price)}, so nothing was done. Check it and try again.")
        if self.purse and price and access.member and spending_waits(access.member):
            raise NeedsApproval(self.purse, self.key, price, note)
        return ledger.pay(
            access.member,
            self.purse,
            price,
            note,
            key=self.key,
            cause=vessel,
            action=ledger_action(action),
            approved=self.approved,
        )


def with_payment_step(access: PlayAccess, control: Control) -> Control:
    """A priced button that would act at once asks for a purse first, if the campaign keeps any."""
    if control.is_priced and not control.fields:
        return replace(control, asks_first=campaign_purses(access.member).exists())
    return control


def payment_form(access: PlayAccess, vessel: Vessel, data: Mapping[str, Any] | None = None) -> PaymentForm:
    """The GM's own vessels start on "No purse", so that the party never pays for them by a slip."""
    form = PaymentForm(data, access.member, vessel.rule_system)
    if not vessel.player_controlled:
        form.initial["purse"] = ""
    return form


def action_payment_message(access: PlayAccess, action: PlayAction) -> str:
    entries = LedgerEntry.objects.filter(purse__in=campaign_purses(access.member), action=ledger_action(action))
    return payment_message(entries.first())


def _no_dice(sides: int) -> NoReturn:
    raise AssertionError("A priced action rolls no dice.")


def _opening_answers(control: Control) -> QueryDict:
    answers = QueryDict(mutable=True)
    for field in control.fields:
        answers[field.name] = field.initial or next(iter(field.options), "")
    return answers


def quote(vessel: Vessel, control: Control, data: QueryDict | None) -> Quote:
    """Runs the action on a state that is then thrown away, so the price shown is the price charged."""
    state = vessel.load_state()
    context = ActionContext(state, [state], _no_dice)
    try:
        control.act(context, **read_action_input(data or _opening_answers(control), control, {}))
    except InvalidActionInput:
        return Quote()
    except NotAllowed as error:
        return Quote(problem=str(error))
    return Quote(context.charges)
