"""The modular rule tables."""

from fractions import Fraction
from functools import cached_property
from math import floor
from typing import Annotated, Literal, Self

from pydantic import Field, model_validator

from rules.engine.cells import (
    Amount,
    AmountCell,
    AtLeastOne,
    ChoiceLabels,
    ForeignKeyTo,
    Key,
    Price,
    Share,
    ShareCell,
    ShortText,
    Whole,
    WholeCell,
)
from rules.engine.custom_rules.rows import Effect, Limit
from rules.engine.custom_rules.tables import TablesWithRules
from rules.engine.tables import CellError, CellGroup, Row, Setting, Table, in_use, typed_settings
from rules.engine.yard_rates import YardRates
from rules.modular.stat_types import STAT_TYPES

EmptySlots = Literal["cargo", "unused"]
JumpTurns = Literal["by-slots", "by-size"]

MAX_TURRET_BONUS = 1000
POSITION_SIZES = (1, 2, 3, 6, 12, 30)
FACINGS = {1: ("All round",), 2: ("Forward", "Aft"), 4: ("Forward", "Aft", "Port", "Starboard")}


class HullSize(Row):
    title = "Size"
    plural = "Sizes"
    ship_field = "size"
    needs_a_row = True
    is_part = True

    price: Price
    slots: AtLeastOne
    hull_hp: Whole = Field(title="Hull HP")
    armor_hp: Whole = Field(title="HP per armor upgrade")
    max_engines: Whole
    max_of_one_engine: Whole = Field(title="Max boosters or thrusters")
    engine_price: Price
    booster_speed: Amount = Field(title="Speed per booster")
    thruster_turning: Amount = Field(title="Turning per thruster")
    combat_bonuses: bool = Field(False, description="Speed and turning add to attack and defense.")
    min_cargo: Amount = Field(title="Min cargo (tons)", description="Also the size of one cargo bay.")
    max_cargo: Amount | None = Field(None, title="Max cargo (tons)", description="Blank for no cap.")
    life_support: Whole | None = Field(None, description="People. Blank for no cap.")
    min_length: Amount = Field(title="Min length (m)")
    max_length: Amount | None = Field(None, title="Max length (m)")
    min_mass: Amount = Field(title="Min mass (tons)")
    max_mass: Amount | None = Field(None, title="Max mass (tons)")
    min_crew: Whole = Field(title="Crew at min length")
    max_crew: Whole | None = Field(None, title="Crew at max length")
    jump_turns: AtLeastOne = Field(title="Turns to jump, by size", description="Used when the switch says by-size.")
    private: bool = Field(False, title="Can be privately owned")

    @model_validator(mode="after")
    def _check_ranges(self) -> Self:
        for measure in ("cargo", "length", "mass", "crew"):
            self._require_order(f"min_{measure}", f"max_{measure}")
        return self


class WeaponPositions(Row):
    title = "Set of weapon positions"
    plural = "Weapon positions"
    unique = "size"

    size: Annotated[Key, ForeignKeyTo("sizes")]
    w0: Whole = Field(0, title="w0")
    w1: Whole = Field(0, title="w1")
    w2: Whole = Field(0, title="w2")
    w3: Whole = Field(0, title="w3")
    w6: Whole = Field(0, title="w6")
    w12: Whole = Field(0, title="w12")
    w30: Whole = Field(0, title="w30")


class ShieldLayouts(Row):
    title = "Set of shield layouts"
    plural = "Shield layouts"
    unique = "size"

    size: Annotated[Key, ForeignKeyTo("sizes")]
    one: Whole | None = Field(None, title="One generator: max HP", description="Blank if not allowed.")
    two: Whole | None = Field(None, title="Two: max HP each", description="Blank if not allowed.")
    four: Whole | None = Field(None, title="Four: max HP each", description="Blank if not allowed.")


class ModularWeaponType(Row):
    title = "Weapon"
    plural = "Weapons"
    ship_field = "weapons"
    has_own_note_line = True
    needs_a_row = True
    is_part = True

    size: Annotated[int, WholeCell(maximum=POSITION_SIZES[-1])] = Field(
        description="The slots it fills, and the least position it needs. A size 0 takes neither."
    )
    price: Price
    damage: ShortText = Field("", description="As your group writes it, such as 4d10.")
    range: ShortText = Field("", description="Such as 6 spaces.")
    turret_bonus: Annotated[int, WholeCell(maximum=MAX_TURRET_BONUS)] | None = Field(
        None, description="Added to attacks from a turret, in place of the ship's attack bonus."
    )


class ArmorUpgrade(Row):
    title = "Armor upgrade"
    plural = "Armor upgrades"
    fixed_keys = ("1", "2", "3", "4", "5")

    slots: Whole = Field(description="For this upgrade alone. They add up.")


class EnginePricedRow(Row):
    slots: Whole = 1
    price: Price = Field(Fraction(0), title="Credits")
    engines: Amount = Field(Fraction(0), title="Plus engine prices", description="Times the size's price per engine.")

    def price_on(self, size: HullSize) -> Fraction:
        return self.price + self.engines * size.engine_price


