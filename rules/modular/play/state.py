from fractions import Fraction
from typing import Annotated

from pydantic import Field, StrictBool

from rules.engine.cells import AmountCell
from rules.engine.ship import Counts
from rules.engine.values import MAX_ROWS, Count, Tons
from rules.modular.pricing import ModularCalculation
from rules.play.action_context import ActionContext, StoredState, VesselState

CarriedFraction = Annotated[Fraction, AmountCell(maximum=1)]


class ModularState(StoredState):
    hull_damage: Count = Field(0, description="In HP.")
    shields: Annotated[list[Count], Field(max_length=MAX_ROWS)] | None = Field(
        None, description="The HP on each facing. Null for full and even."
    )
    outlasting_shield_hp: Count = Field(0, description="HP that was angled away from a generator that is now damaged.")
    damaged: Counts = Field(
        {}, description="How many are damaged, by a module's key (such as boosters) or a backup's (such as sensors)."
    )
    move_carried: CarriedFraction = Field(
        Fraction(0), description='The fraction saved from earlier turns, such as "1/2".'
    )
    turn_carried: CarriedFraction = Fraction(0)
    jump_in: Count | None = Field(None, description="Turns of plotting left. Null while no jump is plotted.")
    docked_tons: Tons | None = Field(None, description="Null for the ship file's.")
    bays_used: Count = Field(0, description="This turn.")
    acted: StrictBool = Field(False, description="It has fired this turn.")
    bombs_used: Count = 0
    mines_used: Count = 0
    destroyed: StrictBool = False


ModularVessel = VesselState[ModularCalculation, ModularState]
ModularContext = ActionContext[ModularCalculation, ModularState]
