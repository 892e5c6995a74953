"""The Exalted rule tables."""

from fractions import Fraction
from functools import cached_property
from typing import Annotated, Literal, Self

from pydantic import Field, model_validator

from rules.engine.cells import Amount, AmountCell, AtLeastOne, Divisor, Modifier, Share, ShortText, Whole
from rules.engine.custom_rules.rows import Effect, Limit
from rules.engine.custom_rules.tables import TablesWithRules
from rules.engine.tables import CellError, CellGroup, Row, Setting, Table, typed_settings
from rules.exalted.stat_types import STAT_TYPES

_CRAFT_HELP = "How many its bays hold, with no others aboard."


class Artifact(Row):
    title = "Artifact rating"
    plural = "Artifact ratings"
    fixed_keys = ("1", "2", "3", "4", "5", "na")
    is_part = True
    ship_field = "artifact"

    points: Whole | None = Field(None, description="Blank for no cap.")
    repair_rating: Whole
    maintenance_level: Whole = Field(description="The Craft (Magitech) that upkeep needs, and its cost.")


class Component(Row):
    is_part = True

    points: Whole
    academy: bool = Field(False, title="Kept for the Academy")


class Armored(Component):
    soak_bashing: Whole = Field(title="Soak B")
    soak_lethal: Whole = Field(title="Soak L")
    soak_aggravated: Whole = Field(title="Soak A")

    @property
    def soak(self) -> tuple[int, int, int]:
        return self.soak_bashing, self.soak_lethal, self.soak_aggravated


class Frame(Armored):
    title = "Frame"
    plural = "Frames"
    ship_field = "frame"
    needs_a_row = True

    undamaged: AtLeastOne = Field(title="Undamaged levels")
    minor: Whole = Field(title="Minor levels")
    critical: Whole = Field(title="Critical levels")
    inoperative: Whole = Field(title="Inoperative levels")
    motes: Whole = Field(title="Motes a day")
    maneuver: Modifier = 0
    thrust_penalty: Whole = Field(0, title="Thrust penalty (m a tick)")
    surcharge: Amount = Field(Fraction(0), description="Added share of the warp drive's and shields' motes, like 1/3.")
    repair_factor: Amount = Field(Fraction(1), title="Repair time ×")
    min_crew: AtLeastOne = Field(title="Minimum crew")
    passengers: Whole | None = Field(None, description="The most it holds in comfort, besides the crew.")
    small_craft: Whole | None = Field(None, title="Small ships", description=_CRAFT_HELP)
    medium_craft: Whole | None = Field(None, title="Medium ships", description=_CRAFT_HELP)
    large_craft: Whole | None = Field(None, title="Large ships", description=_CRAFT_HELP)
    # Editions stored by 0.1.0 have only these.
    people: ShortText = Field("", title="Passengers, in words", description="Printed in place of the number.")
    craft: ShortText = Field("", title="Carried craft, in words", description="Printed in place of the numbers.")


class WarpDrive(Component):
    title = "Warp drive"
    plural = "Warp drives"
    ship_field = "warp_drive"

    brynns: Amount
    motes: Whole = Field(title="Motes a day")


class WarpSpeed(Row):
    title = "Travel speed"
    plural = "Travel speeds"
    unique = "brynns"

    brynns: Divisor = Field(description="A speed between two rows is worked out in proportion.")
    light_years_a_day: Divisor


class Thrusters(Component):
    title = "Set of thrusters"
    plural = "Thrusters"
    ship_field = "thrusters"

    thrust: Whole = Field(title="Thrust (m a tick)")
    maneuver: Modifier = 0
    boost: Whole = Field(title="Boost (m a tick)")
    motes: Whole = Field(title="Motes a day")


class Shields(Armored):
    title = "Set of shields"
    plural = "Shields"
    ship_field = "shields"

    hardness_bashing: Whole = Field(title="Hardness B")
    hardness_lethal: Whole = Field(title="Hardness L")
    hardness_aggravated: Whole = Field(title="Hardness A")
    motes: Whole = Field(title="Motes a scene")

    @property
    def hardness(self) -> tuple[int, int, int]:
        return self.hardness_bashing, self.hardness_lethal, self.hardness_aggravated


class Battery(Component):
    title = "Battery"
    plural = "Batteries"
    ship_field = "battery"
    needs_a_row = True

    capacity: Whole = Field(title="Motes held")


