from fractions import Fraction
from typing import Annotated, Literal

from pydantic import BaseModel, Field, StrictBool

from rules.engine.cells import AmountCell
from rules.engine.ship import Counts
from rules.engine.values import MAX_COUNT, MAX_ROWS, Count, PartKey
from rules.exalted.pricing import ExaltedCalculation
from rules.play.action_context import ActionContext, StoredState, VesselState

# Beside the keys of the ship's other systems.
MAIN_PARTS = {"warp_drive": "Warp drive", "thrusters": "Thrusters", "shields": "Shields", "weapons": "Weapons"}
TICKS_AN_HOUR = 3600
PartKeys = Annotated[list[PartKey], Field(max_length=MAX_ROWS)]
Defense = Literal["best", "dodge", "parry", "none"]


class Blow(BaseModel):
    """Damage that has been soaked, and waits for its roll."""

    target: PartKey
    dice: Count
    called: PartKey = ""


class RepairJob(BaseModel):
    """A repair that was begun in an encounter, and has been rolled for."""

    what: PartKey
    levels: Count = Field(0, description="Of the frame.")
    succeeds: StrictBool = True
    hours: Count
    ticks_worked: Annotated[int, Field(ge=0, le=MAX_COUNT * TICKS_AN_HOUR)] = 0

    @property
    def ticks_left(self) -> int:
        return max(0, self.hours * TICKS_AN_HOUR - self.ticks_worked)

    def work(self, ticks: int) -> None:
        self.ticks_worked += min(ticks, self.ticks_left)


class ExaltedState(StoredState):
    damage: Count = Field(0, description="Health levels filled.")
    motes: Annotated[Fraction, AmountCell()] | None = Field(None, description="In the battery. Null for full.")
    offline: PartKeys = Field([], description="warp_drive, thrusters, shields, weapons, or the key of a system.")
    rerouted: PartKeys = Field([], description="Parts brought back by Reroute Power, which cost more motes.")
    switched_off: PartKeys = Field([], description="Of warp_drive, thrusters and shields.")
    erratic: Count = Field(0, description="Grades slipped for want of maintenance.")
    boosting: StrictBool = False
    atmosphere: StrictBool = False
    dv_penalty: Count = 0
    crew: Count | None = Field(None, description="Null for the ship file's, as with the next three.")
    pilot_pool: Count | None = None
    gunner_pool: Count | None = None
    hearthstone: Count | None = None
    awareness_pool: Count = Field(0, description="The gunner's Wits + Awareness, for a targeting system.")
    essence: Count = 1

    defense: Defense = "best"
    active_defense: StrictBool = True
    paid: PartKeys = Field([], description="Parts whose motes for this scene are paid.")
    wait: Count = Field(0, description="Ticks until it may act.")
    lock: Count | None = Field(None, description="Dice gathered so far. Null while it isn't locking on.")
    onslaught: Count = Field(0, description="Attacks received this tick.")
    shots: Counts = Field({}, description="Fired since its last tick, by type of weapon.")
    disrupted: StrictBool = False
    blows: Annotated[list[Blow], Field(max_length=MAX_ROWS)] = []
    hours_unmaintained: Count = 0
    repair: RepairJob | None = None
    pods_launched: Count = 0


ExaltedVessel = VesselState[ExaltedCalculation, ExaltedState]
ExaltedContext = ActionContext[ExaltedCalculation, ExaltedState]
