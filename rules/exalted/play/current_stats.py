"""An Exalted vessel's current figures, after damage, missed maintenance and what is switched off."""

from collections.abc import Mapping
from dataclasses import replace
from fractions import Fraction
from functools import cached_property
from math import ceil, floor
from typing import TypeVar

from rules.engine.arithmetic import Exact
from rules.engine.sheet import Figure
from rules.engine.tables import columns, in_use
from rules.exalted import performance
from rules.exalted.play.crew import gunner_pool, pilot_pool
from rules.exalted.play.state import MAIN_PARTS, ExaltedVessel
from rules.exalted.pricing import ExaltedCalculation
from rules.exalted.tables import Component, ExaltedWeaponType, OtherSystem, Shields, Thrusters, WarpDrive

_DRIVE_AND_SHIELD_TABLES = {"warp_drive": "warp_drives", "thrusters": "thrusters", "shields": "shields"}
PartT = TypeVar("PartT", WarpDrive, Thrusters, Shields)


def downgraded_part(part: PartT | None, rows: Mapping[str, PartT], grades: int) -> PartT | None:
    """Each grade is the next cheaper row, but with no better figure, and no cheaper to run."""
    for _ in range(grades):
        if part is None or not (cheaper := [row for row in in_use(rows) if row.points < part.points]):
            return None
        row = max(cheaper, key=lambda row: row.points)
        figures = (column.name for column in columns(type(row)) if column.name not in ("motes", "academy"))
        worse = {name: min(getattr(row, name), getattr(part, name)) for name in figures}
        part = row.model_copy(update=worse | {"motes": part.motes})
    return part


