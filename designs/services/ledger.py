"""Every change to a purse's balance.

Each function locks all the campaign's purses, which come last in the order of locks. Call it inside the transaction of
the action that it pays for, after that action's own locks: a refusal then rolls the action back too.
"""

from math import ceil, floor
from typing import Any
from uuid import UUID, uuid4

from django.core.exceptions import PermissionDenied
from django.db import transaction
from django.utils import timezone
from django.utils.text import Truncator

from designs.access.campaign_locks import lock_campaign_shared
from designs.access.ledger_lines import Cause, is_hidden_cause
from designs.access.purses import can_spend, spending_waits
from designs.common.amounts import format_credits
from designs.common.refusals import Refused
from designs.models import MAX_ENTRY_NOTE_LENGTH, EntryStatus, LedgerEntry, Membership, Purse
from designs.services.feed import record_event
from rules.engine.arithmetic import Exact
from rules.engine.system import AnySystem
from rules.engine.values import MAX_CREDITS

# Below 2**53, so that any reader of JSON gets it exactly.
MAX_BALANCE = 9 * MAX_CREDITS
MAX_ENTRIES = 100_000
MAX_WAITING = 100

LockedPurses = dict[UUID, Purse]


class InsufficientFunds(Refused):
    pass


def is_priced_in_money(system: AnySystem) -> bool:
    return system.unit == "credits"


def lock_purses(campaign_id: UUID) -> LockedPurses:
    """All of them, so that a transaction may post to several in any order."""
    lock_campaign_shared(campaign_id)
    purses = Purse.objects.select_for_update(no_key=True).filter(campaign_id=campaign_id).order_by("pk")
    return {purse.pk: purse for purse in purses}


def find_entry(member: Membership, key: UUID) -> LedgerEntry | None:
    """What this key has already paid, from any of the campaign's purses."""
    return LedgerEntry.objects.filter(purse__campaign_id=member.campaign_id, key=key).first()


@transaction.atomic
def post(
    member: Membership,
    purse: Purse,
    amount: int,
    note: str = "",
    *,
    key: UUID | None = None,
    cause: Cause | None = None,
    action: str = "",
    secret: bool = False,
    overdraw: bool = False,
    to_purse: Purse | None = None,
    approved: LedgerEntry | None = None,
    requested_action: dict[str, Any] | None = None,
) -> LedgerEntry:
    """Write an entry, or return the one that `key` has written already. A negative amount is money out.

    A player's income waits for a GM, and so does their spending unless the campaign allows it freely.
    `overdraw` counts only for a GM. `approved` is the request that a GM is granting, whose sender the entry names.
    """
    if not can_spend(member):
        raise PermissionDenied
    purses = lock_purses(member.campaign_id)
    entry = LedgerEntry(
        purse=_locked(purses, purse.pk),
        key=key or uuid4(),
        amount=amount,
        actor_id=approved.actor_id if approved else member.user_id,
        decided_by_id=member.user_id if approved else None,
        requested_action=requested_action,
        note=Truncator(note).chars(MAX_ENTRY_NOTE_LENGTH),
        secret=secret or (cause is not None and is_hidden_cause(cause)),
        cause_type=type(cause).__name__.lower() if cause else "",
        cause_id=cause.pk if cause else None,
        action=action,
        other_purse=_locked(purses, to_purse.pk) if to_purse else None,
    )
    if earlier := _earlier_copy(entry):
        return earlier
    _require_valid(entry)
    if not (overdraw and member.is_gm):
        _require_funds(entry.purse, amount)
    if requested_action or spending_waits(member) or (amount > 0 and not member.is_gm):
        _ask_for_approval(member, entry)
    else:
        _post_with_transfer(purses, entry)
    return entry


@transaction.atomic
def request_action(
    member: Membership, purse: Purse, price: int, note: str, *, key: UUID | None, cause: Cause, details: dict[str, Any]
) -> LedgerEntry:
    """Ask a GM for an action and its price. `details` say how to do it. Asking again while it waits adds nothing."""
    lock_purses(member.campaign_id)
    waiting = purse.entries.waiting().filter(cause_id=cause.pk, amount=-price)
    if same := next((entry for entry in waiting if entry.requested_action == details), None):
        return same
    return post(member, purse, -price, note, key=key, cause=cause, requested_action=details)


