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

_MAX_SHOWN = 3
_LONGEST = 90
_RESTORED = re.compile(r"Restored revision (\d+)")


def compare_url(old: Revision, new: Revision) -> str:
    return reverse("ship-compare", args=[new.design_id], query={"from": old.number, "to": new.number})


def visible_cause(revision: Revision, first_seen: int) -> str:
    """Less what it would tell of a revision that the reader may not see."""
    if revision.number == first_seen > 1:
        return ""
    restored = _RESTORED.fullmatch(revision.cause)
    return "Restored an earlier revision" if restored and int(restored[1]) < first_seen else revision.cause


@dataclass(frozen=True)
class RevisionSummary:
    summary: str
    # The change in price, signed. Blank for none.
    change: str
    url: str

    @classmethod
    def between(cls, old: Revision, new: Revision) -> Self:
        before = PricedShip.of(old)
        after = PricedShip.of(new)
        found = find_changes(before, after, FieldPairing(before, after))
        phrases = [Truncator(str(change)).chars(_LONGEST) for change in found[:_MAX_SHOWN]]
        if len(found) > _MAX_SHOWN:
            phrases.append(f"and {len(found) - _MAX_SHOWN:,} more")
        if old.edition_id != new.edition_id:
            phrases.insert(0, "Other rules")
        rise = int(new.total) - int(old.total)
        change = f"{'+' if rise > 0 else '−'}{format_price(abs(rise), new.rule_system)}" if rise else ""
        return cls(" · ".join(phrases) or "No difference", change, compare_url(old, new))
