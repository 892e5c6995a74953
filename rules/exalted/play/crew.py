"""The dice pools of an Exalted vessel's stations: a named person's, or else the figures that the vessel holds."""

from typing import NamedTuple

from rules.engine.display import signed
from rules.exalted.play.state import ExaltedVessel
from rules.play.crew import CrewRules, CrewSkill, Person, Station

_ATTRIBUTES = {"wits": "Wits", "perception": "Perception", "intelligence": "Intelligence", "essence": "Essence"}
_ABILITIES = {"sail": "Sail", "archery": "Archery", "awareness": "Awareness", "craft": "Craft (Magitech)"}


class Pool(NamedTuple):
    """An Attribute plus an Ability, and the specialty that adds to their rolls."""

    dice: int
    specialty: int = 0

    @property
    def total(self) -> int:
        return self.dice + self.specialty


def dots(person: Person, trait: str) -> int:
    """Everyone has a dot in each Attribute and in Essence."""
    return person.skills.get(trait, 1 if trait in _ATTRIBUTES else 0)


def _pool(person: Person, attribute: str, ability: str) -> Pool:
    return Pool(dots(person, attribute) + dots(person, ability), person.specialty_dots(ability))


def _unnamed_pool(vessel: ExaltedVessel, name: str) -> Pool:
    """From "Set the crew", or else the ship file."""
    typed = getattr(vessel.state, name)
    return Pool(getattr(vessel.ship.spec, name) if typed is None else typed)


def pilot_pool(vessel: ExaltedVessel) -> Pool:
    pilot = vessel.crew.at("pilot")
    return _pool(pilot, "wits", "sail") if pilot else _unnamed_pool(vessel, "pilot_pool")


def gunner_pool(vessel: ExaltedVessel, weapon: str = "", ability: str = "archery") -> Pool:
    """A targeting system lets the gunner fire with Sail or Awareness."""
    if gunner := vessel.crew.at("gunner", weapon):
        return _pool(gunner, "wits", ability)
    if ability == "sail":
        return pilot_pool(vessel)
    return _unnamed_pool(vessel, "gunner_pool" if ability == "archery" else "awareness_pool")


def gunner_essence(vessel: ExaltedVessel, weapon: str = "") -> int:
    gunner = vessel.crew.at("gunner", weapon)
    return dots(gunner, "essence") if gunner else vessel.state.essence


def sensor_pool(person: Person) -> Pool:
    """Perception with the better of Awareness and Sail."""
    pools = (_pool(person, "perception", ability) for ability in ("awareness", "sail"))
    return max(pools, key=lambda pool: pool.total)


def engineer_pool(person: Person) -> Pool:
    return _pool(person, "intelligence", "craft")


def describe_dice(vessel: ExaltedVessel, station: Station, weapon: str = "") -> str:
    person = vessel.crew.at(station, weapon)
    if station == "pilot":
        traits, pool = "Wits + Sail", pilot_pool(vessel)
    elif station == "gunner":
        traits, pool = "Wits + Archery", gunner_pool(vessel, weapon)
    elif person is None:
        return ""
    elif station == "sensors":
        traits, pool = "Perception + Awareness or Sail", sensor_pool(person)
    else:
        traits, pool = "Intelligence + Craft", engineer_pool(person)
    specialty = person.specialty if person and pool.specialty else None
    added = f", {specialty.name or 'specialty'} {signed(pool.specialty)}" if specialty else ""
    return f"{traits} {pool.dice}{added}"


def _weapons(vessel: ExaltedVessel) -> dict[str, str]:
    ship = vessel.ship
    return {each.type: ship.tables.weapons[each.type].name for each in ship.spec.weapons if each.count}


CREW = CrewRules(
    stations=("pilot", "gunner", "sensors", "engineer"),
    skills=(
        *(CrewSkill(key, label, "Attributes and Essence", "dots") for key, label in _ATTRIBUTES.items()),
        *(CrewSkill(key, label, "Abilities", "dots") for key, label in _ABILITIES.items()),
    ),
    hint="In dots. A blank Attribute or Essence counts as 1, and a blank Ability as 0.",
    specialty_skills=tuple(_ABILITIES),
    droid_label="Automaton",
    weapons=_weapons,
    describe_dice=describe_dice,
)
