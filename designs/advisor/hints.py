"""What each choice on screen would do. The page sends the text that the choice would put in its fields."""

from typing import Any

from designs.advisor.unsaved_ship import UnsavedShip
from designs.sheets.summary import summary
from rules.advisor.candidates import Candidate
from rules.engine.display import counted, signed
from rules.engine.ship import Ship

MAX_HINTS = 120
# A ship with more priced lines than this gets fewer hints, in proportion.
_USUAL_LINES = 40


def hints_for_choices(unsaved: UnsavedShip, ship: Ship, choices: list[dict[str, str]]) -> list[dict[str, Any] | None]:
    """In the order of `choices`. None for one that leaves a field unreadable."""
    current = unsaved.candidate(ship)
    broken = {(error.code, error.place) for error in current.errors}
    max_hints = MAX_HINTS * _USUAL_LINES // max(_USUAL_LINES, len(current.calculation.lines))
    ships = (unsaved.ship(choice) for choice in choices[:max_hints])
    return [_hint(unsaved, current, broken, after) if after else None for after in ships]


def _hint(unsaved: UnsavedShip, current: Candidate, broken: set[tuple[str, str]], ship: Ship) -> dict[str, Any]:
    after = unsaved.candidate(ship)
    # A limit that is already broken, such as the budget or the slots, would put a warning on every rise.
    new_errors = [error for error in after.errors if (error.code, error.place) not in broken]
    change = after.total - current.total
    hint = {
        "change": signed(change) if change else "",
        "breaks": new_errors[0].message if new_errors else "",
        "summary": _summary(unsaved, after),
    }
    room = current.system.moves.room
    if room and (used := after.measure(room.used) - current.measure(room.used)):
        sign = "+" if used > 0 else ""
        hint["room"] = sign + counted(used, room.unit)
    return hint


def _summary(unsaved: UnsavedShip, candidate: Candidate) -> dict[str, Any]:
    """What the top of the sheet would say."""
    notes = candidate.advice
    # Only the whole sheet has the notes on unpriced items.
    if any(line.amount is None for line in candidate.calculation.lines):
        notes = unsaved.system.evaluate(candidate.ship, unsaved.tables).advice
    errors = len(candidate.errors)
    waived = candidate.waived_count
    return summary(unsaved.system, candidate.ship, candidate.total, errors=errors, waived=waived, notes=len(notes))
