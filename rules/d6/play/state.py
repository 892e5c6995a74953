from typing import Annotated, Literal

from pydantic import BaseModel, ConfigDict, Field, StrictBool

from rules.d6.play.tables import DamageEffect
from rules.d6.pricing import D6Calculation
from rules.d6.project.state import Flaw
from rules.dice import NO_DICE
from rules.engine.ship import Counts
from rules.engine.values import MAX_ROWS, Count, DiceCode, PartKey, Text
from rules.play.action_context import ActionContext, StoredState, VesselState

DamageLevel = Literal["none", "light", "heavy", "severe", "destroyed"]
DodgeKind = Literal["reaction", "full"]
Arc = Literal["front", "left", "right", "back"]
TypedSkill = Literal["gunnery", "piloting", "shields", "command"]


class Harm(BaseModel):
    """One result of damage, until it is repaired."""

    model_config = ConfigDict(extra="forbid")

    effect: DamageEffect | Literal["dead controls", "part"]
    amount: Count = Field(0, description="Dice or Moves lost, difficulty added, rounds left, or parts out of action.")
    name: Text = ""
    weapons: Counts = Field({}, description="The mounts that it takes out, by weapon.")
    part: Text = Field("", description="The part that it takes out, as `table.key`. Its effects stop.")


class VesselFlaw(Flaw):
    in_effect: StrictBool = False


class Dodge(BaseModel):
    """A dodge, which stands against every shot until the round ends."""

    model_config = ConfigDict(extra="forbid")

    kind: DodgeKind
    piloting: DiceCode
    penalty: DiceCode = Field(NO_DICE, description="Lost to the pilot's other actions.")
    totals: Counts = Field({}, description="What it rolled, by the dice that scale added.")


class PendingHit(BaseModel):
    """A hit made with real dice, whose damage has yet to be rolled."""

    model_config = ConfigDict(extra="forbid")

    target: PartKey
    weapon: PartKey
    damage: Count = Field(description="In pips, before scale.")
    working: Text = Field(description="The dice to roll, in words.")
    arc: Arc = "front"


class D6State(StoredState):
    level: DamageLevel = "none"
    harms: Annotated[list[Harm], Field(max_length=MAX_ROWS)] = []
    ionized: Count = Field(0, description="Results from this round, which last through the next.")
    ionized_before: Count = Field(0, description="Results from the last round.")
    particle_shields_down: StrictBool = False
    launching: StrictBool = Field(False, description="Particle shields are down for this round's launch.")
    rounds: Counts = Field({}, description="Ammunition aboard, by weapon. Left out, it is the ship file's.")
    tanks_dropped: StrictBool = False
    tank_days_used: Count = 0
    days_used: Count = 0
    baffled: StrictBool = Field(False, description="It is running on the baffled drive.")
    baffled_units_used: Count = 0
    descending: StrictBool = Field(False, description="A drop-ship, diving toward a planet.")
    well_constant: Count = Field(0, description="Of the gravity well that it is near. 0 for none.")
    well_distance: Count = 0
    flaws: Annotated[list[VesselFlaw], Field(max_length=MAX_ROWS)] = []
    acted: StrictBool = Field(False, description="It has acted this round.")
    dodge: Dodge | None = None
    pending_hit: PendingHit | None = None
    shield_arcs: dict[Arc, DiceCode] | None = Field(None, description="Left out, all the dice are on the front arc.")
    holding: Annotated[dict[PartKey, PartKey], Field(max_length=MAX_ROWS)] = Field(
        {}, description="The tractor beam that holds each captive, by the captive's id."
    )
    held_by: Annotated[list[PartKey], Field(max_length=MAX_ROWS)] = Field([], description="Its captors' ids.")
    struggled: StrictBool = Field(False, description="It has fought a tractor beam this round.")
    typed_skills: dict[TypedSkill, DiceCode] = Field({}, description="As last typed, for a station with no crew.")


D6Vessel = VesselState[D6Calculation, D6State]
D6Context = ActionContext[D6Calculation, D6State]
