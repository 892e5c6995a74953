"""An Exalted ship's combat, power and upkeep figures, each with its working."""

from collections.abc import Iterator

from rules.engine.display import counted, fraction, number, percent, signed
from rules.engine.reports import Fact, ReportSection, fact
from rules.engine.tables import Origin
from rules.exalted import cargo, performance
from rules.exalted.pricing import ExaltedCalculation
from rules.exalted.stat_block import endurance_text
from rules.exalted.stats import effect_working
from rules.exalted.tables import Frame, OtherSystem, Shields, WarpDrive
from rules.exalted.travel import format_duration, format_light_years, travel_speed

_JOURNEY_LIGHT_YEARS = (1, 5, 10, 25, 100)


def combat(calculation: ExaltedCalculation) -> Iterator[ReportSection]:
    yield _movement(calculation)
    yield _defense_values(calculation)
    yield _soak(calculation)


def _movement(calculation: ExaltedCalculation) -> ReportSection:
    frame = calculation.frame
    thrusters = calculation.thrusters
    thrust = performance.thrust(calculation)
    penalty = f" − {frame.thrust_penalty:,} for the frame" if frame.thrust_penalty else ""
    output = f"{thrusters.thrust:,} from the thrusters{penalty}" if thrusters else "no thrusters"
    output = calculation.effects.working("thrust_per_tick", output) or output
    maneuver_working = f"thrusters {signed(thrusters.maneuver if thrusters else 0)}, frame {signed(frame.maneuver)}"
    maneuver_working = effect_working(calculation, "maneuver") or maneuver_working
    facts = [
        fact("Thrust, m a tick", number(thrust), output),
        fact("Maneuver", signed(performance.maneuver(calculation)), maneuver_working),
    ]
    if thrusters:
        numbers = calculation.tables.numbers
        price = f"+{thrusters.boost:,}, with piloting rolls at +{numbers.boost_difficulty} difficulty"
        facts.insert(1, fact("Thrust with Boost", number(thrust + thrusters.boost), price))
    return ReportSection("Movement", "thrusters", facts)


def _defense_values(calculation: ExaltedCalculation) -> ReportSection:
    spec = calculation.spec
    atmosphere_penalty = calculation.tables.numbers.atmosphere_penalty
    boost = performance.boost_dv(calculation)
    maneuver = signed(performance.maneuver(calculation))
    pool = f"(Wits + Sail {spec.pilot_pool:,}, Maneuver {maneuver}) ÷ 2, rounded up"
    pool = "; ".join(filter(None, (pool, effect_working(calculation, "dodge_dv"))))
    facts = [
        fact("Dodge DV", number(performance.dodge_dv(calculation)), pool),
        fact(
            "Dodge DV with Boost",
            number(performance.dodge_dv(calculation, boost)),
            f"+{boost} from the thrusters' Maneuver",
        ),
        fact(
            "Dodge DV in atmosphere",
            number(performance.dodge_dv(calculation, -atmosphere_penalty)),
            f"−{atmosphere_penalty} after halving",
        ),
    ]
    for key in dict.fromkeys(weapon.type for weapon in spec.weapons if weapon.count):
        row = calculation.tables.weapons[key]
        if (parry := performance.parry_dv(calculation, row)) is not None:
            pool = f"(Wits + Archery {spec.gunner_pool:,}, Defense {signed(row.defense or 0)}) ÷ 2, rounded up"
            facts.append(fact(f"Parry DV, {row.name}", number(parry), pool, row.origin))
    if bonus := performance.ballistic_parry_bonus(calculation):
        facts.append(fact("Parry DV against ballistic attacks", signed(bonus), "while the warp drive is online"))
    return ReportSection("Defense values", "defense", facts)


def _soak(calculation: ExaltedCalculation) -> ReportSection:
    rows: list[tuple[str, tuple[int, ...], str]] = [("Frame's soak", calculation.frame.soak, "")]
    if calculation.shields:
        rows += [
            (
                "Shields' soak",
                calculation.shields.soak,
                f"they fail at {performance.undamaged_levels(calculation)} levels of damage",
            ),
            ("Both together", performance.total_soak(calculation), ""),
            ("Shields' hardness", calculation.shields.hardness, "raw damage up to this does nothing"),
        ]
    facts = [Fact(label, tuple(map(number, values)), working) for label, values, working in rows]
    return ReportSection("Soak", "shields", facts, ("B", "L", "A"))


def travel(calculation: ExaltedCalculation) -> Iterator[ReportSection]:
    yield _journeys(calculation)
    if room := list(_room_aboard(calculation)):
        yield ReportSection("Room aboard", "frames", room)


