"""Storing imported ships, all or none."""

from collections.abc import Iterable

from django.db import transaction

from designs.api.writing import create_ship
from designs.campaigns.feed import record
from designs.campaigns.models import Membership
from designs.exchange.files import Arrival, in_file
from designs.models import LONGEST_NOTES, Design
from rules.display import counted
from rules.faults import Unreadable
from rules.reports import Imported
from shipyard.accounts.models import User

_CUT_SHORT = "\n(There was more than notes can hold.)"


def notes_of(imported: Imported) -> str:
    parts = (("From its stat block:", imported.unread), ("Assumed on import:", imported.assumed))
    return "\n\n".join("\n".join((heading, *lines)) for heading, lines in parts if lines)


def from_stat_block(imported: Imported) -> Arrival:
    notes = notes_of(imported)
    if len(notes) > LONGEST_NOTES:
        notes = notes[: LONGEST_NOTES - len(_CUT_SHORT)] + _CUT_SHORT
    return Arrival(imported.ship.name, imported.ship, notes)


@transaction.atomic
def store(arrivals: Iterable[Arrival], user: User, member: Membership | None) -> tuple[list[Design], set[str]]:
    """Gives the ships, and what had to be set aside or rounded. Raises Unreadable or Refused."""
    designs, remarks = [], set[str]()
    for source, ship, notes, tags in arrivals:
        try:
            design, set_aside = create_ship(ship, user, member, notes=notes, tags=list(tags), cause="Imported")
        except Unreadable as unreadable:
            raise in_file(source, unreadable) from None
        designs.append(design)
        remarks |= {fault.message for fault in set_aside}
    if member and designs:
        what = designs[0] if len(designs) == 1 else counted(len(designs), "ship")
        record(member.campaign_id, user, f"imported {what}", gm_only=designs[0].hidden)
    return designs, remarks
