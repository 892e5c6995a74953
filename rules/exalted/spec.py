"""An Exalted ship file."""

from collections.abc import Iterator
from typing import Annotated, Literal

from pydantic import Field, field_validator

from rules.engine.input_errors import quoted
from rules.engine.ship import PartReference, Rows, RowWithId, Ship, StrictModel
from rules.engine.values import MAX_ROWS, BoundedInteger, Count, PartKey, Text

MAX_ARTIFACT = 5


class ExaltedWeapon(RowWithId):
    type: PartKey
    count: Count = 1
    label: Text = ""


class CarriedCraft(StrictModel):
    """Ships in the bays, by their frame."""

    small: Count = 0
    medium: Count = 0
    large: Count = 0


class ExaltedSpec(StrictModel):
    frame: PartKey
    artifact: Annotated[int, BoundedInteger(MAX_ARTIFACT, minimum=1)] | None = Field(None, description="Null for N/A.")
    warp_drive: PartKey | None = None
    thrusters: PartKey | None = None
    shields: PartKey | None = None
    battery: PartKey | None = None
    weapons: Rows[ExaltedWeapon] = []
    systems: Annotated[list[PartKey], Field(max_length=MAX_ROWS)] = []
    hearthstone: Count = Field(0, description="Its rating.")
    pilot_pool: Count = Field(0, description="The pilot's Wits + Sail.")
    gunner_pool: Count = Field(0, description="The gunner's Wits + Archery, for Parry DV.")
    crew: Count | None = Field(None, description="People aboard to fly it. Null for a full crew.")
    passengers: Count = Field(0, description="People aboard besides the crew.")
    carried_craft: CarriedCraft = CarriedCraft()

    @property
    def artifact_key(self) -> str:
        return str(self.artifact or "na")

    @field_validator("systems")
    @classmethod
    def _one_of_each(cls, keys: list[str]) -> list[str]:
        if repeated := next((key for key in keys if keys.count(key) > 1), None):
            raise ValueError(f"“{quoted(repeated)}” is repeated. A ship has one of each system at most.")
        return keys


class ExaltedRulings(StrictModel):
    """This system has no switches."""


class ExaltedShip(Ship):
    system: Literal["exalted"]
    rulings: ExaltedRulings | None = None
    spec: ExaltedSpec

    def parts(self) -> Iterator[PartReference]:
        spec = self.spec
        for field, table, key in (
            ("artifact", "artifacts", spec.artifact_key),
            ("frame", "frames", spec.frame),
            ("warp_drive", "warp_drives", spec.warp_drive),
            ("thrusters", "thrusters", spec.thrusters),
            ("shields", "shields", spec.shields),
            ("battery", "batteries", spec.battery),
        ):
            if key is not None:
                yield PartReference(field, table, key)
        for index, weapon in enumerate(spec.weapons):
            yield PartReference(f"weapons.{index}.type", "weapons", weapon.type, weapon.count)
        for index, key in enumerate(spec.systems):
            yield PartReference(f"systems.{index}", "systems", key)
