"""The dice of a D6 vessel's stations: a named person's, or else those of the stat block's nameless crew."""

from collections.abc import Iterator
from typing import NamedTuple

from rules.d6 import stats as ship_stats
from rules.d6.crew_skills import Skill, crew_dice
from rules.d6.play.current_stats import D6CurrentStats, whole_dice
from rules.d6.play.state import D6Vessel
from rules.dice import NO_DICE, Dice
from rules.play.crew import STATION_LABELS, CrewRules, CrewSkill, Station
from rules.play.row_keys import default_row_id, rows_by_key

NAMELESS_CREW = "The ship's crew"
STATION_SKILLS: dict[Station, Skill] = {
    "pilot": "piloting",
    "navigator": "astrogation",
    "gunner": "gunnery",
    "shields": "shields",
    "sensors": "sensors",
    "engineer": "repair",
}
_ABOARD = "Aboard"
_ENGINEERING = "For engineering projects"


class StationDice(NamedTuple):
    dice: Dice
    who: str


class CrewPool(NamedTuple):
    """A station's skill, with what the ship adds to it."""

    key: str
    label: str
    skill: Skill
    station: StationDice
    bonus_label: str = ""
    bonus: Dice = NO_DICE
    # Lost to flaws.
    penalty: Dice = NO_DICE

    @property
    def total(self) -> Dice:
        return self.station.dice + self.bonus - self.penalty

    @property
    def working(self) -> str:
        bonus = f" + {self.bonus_label} {self.bonus}" if self.bonus else ""
        penalty = f" − flaws {self.penalty}" if self.penalty else ""
        return f"{self.skill} {self.station.dice}{bonus}{penalty}"


def _post_keys(vessel: D6Vessel) -> dict[str, str]:
    """The key of each weapon's gunner, by the weapon's. It stays the same when the builder gives imported rows ids."""
    rows = rows_by_key("weapon", vessel.ship.spec.weapons)
    return {key: f"weapon-{row.id or default_row_id(index)}" for index, (key, row) in enumerate(rows.items())}


def _weapon_scale(vessel: D6Vessel, weapon: str) -> str:
    row = rows_by_key("weapon", vessel.ship.spec.weapons)[weapon]
    return vessel.ship.tables.weapons[row.type or ""].scale


def station_dice(vessel: D6Vessel, station: Station, weapon: str = "") -> StationDice | None:
    """The bare skill, or None if nobody's is known. `weapon` is a key of `D6CurrentStats.weapons`."""
    skill = STATION_SKILLS[station]
    person = vessel.crew.at(station, _post_keys(vessel)[weapon] if weapon else "")
    if person is None and station == "navigator":
        person = vessel.crew.at("pilot")
    if person and skill in person.skills:
        return StationDice(Dice(person.skills[skill]), person.name)
    if not vessel.ship.spec.printed.crew_skills:
        return None
    weapon_scale = _weapon_scale(vessel, weapon) if weapon else ""
    printed = crew_dice(vessel.ship, weapon_scale).get(skill)
    return None if printed is None else StationDice(printed, NAMELESS_CREW)


def _pool(
    vessel: D6Vessel, station: Station, weapon: str = "", bonus_label: str = "", bonus: Dice = NO_DICE
) -> CrewPool | None:
    if (dice := station_dice(vessel, station, weapon)) is None:
        return None
    return CrewPool(station, STATION_LABELS[station], STATION_SKILLS[station], dice, bonus_label, bonus)


def gunnery_pool(vessel: D6Vessel, stats: D6CurrentStats, weapon: str) -> CrewPool | None:
    """Before scale."""
    return _pool(vessel, "gunner", weapon, "fire control", stats.weapons[weapon].fire_control)


def _sensor_pools(vessel: D6Vessel, stats: D6CurrentStats) -> Iterator[CrewPool]:
    if (pool := _pool(vessel, "sensors")) is None:
        return
    for key, mode in stats.spec.sensors.working.items():
        name = stats.ship.tables.sensor_modes[key].name.lower()
        yield pool._replace(
            key=f"sensors-{key}",
            label=f"Sensors, {name}",
            bonus_label=name,
            bonus=ship_stats.sensor_dice(stats.ship, mode),
            penalty=whole_dice(stats.flaw_penalty("sensors")),
        )


def station_pools(vessel: D6Vessel, stats: D6CurrentStats) -> list[CrewPool]:
    """Every roll but gunnery that the ship has the parts for, and whose skill is known."""
    spec = stats.spec
    pools = (
        _pool(vessel, "pilot", bonus_label="maneuverability", bonus=stats.maneuverability),
        _pool(vessel, "navigator") if spec.hyperdrive or spec.backup_hyperdrive else None,
        _pool(vessel, "shields") if spec.shields or stats.shields else None,
        *_sensor_pools(vessel, stats),
        _pool(vessel, "engineer"),
    )
    return [pool for pool in pools if pool]


def _gunners_weapons(vessel: D6Vessel) -> dict[str, str]:
    post_keys = _post_keys(vessel)
    return {post_keys[key]: weapon.name for key, weapon in D6CurrentStats(vessel).weapons.items()}


def _describe_dice(vessel: D6Vessel, station: Station, post_key: str) -> str:
    weapon = next((key for key, each in _post_keys(vessel).items() if each == post_key), "")
    if (found := station_dice(vessel, station, weapon)) is None:
        return ""
    holder = vessel.crew.at(station, post_key)
    source = "" if holder and holder.name == found.who else f" ({found.who})"
    return f"{STATION_SKILLS[station].capitalize()} {found.dice}{source}"


CREW = CrewRules(
    stations=tuple(STATION_SKILLS),
    skills=(
        *(CrewSkill(skill, skill.capitalize(), _ABOARD, "dice") for skill in STATION_SKILLS.values()),
        CrewSkill("engineering", "(A) Engineering", _ENGINEERING, "dice"),
        CrewSkill("weapon_repair", "Weapon repair", _ENGINEERING, "dice"),
        CrewSkill("computers", "Computer programming", _ENGINEERING, "dice"),
        CrewSkill("stamina", "Stamina", _ENGINEERING, "dice"),
    ),
    hint="Dice such as 4D+1. Give the attribute for a skill that they lack, or leave it blank if they never roll it.",
    weapons=_gunners_weapons,
    describe_dice=_describe_dice,
)
