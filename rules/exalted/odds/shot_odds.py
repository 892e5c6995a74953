"""The exact odds of one attack: its roll against a DV, then soak and the damage roll."""

from collections import defaultdict
from functools import lru_cache
from typing import NamedTuple, Self

from rules.exalted.odds.dice_chances import Chances, success_chances, without_tail
from rules.exalted.play import attack_rules
from rules.exalted.play.attack_rules import Soak
from rules.exalted.play.current_stats import ExaltedCurrentStats
from rules.exalted.tables import ExaltedWeaponType


class ShotOdds(NamedTuple):
    """All that decides an attack, so that equal attacks share their working."""

    pool: int
    dv: int
    # Before extra successes.
    raw: int
    min_dice: int
    soak: Soak

    @classmethod
    def of(
        cls, attacker: ExaltedCurrentStats, weapon: ExaltedWeaponType, shots: int, target: ExaltedCurrentStats
    ) -> Self:
        return cls(
            pool=max(0, sum(attack_rules.attack_pool(attacker, weapon).values())),
            dv=attack_rules.choose_defense(target, weapon).dv,
            raw=weapon.damage + sum(attack_rules.added_damage(attacker.vessel, 0, shots).values()),
            min_dice=attack_rules.minimum_damage_dice(attacker.vessel, weapon),
            soak=attack_rules.soak_against(target, weapon.damage_type, onslaught=0),
        )

    @property
    def hitting_rolls(self) -> Chances:
        """The chances of 1 extra success, 2, and so on."""
        return success_chances(self.pool, tens_count_twice=True)[self.dv + 1 :]

    @property
    def hit(self) -> float:
        return min(1.0, sum(self.hitting_rolls))


@lru_cache(maxsize=1024)
def level_chances(shot: ShotOdds) -> Chances:
    """The chance that it hits and fills each number of health levels. They add up to the chance to hit."""
    by_dice: defaultdict[int, float] = defaultdict(float)
    for extra_successes, chance in enumerate(shot.hitting_rolls, 1):
        by_dice[shot.soak.damage_dice(shot.raw + extra_successes, shot.min_dice)] += chance
    rolls = {dice: success_chances(dice, tens_count_twice=False) for dice in by_dice}
    levels = [0.0] * max(map(len, rolls.values()), default=1)
    for dice, chance in by_dice.items():
        for filled, share in enumerate(rolls[dice]):
            levels[filled] += chance * share
    return without_tail(levels)