class ExaltedCurrentStats:
    """A vessel's current figures. It copies the state, so make a new one after a change."""

    def __init__(self, vessel: ExaltedVessel) -> None:
        self.state = vessel.state.model_copy(deep=True)
        self.vessel = replace(vessel, state=self.state)
        self.built = vessel.ship
        self.numbers = vessel.ship.tables.numbers

    @cached_property
    def _knocked_out(self) -> dict[str, int]:
        """The parts that are offline or too erratic to work, by `table.key`."""
        stopped = {f"systems.{key}" for key in self.state.offline}
        for key, table in _DRIVE_AND_SHIELD_TABLES.items():
            part = getattr(self.built, key)
            if part and not self._working_part(key, part, getattr(self.built.tables, table)):
                stopped.add(f"{table}.{part.key}")
        if "weapons" in self.state.offline:
            stopped.update(f"weapons.{key}" for key in self.weapons)
        return {part: count for part, count in self.built.part_counts.items() if part in stopped}

    @cached_property
    def damaged_parts(self) -> dict[str, int]:
        """The parts whose effects have stopped. Failed shields keep any levels they gave, which are filled by then."""
        if self.built.shields and self._shields_have_failed:
            return self._knocked_out | {f"shields.{self.built.shields.key}": 1}
        return self._knocked_out

    @property
    def _shields_have_failed(self) -> bool:
        return self.state.damage >= self.track["undamaged"]

    def _working_part(self, key: str, part: PartT | None, rows: Mapping[str, PartT]) -> PartT | None:
        return None if key in self.state.offline else downgraded_part(part, rows, self.state.erratic)

    @cached_property
    def track(self) -> dict[str, int]:
        frame = self.built.frame
        undamaged = performance.undamaged_levels(replace(self.built, damaged_parts=self._knocked_out))
        return {
            "undamaged": undamaged,
            "minor": frame.minor,
            "critical": frame.critical,
            "inoperative": frame.inoperative,
        }

    @property
    def levels(self) -> int:
        """The number of health levels. Filling the last one destroys the ship."""
        return sum(self.track.values()) + 1

    @cached_property
    def condition(self) -> str:
        left = self.state.damage
        for condition, levels in self.track.items():
            left -= levels
            if left <= 0:
                return condition
        return "destroyed"

    @property
    def condition_name(self) -> str:
        row = self.built.tables.conditions.get(self.condition)
        return row.name if row else "Destroyed"

    @property
    def is_operative(self) -> bool:
        return self.condition not in ("inoperative", "destroyed")

    @cached_property
    def ship(self) -> ExaltedCalculation:
        """The ship as it works now: with its current crew, erratic parts downgraded and offline parts removed."""
        state = self.state
        built = self.built
        tables = self.built.tables
        crew = {name: value for name in ("crew", "hearthstone") if (value := getattr(state, name)) is not None}
        crew |= {"pilot_pool": pilot_pool(self.vessel).dice, "gunner_pool": gunner_pool(self.vessel).dice}
        return replace(
            built,
            spec=built.spec.model_copy(update=crew),
            warp_drive=self._working_part("warp_drive", built.warp_drive, tables.warp_drives),
            thrusters=self._working_part("thrusters", built.thrusters, tables.thrusters),
            shields=self._working_part("shields", built.shields, tables.shields),
            systems=[system for system in built.systems if system.key not in state.offline],
            damaged_parts=self.damaged_parts,
        )

    @cached_property
    def parts(self) -> dict[str, str]:
        """The name of each fitted part that can be knocked offline, by key."""
        built = self.built
        fitted = {key: getattr(built, key, None) for key in MAIN_PARTS}
        fitted["weapons"] = any(weapon.count for weapon in built.spec.weapons)
        main = {key: name for key, name in MAIN_PARTS.items() if fitted[key]}
        return main | {system.key: system.name for system in built.systems if not system.extra_levels}

    def why_not_working(self, key: str) -> str:
        """Blank if that part works."""
        name = self.parts.get(key, "").lower()
        if not name:
            return "The ship has no such part."
        if self.condition == "destroyed":
            return "The ship is destroyed."
        system = self.built.tables.systems.get(key)
        if not self.is_operative and key != "communications" and not (system and system.escape_pods):
            return "The ship is inoperative: only its communications and escape pods work."
        if key in self.state.offline:
            return f"Offline: {name}. Reroute power, or repair it."
        if key == "shields" and self._shields_have_failed:
            return "The shields failed with the last Undamaged level."
        if key == "warp_drive" and self.state.atmosphere:
            return "A warp drive can't run in an atmosphere."
        if key in ("warp_drive", "thrusters", "shields") and not getattr(self.ship, key):
            return f"Too erratic to work: {name}."
        return ""

    def is_running(self, key: str) -> bool:
        return not self.why_not_working(key) and not self._is_idle(key)

    def _is_idle(self, key: str) -> bool:
        is_drained = key != "shields" and self.state.motes == 0 and not self.daily_income
        return is_drained or key in self.state.switched_off

    def cost(self, key: str, part: Component | None) -> int:
        """Its motes for a day, scene, use or shot."""
        motes: int = getattr(part, "motes", 0)
        if isinstance(part, WarpDrive | Shields):
            motes = performance.surcharged_motes(self.ship, part)
        return motes + (ceil(motes * self.numbers.reroute_share) if key in self.state.rerouted else 0)

    @property
    def capacity(self) -> int:
        return performance.capacity(self.ship)

    @property
    def motes(self) -> Exact:
        return self.capacity if self.state.motes is None else min(self.state.motes, Fraction(self.capacity))

    @property
    def daily_costs(self) -> dict[str, Exact]:
        if self.condition == "destroyed":
            return {}
        costs: dict[str, Exact] = {
            "frame": self.built.frame.motes * (1 if self.is_operative else self.numbers.inoperative_factor)
        }
        drives = (key for key in ("warp_drive", "thrusters") if self.is_running(key))
        costs |= {MAIN_PARTS[key].lower(): self.cost(key, getattr(self.ship, key)) for key in drives}
        running = sum(costs.values())
        if self.is_operative and "motes_per_day" in self.ship.effects.changed_stats:
            costs["effects of parts"] = floor(self.ship.effects.exact("motes_per_day", running)) - running
        return costs

    @property
    def daily_income(self) -> int:
        return performance.hearthstone_motes(self.ship) if self.is_operative else 0

    @property
    def daily_drain(self) -> Exact:
        return sum(self.daily_costs.values()) - self.daily_income

    @property
    def endurance_days(self) -> Fraction | None:
        return Fraction(self.motes, self.daily_drain) if self.daily_drain > 0 else None

    @property
    def shields_up(self) -> bool:
        """Raised shields draw their motes when they are first hit in a scene, so they must be able to."""
        can_pay = "shields" in self.state.paid or self.state.motes is None
        return self.is_running("shields") and (can_pay or self.motes >= self.cost("shields", self.ship.shields))

    @property
    def is_boosting(self) -> bool:
        can_pay = "boost" in self.state.paid or self.motes >= self.numbers.boost_motes
        return self.state.boosting and can_pay and self.is_running("thrusters")

    def factor(self, figure: str) -> Exact:
        row = self.built.tables.conditions.get(self.condition)
        return getattr(row, f"{figure}_factor") if row else 0

    @property
    def flying_ship(self) -> ExaltedCalculation:
        return replace(self.ship, thrusters=None) if self._is_idle("thrusters") else self.ship

    @property
    def thrust(self) -> int:
        if self.built.thrusters and not self.flying_ship.thrusters:
            return 0
        thrust = performance.thrust(self.flying_ship) * self.factor("thrust")
        step = self.numbers.thrust_step
        if self.condition != "undamaged":
            thrust = thrust // step * step
        return floor(thrust) + (self.ship.thrusters.boost if self.ship.thrusters and self.is_boosting else 0)

    @property
    def maneuver(self) -> int:
        whole = performance.maneuver(self.flying_ship)
        return min(whole, floor(whole * self.factor("maneuver")))

    @property
    def why_no_warp(self) -> str:
        """Blank if it can travel at warp. An effect may give Brynns to a ship that was built with no drive."""
        if self.built.warp_drive and not self.is_running("warp_drive"):
            return self.why_not_working("warp_drive") or "The warp drive isn't running."
        return "It can't travel at warp in an atmosphere." if self.state.atmosphere else ""

    @property
    def brynns(self) -> Exact:
        return 0 if self.why_no_warp else performance.brynns(self.ship) * self.factor("speed")

    @property
    def crew_penalty(self) -> int:
        return performance.crew_penalty(self.ship)

    @property
    def dice_modifiers(self) -> dict[str, int]:
        """Internal penalties, which every roll aboard takes."""
        return {"short crew": self.crew_penalty, "disrupted": -self.numbers.disruption_penalty * self.state.disrupted}

    @property
    def dodge_modifiers(self) -> dict[str, int]:
        return {
            "Boost": performance.boost_dv(self.ship) * self.is_boosting,
            "atmosphere": -self.numbers.atmosphere_penalty * self.state.atmosphere,
            "its last action": -self.state.dv_penalty,
        }

    @property
    def dodge_dv(self) -> int:
        if not self.is_operative:
            return 0
        return performance.dodge_dv_at(self.ship, self.maneuver, sum(self.dodge_modifiers.values()))

    @property
    def weapons(self) -> dict[str, ExaltedWeaponType]:
        return {each.type: self.built.tables.weapons[each.type] for each in self.built.spec.weapons if each.count}

    def _parry_dv(self, weapon: ExaltedWeaponType) -> int | None:
        """A specialty counts in a parry, though not in a dodge."""
        return performance.parry_dv_with(gunner_pool(self.vessel, weapon.key).total, weapon)

    def parry(self, *, essence: bool = False) -> tuple[int, ExaltedWeaponType] | None:
        """The best DV, and the weapon that gives it."""
        able = (row for row in self.weapons.values() if row.damage_type == "A" or not essence)
        values = [(dv, row) for row in able if (dv := self._parry_dv(row)) is not None]
        if not values or self.why_not_working("weapons"):
            return None
        dv, weapon = max(values, key=lambda pair: pair[0])
        return max(0, dv - self.state.dv_penalty), weapon

    @property
    def active_defenses(self) -> list[OtherSystem]:
        """Those that are ready and can be paid for."""
        if not (self.state.active_defense and self.is_operative):
            return []
        ready = []
        motes = self.motes
        for system in self.ship.systems:
            has_field = self.is_running("warp_drive") or not system.needs_warp_drive
            if system.parry_bonus and has_field:
                motes -= self.cost(system.key, system)
                if motes >= 0:
                    ready.append(system)
        return ready

    @property
    def pods(self) -> int:
        return max(0, performance.escape_pods(self.built) - self.state.pods_launched)


def figures(vessel: ExaltedVessel) -> dict[str, Figure]:
    stats = ExaltedCurrentStats(vessel)
    parry = stats.parry()
    return {
        "condition": stats.condition,
        "shields_up": stats.shields_up,
        "motes": stats.motes,
        "thrust_per_tick": stats.thrust,
        "thrust_kmh": stats.thrust * performance.KMH_PER_METRE_A_TICK,
        "maneuver": stats.maneuver,
        "brynns": stats.brynns,
        "motes_per_day": sum(stats.daily_costs.values()),
        "shield_motes_per_scene": stats.cost("shields", stats.ship.shields),
        "endurance_days": stats.endurance_days,
        "undamaged_levels": stats.track["undamaged"],
        "crew_penalty": stats.crew_penalty,
        "dodge_dv": stats.dodge_dv,
        "parry_dv": parry[0] if parry else None,
        "escape_pods": stats.pods,
    }
