"""The D6 rule tables."""

from fractions import Fraction
from functools import cached_property
from itertools import pairwise
from typing import Annotated, Literal, Self

from pydantic import Field, model_validator

from rules.d6.play.tables import DamageBand, DamageResult, check_damage_chart
from rules.d6.project.tables import FlawRow, OutcomeRow, check_outcomes, read_prerequisites
from rules.d6.stat_types import STAT_TYPES
from rules.engine.cells import (
    Amount,
    AmountCell,
    AtLeastOne,
    ChoiceLabels,
    DiceValue,
    Divisor,
    ForeignKeyTo,
    Key,
    PositiveShare,
    Price,
    Share,
    ShortText,
    Whole,
    WholeCell,
)
from rules.engine.custom_rules.rows import Effect, Limit
from rules.engine.custom_rules.tables import TablesWithRules
from rules.engine.tables import CellError, CellGroup, Row, Setting, Table, in_use, typed_settings
from rules.engine.yard_rates import YardRates

Scale = Literal["starfighter", "capital"]
SensorDice = Literal["sum", "highest"]
MassFrom = Literal["class-price", "list-price"]
WildOne = Literal["gm-decides", "always"]

# Each person aboard calls for this many more at most, so the roster settles in few rounds.
_MAX_ROSTER_GROWTH = Fraction(9, 10)


class ShipClass(Row):
    title = "Ship class"
    plural = "Ship classes"
    ship_field = "ship_class"
    needs_a_row = True
    is_part = True

    scale: Scale
    independent_factor: Divisor = Field(title="Independent ×")
    dependent_factor: Divisor = Field(title="Dependent ×")
    hull_price: Price = Field(title="Hull price per die")
    max_hull: DiceValue
    shield_price: Price = Field(title="Shield price per die")
    max_shields: DiceValue
    max_space: Whole = Field(title="Max Space")
    max_maneuverability: DiceValue
    consumables_divisor: Divisor = Field(description="A day's supplies cost the ship's price ÷ this.")
    max_consumables_days: Whole = Field(title="Max days of consumables")
    max_crew: Whole | None = Field(None, description="Droids included. Blank for no cap.")
    takes_bays: bool = True
    seats_only: bool = Field(False, description="Passengers can have nothing but seats.")
    takes_drop_tanks: bool = False
    skill: ShortText = Field("", title="Piloting skill")
    prerequisites: ShortText = Field("", title="Engineer's prerequisites", description="Each skill with its dice.")

    @model_validator(mode="after")
    def _prerequisites_can_be_checked(self) -> Self:
        read_prerequisites(self.prerequisites)
        return self


class Bay(Row):
    title = "Bay"
    plural = "Bays"
    ship_field = "bays.{key}"
    is_part = True

    price: Price


class SensorModeRow(Row):
    title = "Sensor mode"
    plural = "Sensor modes"
    fixed_keys = ("passive", "scan", "search", "focus")

    base_range: Divisor = Field(description="The price is multiplied by the mode's range ÷ this.")


class PassengerGrade(Row):
    title = "Passenger grade"
    plural = "Passenger grades"
    ship_field = "passengers.{key}"
    is_part = True

    price: Price | None = Field(None, description="Blank if it counts as another grade.")
    counts_as: Annotated[Key, ForeignKeyTo("passengers")] | None = Field(
        None, description="Takes that grade's price and stewards, as cells take steerage's."
    )
    factor: Divisor = Field(Fraction(1), title="Price ×")
    per_steward: AtLeastOne | None = Field(None, title="Passengers per steward", description="Blank for none.")
    is_seat: bool = Field(False, title="Seat", description="Allowed where a class takes seats only.")

    @model_validator(mode="after")
    def _has_one_price(self) -> Self:
        if (self.price is None) == (self.counts_as is None):
            raise CellError("price", "Give either a price or a grade that this one counts as.")
        return self


class Accessory(Row):
    title = "Accessory"
    plural = "Accessories"
    ship_field = "accessories.{key}"
    is_part = True

    price: Price
    medics_from: AtLeastOne | None = Field(
        None, title="Advised from (medics)", description="Advised for a ship with this many medics or more."
    )
    nav_computer: bool = Field(False, description="Counts as a nav computer in the stat block.")


class D6WeaponType(Row):
    title = "Weapon"
    plural = "Weapons"
    ship_field = "weapons"
    is_part = True

    scale: Scale
    price: Price = Field(title="Price per die")
    range: ShortText = ""
    min_fire_control: DiceValue
    max_fire_control: DiceValue
    min_damage: DiceValue
    max_damage: DiceValue
    max_total: DiceValue | None = Field(None, title="Max total dice", description="Blank for no cap.")
    capacity_share: Share | None = Field(
        None,
        title="Per round of capacity",
        description="Share of the base price. Blank if it takes no ammunition.",
    )
    round_share: Share | None = Field(None, title="Per loaded round", description="Share of the base price.")
    gunners: Whole = Field(title="Gunners per mount")
    gravity_well: bool = Field(False, description="Its damage is a constant in whole dice; capital-scale hulls only.")
    harm: Literal["energy", "physical", "ion", "none"] = Field(
        "energy", description="Shields count against energy alone."
    )

    @property
    def takes_ammo(self) -> bool:
        return self.capacity_share is not None

    @model_validator(mode="after")
    def _check_dice_and_ammo(self) -> Self:
        self._require_order("min_fire_control", "max_fire_control")
        self._require_order("min_damage", "max_damage")
        if self.max_total is not None and self.max_total < self.min_fire_control + self.min_damage:
            raise CellError("max_total", "This is below the least fire control plus the least damage.")
        if (self.capacity_share is None) != (self.round_share is None):
            raise CellError("round_share", "Fill in both ammunition shares, or neither.")
        return self


