"""A D6 ship file."""

from collections.abc import Iterator
from fractions import Fraction
from typing import Annotated, Literal

from pydantic import Field, StrictBool

from rules.d6.tables import MassFrom, SensorDice, WildOne
from rules.dice import NO_DICE
from rules.engine.ship import Counts, PartReference, Rows, RowWithId, Ship, StrictModel, counted_parts
from rules.engine.values import (
    MAX_COUNT,
    BoundedDecimal,
    Count,
    Credits,
    DiceCode,
    LongText,
    PartKey,
    Positive,
    Text,
    Tons,
)


class SensorMode(StrictModel):
    range: Positive
    dice: DiceCode = NO_DICE


class Sensors(StrictModel):
    passive: SensorMode | None = None
    scan: SensorMode | None = None
    search: SensorMode | None = None
    focus: SensorMode | None = None

    @property
    def working(self) -> dict[str, SensorMode]:
        """The fitted modes, Passive first; none if all are 0D, which is a ship with no sensors."""
        fitted = {key: mode for key, mode in vars(self).items() if mode}
        return fitted if any(mode.dice for mode in fitted.values()) else {}


class D6Weapon(RowWithId):
    type: PartKey | None = None
    count: Count = Field(1, description="Mounts paid for.")
    linked: Count | None = Field(None, description="Barrels fire-linked in one mount. Free.")
    fire_control: DiceCode = NO_DICE
    damage: DiceCode = NO_DICE
    ammo_capacity: Count = 0
    ammo_loaded: Count = 0
    label: Text = ""
    fire_arc: Text = ""
    space_range: Text = Field("", description="As printed, like 1-3/12/25. Default: the type's.")
    atmosphere_range: Text = Field("", description="As printed, like 100-300/1.2/2.5 km.")
    crew: Text = Field("", description="As printed, like 2 or 1 (co-pilot). Default: the type's gunners.")


class CustomSystem(RowWithId):
    label: Text = ""
    cost: Credits | None = None


class Crew(StrictModel):
    berthed: Count = 0
    seated: Count = 0
    droids: Count = 0

    @property
    def living(self) -> int:
        return self.berthed + self.seated

    @property
    def total(self) -> int:
        return self.living + self.droids


class PrintedValues(StrictModel):
    """What a book prints for the ship, in the book's words. None of it affects the price."""

    model: Text = Field("", description="The Craft line, when the ship has a name of its own.")
    source: Text = Field("", description="The book, and perhaps the page.")
    atmosphere: Text = Field("", description="Like 365; 1,050 kmh. Default: the table's, for the ship's Space.")
    skeleton_crew: Text = Field("", description="Like 5,000/+20.")
    crew_skills: LongText = Field("", description="Like Starfighter piloting 4D+1, starship gunnery 4D.")
    carried_craft: LongText = ""


class D6Spec(StrictModel):
    ship_class: PartKey
    role: Text = Field("", description="The stat block's Type line.")
    length: Positive | None = Field(None, description="In metres, for the stat block.")
    bays: Counts = {}
    carried_crew: Count | None = Field(None, description="Crews of all carried craft. Default: one a bay.")
    sensors: Sensors = Sensors()
    passengers: Counts = {}
    cargo_tons: Tons = Fraction(0)
    accessories: Counts = {}
    weapons: Rows[D6Weapon] = []
    custom: Rows[CustomSystem] = []
    hyperdrive: Positive | None = None
    backup_hyperdrive: Positive | None = None
    hull: DiceCode = NO_DICE
    shields: DiceCode = NO_DICE
    maneuverability: DiceCode = NO_DICE
    space: Count = 0
    atmospheric: StrictBool = True
    drop_ship: StrictBool = False
    baffled_space: Count = 0
    baffled_spare_tanks: Count = 0
    crew: Crew = Crew()
    consumables_days: Count = 0
    drop_tanks: Count = 0
    drop_tank_days: Count = 0
    printed: PrintedValues = PrintedValues()

    @property
    def extra_days(self) -> int:
        return self.drop_tanks * self.drop_tank_days


class D6Rulings(StrictModel):
    sensor_dice: SensorDice | None = None
    mass_from: MassFrom | None = None
    mass_floor: Annotated[Fraction, BoundedDecimal(MAX_COUNT)] | None = None
    wild_one: WildOne | None = None


class D6Ship(Ship):
    system: Literal["d6"]
    rulings: D6Rulings | None = None
    spec: D6Spec

    def parts(self) -> Iterator[PartReference]:
        yield PartReference("ship_class", "classes", self.spec.ship_class)
        yield from counted_parts("bays", self.spec.bays)
        yield from counted_parts("passengers", self.spec.passengers)
        yield from counted_parts("accessories", self.spec.accessories)
        for index, weapon in enumerate(self.spec.weapons):
            if weapon.type is not None:
                yield PartReference(f"weapons.{index}.type", "weapons", weapon.type, weapon.count)
