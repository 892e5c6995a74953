"""The stats of a ship, after effects."""

from rules.engine.custom_rules.stats import StatValue
from rules.engine.display import number, signed
from rules.exalted import performance
from rules.exalted.pricing import ExaltedCalculation


def stats(calculation: ExaltedCalculation) -> dict[str, StatValue]:
    return {
        "maneuver": performance.maneuver(calculation),
        "thrust_per_tick": performance.thrust(calculation),
        "brynns": performance.brynns(calculation),
        "undamaged_levels": performance.undamaged_levels(calculation),
        "dodge_dv": performance.dodge_dv(calculation),
        "motes_per_day": performance.motes_per_day(calculation),
        "battery_motes": performance.capacity(calculation),
        "points_budget": performance.points_budget(calculation),
        "total": calculation.total,
        "people": performance.crew(calculation),
    }


def effect_working(calculation: ExaltedCalculation, stat: str) -> str:
    """Such as "50 from the battery + 20 Capacitor". Empty if no effect changes the stat."""
    if stat not in calculation.effects.changed_stats or not (base := _base_text(calculation, stat)):
        return ""
    return calculation.effects.working(stat, base)


def _base_text(calculation: ExaltedCalculation, stat: str) -> str:
    points = calculation.artifact.points
    dodge = max(0, performance.halved_dodge_pool(calculation, performance.maneuver(calculation)))
    texts = {
        "maneuver": f"{signed(performance.base_maneuver(calculation))} from the frame and thrusters",
        "thrust_per_tick": f"{performance.base_thrust(calculation):,} m a tick",
        "brynns": f"{number(performance.base_brynns(calculation))} from the warp drive",
        "undamaged_levels": f"{performance.base_undamaged_levels(calculation):,} Undamaged",
        "dodge_dv": f"{dodge:,} after halving",
        "motes_per_day": f"{performance.base_motes_per_day(calculation):,} a day for the frame and drives",
        "battery_motes": f"{performance.base_capacity(calculation):,} from the battery",
        "points_budget": "" if points is None else f"{points:,} from the rating",
    }
    return texts[stat]
