"""The numbers in an attack's steps, with no rolling or logging. The play sheet and the odds both use them."""

from collections.abc import Sequence
from typing import Literal, NamedTuple

from rules.exalted.play.crew import gunner_essence, gunner_pool
from rules.exalted.play.current_stats import ExaltedCurrentStats
from rules.exalted.play.state import ExaltedVessel
from rules.exalted.tables import ExaltedWeaponType, OtherSystem

ABILITIES = {"archery": "Wits + Archery", "sail": "Wits + Sail", "awareness": "Wits + Awareness"}
DAMAGE_TYPES = {"B": "Bashing", "L": "Lethal", "A": "Aggravated"}
_MAX_SHOTS = 100


class ChosenDefense(NamedTuple):
    kind: Literal["none", "dodge", "parry"]
    dv: int
    # What it parries with.
    weapon: ExaltedWeaponType | None = None
    systems: Sequence[OtherSystem] = ()


class Soak(NamedTuple):
    frame: int
    shields: int = 0
    # What onslaught has taken off the shields.
    worn: int = 0
    hardness: int = 0

    @property
    def total(self) -> int:
        return self.frame + self.shields - self.worn

    def damage_dice(self, raw: int, min_dice: int) -> int:
        return 0 if raw <= self.hardness else min(raw, max(raw - self.total, min_dice))


def mounts(vessel: ExaltedVessel, weapon: ExaltedWeaponType) -> int:
    return sum(each.count for each in vessel.ship.spec.weapons if each.type == weapon.key)


def max_shots(weapon: ExaltedWeaponType) -> int:
    """In one attack."""
    return min(weapon.rate, _MAX_SHOTS if weapon.continuous else 1)


def choose_defense(stats: ExaltedCurrentStats, weapon: ExaltedWeaponType) -> ChosenDefense:
    """By the defender's standing order. A parry that can't be made falls back on a dodge."""
    order = stats.state.defense
    if order == "none" or not stats.is_operative:
        return ChosenDefense("none", 0)
    dodge = ChosenDefense("dodge", stats.dodge_dv)
    parry_dv, parrying = stats.parry(essence=weapon.damage_type == "A") or (0, None)
    systems = stats.active_defenses if weapon.ballistic else []
    parry_dv += sum(system.parry_bonus for system in systems)
    if order == "dodge" or not (parrying or systems) or (order == "best" and parry_dv <= dodge.dv):
        return dodge
    return ChosenDefense("parry", parry_dv, parrying, systems)


def attack_pool(
    stats: ExaltedCurrentStats, weapon: ExaltedWeaponType, ability: str = "archery", added_dice: int = 0
) -> dict[str, int]:
    pool = gunner_pool(stats.vessel, weapon.key, ability)
    bonuses = {"Accuracy": weapon.accuracy, "Lock": stats.state.lock or 0, "other": added_dice}
    return {ABILITIES[ability]: pool.dice, "specialty": pool.specialty, **bonuses, **stats.dice_modifiers}


def added_damage(attacker: ExaltedVessel, extra_successes: int, shots: int) -> dict[str, int]:
    further_shots = (shots - 1) * attacker.ship.tables.numbers.continuous_damage
    return {"extra successes": extra_successes, "further shots": further_shots}


def minimum_damage_dice(attacker: ExaltedVessel, weapon: ExaltedWeaponType) -> int:
    return max(gunner_essence(attacker, weapon.key), weapon.overwhelming)


def soak_against(stats: ExaltedCurrentStats, kind: str, onslaught: int) -> Soak:
    """`onslaught` is how many attacks it has already received this tick."""
    index = list(DAMAGE_TYPES).index(kind)
    frame = stats.built.frame.soak[index]
    if not (stats.shields_up and (shields := stats.ship.shields)):
        return Soak(frame)
    worn = min(shields.soak[index], onslaught * stats.numbers.onslaught)
    return Soak(frame, shields.soak[index], worn, shields.hardness[index])