def _journeys(calculation: ExaltedCalculation) -> ReportSection:
    brynns = performance.brynns(calculation)
    facts = [fact("Speed, Brynns", number(brynns), effect_working(calculation, "brynns"))]
    speed = travel_speed(calculation.tables, brynns)
    if speed is None:
        note = "These rules have no travel speeds, so the GM sets journey times."
        if not brynns:
            note = "It takes a working warp drive to travel between stars."
        return ReportSection("Journeys", "warp-drives", facts, note=note)
    days = performance.endurance_days(calculation)
    reach = "unlimited" if days is None else format_light_years(days * speed.light_years_a_day)
    facts.append(fact("In a day", format_light_years(speed.light_years_a_day), origin=speed.origin))
    facts.append(fact("On a full battery", reach, f"endurance {endurance_text(days)}", speed.origin))
    for distance in _JOURNEY_LIGHT_YEARS:
        journey_days = speed.days_for(distance)
        motes = counted(journey_days * performance.motes_per_day(calculation), "mote")
        if days is not None and journey_days > days:
            motes += ", more than it has"
        facts.append(fact(format_light_years(distance), format_duration(journey_days), motes, speed.origin))
    note = ""
    if speed.origin is Origin.PLACEHOLDER:
        note = "The author's travel speeds are lost, so these times come from a placeholder table."
    return ReportSection("Journeys", "warp-drives", facts, note=note)


def _room_aboard(calculation: ExaltedCalculation) -> Iterator[Fact]:
    frame = calculation.frame
    spec = calculation.spec
    if frame.passengers is not None:
        yield fact("Passengers", f"{spec.passengers:,} of {frame.passengers:,}", "besides the crew")
    room = cargo.craft_room(frame)
    if room and any(room.values()):
        share = cargo.bay_share_used(dict(spec.carried_craft), room)
        yield fact("Bays in use", percent(share), f"room for {cargo.craft_room_text(frame)}")


def upkeep(calculation: ExaltedCalculation) -> Iterator[ReportSection]:
    yield _daily_motes(calculation)
    if spending := list(_other_motes(calculation)):
        yield ReportSection("Motes as you use them", "batteries", spending)
    yield _repairs(calculation)


def _surcharge(calculation: ExaltedCalculation, part: WarpDrive | Shields) -> str:
    share = calculation.frame.surcharge
    return f"{part.motes:,}, plus {fraction(share)} of that for the frame, rounded up" if share else ""


def _daily_motes(calculation: ExaltedCalculation) -> ReportSection:
    numbers = calculation.tables.numbers
    hearthstone = performance.hearthstone_motes(calculation)
    facts = [fact(calculation.frame.name, number(calculation.frame.motes))]
    if drive := calculation.warp_drive:
        motes = number(performance.surcharged_motes(calculation, drive))
        facts.append(fact(drive.name, motes, _surcharge(calculation, drive)))
    if calculation.thrusters:
        facts.append(fact(calculation.thrusters.name, number(calculation.thrusters.motes)))
    if working := effect_working(calculation, "motes_per_day"):
        facts.append(fact("With its parts' effects", number(performance.motes_per_day(calculation)), working))
    if hearthstone:
        facts.append(
            fact(
                "Hearthstone",
                number(-hearthstone),
                f"rating {calculation.spec.hearthstone:,} × {numbers.hearthstone_hours} hours",
            )
        )
    if working := effect_working(calculation, "battery_motes"):
        facts.append(fact("Motes held", number(performance.capacity(calculation)), working))
    days = performance.endurance_days(calculation)
    drain = (
        f"{performance.capacity(calculation):,} motes ÷ {performance.motes_per_day(calculation) - hearthstone:,} a day"
    )
    facts.append(fact("Endurance", endurance_text(days), "no net drain" if days is None else drain))
    note = f"Recharging by hand takes {numbers.personal_motes} motes of Personal Essence for each one stored."
    return ReportSection("Motes a day", "batteries", facts, note=note)


def _other_motes(calculation: ExaltedCalculation) -> Iterator[Fact]:
    if shields := calculation.shields:
        yield fact(
            shields.name,
            f"{performance.surcharged_motes(calculation, shields):,} a scene",
            _surcharge(calculation, shields),
        )
    if calculation.thrusters:
        yield fact("Boost", f"{calculation.tables.numbers.boost_motes:,} a tick")
    for key in dict.fromkeys(weapon.type for weapon in calculation.spec.weapons if weapon.count):
        row = calculation.tables.weapons[key]
        yield fact(row.name, f"{row.motes:,} a shot", origin=row.origin)
    for system in calculation.systems:
        if system.motes:
            yield fact(system.name, f"{system.motes:,} a {system.per}", origin=system.origin)


def _repairs(calculation: ExaltedCalculation) -> ReportSection:
    numbers = calculation.tables.numbers
    artifact = calculation.artifact
    repair_parts: list[Frame | OtherSystem] = [
        calculation.frame,
        *(part for part in calculation.systems if part.repair_factor != 1),
    ]
    factors = " × ".join(f"{number(part.repair_factor)} ({part.name})" for part in repair_parts)
    running_craft = artifact.maintenance_level + numbers.running_craft
    running = f"{running_craft} if it stays running, in {fraction(numbers.running_time_factor)} × the time"
    facts = [
        fact("Repair rating", number(artifact.repair_rating), artifact.name),
        fact("Repair and maintenance time", f"×{number(performance.repair_time_factor(calculation))}", factors),
        fact("Craft (Magitech) to maintain", number(artifact.maintenance_level), running),
        fact("Monthly maintenance cost", number(artifact.maintenance_level), "the ship's Artifact level"),
    ]
    dice = counted(numbers.missing_craft_penalty, "die", "dice")
    note = f"Repairs lose {dice} without Craft (Fire) for armor, or Craft (Air) for engines and weapons."
    return ReportSection("Repair and maintenance", "maintenance", facts, note=note)
