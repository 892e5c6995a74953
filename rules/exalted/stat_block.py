"""The stat block, in the order that Exalted prints a vehicle's."""

from collections.abc import Iterator

from rules.engine.arithmetic import Exact
from rules.engine.display import counted, name_with_count, number, percent, signed
from rules.engine.reports import Stat
from rules.engine.ship import UNNAMED
from rules.exalted import cargo, performance
from rules.exalted.pricing import ExaltedCalculation
from rules.exalted.stats import effect_working
from rules.exalted.tables import ExaltedConstants, ExaltedWeaponType, OtherSystem


def stat_block(calculation: ExaltedCalculation) -> Iterator[Stat]:
    for part in (_identity, _movement, _capacity, _defenses, _weapons, _systems):
        yield from part(calculation)


def by_damage_type(values: tuple[int, ...]) -> str:
    return "/".join(f"{value}{kind}" for value, kind in zip(values, "BLA", strict=True))


def endurance_text(days: Exact | None) -> str:
    return "unlimited" if days is None else counted(days, "day")


def _identity(calculation: ExaltedCalculation) -> Iterator[Stat]:
    cap = performance.points_budget(calculation)
    points = counted(calculation.total, "point") if cap is None else f"{calculation.total:,} of {cap:,} points"
    dots = "●" * calculation.spec.artifact if calculation.spec.artifact else "N/A"
    repair_time = number(performance.repair_time_factor(calculation))
    yield Stat("Name", calculation.ship.name or UNNAMED)
    yield Stat("Artifact", f"{dots} ({points})", working=effect_working(calculation, "points_budget"))
    yield Stat("Repair", f"{calculation.artifact.repair_rating} (time ×{repair_time})")
    yield Stat("Frame", calculation.frame.name, origin=calculation.frame.origin)


def _movement(calculation: ExaltedCalculation) -> Iterator[Stat]:
    thrust = performance.thrust(calculation)
    boost = f" (Boost +{calculation.thrusters.boost:,})" if calculation.thrusters else ""
    output = f"{number(thrust * performance.KMH_PER_METRE_A_TICK)} km/h / {thrust:,} m a tick{boost}"
    yield Stat("Thrust", output, working=effect_working(calculation, "thrust_per_tick"))
    brynns = performance.brynns(calculation)
    speed = counted(brynns, "Brynn") if calculation.warp_drive or brynns else "No warp drive"
    yield Stat("Speed", speed, working=effect_working(calculation, "brynns"))
    maneuver = signed(performance.maneuver(calculation))
    yield Stat("Maneuverability", maneuver, working=effect_working(calculation, "maneuver"))
    dodge = f"{performance.dodge_dv(calculation):,} (Wits + Sail {calculation.spec.pilot_pool:,})"
    yield Stat("Dodge DV", dodge, working=effect_working(calculation, "dodge_dv"))


def _capacity(calculation: ExaltedCalculation) -> Iterator[Stat]:
    frame = calculation.frame
    battery = f"{performance.capacity(calculation):,} motes"
    days = endurance_text(performance.endurance_days(calculation))
    endurance = f"{days} at {counted(performance.motes_per_day(calculation), 'mote')} a day"
    if calculation.spec.hearthstone:
        battery += f", hearthstone {calculation.spec.hearthstone:,}"
        endurance += f", less {performance.hearthstone_motes(calculation):,} from the hearthstone"
    if not calculation.battery and not performance.capacity(calculation):
        battery = "None"
    yield Stat("Battery", battery, working=effect_working(calculation, "battery_motes"))
    yield Stat("Endurance", endurance, working=effect_working(calculation, "motes_per_day"))
    penalty = performance.crew_penalty(calculation)
    penalty_text = f", {counted(penalty, 'die', 'dice')} to all actions" if penalty else ""
    yield Stat("Crew", f"{performance.crew(calculation):,} (minimum {frame.min_crew:,}{penalty_text})")
    room = (cargo.passenger_room_text(frame), cargo.craft_room_text(frame))
    yield Stat("Cargo", "; ".join(filter(None, room)) or "None")
    if aboard := cargo.aboard_text(calculation.spec):
        yield Stat("Aboard", aboard)


def _defenses(calculation: ExaltedCalculation) -> Iterator[Stat]:
    frame = calculation.frame
    shields = calculation.shields
    yield Stat("Armor", by_damage_type(frame.soak))
    if shields:
        motes = performance.surcharged_motes(calculation, shields)
        rating = f"soak {by_damage_type(shields.soak)}, hardness {by_damage_type(shields.hardness)}"
        yield Stat("Shields", f"{rating}, {counted(motes, 'mote')} a scene", origin=shields.origin)
    else:
        yield Stat("Shields", "None")
    undamaged = performance.undamaged_levels(calculation)
    levels = f"Ux{undamaged}/Mx{frame.minor}/Cx{frame.critical}/Ix{frame.inoperative}/D"
    yield Stat("Health Levels", levels, working=effect_working(calculation, "undamaged_levels"))


def _weapons(calculation: ExaltedCalculation) -> Iterator[Stat]:
    fitted = [weapon for weapon in calculation.spec.weapons if weapon.count]
    yield Stat("Weapons", "" if fitted else "None")
    for weapon in fitted:
        row = calculation.tables.weapons[weapon.type]
        defense = "none" if row.defense is None else signed(row.defense)
        yield Stat("", name_with_count(weapon.count, weapon.label or row.name), 1, row.origin)
        yield Stat(
            "",
            f"Speed {row.speed}, Accuracy {signed(row.accuracy)}, Damage {row.damage}{row.damage_type}, "
            f"Defense {defense}, Rate {row.rate}, Range {row.range:,} m, {counted(row.motes, 'mote')} a shot",
            2,
        )
        if traits := list(_traits(row, calculation.tables.numbers)):
            yield Stat("Traits", "; ".join(traits), 2)


def _traits(weapon: ExaltedWeaponType, numbers: ExaltedConstants) -> Iterator[str]:
    if weapon.damage_type == "A":
        yield "Essence weapon"
    if weapon.ballistic:
        yield "ballistic"
    if weapon.overwhelming:
        yield f"Overwhelming {weapon.overwhelming}"
    if weapon.continuous:
        yield f"continuous (one attack, +{numbers.continuous_damage} damage for each further shot)"
    if weapon.disrupting:
        yield f"disrupting (−{numbers.disruption_penalty}i for an action, to the target and ships next to it)"
    if weapon.splash:
        yield f"splash ({percent(numbers.splash_share)} damage within {numbers.splash_range:,} m)"


def _systems(calculation: ExaltedCalculation) -> Iterator[Stat]:
    yield Stat("Other Systems", "" if calculation.systems else "None")
    for system in calculation.systems:
        yield Stat(system.name, "; ".join(_system_traits(calculation, system)) or "fitted", 1, system.origin)


def _system_traits(calculation: ExaltedCalculation, system: OtherSystem) -> Iterator[str]:
    numbers = calculation.tables.numbers
    if system.motes:
        yield f"{counted(system.motes, 'mote')} a {system.per}"
    if system.extra_levels:
        yield f"+{system.extra_levels} Undamaged levels, lost first"
    if system.parry_bonus:
        yield f"+{system.parry_bonus} Parry DV against ballistic attacks"
    if system.escape_pods:
        pods = counted(performance.escape_pods(calculation), "pod")
        seats = counted(numbers.pod_seats, "person", "people")
        yield f"{pods} for {seats} each"
        yield f"soak and hardness {numbers.pod_soak}"
        yield f"a {numbers.pod_battery:,}-mote battery, of which air takes {numbers.pod_motes:,} a day"
