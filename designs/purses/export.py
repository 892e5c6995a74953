"""A ledger as its reader sees it, for the CSV file and the account's download."""

from collections.abc import Iterable, Iterator
from typing import Any

from designs.access.ledger_lines import LedgerLine, ledger_lines
from designs.access.purses import campaign_purses
from designs.models import Membership, Purse
from designs.purses.recurring_charges import current_day, visible_charges
from rules.spreadsheets.files import write_csv

_COLUMNS = ("Number", "Time (UTC)", "Who", "Why", "Cause", "Amount", "Balance", "Approved by")
_CHARGE_FIELDS = ("name", "amount", "every_days", "first_day", "payments")
_BATCH_SIZE = 900


def ledger_csv(member: Membership, purse: Purse) -> bytes:
    return write_csv([_COLUMNS, *(_csv_row(line) for line in _posted_lines(member, purse))])


def export_purses(members: Iterable[Membership]) -> Iterator[dict[str, Any]]:
    for member in members:
        for purse in campaign_purses(member):
            own_requests = purse.entries.filter(actor_id=member.user_id, number=None).order_by("created")
            yield {
                "id": purse.id,
                "campaign": purse.campaign_id,
                "name": purse.name,
                "balance": purse.balance,
                "entries": [entry_json(line) for line in _posted_lines(member, purse)],
                "requests": [entry_json(line) for line in ledger_lines(member, own_requests)],
                "day": current_day(member),
                "recurring_charges": list(visible_charges(member).filter(purse=purse).values(*_CHARGE_FIELDS)),
            }


def entry_json(line: LedgerLine) -> dict[str, Any]:
    entry = line.entry
    return {
        "id": entry.key,
        "status": entry.status,
        "number": entry.number,
        "amount": entry.amount,
        "balance": entry.balance_after,
        "note": line.note,
        "description": line.description,
        "cause": str(line.cause) if line.cause else None,
        "by": str(entry.actor) if entry.actor else None,
        "time": entry.settled or entry.created,
    }


def _posted_lines(member: Membership, purse: Purse) -> Iterator[LedgerLine]:
    for first in range(1, purse.entry_count + 1, _BATCH_SIZE):
        last = min(first + _BATCH_SIZE - 1, purse.entry_count)
        yield from ledger_lines(member, purse.entries.filter(number__range=(first, last)).order_by("number"))


def _csv_row(line: LedgerLine) -> tuple[object, ...]:
    entry = line.entry
    return (
        entry.number,
        f"{entry.settled:%Y-%m-%d %H:%M:%S}",
        entry.actor or "a former member",
        line.description,
        line.cause or "",
        entry.amount,
        entry.balance_after,
        entry.decided_by or "",
    )
