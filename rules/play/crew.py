"""Named crew: the skills and stations that a system has, and who holds each station of one vessel."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Literal, NamedTuple

from rules.dice import Dice

Station = Literal["pilot", "navigator", "gunner", "shields", "sensors", "engineer"]
STATION_LABELS: dict[Station, str] = {
    "pilot": "Pilot",
    "navigator": "Navigator",
    "gunner": "Gunner",
    "shields": "Shields",
    "sensors": "Sensors",
    "engineer": "Engineer",
}


class Specialty(NamedTuple):
    """Dice added to the rolls of one skill."""

    name: str
    skill: str
    dots: int


@dataclass(frozen=True)
class Person:
    """A person or a droid."""

    name: str
    # In pips or dots, by the skill's key. A skill that was left blank is missing.
    skills: Mapping[str, int] = field(default_factory=dict)
    specialty: Specialty | None = None

    def specialty_dots(self, *skills: str) -> int:
        return self.specialty.dots if self.specialty and self.specialty.skill in skills else 0


@dataclass(frozen=True)
class Crew:
    """Who is at a vessel's stations. One person may hold several."""

    # By station and weapon key. The key is blank except for the gunner of one weapon.
    posts: Mapping[tuple[Station, str], Person] = field(default_factory=dict)

    def at(self, station: Station, weapon: str = "") -> Person | None:
        """A weapon with no gunner of its own is fired by the ship's gunner."""
        return self.posts.get((station, weapon)) or self.posts.get((station, ""))


@dataclass(frozen=True)
class CrewSkill:
    key: str
    label: str
    # The heading that it stands under in the form.
    group: str
    kind: Literal["dice", "dots"]

    def format(self, rating: int) -> str:
        return str(Dice(rating) if self.kind == "dice" else rating)


@dataclass(frozen=True)
class CrewRules:
    """What one system's rules ask of a crew."""

    stations: Sequence[Station]
    skills: Sequence[CrewSkill] = ()
    # How to fill the skills in.
    hint: str = ""
    # The skills that a specialty may add to. With none, the system has no specialties.
    specialty_skills: Sequence[str] = ()
    droid_label: str = "Droid"
    # The names of a VesselState's weapons that can have a gunner of their own, by key.
    weapons: Callable[[Any], Mapping[str, str]] = lambda vessel: {}
    # What a VesselState's station, or one weapon's gunner, rolls. Blank if nothing is known.
    describe_dice: Callable[[Any, Station, str], str] = lambda vessel, station, weapon: ""
