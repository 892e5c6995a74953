"""A modular ship file."""

from collections.abc import Iterator
from fractions import Fraction
from typing import Annotated, Literal

from pydantic import Field, StrictBool

from rules.engine.ship import Counts, PartReference, Rows, RowWithId, Ship, StrictModel, counted_parts
from rules.engine.values import MAX_ROWS, BoundedInteger, Count, Credits, PartKey, Positive, Text, Tons
from rules.modular.tables import MAX_TURRET_BONUS, ArmorUpgrade, EmptySlots, JumpTurns

# Each one costs several times the one before.
MAX_NAV_COMPUTERS = 100
MAX_ARMOR = len(ArmorUpgrade.fixed_keys)


class ModularWeapon(RowWithId):
    type: PartKey
    count: Count = 1
    label: Text = ""
    mount: Literal["fixed", "turret"] | None = None
    damage: Text = Field("", description="Free text. Blank takes the type's.")
    range: Text = Field("", description="Free text. Blank takes the type's.")
    turret_bonus: Annotated[int, BoundedInteger(MAX_TURRET_BONUS)] | None = Field(
        None, description="Null takes the type's."
    )
    note: Text = Field("", description="Blank takes the type's.")


class CustomModule(RowWithId):
    label: Text = ""
    cost: Credits | None = None
    slots: Count = 0
    tons: Tons = Fraction(0)


class ModularSpec(StrictModel):
    size: PartKey
    length: Positive | None = Field(None, description="In metres. Sets the crew needed.")
    mass_tons: Tons | None = None
    privately_owned: StrictBool = False
    weapons: Rows[ModularWeapon] = []
    shields: Annotated[list[Count], Field(max_length=MAX_ROWS)] = []
    armor: Annotated[int, BoundedInteger(MAX_ARMOR)] = 0
    boosters: Count = 0
    thrusters: Count = 0
    hyperdrives: Count = 0
    nav_computers: Annotated[int, BoundedInteger(MAX_NAV_COMPUTERS)] = 0
    astromech_ports: Count = 0
    cargo_bays: Count = 0
    docking_bays: Count = 0
    docked_tons: Tons = Fraction(0)
    bomb_slots: Count = 0
    mine_slots: Count = 0
    backups: Counts = {}
    equipment: Counts = {}
    custom: Rows[CustomModule] = []
    crew: Count = 0
    passengers: Count = 0
    automation: StrictBool = Field(False, description="Automation stands in for missing crew.")


class ModularRulings(StrictModel):
    empty_slots: EmptySlots | None = None
    jump_turns: JumpTurns | None = None


class ModularShip(Ship):
    system: Literal["modular"]
    rulings: ModularRulings | None = None
    spec: ModularSpec

    def parts(self) -> Iterator[PartReference]:
        yield PartReference("size", "sizes", self.spec.size)
        yield from counted_parts("backups", self.spec.backups)
        yield from counted_parts("equipment", self.spec.equipment)
        for index, weapon in enumerate(self.spec.weapons):
            yield PartReference(f"weapons.{index}.type", "weapons", weapon.type, weapon.count)
