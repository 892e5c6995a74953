"""What an Exalted ship can do, and the sheet's named figures."""

from fractions import Fraction
from math import ceil, floor, prod

from rules.engine.arithmetic import Exact, divide_up
from rules.engine.sheet import Figure
from rules.engine.tables import in_use
from rules.exalted.pricing import ExaltedCalculation
from rules.exalted.tables import Shields, WarpDrive, Weapon

# A tick is a second.
KMH_PER_METRE_A_TICK = Fraction(36, 10)


def thrust(ship: ExaltedCalculation) -> int:
    return max(0, ship.thrusters.thrust - ship.frame.thrust_penalty) if ship.thrusters else 0


def maneuver(ship: ExaltedCalculation) -> int:
    return ship.frame.maneuver + (ship.thrusters.maneuver if ship.thrusters else 0)


def dodge_dv(ship: ExaltedCalculation, modifier: int = 0) -> int:
    return max(0, divide_up(ship.spec.pilot_pool + maneuver(ship), 2) + modifier)


def boost_dv(ship: ExaltedCalculation) -> int:
    return max(0, floor(ship.thrusters.maneuver * ship.tables.numbers.boost_dv_share)) if ship.thrusters else 0


def parry_dv(ship: ExaltedCalculation, weapon: Weapon) -> int | None:
    return None if weapon.defense is None else max(0, divide_up(ship.spec.gunner_pool + weapon.defense, 2))


def ballistic_parry_bonus(ship: ExaltedCalculation) -> int:
    return sum(system.parry_bonus for system in ship.systems if ship.warp_drive or not system.needs_warp_drive)


def surcharged_motes(ship: ExaltedCalculation, part: WarpDrive | Shields | None) -> int:
    return ceil(part.motes * (1 + ship.frame.surcharge)) if part else 0


def motes_per_day(ship: ExaltedCalculation) -> int:
    return ship.frame.motes + surcharged_motes(ship, ship.warp_drive) + (ship.thrusters.motes if ship.thrusters else 0)


def hearthstone_motes(ship: ExaltedCalculation) -> int:
    return ship.spec.hearthstone * ship.tables.numbers.hearthstone_hours


def capacity(ship: ExaltedCalculation) -> int:
    return ship.battery.capacity if ship.battery else 0


def endurance_days(ship: ExaltedCalculation) -> Fraction | None:
    drain = motes_per_day(ship) - hearthstone_motes(ship)
    return Fraction(capacity(ship), drain) if drain > 0 else None


def undamaged_levels(ship: ExaltedCalculation) -> int:
    return ship.frame.undamaged + sum(system.extra_levels for system in ship.systems)


def total_soak(ship: ExaltedCalculation) -> tuple[int, ...]:
    return tuple(map(sum, zip(ship.frame.soak, ship.shields.soak if ship.shields else (0, 0, 0), strict=True)))


def repair_time_factor(ship: ExaltedCalculation) -> Exact:
    return ship.frame.repair_factor * prod(system.repair_factor for system in ship.systems)


def crew(ship: ExaltedCalculation) -> int:
    return ship.frame.min_crew if ship.spec.crew is None else ship.spec.crew


def crew_penalty(ship: ExaltedCalculation) -> int:
    share = Fraction(crew(ship), ship.frame.min_crew)
    reached = [band for band in in_use(ship.tables.crew_penalties) if share >= band.from_share]
    return max(reached, key=lambda band: band.from_share).penalty if reached else 0


def escape_pods(ship: ExaltedCalculation) -> int:
    if not any(system.escape_pods for system in ship.systems):
        return 0
    return divide_up(max(ship.frame.min_crew, crew(ship)), ship.tables.numbers.pod_seats)


def figures(ship: ExaltedCalculation) -> dict[str, Figure]:
    return {
        "points_budget": ship.artifact.points,
        "thrust_per_tick": thrust(ship),
        "thrust_kmh": thrust(ship) * KMH_PER_METRE_A_TICK,
        "maneuver": maneuver(ship),
        "brynns": ship.warp_drive.brynns if ship.warp_drive else 0,
        "motes_per_day": motes_per_day(ship),
        "shield_motes_per_scene": surcharged_motes(ship, ship.shields),
        "endurance_days": endurance_days(ship),
        "undamaged_levels": undamaged_levels(ship),
        "repair_rating": ship.artifact.repair_rating,
        "repair_time_factor": repair_time_factor(ship),
        "maintenance_level": ship.artifact.maintenance_level,
        "crew_penalty": crew_penalty(ship),
        "dodge_dv": dodge_dv(ship),
        "escape_pods": escape_pods(ship),
    }
