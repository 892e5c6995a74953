"""The stat block, in the order that Exalted prints a vehicle's."""

from collections.abc import Iterator

from rules.engine.arithmetic import Exact
from rules.engine.display import counted, name_with_count, number, percent, signed
from rules.engine.reports import Stat
from rules.engine.ship import UNNAMED
from rules.exalted import performance
from rules.exalted.pricing import ExaltedCalculation
from rules.exalted.tables import ExaltedConstants, OtherSystem, Weapon


def stat_block(ship: ExaltedCalculation) -> Iterator[Stat]:
    for part in (_identity, _movement, _capacity, _defenses, _weapons, _systems):
        yield from part(ship)


def by_damage_type(values: tuple[int, ...]) -> str:
    return "/".join(f"{value}{kind}" for value, kind in zip(values, "BLA", strict=True))


def endurance_text(days: Exact | None) -> str:
    return "unlimited" if days is None else counted(days, "day")


def _identity(ship: ExaltedCalculation) -> Iterator[Stat]:
    cap = ship.artifact.points
    points = counted(ship.total, "point") if cap is None else f"{ship.total:,} of {cap:,} points"
    yield Stat("Name", ship.ship.name or UNNAMED)
    yield Stat("Artifact", f"{'●' * ship.spec.artifact if ship.spec.artifact else 'N/A'} ({points})")
    yield Stat("Repair", f"{ship.artifact.repair_rating} (time ×{number(performance.repair_time_factor(ship))})")
    yield Stat("Frame", ship.frame.name, origin=ship.frame.origin)


def _movement(ship: ExaltedCalculation) -> Iterator[Stat]:
    thrust = performance.thrust(ship)
    boost = f" (Boost +{ship.thrusters.boost:,})" if ship.thrusters else ""
    yield Stat("Thrust", f"{number(thrust * performance.KMH_PER_METRE_A_TICK)} km/h / {thrust:,} m a tick{boost}")
    yield Stat("Speed", counted(ship.warp_drive.brynns, "Brynn") if ship.warp_drive else "No warp drive")
    yield Stat("Maneuverability", signed(performance.maneuver(ship)))
    yield Stat("Dodge DV", f"{performance.dodge_dv(ship):,} (Wits + Sail {ship.spec.pilot_pool:,})")


def _capacity(ship: ExaltedCalculation) -> Iterator[Stat]:
    stone = f", hearthstone {ship.spec.hearthstone:,}" if ship.spec.hearthstone else ""
    yield Stat("Battery", f"{performance.capacity(ship):,} motes{stone}" if ship.battery else "None")
    days = endurance_text(performance.endurance_days(ship))
    income = f", less {performance.hearthstone_motes(ship):,} from the hearthstone" if ship.spec.hearthstone else ""
    yield Stat("Endurance", f"{days} at {counted(performance.motes_per_day(ship), 'mote')} a day{income}")
    penalty = performance.crew_penalty(ship)
    short = f", {counted(penalty, 'die', 'dice')} to all actions" if penalty else ""
    yield Stat("Crew", f"{performance.crew(ship):,} (minimum {ship.frame.min_crew:,}{short})")
    yield Stat("Cargo", "; ".join(filter(None, (ship.frame.people, ship.frame.craft))) or "None")


def _defenses(ship: ExaltedCalculation) -> Iterator[Stat]:
    frame = ship.frame
    shields = ship.shields
    yield Stat("Armor", by_damage_type(frame.soak))
    if shields:
        motes = performance.surcharged_motes(ship, shields)
        rating = f"soak {by_damage_type(shields.soak)}, hardness {by_damage_type(shields.hardness)}"
        yield Stat("Shields", f"{rating}, {counted(motes, 'mote')} a scene", origin=shields.origin)
    else:
        yield Stat("Shields", "None")
    levels = f"Ux{performance.undamaged_levels(ship)}/Mx{frame.minor}/Cx{frame.critical}/Ix{frame.inoperative}/D"
    yield Stat("Health Levels", levels)


def _weapons(ship: ExaltedCalculation) -> Iterator[Stat]:
    fitted = [weapon for weapon in ship.spec.weapons if weapon.count]
    yield Stat("Weapons", "" if fitted else "None")
    for weapon in fitted:
        row = ship.tables.weapons[weapon.type]
        defense = "none" if row.defense is None else signed(row.defense)
        yield Stat("", name_with_count(weapon.count, weapon.label or row.name), 1, row.origin)
        yield Stat(
            "",
            f"Speed {row.speed}, Accuracy {signed(row.accuracy)}, Damage {row.damage}{row.damage_type}, "
            f"Defense {defense}, Rate {row.rate}, Range {row.range:,} m, {counted(row.motes, 'mote')} a shot",
            2,
        )
        if traits := list(_traits(row, ship.tables.numbers)):
            yield Stat("Traits", "; ".join(traits), 2)


def _traits(weapon: Weapon, numbers: ExaltedConstants) -> Iterator[str]:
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


def _systems(ship: ExaltedCalculation) -> Iterator[Stat]:
    yield Stat("Other Systems", "" if ship.systems else "None")
    for system in ship.systems:
        yield Stat(system.name, "; ".join(_effects(ship, system)) or "fitted", 1, system.origin)


def _effects(ship: ExaltedCalculation, system: OtherSystem) -> Iterator[str]:
    numbers = ship.tables.numbers
    if system.motes:
        yield f"{counted(system.motes, 'mote')} a {system.per}"
    if system.extra_levels:
        yield f"+{system.extra_levels} Undamaged levels, lost first"
    if system.parry_bonus:
        yield f"+{system.parry_bonus} Parry DV against ballistic attacks"
    if system.escape_pods:
        pods = counted(performance.escape_pods(ship), "pod")
        seats = counted(numbers.pod_seats, "person", "people")
        yield f"{pods} for {seats} each"
        yield f"soak and hardness {numbers.pod_soak}"
        yield f"a {numbers.pod_battery:,}-mote battery, of which air takes {numbers.pod_motes:,} a day"
