"""What an Exalted play sheet shows of its named crew, and the dialogs' fields that they fill in."""

from collections.abc import Iterator

from rules.engine.reports import Fact, fact
from rules.exalted.play import crew
from rules.exalted.play.state import ExaltedVessel
from rules.play.action_fields import ActionField, whole_number
from rules.play.crew import STATION_LABELS, Person


def station_facts(vessel: ExaltedVessel) -> Iterator[Fact]:
    for station in crew.CREW.stations:
        own_gunners = crew.CREW.weapons(vessel) if station == "gunner" else {}
        for weapon, label in {"": STATION_LABELS[station], **own_gunners}.items():
            if person := vessel.crew.posts.get((station, weapon)):
                yield fact(label, person.name, crew.describe_dice(vessel, station, weapon))


def unnamed_crew_fields(vessel: ExaltedVessel, *, has_targeting: bool) -> Iterator[ActionField]:
    """For the stations that no named person holds."""
    if not vessel.crew.at("pilot"):
        yield whole_number("pilot_pool", "Pilot's Wits + Sail", initial=crew.pilot_pool(vessel).dice)
    if vessel.crew.at("gunner"):
        return
    yield whole_number("gunner_pool", "Gunner's Wits + Archery", initial=crew.gunner_pool(vessel).dice)
    if has_targeting:
        yield whole_number("awareness_pool", "Gunner's Wits + Awareness", initial=vessel.state.awareness_pool)
    yield whole_number("essence", "Gunner's Essence", 0, 100, vessel.state.essence)


def _dots_field(name: str, label: str, person: Person | None) -> ActionField:
    return whole_number(name, label, 0, 100, crew.dots(person, name) if person else "")


def _pool_field(label: str, pool: crew.Pool | None) -> ActionField:
    help = f"With {pool.specialty} for a specialty." if pool and pool.specialty else ""
    return whole_number("pool", label, 0, 100, pool.total if pool else "", help)


def scan_fields(vessel: ExaltedVessel) -> Iterator[ActionField]:
    operator = vessel.crew.at("sensors")
    yield _pool_field("Perception + Awareness or Sail", crew.sensor_pool(operator) if operator else None)
    essence = crew.dots(operator, "essence") if operator else crew.gunner_essence(vessel)
    yield whole_number("essence", "Essence", 0, 100, essence)


def craft_field(vessel: ExaltedVessel) -> ActionField:
    return _dots_field("craft", "Craft (Magitech)", vessel.crew.at("engineer"))


def reroute_fields(vessel: ExaltedVessel) -> Iterator[ActionField]:
    engineer = vessel.crew.at("engineer")
    yield _dots_field("intelligence", "Intelligence", engineer)
    yield craft_field(vessel)
    if engineer and (specialty := engineer.specialty_dots("craft")):
        yield whole_number("specialty", "Specialty", 0, 100, specialty).optional(0)


def repair_pool_field(vessel: ExaltedVessel) -> ActionField:
    engineer = vessel.crew.at("engineer")
    return _pool_field("Intelligence + Craft (Magitech)", crew.engineer_pool(engineer) if engineer else None)
