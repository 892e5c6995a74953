"""Named crew as members of an engineering team."""

from collections.abc import Iterable

from designs.access import PlayAccess, ProjectAccess, find_membership
from designs.access.crew import visible_crew
from designs.models import ENGINEERED_SYSTEM, CrewMember
from rules.d6.project.teams import Trade, Worker
from rules.dice import Dice

_TRADE_SKILLS: dict[Trade, str] = {"engineers": "engineering", "mechanics": "repair"}
# The crew's skill for a prerequisite, by a word in its name. The first match counts.
_PREREQUISITE_SKILLS = {
    "weapon": "weapon_repair",
    "computer": "computers",
    "repair": "repair",
    "sensors": "sensors",
    "astrogation": "astrogation",
    "pilot": "piloting",
    "gunnery": "gunnery",
    "shields": "shields",
}


def _as_worker(person: CrewMember, trade: Trade, prerequisites: Iterable[str]) -> Worker:
    dice = {key: Dice(pips) for key, pips in person.skills.items()}
    knows = {}
    for name in prerequisites:
        key = next((key for word, key in _PREREQUISITE_SKILLS.items() if word in name.casefold()), "")
        if key in dice:
            knows[name] = dice[key]
    worker = Worker(name=person.name, skill=dice[_TRADE_SKILLS[trade]], knows=knows)
    return worker.model_copy(update={"stamina": dice.get("stamina", worker.stamina)})


def _crew_with(access: ProjectAccess, skill: str) -> list[CrewMember]:
    """A project that the players can read is offered nobody who is hidden."""
    project = access.project
    member = find_membership(access.user, project.campaign_id)
    crew = visible_crew(PlayAccess(access.user, member)).filter(system=ENGINEERED_SYSTEM)
    if not project.hidden:
        crew = crew.filter(hidden=False)
    return [person for person in crew if skill in person.skills]


def crew_pilots(access: ProjectAccess) -> list[tuple[str, str]]:
    """Each name, with its piloting dice."""
    return [(person.name, str(Dice(person.skills["piloting"]))) for person in _crew_with(access, "piloting")]


def crew_workers(access: ProjectAccess, trade: Trade) -> dict[str, Worker]:
    """Those who have the trade's skill, by id."""
    prerequisites = access.project.basis.prerequisites if trade == "engineers" else {}
    able = _crew_with(access, _TRADE_SKILLS[trade])
    return {person.pk.hex: _as_worker(person, trade, prerequisites) for person in able}