class Module(EnginePricedRow):
    title = "Module"
    plural = "Modules"
    # Named as the ship file counts them.
    fixed_keys = (
        "boosters",
        "thrusters",
        "hyperdrives",
        "nav_computers",
        "astromech_ports",
        "cargo_bays",
        "docking_bays",
        "bomb_slots",
        "mine_slots",
    )


class Backup(EnginePricedRow):
    title = "Backup system"
    plural = "Backup systems"
    ship_field = "backups.{key}"
    is_part = True


class Equipment(EnginePricedRow):
    title = "Piece of equipment"
    plural = "Equipment"
    ship_field = "equipment.{key}"
    is_part = True

    tons: Amount = Field(Fraction(0), title="Cargo used (tons)")


class EarlyJump(Row):
    title = "Early jump"
    plural = "Early jumps"
    unique = "turns_left"

    turns_left: AtLeastOne = Field(description="Used from this many up to the next row's.")
    lost: Share = Field(title="Chance of getting lost")
    undamaged: Share
    moderate: Share = Field(title="Moderate damage")
    heavy: Share = Field(title="Heavy damage")
    destroyed: Share

    @model_validator(mode="after")
    def _check_chances(self) -> Self:
        if self.lost > 1:
            raise CellError("lost", "A chance can be at most 100%.")
        if self.undamaged + self.moderate + self.heavy + self.destroyed != 1:
            raise CellError("destroyed", "The four damage chances must add up to 100%.")
        return self


class ModularConstants(YardRates):
    shield_price: Price
    shield_slots: Whole
    armor_price: Price
    nav_growth: Annotated[Fraction, AmountCell(positive=True, maximum=100)]
    slots_per_jump_turn: AtLeastOne
    docking_factor: Amount
    first_bay_load: Whole
    further_bay_load: Whole
    angling_factor: Annotated[Fraction, AmountCell(positive=True, maximum=100)]
    shield_excess_price: Price = Fraction(100)
    shield_excess_share: Annotated[Fraction, ShareCell(maximum=100)] = Fraction(1, 2)
    repair_hull_price: Price = Fraction(25)
    repair_part: Share = Fraction(25, 100)


class ModularConstantRow(Setting):
    title = "Price or constant"
    plural = "Prices and constants"
    typed = ModularConstants


class ModularSwitches(CellGroup):
    empty_slots: Annotated[EmptySlots, ChoiceLabels("They hold cargo", "They hold nothing")]
    jump_turns: Annotated[JumpTurns, ChoiceLabels("By the hull's slots", "By the size's own column")]
    tech_specialist: Annotated[
        Literal["off", "on"], ChoiceLabels("Shields stop at the cap", "Shields may pass the cap, at extra cost")
    ] = "off"


class ModularSwitchRow(Setting):
    title = "Switch"
    plural = "Switches"
    typed = ModularSwitches


class ModularTables(TablesWithRules):
    stat_types = STAT_TYPES

    sizes: Table[HullSize]
    weapon_positions: Table[WeaponPositions]
    weapons: Table[ModularWeaponType]
    shield_layouts: Table[ShieldLayouts]
    armor: Table[ArmorUpgrade]
    modules: Table[Module]
    backups: Table[Backup]
    equipment: Table[Equipment] = {}
    early_jumps: Table[EarlyJump]
    effects: Table[Effect] = {}
    limits: Table[Limit] = {}
    constants: Table[ModularConstantRow]
    switches: Table[ModularSwitchRow]

    @cached_property
    def numbers(self) -> ModularConstants:
        return typed_settings(ModularConstants, self.constants)

    @cached_property
    def default_switches(self) -> ModularSwitches:
        return typed_settings(ModularSwitches, self.switches)

    def positions_row(self, size: HullSize) -> WeaponPositions | None:
        return next((row for row in in_use(self.weapon_positions) if row.size == size.key), None)

    def layouts_row(self, size: HullSize) -> ShieldLayouts | None:
        return next((row for row in in_use(self.shield_layouts) if row.size == size.key), None)

    def positions(self, size: HullSize) -> dict[int, int]:
        """How many positions of each weapon size, 0 included."""
        row = self.positions_row(size)
        return {
            position_size: getattr(row, f"w{position_size}") if row else 0 for position_size in (0, *POSITION_SIZES)
        }

    def layouts(self, size: HullSize) -> dict[int, int]:
        """The standard cap on a generator's HP, by the number of generators."""
        row = self.layouts_row(size)
        caps = zip(FACINGS, (row.one, row.two, row.four), strict=True) if row else ()
        return {generators: cap for generators, cap in caps if cap is not None}

    def max_shield_hp(self, size: HullSize) -> dict[int, int]:
        """The most HP a generator may have, by the number of generators. A Tech Specialist can pass the cap."""
        caps = self.layouts(size)
        if self.default_switches.tech_specialist == "off":
            return caps
        factor = 1 + self.numbers.shield_excess_share
        return {generators: floor(cap * factor) for generators, cap in caps.items()}
