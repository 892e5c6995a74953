"""The skill that a D6 action rolls: the crew's, or else what was last typed for that vessel."""

from rules.d6.play.crew import station_dice
from rules.d6.play.current_stats import whole_dice
from rules.d6.play.state import D6Context, D6Vessel, TypedSkill
from rules.dice import Dice
from rules.play import action_fields
from rules.play.action_fields import ActionField
from rules.play.crew import Station

# For a crew whose dice are neither typed nor in the stat block.
USUAL_SKILL = whole_dice(4)
_STATIONS: dict[TypedSkill, Station] = {"gunnery": "gunner", "piloting": "pilot", "shields": "shields"}


def _crew_skill(vessel: D6Vessel, skill: TypedSkill, weapon: str) -> Dice | None:
    found = station_dice(vessel, _STATIONS[skill], weapon) if skill in _STATIONS else None
    return found.dice if found else None


def known_skill(vessel: D6Vessel, skill: TypedSkill, weapon: str = "") -> Dice | None:
    from_crew = _crew_skill(vessel, skill, weapon)
    return vessel.state.typed_skills.get(skill) if from_crew is None else from_crew


def _is_in_squadron(vessel: D6Vessel, other: D6Vessel) -> bool:
    """Hidden vessels are apart from the rest, so that their actions reach no log that players read."""
    is_gms = not (vessel.player_controlled or other.player_controlled)
    return is_gms and vessel.is_hidden == other.is_hidden and vessel.ship.spec == other.ship.spec


def remember_skill(context: D6Context, vessel: D6Vessel, skill: TypedSkill, dice: Dice, weapon: str = "") -> None:
    """Dice typed in place of the crew's count for one roll only. A GM types them once for a whole squadron."""
    if _crew_skill(vessel, skill, weapon) is not None:
        return
    vessel.state.typed_skills[skill] = dice
    for other in context.vessels:
        if _is_in_squadron(vessel, other):
            other.state.typed_skills.setdefault(skill, dice)


def skill_field(vessel: D6Vessel, skill: TypedSkill, label: str, weapon: str = "") -> ActionField:
    known = known_skill(vessel, skill, weapon)
    return action_fields.short_dice(skill, label, initial="" if known is None else str(known))