class ExaltedWeaponType(Component):
    title = "Weapon"
    plural = "Weapons"
    ship_field = "weapons"
    needs_a_row = True

    speed: Whole
    accuracy: Modifier
    damage: Whole
    damage_type: Literal["B", "L", "A"] = Field(description="Aggravated weapons are Essence weapons.")
    defense: Modifier | None = Field(None, description="Blank if it can't parry.")
    rate: AtLeastOne
    range: Whole = Field(title="Range (m)")
    motes: Whole = Field(title="Motes a shot")
    overwhelming: Whole = 0
    ballistic: bool = False
    continuous: bool = Field(False, description="Its shots in one action make a single attack.")
    disrupting: bool = Field(False, description="Hampers the target and ships next to it for an action.")
    splash: bool = Field(False, description="A hit also damages ships near the target.")


class OtherSystem(Component):
    title = "Other system"
    plural = "Other systems"
    ship_field = "systems.{key}"

    motes: Whole = 0
    per: Literal["scene", "use"] | None = None
    extra_levels: Whole = Field(0, title="Extra Undamaged levels")
    # Bounded, because every fitted system's factor is multiplied in.
    repair_factor: Annotated[Fraction, AmountCell(maximum=10)] = Field(Fraction(1), title="Repair time ×")
    parry_bonus: Whole = Field(0, title="Parry DV against ballistic attacks +")
    needs_warp_drive: bool = False
    escape_pods: bool = Field(False, title="Gives escape pods")

    @model_validator(mode="after")
    def _check_motes_period(self) -> Self:
        if self.motes and self.per is None:
            raise CellError("per", "Say whether the motes are paid per scene or per use.")
        return self


class CrewPenalty(Row):
    title = "Crew penalty"
    plural = "Crew penalties"
    unique = "from_share"

    from_share: Share = Field(title="From this share of the minimum crew")
    penalty: Modifier = Field(title="Dice")


class DamageCondition(Row):
    title = "Damage condition"
    plural = "Damage conditions"
    fixed_keys = ("undamaged", "minor", "critical", "inoperative")

    speed_factor: Amount = Field(title="Speed ×")
    thrust_factor: Amount = Field(title="Thrust ×")
    maneuver_factor: Amount = Field(title="Maneuver ×")


class CombatAction(Row):
    title = "Combat action"
    plural = "Combat actions"

    speed: Whole | None = Field(None, description="Blank if it varies or is reflexive.")
    dv_penalty: Modifier | None = Field(None, title="DV penalty", description="Blank if it varies or has none.")


class CalledShot(Row):
    title = "Called shot"
    plural = "Called shots"

    penalty: Modifier = Field(title="External penalty")


class ExaltedConstants(CellGroup):
    hearthstone_hours: Whole
    personal_motes: AtLeastOne
    atmosphere_penalty: Whole
    boost_motes: Whole
    boost_difficulty: Whole
    boost_dv_share: Share
    thrust_step: AtLeastOne
    pod_seats: AtLeastOne
    pod_soak: ShortText
    pod_battery: Whole
    pod_motes: Whole
    running_time_factor: Amount
    running_craft: Whole
    missing_craft_penalty: Whole
    continuous_damage: Whole
    disruption_penalty: Whole
    splash_share: Share
    splash_range: Whole
    comm_range: Amount
    comm_extra_motes: Whole
    comm_range_factor: Amount
    onslaught: Whole
    most_lock_dice: Whole
    called_shot_levels: Whole
    reroute_craft: Whole
    reroute_share: Share
    inoperative_factor: Amount
    sensor_weapons: Whole
    sensor_systems: Whole
    sensor_status: Whole
    month_days: AtLeastOne


class ExaltedConstantRow(Setting):
    title = "Constant"
    plural = "Constants"
    typed = ExaltedConstants


class ExaltedTables(TablesWithRules):
    stat_types = STAT_TYPES

    artifacts: Table[Artifact]
    frames: Table[Frame]
    warp_drives: Table[WarpDrive]
    thrusters: Table[Thrusters]
    shields: Table[Shields]
    batteries: Table[Battery]
    weapons: Table[ExaltedWeaponType]
    systems: Table[OtherSystem]
    warp_speeds: Table[WarpSpeed] = {}
    crew_penalties: Table[CrewPenalty]
    conditions: Table[DamageCondition]
    actions: Table[CombatAction]
    called_shots: Table[CalledShot]
    effects: Table[Effect] = {}
    limits: Table[Limit] = {}
    constants: Table[ExaltedConstantRow]

    @cached_property
    def numbers(self) -> ExaltedConstants:
        return typed_settings(ExaltedConstants, self.constants)

    @property
    def has_room_in_numbers(self) -> bool:
        rooms = ((row.passengers, row.small_craft, row.medium_craft, row.large_craft) for row in self.frames.values())
        return any(count is not None for room in rooms for count in room)

    @property
    def has_room_in_words(self) -> bool:
        return any(frame.people or frame.craft for frame in self.frames.values())