@transaction.atomic
def mark_approved(gm: Membership, request: LedgerEntry) -> None:
    """Call it last, in the transaction that did the requested action, so that two approvals do it once."""
    waiting = _still_waiting(lock_purses(gm.campaign_id), request, wanted=EntryStatus.WAITING)
    if waiting:
        _close(gm, waiting, EntryStatus.APPROVED)


def pay(
    member: Membership | None,
    purse: Purse | None,
    price: Exact,
    note: str,
    *,
    key: UUID | None = None,
    cause: Cause | None = None,
    action: str = "",
    overdraw: bool = False,
    approved: LedgerEntry | None = None,
) -> LedgerEntry | None:
    """Spend a price, rounded up to whole credits. With no purse or no price, nothing is written."""
    if member is None or purse is None or price <= 0:
        return None
    return post(
        member, purse, -ceil(price), note, key=key, cause=cause, action=action, overdraw=overdraw, approved=approved
    )


def receive(
    member: Membership | None,
    purse: Purse | None,
    proceeds: Exact,
    note: str,
    *,
    key: UUID | None = None,
    cause: Cause | None = None,
    action: str = "",
) -> LedgerEntry | None:
    """Take in proceeds, rounded down to whole credits. With no purse or no proceeds, nothing is written."""
    if member is None or purse is None or proceeds < 1:
        return None
    return post(member, purse, floor(proceeds), note, key=key, cause=cause, action=action)


def transfer(
    member: Membership,
    source: Purse,
    target: Purse,
    amount: int,
    note: str = "",
    *,
    key: UUID | None = None,
    secret: bool = False,
    overdraw: bool = False,
) -> LedgerEntry:
    """Returns the entry in `source`. The one in `target` is written when that is posted."""
    if amount < 0 or source == target:
        raise Refused("A transfer moves a positive amount from one purse to another.")
    action = f"transfer:{uuid4()}"
    return post(
        member, source, -amount, note, key=key, action=action, secret=secret, overdraw=overdraw, to_purse=target
    )


@transaction.atomic
def approve(gm: Membership, entry: LedgerEntry, *, overdraw: bool = False) -> None:
    purses = lock_purses(gm.campaign_id)
    if waiting := _still_waiting(purses, entry, wanted=EntryStatus.POSTED):
        if waiting.requested_action:
            raise Refused("That request is for more than a payment. Approve it with its own button.")
        if not overdraw:
            _require_funds(waiting.purse, waiting.amount)
        waiting.decided_by_id = gm.user_id
        _post_with_transfer(purses, waiting)


@transaction.atomic
def decline(member: Membership, entry: LedgerEntry) -> None:
    """A GM declines a waiting entry, or its sender withdraws it."""
    status = EntryStatus.WITHDRAWN if entry.actor_id == member.user_id else EntryStatus.DECLINED
    if waiting := _still_waiting(lock_purses(member.campaign_id), entry, wanted=status):
        _close(member, waiting, status)


@transaction.atomic
def reverse(member: Membership, entry: LedgerEntry) -> None:
    """Post the opposite of an entry, and of the other half of a transfer. A second call does nothing."""
    if entry.reverses_id:
        raise Refused("A reversal can't be reversed. Make a new entry instead.")
    if entry.other_purse_id:
        undo_action(member, entry.action)
    else:
        _take_back(member, pk=entry.pk)


@transaction.atomic
def undo_action(member: Membership | None, action: str) -> None:
    """Reverse the posted entries of an action that is being undone, and withdraw those that still wait."""
    if member and action:
        _take_back(member, action=action)


