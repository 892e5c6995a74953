"""Recurring charges, and the days that make them fall due. Callers check that the member is a GM.

The purses' lock also guards the campaign's day and its charges.
"""

from collections.abc import Iterator
from typing import NamedTuple
from uuid import UUID

from django.db import transaction
from django.db.models import QuerySet

from designs.common.amounts import format_credits
from designs.common.refusals import Refused
from designs.models import Membership, RecurringCharge, TimeAdvance
from designs.services import ledger
from designs.services.feed import record_event
from rules.engine.display import counted

MAX_CHARGES = 50
MAX_DAYS = 100_000
LAST_DAY = 10**9


class ScheduledCharge(NamedTuple):
    charge: RecurringCharge
    # Both are counted from today. `left` is None if the charge has no end.
    due_in: int
    left: int | None

    @property
    def remaining_total(self) -> int:
        return abs(self.charge.amount) * (self.left or 0)


def last_advance(member: Membership) -> TimeAdvance | None:
    return TimeAdvance.objects.filter(campaign_id=member.campaign_id).order_by("-from_day").first()


def current_day(member: Membership) -> int:
    advance = last_advance(member)
    return advance.to_day if advance else 0


def visible_charges(member: Membership) -> QuerySet[RecurringCharge]:
    charges = RecurringCharge.objects.filter(purse__campaign_id=member.campaign_id).select_related("purse")
    return charges if member.is_gm else charges.filter(secret=False)


def schedule(member: Membership, today: int) -> Iterator[ScheduledCharge]:
    for charge in visible_charges(member):
        paid = charge.payments_by(today)
        left = None if charge.payments is None else charge.payments - paid
        yield ScheduledCharge(charge, charge.due_day(paid) - today, left)


@transaction.atomic
def add_charge(gm: Membership, charge: RecurringCharge, *, due_in: int) -> None:
    """`charge` is unsaved. Its id comes from the form, so a form sent twice adds it once."""
    if charge.purse_id not in ledger.lock_purses(gm.campaign_id):
        raise Refused("That purse is no longer in this campaign, so nothing was done.")
    if RecurringCharge.objects.filter(pk=charge.pk).exists():
        return
    if visible_charges(gm).count() >= MAX_CHARGES:
        raise Refused(f"A campaign can keep at most {MAX_CHARGES} recurring charges. Remove one first.")
    charge.first_day = current_day(gm) + due_in
    charge.save(force_insert=True)


@transaction.atomic
def let_days_pass(gm: Membership, days: int, *, from_day: int) -> TimeAdvance:
    """Post what falls due, even below zero. `from_day` is the day that the GM saw, so a double tap counts once."""
    ledger.lock_purses(gm.campaign_id)
    last = last_advance(gm)
    if last and (last.from_day, last.days) == (from_day, days):
        return last
    today = last.to_day if last else 0
    if from_day != today:
        raise Refused(f"It is now day {today:,}, not day {from_day:,}, so no more days have passed.")
    if today + days > LAST_DAY:
        raise Refused(f"A campaign's days end at {LAST_DAY:,}.")
    advance = TimeAdvance.objects.create(campaign_id=gm.campaign_id, from_day=today, to_day=today + days)
    for charge in visible_charges(gm):
        _post_due_payments(gm, charge, advance)
    record_event(gm.campaign_id, gm.user, f"let {counted(days, 'day')} pass")
    return advance


def _post_due_payments(gm: Membership, charge: RecurringCharge, advance: TimeAdvance) -> None:
    """As one entry, so that a year of docking is not 365 lines."""
    paid = charge.payments_by(advance.from_day)
    due = charge.payments_by(advance.to_day) - paid
    if not due:
        return
    first_day = charge.due_day(paid)
    note = f"{charge}, day {first_day:,}"
    if due > 1:
        last_day = charge.due_day(paid + due - 1)
        note = f"{charge}, days {first_day:,} to {last_day:,}: {due:,} × {format_credits(abs(charge.amount))}"
    amount = due * charge.amount
    ledger.post(gm, charge.purse, amount, note, action=advance.ledger_action, secret=charge.secret, overdraw=True)


@transaction.atomic
def undo_days(gm: Membership, advance_id: UUID) -> None:
    """Go back to the day before the last advance, and reverse what it posted. A second call does nothing."""
    ledger.lock_purses(gm.campaign_id)
    advance = TimeAdvance.objects.filter(campaign_id=gm.campaign_id, pk=advance_id).first()
    if advance is None:
        return
    if advance != last_advance(gm):
        raise Refused("More days have passed since then. Undo those first.")
    ledger.undo_action(gm, advance.ledger_action)
    record_event(gm.campaign_id, gm.user, f"took back {counted(advance.days, 'day')}")
    advance.delete()
