"""Advice for a ship whose pilot or gunner has no dice. It is legal, but can hardly fly or shoot."""

from collections.abc import Iterator

from rules.engine.sheet import Problem, advice
from rules.exalted.pricing import ExaltedCalculation

# Two ratings of 1 to 5 dots, added.
POOL_EXAMPLES = "4 for a novice, 6 for a professional or 8 for an ace"
_BRIEF = "No dice yet: try 6"


def missing_crew_dice(calculation: ExaltedCalculation) -> Iterator[Problem]:
    spec = calculation.spec
    if not spec.pilot_pool:
        message = f"The pilot has no dice to fly or dodge with. Enter their Wits + Sail: try {POOL_EXAMPLES}."
        yield advice("pilot.no_dice", "pilot_pool", message, _BRIEF)
    is_armed = any(weapon.count for weapon in spec.weapons)
    if is_armed and not spec.gunner_pool and not _pilot_can_shoot(calculation):
        message = f"The gunner has no dice to shoot with. Enter their Wits + Archery: try {POOL_EXAMPLES}."
        yield advice("gunner.no_dice", "gunner_pool", message, _BRIEF)


def _pilot_can_shoot(calculation: ExaltedCalculation) -> bool:
    """A targeting system lets Sail stand in for Archery."""
    return bool(calculation.spec.pilot_pool) and "targeting" in calculation.spec.systems
