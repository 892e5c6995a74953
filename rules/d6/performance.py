"""What a D6 ship can do, as opposed to what it costs."""

from fractions import Fraction
from math import floor
from typing import NamedTuple

from rules.d6 import stats
from rules.d6.pricing import D6Calculation
from rules.d6.tables import AtmosphereSpeed, D6Tables
from rules.dice import Dice
from rules.engine.arithmetic import divide_up
from rules.engine.display import counted
from rules.engine.tables import in_use


def atmosphere(calculation: D6Calculation, space: int) -> AtmosphereSpeed | None:
    rows = [row for row in in_use(calculation.tables.atmosphere) if row.space <= space]
    return max(rows, key=lambda row: row.space) if rows and calculation.spec.atmospheric else None


def hull_unshielded(calculation: D6Calculation) -> Dice:
    hull = stats.hull(calculation)
    numbers = calculation.tables.numbers
    if hull >= numbers.full_particle_hull:
        return hull - numbers.particle_shields
    return hull - Dice(floor(hull.pips * numbers.small_particle_share))


def spare_tank_tons(calculation: D6Calculation) -> Fraction:
    price = sum(line.exact or 0 for line in calculation.lines if line.field == "baffled_spare_tanks")
    return price / calculation.tables.numbers.baffled_tank_credits_per_ton


class DropTankStats(NamedTuple):
    """A ship with its drop tanks on."""

    added_range: Fraction
    steps: int
    maneuverability: Dice
    space: int


def drop_tank_stats(calculation: D6Calculation) -> DropTankStats | None:
    spec = calculation.spec
    numbers = calculation.tables.numbers
    own_days = stats.consumables_days(calculation)
    if not (spec.extra_days and own_days and calculation.ship_class.takes_drop_tanks):
        return None
    added_range = Fraction(spec.extra_days, own_days)
    steps = divide_up(added_range, numbers.drop_tank_step)
    return DropTankStats(
        added_range,
        steps,
        stats.maneuverability(calculation) - Dice(steps * numbers.drop_tank_maneuverability.pips),
        max(0, stats.space(calculation) - steps * numbers.drop_tank_space),
    )


def fitted_systems(calculation: D6Calculation) -> set[str]:
    """Those that the ship has, as flaws and damage name them."""
    spec = calculation.spec
    space = stats.space(calculation)
    fitted = {
        "any": True,
        "sublight": space,
        "maneuverability": stats.maneuverability(calculation),
        "atmosphere": space and spec.atmospheric,
        "hyperdrive": spec.hyperdrive or spec.backup_hyperdrive,
        "shields": stats.shields(calculation),
        "sensors": spec.sensors.working,
        "weapons": any(weapon.count for weapon in spec.weapons),
    }
    return {system for system, has in fitted.items() if has}


def days_per_unit(tables: D6Tables) -> dict[str, int]:
    numbers = tables.numbers
    return {"year": numbers.year_days, "month": numbers.month_days, "week": numbers.week_days, "day": 1}


def duration_text(days: int, tables: D6Tables) -> str:
    """In the largest unit that fits exactly, as the books do: '2 months'."""
    unit, size = next((unit, size) for unit, size in days_per_unit(tables).items() if days % size == 0)
    return counted(days // size, unit) if days else "0 days"
