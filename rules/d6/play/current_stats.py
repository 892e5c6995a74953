"""A D6 vessel's current figures, after damage, ion hits and flaws."""

from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cached_property

from rules.d6 import performance, printed, stats
from rules.d6.independent_prices import weapon_name
from rules.d6.play.damaged_parts import damaged_counts
from rules.d6.play.state import Arc, D6Vessel
from rules.d6.spec import D6Weapon
from rules.d6.tables import D6WeaponType, GravityBand
from rules.dice import NO_DICE, PIPS_PER_DIE, Dice
from rules.engine.arithmetic import Exact
from rules.engine.sheet import Figure
from rules.engine.tables import in_use
from rules.play.row_keys import rows_by_key

# Each lost Move takes away the top one left. Losing one more destroys the ship.
PACES = ("All-out", "High", "Cruising", "Cautious")


def whole_dice(count: int) -> Dice:
    return Dice(count * PIPS_PER_DIE)


@dataclass(frozen=True)
class CurrentWeapon:
    key: str
    spec: D6Weapon
    row: D6WeaponType
    name: str
    mounts: int
    fire_control: Dice
    damage: Dice
    rounds: int
    round_price: Exact
    # Of a gravity well projector.
    constant: int

    @property
    def capacity(self) -> int:
        return max(self.spec.ammo_capacity, self.spec.ammo_loaded) * self.spec.count


