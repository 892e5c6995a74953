"""What each choice on screen would do. The page sends the very text that the choice would put in its fields."""

from math import inf
from typing import Any

from designs.advisor.unsaved_ship import UnsavedShip
from rules.advisor.candidates import Candidate, severity
from rules.engine.display import counted, signed
from rules.engine.ship import Ship

MAX_HINTS = 120
# A ship with more priced lines than this gets fewer hints, in proportion.
_USUAL_LINES = 40


def hints_for_choices(draft: UnsavedShip, ship: Ship, choices: list[dict[str, str]]) -> list[dict[str, Any] | None]:
    """In the order of `choices`. None for one that leaves a field unreadable."""
    now = Candidate(draft.system, draft.tables, ship)
    most = MAX_HINTS * _USUAL_LINES // max(_USUAL_LINES, len(now.calculation.lines))
    ships = (draft.ship(choice) for choice in choices[:most])
    return [_hint(now, Candidate(draft.system, draft.tables, then)) if then else None for then in ships]


def _hint(now: Candidate, then: Candidate) -> dict[str, Any]:
    before = {(error.code, error.field): severity(error) for error in now.errors}
    # A ship that is already over budget would have every rise marked, which would hide the real limits.
    before |= {("budget", "budget"): inf} if ("budget", "budget") in before else {}
    broken = (error for error in then.errors if severity(error) > before.get((error.code, error.field), 0))
    hint = {"change": signed(then.total - now.total), "breaks": next((error.message for error in broken), "")}
    if (room := now.system.moves.room) and (used := then.measure(room[0]) - now.measure(room[0])):
        hint["room"] = "+" * (used > 0) + counted(used, room[2])
    return hint
