"""What an Exalted ship can do, and the sheet's named figures."""

from fractions import Fraction
from math import ceil, floor, prod

from rules.engine.arithmetic import Exact, divide_up
from rules.engine.sheet import Figure
from rules.engine.tables import in_use
from rules.exalted.pricing import ExaltedCalculation
from rules.exalted.tables import ExaltedWeaponType, Shields, WarpDrive

# A tick is a second.
KMH_PER_METRE_A_TICK = Fraction(36, 10)


def points_budget(calculation: ExaltedCalculation) -> int | None:
    """None is no cap, which no effect changes."""
    points = calculation.artifact.points
    return None if points is None else calculation.effects.whole("points_budget", points)


def base_thrust(calculation: ExaltedCalculation) -> int:
    if not calculation.thrusters:
        return 0
    return max(0, calculation.thrusters.thrust - calculation.frame.thrust_penalty)


def thrust(calculation: ExaltedCalculation) -> int:
    return calculation.effects.whole("thrust_per_tick", base_thrust(calculation))


def base_brynns(calculation: ExaltedCalculation) -> Exact:
    return calculation.warp_drive.brynns if calculation.warp_drive else 0


def brynns(calculation: ExaltedCalculation) -> Exact:
    return calculation.effects.exact("brynns", base_brynns(calculation))


def base_maneuver(calculation: ExaltedCalculation) -> int:
    return calculation.frame.maneuver + (calculation.thrusters.maneuver if calculation.thrusters else 0)


def maneuver(calculation: ExaltedCalculation) -> int:
    return calculation.effects.whole("maneuver", base_maneuver(calculation))


def halved_dodge_pool(calculation: ExaltedCalculation, current_maneuver: int) -> int:
    return divide_up(calculation.spec.pilot_pool + current_maneuver, 2)


def dodge_dv(calculation: ExaltedCalculation, modifier: int = 0) -> int:
    return dodge_dv_at(calculation, maneuver(calculation), modifier)


def dodge_dv_at(calculation: ExaltedCalculation, current_maneuver: int, modifier: int) -> int:
    """Effects come after the halving, and before a passing modifier such as Boost."""
    dv = halved_dodge_pool(calculation, current_maneuver)
    if "dodge_dv" in calculation.effects.changed_stats:
        dv = calculation.effects.whole("dodge_dv", max(0, dv))
    return max(0, dv + modifier)


def boost_dv(calculation: ExaltedCalculation) -> int:
    if not calculation.thrusters:
        return 0
    return max(0, floor(calculation.thrusters.maneuver * calculation.tables.numbers.boost_dv_share))


def parry_dv(calculation: ExaltedCalculation, weapon: ExaltedWeaponType) -> int | None:
    return parry_dv_with(calculation.spec.gunner_pool, weapon)


def parry_dv_with(gunner_pool: int, weapon: ExaltedWeaponType) -> int | None:
    return None if weapon.defense is None else max(0, divide_up(gunner_pool + weapon.defense, 2))


def ballistic_parry_bonus(calculation: ExaltedCalculation) -> int:
    usable = (system for system in calculation.systems if calculation.warp_drive or not system.needs_warp_drive)
    return sum(system.parry_bonus for system in usable)


def surcharged_motes(calculation: ExaltedCalculation, part: WarpDrive | Shields | None) -> int:
    return ceil(part.motes * (1 + calculation.frame.surcharge)) if part else 0


def base_motes_per_day(calculation: ExaltedCalculation) -> int:
    warp_drive = surcharged_motes(calculation, calculation.warp_drive)
    thrusters = calculation.thrusters.motes if calculation.thrusters else 0
    return calculation.frame.motes + warp_drive + thrusters


def motes_per_day(calculation: ExaltedCalculation) -> int:
    return calculation.effects.whole("motes_per_day", base_motes_per_day(calculation))


def hearthstone_motes(calculation: ExaltedCalculation) -> int:
    return calculation.spec.hearthstone * calculation.tables.numbers.hearthstone_hours


def base_capacity(calculation: ExaltedCalculation) -> int:
    return calculation.battery.capacity if calculation.battery else 0


def capacity(calculation: ExaltedCalculation) -> int:
    return calculation.effects.whole("battery_motes", base_capacity(calculation))


def endurance_days(calculation: ExaltedCalculation) -> Fraction | None:
    drain = motes_per_day(calculation) - hearthstone_motes(calculation)
    return Fraction(capacity(calculation), drain) if drain > 0 else None


def base_undamaged_levels(calculation: ExaltedCalculation) -> int:
    return calculation.frame.undamaged + sum(system.extra_levels for system in calculation.systems)


def undamaged_levels(calculation: ExaltedCalculation) -> int:
    return calculation.effects.whole("undamaged_levels", base_undamaged_levels(calculation))


def total_soak(calculation: ExaltedCalculation) -> tuple[int, ...]:
    shield_soak = calculation.shields.soak if calculation.shields else (0, 0, 0)
    return tuple(frame + shields for frame, shields in zip(calculation.frame.soak, shield_soak, strict=True))


def repair_time_factor(calculation: ExaltedCalculation) -> Exact:
    return calculation.frame.repair_factor * prod(system.repair_factor for system in calculation.systems)


def crew(calculation: ExaltedCalculation) -> int:
    return calculation.frame.min_crew if calculation.spec.crew is None else calculation.spec.crew


def crew_penalty(calculation: ExaltedCalculation) -> int:
    share = Fraction(crew(calculation), calculation.frame.min_crew)
    reached = [band for band in in_use(calculation.tables.crew_penalties) if share >= band.from_share]
    return max(reached, key=lambda band: band.from_share).penalty if reached else 0


def escape_pods(calculation: ExaltedCalculation) -> int:
    if not any(system.escape_pods for system in calculation.systems):
        return 0
    return divide_up(max(calculation.frame.min_crew, crew(calculation)), calculation.tables.numbers.pod_seats)


def figures(calculation: ExaltedCalculation) -> dict[str, Figure]:
    return {
        "points_budget": points_budget(calculation),
        "thrust_per_tick": thrust(calculation),
        "thrust_kmh": thrust(calculation) * KMH_PER_METRE_A_TICK,
        "maneuver": maneuver(calculation),
        "brynns": brynns(calculation),
        "motes_per_day": motes_per_day(calculation),
        "shield_motes_per_scene": surcharged_motes(calculation, calculation.shields),
        "endurance_days": endurance_days(calculation),
        "undamaged_levels": undamaged_levels(calculation),
        "repair_rating": calculation.artifact.repair_rating,
        "repair_time_factor": repair_time_factor(calculation),
        "maintenance_level": calculation.artifact.maintenance_level,
        "crew_penalty": crew_penalty(calculation),
        "dodge_dv": dodge_dv(calculation),
        "escape_pods": escape_pods(calculation),
    }
