"""What each choice on screen would do. The page sends the text that the choice would put in its fields."""

from math import inf
from typing import Any

from designs.advisor.unsaved_ship import UnsavedShip
from rules.advisor.candidates import Candidate, severity
from rules.engine.display import counted, signed
from rules.engine.ship import Ship

MAX_HINTS = 120
# A ship with more priced lines than this gets fewer hints, in proportion.
_USUAL_LINES = 40


def hints_for_choices(unsaved: UnsavedShip, ship: Ship, choices: list[dict[str, str]]) -> list[dict[str, Any] | None]:
    """In the order of `choices`. None for one that leaves a field unreadable."""
    current = Candidate(unsaved.system, unsaved.tables, ship)
    max_hints = MAX_HINTS * _USUAL_LINES // max(_USUAL_LINES, len(current.calculation.lines))
    ships = (unsaved.ship(choice) for choice in choices[:max_hints])
    return [_hint(current, Candidate(unsaved.system, unsaved.tables, after)) if after else None for after in ships]


def _hint(current: Candidate, after: Candidate) -> dict[str, Any]:
    before = {(error.code, error.place): severity(error) for error in current.errors}
    # A ship that is already over budget would have every rise marked, which would hide the real limits.
    if ("budget", "budget") in before:
        before["budget", "budget"] = inf
    worse = [error for error in after.errors if severity(error) > before.get((error.code, error.place), 0)]
    hint = {"change": signed(after.total - current.total), "breaks": worse[0].message if worse else ""}
    room = current.system.moves.room
    if room and (used := after.measure(room.used) - current.measure(room.used)):
        sign = "+" if used > 0 else ""
        hint["room"] = sign + counted(used, room.unit)
    return hint