class D6CurrentStats:
    """A vessel's current figures. It copies the state, so make a new one after a change."""

    def __init__(self, vessel: D6Vessel) -> None:
        self.state = vessel.state.model_copy(deep=True)
        self.built = vessel.ship
        damaged = damaged_counts(vessel)
        self.ship = replace(vessel.ship, damaged_parts=damaged) if damaged else vessel.ship
        self.spec = vessel.ship.spec
        self.numbers = vessel.ship.tables.numbers

    def has_damage(self, effect: str) -> bool:
        return any(harm.effect == effect for harm in self.state.harms)

    def amount_lost(self, effect: str) -> int:
        return sum(harm.amount for harm in self.state.harms if harm.effect == effect)

    def flaw_penalty(self, stat: str) -> int:
        return sum(flaw.amount for flaw in self.state.flaws if flaw.in_effect and flaw.weakens == stat)

    def penalties(self, stat: str) -> dict[str, Dice]:
        ionized = self.ionized if stat in ("maneuverability", "shields", "fire control", "damage") else 0
        causes = {"damage": self.amount_lost(stat), "ionized": ionized, "flaws": self.flaw_penalty(stat)}
        return {cause: whole_dice(count) for cause, count in causes.items() if count}

    def weakened(self, dice: Dice, stat: str) -> Dice:
        return dice - sum(self.penalties(stat).values(), NO_DICE)

    @property
    def is_destroyed(self) -> bool:
        return self.state.level == "destroyed"

    @property
    def ionized(self) -> int:
        return self.state.ionized + self.state.ionized_before

    @property
    def why_disabled(self) -> str:
        """Why it can do nothing at all, or blank."""
        if self.is_destroyed:
            return "The ship is destroyed."
        return "The controls are dead." if self.has_damage("dead controls") else ""

    @cached_property
    def drop_tanks(self) -> performance.DropTankStats | None:
        return None if self.state.tanks_dropped else performance.drop_tank_stats(self.ship)

    @property
    def is_adrift(self) -> bool:
        return self.is_destroyed or self.has_damage("no drives")

    @property
    def maneuverability(self) -> Dice:
        if self.is_adrift or self.why_disabled:
            return NO_DICE
        dice = self.drop_tanks.maneuverability if self.drop_tanks else stats.maneuverability(self.ship)
        return self.weakened(dice, "maneuverability")

    @property
    def pace(self) -> str | None:
        moves_lost = self.amount_lost("moves")
        has_drive = stats.space(self.ship) or self.is_baffled
        if self.is_adrift or moves_lost >= len(PACES) or not has_drive:
            return None
        return PACES[moves_lost]

    @property
    def is_baffled(self) -> bool:
        return self.state.baffled and bool(self.spec.baffled_space)

    @property
    def is_diving(self) -> bool:
        return self.state.descending and self.spec.drop_ship

    @property
    def space_in_level_flight(self) -> int:
        space = self.drop_tanks.space if self.drop_tanks else stats.space(self.ship)
        return max(0, space - self.flaw_penalty("space")) if self.pace else 0

    @property
    def space(self) -> Exact:
        if self.is_baffled:
            return self.spec.baffled_space if self.pace and self.baffled_fuel else 0
        return self.space_in_level_flight * (self.numbers.drop_ship_descent if self.is_diving else 1)

    @property
    def air_speed(self) -> printed.AirSpeed | None:
        # A printed speed is that of the ship as built, before any part was damaged.
        return None if self.is_adrift else printed.air_speed(self.built, self.space_in_level_flight)

    @property
    def has_particle_shields(self) -> bool:
        return not (self.state.particle_shields_down or self.state.launching)

    @property
    def hull(self) -> Dice:
        hull = stats.hull(self.ship) if self.has_particle_shields else performance.hull_unshielded(self.ship)
        return self.weakened(hull, "hull")

    @property
    def shields(self) -> Dice:
        return NO_DICE if self.is_destroyed else self.weakened(stats.shields(self.ship), "shields")

    def shields_facing(self, arc: Arc) -> Dice:
        """Dice that the shields have lost since they were angled come off every arc."""
        if self.state.shield_arcs is None:
            return self.shields if arc == "front" else NO_DICE
        shortfall = sum(self.state.shield_arcs.values(), NO_DICE) - self.shields
        return self.state.shield_arcs.get(arc, NO_DICE) - shortfall

    @property
    def has_shields_to_lose(self) -> bool:
        return stats.shields(self.ship) > whole_dice(self.amount_lost("shields"))

    def effects_working(self, stat: str, bought: object) -> str:
        """What parts do to a stat, and which of them are damaged. Empty if no part has an effect on it."""
        parts = {each.effect.part for each in self.built.effects.by_stat.get(stat, ())}
        if not parts:
            return ""
        working = stats.working(self.ship, stat, bought) or f"{bought} bought"
        damaged = [self._out_of_action(part) for part in self.ship.damaged_parts if part in parts]
        return ", ".join((working, *damaged))

    def _out_of_action(self, part: str) -> str:
        damaged = self.ship.damaged_parts[part]
        fitted = self.built.part_counts[part]
        share = f"{damaged:,} of {fitted:,} " if fitted > 1 else ""
        return f"{share}{self.ship.tables.parts[part].name} out of action"

    def scale_dice(self, scale: str) -> Dice:
        return self.numbers.capital_scale if scale == "capital" else self.numbers.starfighter_scale

    @cached_property
    def weapons(self) -> dict[str, CurrentWeapon]:
        weapons = {}
        for key, spec in rows_by_key("weapon", self.spec.weapons).items():
            if spec.count and (row := self.ship.tables.weapons.get(spec.type or "")):
                base = row.price * (spec.fire_control + spec.damage).in_dice * self.ship.ship_class.independent_factor
                capacity = max(spec.ammo_capacity, spec.ammo_loaded) * spec.count
                weapons[key] = CurrentWeapon(
                    key=key,
                    spec=spec,
                    row=row,
                    name=weapon_name(spec, row),
                    mounts=max(0, spec.count - sum(harm.weapons.get(key, 0) for harm in self.state.harms)),
                    fire_control=self.weakened(stats.fire_control(self.ship, spec), "fire control"),
                    damage=self.weakened(stats.damage(self.ship, spec), "damage"),
                    rounds=min(capacity, self.state.rounds.get(key, spec.ammo_loaded * spec.count)),
                    round_price=base * (row.round_share or 0),
                    constant=stats.damage(self.ship, spec).pips // PIPS_PER_DIE,
                )
        return weapons

    def why_not_fire(self, weapon: CurrentWeapon) -> str:
        if self.why_disabled or self.has_damage("no weapons"):
            return self.why_disabled or "The weapons have no power."
        if not weapon.mounts:
            return f"Out of action: {weapon.name}."
        return f"Out of ammunition: {weapon.name}." if weapon.row.takes_ammo and not weapon.rounds else ""

    @property
    def tank_days(self) -> int:
        return max(0, self.spec.extra_days - self.state.tank_days_used) if self.drop_tanks else 0

    @property
    def own_days_when_full(self) -> int:
        return stats.consumables_days(self.ship)

    @property
    def own_days(self) -> int:
        return max(0, self.own_days_when_full - self.state.days_used)

    @property
    def day_price(self) -> Fraction:
        ship = self.ship
        return (ship.independent + ship.dependent + ship.crew) / ship.ship_class.consumables_divisor

    @property
    def full_baffled_fuel(self) -> int:
        return self.numbers.baffled_tank_range * (1 + self.spec.baffled_spare_tanks) if self.spec.baffled_space else 0

    @property
    def baffled_fuel(self) -> int:
        return max(0, self.full_baffled_fuel - self.state.baffled_units_used)

    def band_at(self, constant: int, distance: int) -> GravityBand | None:
        bands = [band for band in in_use(self.ship.tables.gravity_bands) if distance <= band.within * constant]
        return min(bands, key=lambda band: band.within, default=None) if constant else None

    @property
    def well(self) -> GravityBand | None:
        return self.band_at(self.state.well_constant, self.state.well_distance)

    @property
    def astrogation(self) -> dict[str, int]:
        """What is added to the astrogation difficulty, by cause."""
        well = self.well.difficulty if self.well else 0
        causes = {
            "damage": self.amount_lost("astrogation"),
            "flaws": self.flaw_penalty("astrogation"),
            "gravity well": well or 0,
        }
        return {cause: added for cause, added in causes.items() if added}

    @property
    def why_no_jump(self) -> str:
        if not (self.spec.hyperdrive or self.spec.backup_hyperdrive):
            return "The ship has no hyperdrive."
        if self.why_disabled or self.has_damage("no hyperdrive") or self.has_damage("no drives"):
            return self.why_disabled or "The hyperdrives are disabled."
        if self.state.held_by:
            return "A tractor beam holds it."
        return "It is too deep in a gravity well." if self.well and self.well.difficulty is None else ""

    @property
    def systems(self) -> set[str]:
        """The systems that damage can still hit."""
        fitted = performance.fitted_systems(self.ship)
        has_working_weapon = any(weapon.mounts for weapon in self.weapons.values())
        return fitted if has_working_weapon else fitted - {"weapons"}


def figures(vessel: D6Vessel) -> dict[str, Figure]:
    current = D6CurrentStats(vessel)
    air = current.air_speed
    return {
        "condition": vessel.state.level,
        "hull": current.hull,
        "shields": current.shields,
        "maneuverability": current.maneuverability,
        "space": current.space,
        "top_pace": current.pace and current.pace.lower(),
        "ionized": current.ionized,
        "atmosphere_move": air.move if air else None,
        "atmosphere_kmh": air.kmh if air else None,
        "consumables_days": current.own_days + current.tank_days,
        "baffled_fuel": current.baffled_fuel,
        "astrogation_added": None if current.why_no_jump else sum(current.astrogation.values()),
    }