def _take_back(member: Membership, **which: object) -> None:
    purses = lock_purses(member.campaign_id)
    entries = LedgerEntry.objects.filter(purse__in=purses, reversal=None, **which)
    # Refunds come first, so that they can cover income that the same action brought in.
    for entry in entries.order_by("amount", "pk"):
        if entry.is_waiting:
            _close(member, entry, EntryStatus.WITHDRAWN)
        elif entry.is_posted:
            purse = purses[entry.purse_id]
            if not member.is_gm:
                _require_funds(purse, -entry.amount)
            reversal = LedgerEntry(
                purse=purse,
                amount=-entry.amount,
                actor_id=member.user_id,
                note=entry.note,
                secret=entry.secret,
                cause_type=entry.cause_type,
                cause_id=entry.cause_id,
                reverses=entry,
            )
            _post(reversal)


def _locked(purses: LockedPurses, purse_id: UUID) -> Purse:
    if purse_id not in purses:
        raise Refused("That purse is no longer in this campaign, so nothing was done.")
    return purses[purse_id]


def _earlier_copy(entry: LedgerEntry) -> LedgerEntry | None:
    earlier = entry.purse.entries.filter(key=entry.key).first()
    if earlier and (earlier.amount, earlier.other_purse_id) != (entry.amount, entry.other_purse_id):
        raise Refused(f"This was already sent as {format_credits(earlier.amount)}, so nothing more was done.")
    return earlier


def _require_valid(entry: LedgerEntry) -> None:
    if not 0 < abs(entry.amount) <= MAX_CREDITS:
        raise Refused(f"An entry must be from 1 to {format_credits(MAX_CREDITS)}.")
    if entry.purse.entry_count >= MAX_ENTRIES:
        raise Refused(f"A purse keeps at most {MAX_ENTRIES:,} entries. Start another one.")


def _require_funds(purse: Purse, amount: int) -> None:
    if amount < 0 and purse.balance + amount < 0:
        raise InsufficientFunds(
            f"{purse} has {format_credits(purse.balance)}, which is "
            f"{format_credits(-amount - purse.balance)} short of {format_credits(-amount)}."
        )


def _ask_for_approval(member: Membership, entry: LedgerEntry) -> None:
    if entry.purse.entries.waiting().count() >= MAX_WAITING:
        raise Refused(f"{entry.purse} already has {MAX_WAITING} requests waiting. A GM must answer some first.")
    entry.save()
    size = format_credits(abs(entry.amount))
    request = f"take {size} from" if entry.amount < 0 else f"put {size} into"
    record_event(member.campaign_id, member.user, f"asked to {request} {entry.purse}")


def _still_waiting(purses: LockedPurses, entry: LedgerEntry, *, wanted: EntryStatus) -> LedgerEntry | None:
    """The entry read afresh, or None if it already has the wanted status, as after a double tap."""
    current = _locked(purses, entry.purse_id).entries.filter(pk=entry.pk).first()
    if current is None:
        raise Refused("That request is gone, so nothing was done.")
    if current.status not in (EntryStatus.WAITING, wanted):
        raise Refused(f"That request has already been {'approved' if current.is_posted else current.status}.")
    return current if current.is_waiting else None


def _close(member: Membership, entry: LedgerEntry, status: EntryStatus) -> None:
    entry.status = status
    entry.decided_by_id = member.user_id
    entry.settled = timezone.now()
    entry.save()


def _post_with_transfer(purses: LockedPurses, entry: LedgerEntry) -> None:
    _post(entry)
    if entry.other_purse_id:
        incoming = LedgerEntry(
            purse=_locked(purses, entry.other_purse_id),
            amount=-entry.amount,
            actor_id=entry.actor_id,
            decided_by_id=entry.decided_by_id,
            note=entry.note,
            secret=entry.secret,
            action=entry.action,
            other_purse=entry.purse,
        )
        _post(incoming)


def _post(entry: LedgerEntry) -> None:
    """`entry.purse` must be the locked copy."""
    purse = entry.purse
    if abs(purse.balance + entry.amount) > MAX_BALANCE:
        raise Refused(f"A purse can't hold or owe more than {format_credits(MAX_BALANCE)}.")
    purse.balance += entry.amount
    purse.entry_count += 1
    purse.save(update_fields=["balance", "entry_count"])
    entry.status = EntryStatus.POSTED
    entry.settled = timezone.now()
    entry.number = purse.entry_count
    entry.balance_after = purse.balance
    entry.save()
