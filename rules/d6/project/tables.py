"""The tables that only engineering reads."""

import re
from collections.abc import Mapping
from itertools import pairwise
from typing import Literal

from pydantic import Field

from rules.d6.play.tables import ShipSystem, SmallCount
from rules.dice import Dice
from rules.engine.cells import Modifier, ShortText
from rules.engine.tables import CellError, Row

Severity = Literal["minor", "major"]
Weakness = Literal["hull", "shields", "maneuverability", "fire control", "damage", "sensors", "space", "astrogation"]

# Each roll's outcomes, worst first.
OUTCOME_KEYS = {
    "design": ("design-unworkable", "design-major", "design-minor", "design-flawless"),
    "prototype": ("prototype-accident", "prototype-late", "prototype-on-time", "prototype-improved"),
    "test flight": ("test-accident", "test-nothing", "test-one", "test-all"),
    "fix": ("fix-false", "fix-failed", "fix-solved", "fix-quick"),
}
_SKILL_AND_DICE = re.compile(r"(.+?) +([0-9]+ *d(?: *\+ *[0-9]+)?)(?: *(?:[,;&]|and\b|\.$))* *", re.IGNORECASE)


class OutcomeRow(Row):
    title = "Engineering outcome"
    plural = "Engineering outcomes"
    fixed_keys = tuple(key for keys in OUTCOME_KEYS.values() for key in keys)

    step: Literal["design", "prototype", "test flight", "fix"]
    starts_at: Modifier | None = Field(
        None,
        title="From",
        description="Roll less difficulty; for a test flight, the roll. Blank: the worst band.",
    )
    effect: ShortText


class FlawRow(Row):
    title = "Design flaw"
    plural = "Design flaws"

    severity: Severity
    needs: ShipSystem = Field("any", description="It is drawn only for a ship that has this.")
    effect: ShortText
    weakens: Weakness | None = Field(None, description="The figure that a play sheet lowers while it is in effect.")
    amount: SmallCount = Field(0, title="By", description="Dice, points of Space, or added difficulty.")


def check_outcomes(outcomes: Mapping[str, OutcomeRow]) -> None:
    for step, keys in OUTCOME_KEYS.items():
        rows = [outcomes[key] for key in keys]
        for row in rows:
            if row.step != step:
                raise CellError("step", f"{row.name} belongs to the {step} roll.", "outcomes", row.key)
            if (row.starts_at is None) != (row is rows[0]):
                raise CellError("starts_at", "The worst band, and no other, leaves this blank.", "outcomes", row.key)
        for worse, better in pairwise(rows[1:]):
            if (worse.starts_at or 0) >= (better.starts_at or 0):
                raise CellError("starts_at", f"{better.name} must start above {worse.name}.", "outcomes", better.key)


def read_prerequisites(text: str) -> dict[str, Dice]:
    """'starfighter repair 5D and starship weapons repair 3D'"""
    found = list(_SKILL_AND_DICE.finditer(text))
    if "".join(match[0] for match in found) != text:
        raise CellError("prerequisites", "Give each skill with its dice, like “starfighter repair 5D, sensors 3D”.")
    return {match[1]: Dice.parse(match[2]) for match in found}