class GravityBand(Row):
    title = "Gravity well band"
    plural = "Gravity well bands"
    unique = "within"

    within: AtLeastOne = Field(title="Within × constant")
    difficulty: Whole | None = Field(None, title="Astrogation difficulty +", description="Blank: no jump at all.")


class AtmosphereSpeed(Row):
    title = "Atmosphere speed"
    plural = "Atmosphere speeds"
    needs_a_row = True
    unique = "space"

    space: AtLeastOne = Field(description="Used from this Space up to the next row's.")
    move: Whole
    kmh: Whole = Field(title="km/h")


class CrewPost(Row):
    title = "Crew post"
    plural = "Crew posts"

    minimum: Whole = 0
    usual: Whole = 0
    one_per: AtLeastOne | None = Field(None, title="Plus one per")
    of: Literal["other crew", "people aboard"] | None = Field(
        None, description="Per other crew rounds down; per people aboard rounds up."
    )
    medical: bool = Field(False, description="Counts toward the advice on clinics and hospitals.")

    @model_validator(mode="after")
    def _check_staffing(self) -> Self:
        self._require_order("minimum", "usual")
        if (self.one_per is None) != (self.of is None):
            raise CellError("one_per", "Fill in both “Plus one per” and “Of”, or neither.")
        return self


class Difficulty(Row):
    title = "Difficulty"
    plural = "Difficulties"
    needs_a_row = True
    unique = "number"

    number: Whole
    design_up_to: AtLeastOne = Field(title="Design: Base Cost up to")
    prototype_up_to: AtLeastOne = Field(title="Prototype: Base Cost up to")


class D6Constants(YardRates):
    sensor_price: Price
    unaided_range: Whole
    cargo_price: Price
    tons_per_cubic_metre: Divisor
    mass_divisor: Divisor
    light_mass: Amount
    hyperdrive_price: Price
    fastest_hyperdrive: Amount
    particle_shields: DiceValue
    full_particle_hull: DiceValue
    small_particle_share: Share
    sublight_price: Price
    no_atmosphere_factor: Amount
    drop_ship_factor: Amount
    drop_ship_min_space: Whole
    drop_ship_max_space: Whole
    drop_ship_descent: Amount
    drop_ship_reach: Whole
    baffled_price: Price
    baffled_max_space: Whole
    baffled_tank_share: Share
    baffled_tank_credits_per_ton: Divisor
    baffled_tank_range: Whole
    baffled_stealth: Whole
    maneuverability_price: Price
    berthed_crew_price: Price
    seated_crew_price: Price
    credits_per_engineer: Divisor
    hangar_crew_factor: Whole
    drop_tank_step: PositiveShare
    drop_tank_maneuverability: DiceValue
    drop_tank_space: Whole
    drop_tank_max: Share
    week_days: AtLeastOne
    month_days: AtLeastOne
    year_days: AtLeastOne
    design_hours_factor: Amount
    prototype_hours_factor: Amount
    workday_hours: Annotated[int, WholeCell(1, 100)]
    longest_workday: Annotated[int, WholeCell(1, 100)]
    beyond_heroic_factor: Annotated[int, WholeCell(minimum=2)]
    beyond_heroic_step: Whole
    most_minor_flaws: Annotated[int, WholeCell(1, 20)]
    prototype_materials: Share
    prototype_labour: Share
    late_factor: Annotated[Fraction, AmountCell(positive=True, maximum=10)]
    mended_share: Share
    flight_days: DiceValue
    quick_fix_time: Share
    minor_fix_share: Share
    major_fix_share: Share
    limited_time: Amount
    limited_parts: Share
    limited_labour: Share
    mass_time: Amount
    mass_parts: Share
    mass_labour: Share
    factory_factor: Amount
    variant_time: Share
    variant_bonus: Annotated[int, WholeCell(maximum=1000)]
    variant_dice: DiceValue
    variant_space: Whole
    variant_hyperdrive: Share
    variant_independent: Share
    starfighter_scale: DiceValue
    capital_scale: DiceValue
    point_blank_difficulty: Whole = 5
    short_range_difficulty: Whole = 10
    medium_range_difficulty: Whole = 15
    long_range_difficulty: Whole = 20
    missile_at_space_3: Whole = 5
    missile_at_space_4: Whole = 10
    missile_at_space_5: Whole = 15
    missile_at_space_6: Whole = 20
    shields_one_arc: Whole = 10
    shields_two_arcs: Whole = 15
    shields_three_arcs: Whole = 20
    shields_four_arcs: Whole = 25
    command_difficulty: Whole = 15
    tractor_pull: Whole = 5
    repair_maneuverability_1: Share = Fraction(10, 100)
    repair_maneuverability_2: Share = Fraction(15, 100)
    repair_maneuverability_3: Share = Fraction(20, 100)
    repair_moves_1: Share = Fraction(10, 100)
    repair_moves_2: Share = Fraction(15, 100)
    repair_moves_3: Share = Fraction(20, 100)
    repair_moves_4: Share = Fraction(25, 100)
    repair_shields_1: Share = Fraction(5, 100)
    repair_shields_2: Share = Fraction(5, 100)
    repair_shields_3: Share = Fraction(5, 100)
    repair_shields_4: Share = Fraction(10, 100)
    repair_drive: Share = Fraction(35, 100)
    repair_hyperdrive: Share = Fraction(5, 100)
    repair_weapon_light: Share = Fraction(15, 100)
    repair_weapon_heavy: Share = Fraction(25, 100)
    repair_weapon_severe: Share = Fraction(35, 100)
    repair_part: Share = Fraction(25, 100)


