"""A revision as a list shows it: what it changed from the one before."""

import re
from dataclasses import dataclass
from typing import Self

from django.urls import reverse
from django.utils.text import Truncator

from designs.common.amounts import format_price
from designs.history.changes import find_changes
from designs.history.pairing import FieldPairing
from designs.history.priced_ship import PricedShip
from designs.models import Revision

_MAX_CHANGES_SHOWN = 3
_MAX_PHRASE_LENGTH = 90
_RESTORED = re.compile(r"Restored revision (\d+)")


def compare_url(old: Revision, new: Revision) -> str:
    return reverse("ship-compare", args=[new.design_id], query={"from": old.number, "to": new.number})


def visible_cause(revision: Revision, first_visible: int) -> str:
    """The revision's cause, without any mention of a revision that the reader may not see."""
    if revision.number == first_visible > 1:
        return ""
    restored = _RESTORED.fullmatch(revision.cause)
    return "Restored an earlier revision" if restored and int(restored[1]) < first_visible else revision.cause


@dataclass(frozen=True)
class RevisionSummary:
    text: str
    # The change in price, signed. Blank for none.
    price_change: str
    url: str

    @classmethod
    def between(cls, old: Revision, new: Revision) -> Self:
        before = PricedShip.of(old)
        after = PricedShip.of(new)
        changes = find_changes(before, after, FieldPairing(before, after))
        phrases = [Truncator(str(change)).chars(_MAX_PHRASE_LENGTH) for change in changes[:_MAX_CHANGES_SHOWN]]
        if len(changes) > _MAX_CHANGES_SHOWN:
            phrases.append(f"and {len(changes) - _MAX_CHANGES_SHOWN:,} more")
        if old.edition_id != new.edition_id:
            phrases.insert(0, "Other rules")
        difference = int(new.total) - int(old.total)
        sign = "+" if difference > 0 else "−"
        price_change = f"{sign}{format_price(abs(difference), new.rule_system)}" if difference else ""
        return cls(" · ".join(phrases) or "No difference", price_change, compare_url(old, new))
