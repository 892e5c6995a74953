"""Ledger entries as one member may read them. Amounts are open to all, so that the ledger adds up for everyone."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any
from uuid import UUID

from django.db.models import QuerySet

from designs.models import Design, LedgerEntry, Membership, Project, Vessel
from rules.play.action_context import Visibility

Cause = Design | Project | Vessel
SECRET_NOTE = "Known to the GM"


def is_hidden_cause(cause: Cause) -> bool:
    if isinstance(cause, Vessel):
        return cause.players_visibility is not Visibility.EVERYTHING
    return cause.hidden


@dataclass(frozen=True)
class LedgerLine:
    entry: LedgerEntry
    note: str
    # None if there is none, it has left the campaign, or the reader may not see it.
    cause: Cause | None
    is_secret: bool

    @property
    def reversal(self) -> LedgerEntry | None:
        return getattr(self.entry, "reversal", None)

    @property
    def description(self) -> str:
        """The note, after what a reversal or a transfer says for itself."""
        entry = self.entry
        if entry.reverses:
            kind = f"Reversal of no. {entry.reverses.number}"
        elif entry.other_purse:
            kind = f"Transfer {'to' if entry.amount < 0 else 'from'} {entry.other_purse}"
        else:
            return self.note or ("Expense" if entry.amount < 0 else "Income")
        return f"{kind}: {self.note}" if self.note else kind


def ledger_lines(member: Membership, entries: QuerySet[LedgerEntry]) -> list[LedgerLine]:
    """A line is secret if its cause was hidden when it was written, or is hidden now."""
    rows = list(entries.select_related("actor", "decided_by", "other_purse", "reverses", "reversal"))
    causes = _causes(member, rows)
    lines = []
    for entry in rows:
        cause = causes.get((entry.cause_type, entry.cause_id))
        is_secret = entry.secret or (cause is not None and is_hidden_cause(cause))
        if is_secret and not member.is_gm:
            lines.append(LedgerLine(entry, SECRET_NOTE, None, is_secret))
        else:
            is_trashed = isinstance(cause, Design) and cause.trashed
            lines.append(LedgerLine(entry, entry.note, None if is_trashed else cause, is_secret))
    return lines


def _causes(member: Membership, entries: Iterable[LedgerEntry]) -> dict[tuple[str, UUID | None], Cause]:
    wanted: dict[str, set[UUID | None]] = {}
    for entry in entries:
        wanted.setdefault(entry.cause_type, set()).add(entry.cause_id)
    campaign = member.campaign
    sources: dict[str, QuerySet[Any]] = {
        "design": campaign.designs.only("campaign", "name", "hidden", "trashed"),
        "project": campaign.projects.only("campaign", "name", "hidden"),
        "vessel": campaign.vessels.only("campaign", "name", "player_controlled", "revealed"),
    }
    return {
        (cause_type, cause.pk): cause
        for cause_type, rows in sources.items()
        for cause in rows.filter(pk__in=wanted.get(cause_type, ()))
    }
