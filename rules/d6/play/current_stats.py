"""The figures in force, after damage, ion hits and flaws."""

from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property

from rules.d6 import performance
from rules.d6.independent_prices import weapon_name
from rules.d6.play.state import D6Vessel
from rules.d6.spec import D6Weapon
from rules.d6.tables import GravityBand, Weapon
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
    row: Weapon
    name: str
    mounts: int
    fire_control: Dice
    damage: Dice
    rounds: int
    round_price: Exact

    @property
    def capacity(self) -> int:
        return max(self.spec.ammo_capacity, self.spec.ammo_loaded) * self.spec.count

    @property
    def constant(self) -> int:
        """A gravity well's."""
        return self.spec.damage.pips // PIPS_PER_DIE


class D6CurrentStats:
    """A vessel at one moment, which later changes don't reach."""

    def __init__(self, vessel: D6Vessel) -> None:
        self.state = vessel.state.model_copy(deep=True)
        self.ship = vessel.ship
        self.spec = vessel.ship.spec
        self.numbers = vessel.ship.tables.numbers

    def has(self, effect: str) -> bool:
        return any(harm.effect == effect for harm in self.state.harms)

    def lost(self, effect: str) -> int:
        return sum(harm.amount for harm in self.state.harms if harm.effect == effect)

    def flawed(self, stat: str) -> int:
        return sum(flaw.amount for flaw in self.state.flaws if flaw.in_effect and flaw.weakens == stat)

    def penalties(self, stat: str) -> dict[str, Dice]:
        ionized = self.ionized if stat in ("maneuverability", "shields", "fire control", "damage") else 0
        causes = {"damage": self.lost(stat), "ionized": ionized, "flaws": self.flawed(stat)}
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
    def why_inert(self) -> str:
        """Why it can do nothing at all."""
        return "The ship is destroyed." if self.is_destroyed else "The controls are dead." * self.has("dead controls")

    @cached_property
    def laden(self) -> performance.DropTankStats | None:
        return None if self.state.tanks_dropped else performance.drop_tank_stats(self.ship)

    @property
    def is_adrift(self) -> bool:
        return self.is_destroyed or self.has("no drives")

    @property
    def maneuverability(self) -> Dice:
        if self.is_adrift or self.why_inert:
            return NO_DICE
        return self.weakened((self.laden or self.spec).maneuverability, "maneuverability")

    @property
    def pace(self) -> str | None:
        lost = self.lost("moves")
        return None if self.is_adrift or lost >= len(PACES) or not (self.spec.space or self.is_baffled) else PACES[lost]

    @property
    def is_baffled(self) -> bool:
        return self.state.baffled and bool(self.spec.baffled_space)

    @property
    def is_diving(self) -> bool:
        return self.state.descending and self.spec.drop_ship

    @property
    def level_space(self) -> int:
        return max(0, (self.laden or self.spec).space - self.flawed("space")) if self.pace else 0

    @property
    def space(self) -> Exact:
        if self.is_baffled:
            return self.spec.baffled_space if self.pace and self.baffled_fuel else 0
        return self.level_space * (self.numbers.drop_ship_descent if self.is_diving else 1)

    @property
    def has_particle_shields(self) -> bool:
        return not (self.state.particle_shields_down or self.state.launching)

    @property
    def hull(self) -> Dice:
        return self.weakened(
            self.spec.hull if self.has_particle_shields else performance.hull_unshielded(self.ship), "hull"
        )

    @property
    def shields(self) -> Dice:
        return NO_DICE if self.is_destroyed else self.weakened(self.spec.shields, "shields")

    def scale_dice(self, scale: str) -> Dice:
        return self.numbers.capital_scale if scale == "capital" else self.numbers.starfighter_scale

    @cached_property
    def guns(self) -> dict[str, CurrentWeapon]:
        guns = {}
        for key, spec in rows_by_key("weapon", self.spec.weapons).items():
            if spec.count and (row := self.ship.tables.weapons.get(spec.type or "")):
                base = row.price * (spec.fire_control + spec.damage).in_dice * self.ship.ship_class.independent_factor
                most = max(spec.ammo_capacity, spec.ammo_loaded) * spec.count
                guns[key] = CurrentWeapon(
                    key=key,
                    spec=spec,
                    row=row,
                    name=weapon_name(spec, row),
                    mounts=max(0, spec.count - sum(harm.weapons.get(key, 0) for harm in self.state.harms)),
                    fire_control=self.weakened(spec.fire_control, "fire control"),
                    damage=self.weakened(spec.damage, "damage"),
                    rounds=min(most, self.state.rounds.get(key, spec.ammo_loaded * spec.count)),
                    round_price=base * (row.round_share or 0),
                )
        return guns

    def why_not_fire(self, gun: CurrentWeapon) -> str:
        if self.why_inert or self.has("no weapons"):
            return self.why_inert or "The weapons have no power."
        if not gun.mounts:
            return f"Out of action: {gun.name}."
        return f"Out of ammunition: {gun.name}." if gun.row.takes_ammo and not gun.rounds else ""

    @property
    def tank_days(self) -> int:
        return max(0, self.spec.extra_days - self.state.tank_days_used) if self.laden else 0

    @property
    def own_days(self) -> int:
        return max(0, self.spec.consumables_days - self.state.days_used)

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
        """What is added to its difficulty."""
        well = self.well.difficulty if self.well else 0
        causes = {"damage": self.lost("astrogation"), "flaws": self.flawed("astrogation"), "gravity well": well or 0}
        return {cause: added for cause, added in causes.items() if added}

    @property
    def why_no_jump(self) -> str:
        if not (self.spec.hyperdrive or self.spec.backup_hyperdrive):
            return "The ship has no hyperdrive."
        if self.why_inert or self.has("no hyperdrive") or self.has("no drives"):
            return self.why_inert or "The hyperdrives are disabled."
        return "It is too deep in a gravity well." if self.well and self.well.difficulty is None else ""

    @property
    def systems(self) -> set[str]:
        """Those that damage can still hit."""
        return performance.fitted_systems(self.spec) - (
            set() if any(gun.mounts for gun in self.guns.values()) else {"weapons"}
        )


def figures(vessel: D6Vessel) -> dict[str, Figure]:
    now = D6CurrentStats(vessel)
    air = performance.atmosphere(now.ship, now.level_space)
    return {
        "condition": vessel.state.level,
        "hull": now.hull,
        "shields": now.shields,
        "maneuverability": now.maneuverability,
        "space": now.space,
        "top_pace": now.pace and now.pace.lower(),
        "ionized": now.ionized,
        "atmosphere_move": air.move if air else None,
        "atmosphere_kmh": air.kmh if air else None,
        "consumables_days": now.own_days + now.tank_days,
        "baffled_fuel": now.baffled_fuel,
        "astrogation_added": None if now.why_no_jump else sum(now.astrogation.values()),
    }