class D6ConstantRow(Setting):
    title = "Price or constant"
    plural = "Prices and constants"
    typed = D6Constants


class D6Switches(CellGroup):
    sensor_dice: Annotated[SensorDice, ChoiceLabels("All modes' dice are added", "Only the highest mode is priced")]
    mass_from: Annotated[MassFrom, ChoiceLabels("Prices after the class's multiplier", "List prices")]
    mass_floor: Amount
    wild_one: Annotated[WildOne, ChoiceLabels("The GM decides", "Always a Complication")]


class D6SwitchRow(Setting):
    title = "Switch"
    plural = "Switches"
    typed = D6Switches


class D6Tables(TablesWithRules):
    stat_types = STAT_TYPES

    classes: Table[ShipClass]
    bays: Table[Bay]
    sensor_modes: Table[SensorModeRow]
    passengers: Table[PassengerGrade]
    accessories: Table[Accessory]
    weapons: Table[D6WeaponType]
    gravity_bands: Table[GravityBand]
    atmosphere: Table[AtmosphereSpeed]
    posts: Table[CrewPost]
    difficulties: Table[Difficulty]
    outcomes: Table[OutcomeRow]
    flaws: Table[FlawRow]
    damage_bands: Table[DamageBand]
    damage_results: Table[DamageResult]
    effects: Table[Effect] = {}
    limits: Table[Limit] = {}
    constants: Table[D6ConstantRow]
    switches: Table[D6SwitchRow]

    @cached_property
    def numbers(self) -> D6Constants:
        return typed_settings(D6Constants, self.constants)

    @cached_property
    def default_switches(self) -> D6Switches:
        return typed_settings(D6Switches, self.switches)

    @cached_property
    def difficulties_in_order(self) -> list[Difficulty]:
        return sorted(in_use(self.difficulties), key=lambda row: row.number)

    @cached_property
    def roster_growth(self) -> Fraction:
        """The crew that each further person aboard calls for."""
        return self._posts_per_person("people aboard") * (1 + self._posts_per_person("other crew"))

    def grade_of(self, berth: PassengerGrade) -> PassengerGrade:
        return self.passengers[berth.counts_as] if berth.counts_as else berth

    def berth_price(self, berth: PassengerGrade) -> Fraction:
        return (self.grade_of(berth).price or 0) * berth.factor

    @model_validator(mode="after")
    def _check_pricing_tables(self) -> Self:
        for berth in self.passengers.values():
            if self.grade_of(berth).price is None:
                message = f"{berth.name} must count as a grade with a price of its own."
                raise CellError("counts_as", message, "passengers", berth.key)
        for column in ("design_up_to", "prototype_up_to"):
            for easier, harder in pairwise(self.difficulties_in_order):
                if getattr(easier, column) >= getattr(harder, column):
                    message = f"{harder.name} must reach a higher cost than {easier.name}."
                    raise CellError(column, message, "difficulties", harder.key)
        if self.numbers.drop_ship_min_space > self.numbers.drop_ship_max_space:
            message = "A drop-ship's least Space can't be above its most."
            raise CellError("value", message, "constants", "drop_ship_min_space")
        if self.roster_growth > _MAX_ROSTER_GROWTH:
            raise CellError("one_per", "With this many posts per person the roster would never stop growing.", "posts")
        return self

    @model_validator(mode="after")
    def _check_engineering_and_play_tables(self) -> Self:
        check_outcomes(self.outcomes)
        check_damage_chart(self.damage_bands, self.damage_results)
        if self.numbers.workday_hours > self.numbers.longest_workday:
            raise CellError("value", "The longest day can't be shorter than a workday.", "constants", "longest_workday")
        return self

    def _posts_per_person(self, of: str) -> Fraction:
        shares = (Fraction(1, post.one_per) for post in in_use(self.posts) if post.one_per and post.of == of)
        return sum(shares, Fraction(0))
