"""Paying for a project's steps from a campaign's purse, and taking in what its ships sell for."""

from collections import Counter
from collections.abc import Iterable, Mapping
from typing import Any, NamedTuple
from uuid import UUID

from designs.access import ProjectAccess, find_membership
from designs.access.purses import campaign_purses, can_spend, spending_waits
from designs.common.amounts import format_credits
from designs.common.refusals import Refused
from designs.engineering.saving import last_entry
from designs.engineering.status import STEP_TITLES
from designs.models import LedgerEntry, Membership, PendingRoll, Project, ProjectLogEntry, Purse
from designs.purses.payment_form import PaymentForm
from designs.services import ledger
from rules.d6.project.forecast import highest_cost
from rules.d6.project.state import StepName, StepRequest
from rules.d6.project.unpaid_labour import UNPAID_LABOUR_LABELS
from rules.d6.system import D6

_FREE_STEPS = ("flight", "reveal")
# A step's own title may name a flaw, which an undo can make a secret again. The ledger is never edited.
_LEDGER_NOTES = STEP_TITLES | {"note": "Set by the GM", "aftermath": "Industrial accident"}


class StepPayment(NamedTuple):
    """The sum of those ledger lines of a step that have the same status."""

    purse: Purse
    # An EntryStatus, or "reversed".
    status: str
    amount: int


class Payer(NamedTuple):
    member: Membership
    purse: Purse
    # The player's request, when a GM is approving one.
    approved: LedgerEntry | None = None


def _member(access: ProjectAccess) -> Membership | None:
    return find_membership(access.user, access.project.campaign_id)


def _action(entry: ProjectLogEntry) -> str:
    return f"step:{entry.pk}"


class StepPaymentForm(PaymentForm):
    def __init__(self, data: Mapping[str, Any] | None, access: ProjectAccess, step: StepName) -> None:
        self.member = _member(access) if access.can_take(step) and step not in _FREE_STEPS else None
        self.is_sale = step == "sell"
        super().__init__(data, self.member, D6, income=self.is_sale)
        if not self.purses or self.is_bound:
            return
        payments = LedgerEntry.objects.filter(purse__in=self.purses.values(), cause_id=access.project.pk)
        if last_payment := payments.order_by("-pk").first():
            self.initial["purse"] = str(last_payment.purse_id)
        elif access.project.hidden:
            self.initial["purse"] = ""

    def payer(self) -> Payer | None:
        purse = self.chosen_purse()
        return Payer(self.member, purse) if self.member and purse else None

    def only_asks(self, project: Project, request: StepRequest | None) -> bool:
        """Whether sending the step would ask a GM and do nothing yet. A plan that can't be priced counts as costly."""
        if not (self.purses and self.member and spending_waits(self.member)) or self.is_sale:
            return False
        return request is None or highest_cost(project.basis, project.progress, request) > 0


def payer_of_pending_roll(access: ProjectAccess, pending: PendingRoll) -> Payer | None:
    """Whoever rolled, or the GM who rules on it if they can no longer spend freely."""
    gm = _member(access)
    purse = campaign_purses(gm).filter(pk=pending.purse_id).first() if pending.purse_id else None
    if gm is None or purse is None:
        return None
    roller = gm.campaign.memberships.filter(user_id=pending.actor_id).first()
    return Payer(roller if roller and can_spend(roller) and not spending_waits(roller) else gm, purse)


def require_funds_for_any_roll(payer: Payer, project: Project, request: StepRequest) -> None:
    """Checked before rolling, because a refusal afterwards would throw away only the costly rolls."""
    cost = highest_cost(project.basis, project.progress, request)
    if payer.approved and cost > -payer.approved.amount:
        raise Refused(f"The step can now cost {format_credits(cost)}. Decline it, and have them ask again.")
    purse = ledger.lock_purses(payer.member.campaign_id).get(payer.purse.pk, payer.purse)
    if cost > max(0, purse.balance):
        raise ledger.InsufficientFunds(
            f"{purse} has {format_credits(purse.balance)}, and this step can cost {format_credits(cost)}."
        )


def ask_if_spending_waits(
    payer: Payer, project: Project, request: StepRequest, typed: list[int] | None, *, wild_one: bool
) -> LedgerEntry | None:
    """Asks a GM for the step at its costliest. None if it is free, or the payer needs nobody's approval."""
    cost = highest_cost(project.basis, project.progress, request)
    if cost <= 0 or not spending_waits(payer.member):
        return None
    note = f"{_LEDGER_NOTES[request.step]}, for at most {format_credits(cost)}"
    details = {
        "step": request.model_dump(mode="json"),
        "typed": typed,
        "wild_one": wild_one,
        "after": str(last_entry(project).pk),
    }
    return ledger.request_action(payer.member, payer.purse, cost, note, key=None, cause=project, details=details)


def pay_for_step(payer: Payer, entry: ProjectLogEntry) -> None:
    """Food and droids get lines of their own."""
    report = entry.report
    note = _LEDGER_NOTES[report.step]
    own_lines = [charge for charge in report.charges if charge.label in UNPAID_LABOUR_LABELS]
    cost = report.credits - sum(charge.amount for charge in own_lines)
    lines = [(report.title, report.proceeds), (note, -cost)]
    lines += [(f"{charge.label}: {charge.working}", -charge.amount) for charge in own_lines]
    for text, amount in lines:
        if amount:
            ledger.post(
                payer.member,
                payer.purse,
                amount,
                text,
                cause=entry.project,
                action=_action(entry),
                approved=payer.approved,
            )


def take_back_payment(access: ProjectAccess, entry: ProjectLogEntry) -> None:
    ledger.undo_action(_member(access), _action(entry))


def payments_by_step(project: Project, entries: Iterable[ProjectLogEntry]) -> dict[UUID, list[StepPayment]]:
    """Keyed by log entry. A project that has left its campaign shows none."""
    entry_ids = {_action(entry): entry.pk for entry in entries}
    totals: dict[UUID, Counter[tuple[Purse, str]]] = {entry_id: Counter() for entry_id in entry_ids.values()}
    if project.campaign_id:
        lines = LedgerEntry.objects.filter(action__in=entry_ids, purse__campaign_id=project.campaign_id)
        for line in lines.select_related("purse", "reversal").order_by("pk"):
            status = "reversed" if hasattr(line, "reversal") else line.status
            totals[entry_ids[line.action]][line.purse, status] += line.amount
    return {
        entry_id: [StepPayment(purse, status, amount) for (purse, status), amount in amounts.items()]
        for entry_id, amounts in totals.items()
    }
