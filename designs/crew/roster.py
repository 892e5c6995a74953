"""The named crew as one reader sees them, on the roster and in an account's download."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import Any
from uuid import UUID

from designs.access import PlayAccess, sees_whole_vessel
from designs.access.crew import can_edit_crew, visible_crew
from designs.models import CrewAssignment, CrewMember, Membership, Vessel
from rules.play.crew import STATION_LABELS
from shipyard.accounts.models import User


@dataclass(frozen=True)
class RosterEntry:
    person: CrewMember
    # Each label, with its dice or dots.
    skills: list[tuple[str, str]]
    specialty: str
    # Each vessel, with the names of the stations held on it.
    posts: list[tuple[Vessel, list[str]]]
    can_edit: bool


def _stations_held(access: PlayAccess) -> dict[UUID, dict[Vessel, set[str]]]:
    held: dict[UUID, dict[Vessel, set[str]]] = defaultdict(lambda: defaultdict(set))
    assignments = CrewAssignment.objects.filter(vessel__in=access.vessels.filter(retired=False))
    for each in assignments.select_related("vessel").defer("vessel__file", "vessel__state").order_by("vessel"):
        if sees_whole_vessel(access, each.vessel):
            held[each.member_id][each.vessel].add(each.station)
    return held


def roster(access: PlayAccess) -> Iterator[RosterEntry]:
    held = _stations_held(access)
    for person in visible_crew(access):
        skills = {skill.key: skill for skill in person.rule_system.play.crew.skills}
        rated = [
            (skill.label, skill.format(person.skills[key])) for key, skill in skills.items() if key in person.skills
        ]
        specialty = ""
        if person.specialty_dots:
            added = f"+{person.specialty_dots} to {skills[person.specialty_skill].label}"
            specialty = f"{person.specialty}, {added}" if person.specialty else added
        posts = [
            (vessel, [label for station, label in STATION_LABELS.items() if station in stations])
            for vessel, stations in held[person.pk].items()
        ]
        yield RosterEntry(person, rated, specialty, posts, can_edit_crew(access, person))


def export_crew(user: User, members: Iterable[Membership]) -> Iterator[dict[str, Any]]:
    for member in (None, *members):
        for entry in roster(PlayAccess(user, member)):
            person = entry.person
            if person.owner_id == user.pk:
                yield {
                    "id": person.id,
                    "name": person.name,
                    "system": person.system,
                    "campaign": person.campaign_id,
                    "droid": person.is_droid,
                    "hidden": person.hidden,
                    "skills": dict(entry.skills),
                    "specialty": entry.specialty or None,
                    "stations": [{"vessel": vessel.id, "stations": stations} for vessel, stations in entry.posts],
                }
