"""A revision as a list shows it: what it changed from the one before."""

import re
from dataclasses import dataclass
from typing import Self

from django.urls import reverse
from django.utils.text import Truncator

from designs.common.amounts import short_amount
from designs.history.changes import changes
from designs.history.pairing import Pairing
from designs.history.state import State
from designs.models import Revision

_MAX_SHOWN, _LONGEST = 3, 90
_RESTORED = re.compile(r"Restored revision (\d+)")


def compare_url(old: Revision, new: Revision) -> str:
    return reverse("ship-compare", args=[new.design_id], query={"from": old.number, "to": new.number})


def cause_of(revision: Revision, first_seen: int) -> str:
    """Less what it would tell of a revision that the reader may not see."""
    if revision.number == first_seen > 1:
        return ""
    restored = _RESTORED.fullmatch(revision.cause)
    return "Restored an earlier revision" if restored and int(restored[1]) < first_seen else revision.cause


@dataclass(frozen=True)
class Step:
    summary: str
    # The change in price, signed. Blank for none.
    change: str
    url: str

    @classmethod
    def between(cls, old: Revision, new: Revision) -> Self:
        before, after = State.of(old), State.of(new)
        found = changes(before, after, Pairing(before, after))
        phrases = [Truncator(str(change)).chars(_LONGEST) for change in found[:_MAX_SHOWN]]
        if len(found) > _MAX_SHOWN:
            phrases.append(f"and {len(found) - _MAX_SHOWN:,} more")
        if old.edition_id != new.edition_id:
            phrases.insert(0, "Other rules")
        rise = int(new.total) - int(old.total)
        change = f"{'+' if rise > 0 else '−'}{short_amount(abs(rise), new.rule_system)}" if rise else ""
        return cls(" · ".join(phrases) or "No difference", change, compare_url(old, new))
