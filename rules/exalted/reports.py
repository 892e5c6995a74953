"""An Exalted ship's combat, power and upkeep figures, each with its working."""

from collections.abc import Iterator

from rules.engine.display import counted, fraction, number, signed
from rules.engine.reports import Fact, ReportSection, fact
from rules.exalted import performance
from rules.exalted.pricing import ExaltedCalculation
from rules.exalted.stat_block import endurance_text
from rules.exalted.tables import Frame, OtherSystem, Shields, WarpDrive


def combat(ship: ExaltedCalculation) -> Iterator[ReportSection]:
    yield _movement(ship)
    yield _defense_values(ship)
    yield _soak(ship)


def _movement(ship: ExaltedCalculation) -> ReportSection:
    frame = ship.frame
    thrusters = ship.thrusters
    thrust = performance.thrust(ship)
    penalty = f" − {frame.thrust_penalty:,} for the frame" if frame.thrust_penalty else ""
    output = f"{thrusters.thrust:,} from the thrusters{penalty}" if thrusters else "no thrusters"
    agility = f"thrusters {signed(thrusters.maneuver if thrusters else 0)}, frame {signed(frame.maneuver)}"
    facts = [
        fact("Thrust, m a tick", number(thrust), output),
        fact("Maneuver", signed(performance.maneuver(ship)), agility),
    ]
    if thrusters:
        numbers = ship.tables.numbers
        price = f"+{thrusters.boost:,}, with piloting rolls at +{numbers.boost_difficulty} difficulty"
        facts.insert(1, fact("Thrust with Boost", number(thrust + thrusters.boost), price))
    return ReportSection("Movement", "thrusters", facts)


def _defense_values(ship: ExaltedCalculation) -> ReportSection:
    spec = ship.spec
    air = ship.tables.numbers.atmosphere_penalty
    boost = performance.boost_dv(ship)
    pool = f"(Wits + Sail {spec.pilot_pool:,}, Maneuver {signed(performance.maneuver(ship))}) ÷ 2, rounded up"
    facts = [
        fact("Dodge DV", number(performance.dodge_dv(ship)), pool),
        fact(
            "Dodge DV with Boost",
            number(performance.dodge_dv(ship, boost)),
            f"+{boost} from the thrusters' Maneuver",
        ),
        fact("Dodge DV in atmosphere", number(performance.dodge_dv(ship, -air)), f"−{air} after halving"),
    ]
    for key in dict.fromkeys(weapon.type for weapon in spec.weapons if weapon.count):
        row = ship.tables.weapons[key]
        if (parry := performance.parry_dv(ship, row)) is not None:
            pool = f"(Wits + Archery {spec.gunner_pool:,}, Defense {signed(row.defense or 0)}) ÷ 2, rounded up"
            facts.append(fact(f"Parry DV, {row.name}", number(parry), pool, row.origin))
    if bonus := performance.ballistic_parry_bonus(ship):
        facts.append(fact("Parry DV against ballistic attacks", signed(bonus), "while the warp drive is online"))
    return ReportSection("Defense values", "defense", facts)


def _soak(ship: ExaltedCalculation) -> ReportSection:
    rows: list[tuple[str, tuple[int, ...], str]] = [("Frame's soak", ship.frame.soak, "")]
    if ship.shields:
        rows += [
            (
                "Shields' soak",
                ship.shields.soak,
                f"they fail at {performance.undamaged_levels(ship)} levels of damage",
            ),
            ("Both together", performance.total_soak(ship), ""),
            ("Shields' hardness", ship.shields.hardness, "raw damage up to this does nothing"),
        ]
    facts = [Fact(label, tuple(map(number, values)), working) for label, values, working in rows]
    return ReportSection("Soak", "shields", facts, ("B", "L", "A"))


def upkeep(ship: ExaltedCalculation) -> Iterator[ReportSection]:
    yield _daily_motes(ship)
    if spending := list(_other_motes(ship)):
        yield ReportSection("Motes as you use them", "batteries", spending)
    yield _repairs(ship)


def _surcharge(ship: ExaltedCalculation, part: WarpDrive | Shields) -> str:
    share = ship.frame.surcharge
    return f"{part.motes:,}, plus {fraction(share)} of that for the frame, rounded up" if share else ""


def _daily_motes(ship: ExaltedCalculation) -> ReportSection:
    numbers = ship.tables.numbers
    stone = performance.hearthstone_motes(ship)
    facts = [fact(ship.frame.name, number(ship.frame.motes))]
    if drive := ship.warp_drive:
        motes = number(performance.surcharged_motes(ship, drive))
        facts.append(fact(drive.name, motes, _surcharge(ship, drive)))
    if ship.thrusters:
        facts.append(fact(ship.thrusters.name, number(ship.thrusters.motes)))
    if stone:
        facts.append(
            fact(
                "Hearthstone",
                number(-stone),
                f"rating {ship.spec.hearthstone:,} × {numbers.hearthstone_hours} hours",
            )
        )
    days = performance.endurance_days(ship)
    drain = f"{performance.capacity(ship):,} motes ÷ {performance.motes_per_day(ship) - stone:,} a day"
    facts.append(fact("Endurance", endurance_text(days), "no net drain" if days is None else drain))
    note = f"Recharging by hand takes {numbers.personal_motes} motes of Personal Essence for each one stored."
    return ReportSection("Motes a day", "batteries", facts, note=note)


def _other_motes(ship: ExaltedCalculation) -> Iterator[Fact]:
    if shields := ship.shields:
        yield fact(shields.name, f"{performance.surcharged_motes(ship, shields):,} a scene", _surcharge(ship, shields))
    if ship.thrusters:
        yield fact("Boost", f"{ship.tables.numbers.boost_motes:,} a tick")
    for key in dict.fromkeys(weapon.type for weapon in ship.spec.weapons if weapon.count):
        row = ship.tables.weapons[key]
        yield fact(row.name, f"{row.motes:,} a shot", origin=row.origin)
    for system in ship.systems:
        if system.motes:
            yield fact(system.name, f"{system.motes:,} a {system.per}", origin=system.origin)


def _repairs(ship: ExaltedCalculation) -> ReportSection:
    numbers = ship.tables.numbers
    artifact = ship.artifact
    slowed: list[Frame | OtherSystem] = [ship.frame, *(part for part in ship.systems if part.repair_factor != 1)]
    factors = " × ".join(f"{number(part.repair_factor)} ({part.name})" for part in slowed)
    harder = artifact.maintenance_level + numbers.running_craft
    running = f"{harder} if it stays running, in {fraction(numbers.running_time_factor)} × the time"
    facts = [
        fact("Repair rating", number(artifact.repair_rating), artifact.name),
        fact("Repair and maintenance time", f"×{number(performance.repair_time_factor(ship))}", factors),
        fact("Craft (Magitech) to maintain", number(artifact.maintenance_level), running),
        fact("Monthly maintenance cost", number(artifact.maintenance_level), "the ship's Artifact level"),
    ]
    dice = counted(numbers.missing_craft_penalty, "die", "dice")
    note = f"Repairs lose {dice} without Craft (Fire) for armor, or Craft (Air) for engines and weapons."
    return ReportSection("Repair and maintenance", "maintenance", facts, note=note)
