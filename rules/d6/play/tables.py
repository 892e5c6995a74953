"""The damage chart."""

from collections.abc import Mapping
from itertools import pairwise
from typing import Annotated, Literal

from pydantic import Field

from rules.engine.cells import Modifier, WholeCell
from rules.engine.tables import CellError, Row

ShipSystem = Literal["any", "sublight", "maneuverability", "atmosphere", "hyperdrive", "shields", "sensors", "weapons"]
DamageEffect = Literal[
    "maneuverability",
    "shields",
    "moves",
    "one weapon",
    "one arc",
    "slow plotting",
    "astrogation",
    "no drives",
    "no hyperdrive",
    "no weapons",
    "countdown",
    "destroyed",
]
DAMAGE_LEVELS = ("light", "heavy", "severe")
SmallCount = Annotated[int, WholeCell(maximum=100)]


class DamageBand(Row):
    title = "Damage band"
    plural = "Damage chart"
    fixed_keys = ("shields", *DAMAGE_LEVELS, "destroyed")

    starts_at: Modifier = Field(title="From", description="The damage roll less the roll to resist.")
    ionized: SmallCount | None = Field(
        None, title="Ionized results", description="From an ion cannon. Blank: dead controls."
    )


class DamageResult(Row):
    title = "Damage result"
    plural = "Damage results"
    fixed_keys = tuple(f"{level}-{face}" for level in DAMAGE_LEVELS for face in range(1, 7))

    needs: ShipSystem = Field("any", description="On a ship without this, the die is rolled again.")
    effect: DamageEffect
    amount: SmallCount = Field(0, description="Dice or Moves lost, difficulty added, or dice of rounds left.")

    @property
    def wrecks(self) -> bool:
        return self.effect in ("countdown", "destroyed")


def check_damage_chart(bands: Mapping[str, DamageBand], results: Mapping[str, DamageResult]) -> None:
    for milder, worse in pairwise(bands[key] for key in DamageBand.fixed_keys):
        if milder.starts_at >= worse.starts_at:
            raise CellError("starts_at", f"{worse.name} must start above {milder.name}.", "damage_bands", worse.key)
    for level in DAMAGE_LEVELS:
        if all(row.needs != "any" for key, row in results.items() if key.startswith(level)):
            raise CellError("needs", f"At least one {level} result must fit any ship.", "damage_results")
