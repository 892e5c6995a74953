"""Follows the chance of each number of filled levels, attack by attack, until the target is inoperative."""

from bisect import bisect_right
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import accumulate

from rules.engine.rolling import NotAllowed
from rules.exalted.odds.dice_chances import NEGLIGIBLE, Chances
from rules.exalted.odds.shot_odds import ShotOdds, level_chances
from rules.exalted.play import attack_rules
from rules.exalted.play.current_stats import ExaltedCurrentStats
from rules.exalted.tables import ExaltedWeaponType
from rules.odds.results import MAX_ROUNDS, Rounds

MAX_MOUNTS = 20
MAX_LEVELS = 150
# A weapon and its number of shots.
PlannedAttack = tuple[ExaltedWeaponType, int]


def attacks_by_tick(attacker: ExaltedCurrentStats, weapons: Sequence[ExaltedWeaponType]) -> list[list[PlannedAttack]]:
    """Each mount attacks as often as its Speed allows, with as many shots as the battery can pay for."""
    motes = attacker.capacity
    armament = [(each, attack_rules.mounts(attacker.vessel, each), attacker.cost("weapons", each)) for each in weapons]
    ticks = []
    for tick in range(MAX_ROUNDS):
        attacks = []
        for weapon, mounts, cost in armament:
            for _ in range(0 if tick % max(1, weapon.speed) else mounts):
                most = attack_rules.max_shots(weapon)
                if shots := min(most, motes // cost) if cost else most:
                    motes -= shots * cost
                    attacks.append((weapon, shots))
        ticks.append(attacks)
    return ticks


class Attrition:
    """One ship's fire on another, whose shields fail and whose DV falls as its levels fill."""

    def __init__(self, attacker: ExaltedCurrentStats, target: ExaltedCurrentStats) -> None:
        if sum(each.count for each in attacker.built.spec.weapons) > MAX_MOUNTS:
            raise NotAllowed(f"Odds are worked out for ships with up to {MAX_MOUNTS} weapons.")
        if target.levels > MAX_LEVELS:
            raise NotAllowed(f"Odds are worked out for ships with up to {MAX_LEVELS} health levels.")
        self.attacker = attacker
        undamaged, minor, critical, _ = accumulate(target.track.values())
        self.inoperative_at = critical + 1
        # The target's figures change only at these numbers of filled levels.
        self.thresholds = sorted({0, undamaged, undamaged + 1, minor + 1} - {self.inoperative_at})
        self.stages = [_with_damage(target, filled) for filled in self.thresholds]
        self._shots: dict[tuple[str, int], list[ShotOdds]] = {}

    def ticks_to_put_out(self, weapons: Sequence[ExaltedWeaponType]) -> Rounds:
        return Rounds.from_chances(self._out_by_tick(weapons))

    def _out_by_tick(self, weapons: Sequence[ExaltedWeaponType]) -> Iterator[float]:
        # By the number of levels filled. The last is for an inoperative ship, or worse.
        filled = [1.0] + [0.0] * self.inoperative_at
        for attacks in attacks_by_tick(self.attacker, weapons):
            for onslaught, (weapon, shots) in enumerate(attacks):
                filled = self._after_attack(filled, self._outcomes(weapon, shots, onslaught))
            yield filled[-1]

    def _outcomes(self, weapon: ExaltedWeaponType, shots: int, onslaught: int) -> list[Chances]:
        """For each stage."""
        if (weapon.key, shots) not in self._shots:
            self._shots[weapon.key, shots] = [ShotOdds.of(self.attacker, weapon, shots, each) for each in self.stages]
        soaks = (attack_rules.soak_against(stage, weapon.damage_type, onslaught) for stage in self.stages)
        pairs = zip(self._shots[weapon.key, shots], soaks, strict=True)
        return [level_chances(shot._replace(soak=soak)) for shot, soak in pairs]

    def _after_attack(self, filled: list[float], outcomes: list[Chances]) -> list[float]:
        out = self.inoperative_at
        after = [0.0] * out + [filled[out]]
        for before, chance in enumerate(filled[:out]):
            if chance < NEGLIGIBLE:
                continue
            levels = outcomes[bisect_right(self.thresholds, before) - 1]
            after[before] += chance * (1 - sum(levels))
            for total, share in enumerate(levels[: out - before], before):
                after[total] += chance * share
            after[out] += chance * sum(levels[out - before :])
        return after


def _with_damage(target: ExaltedCurrentStats, filled: int) -> ExaltedCurrentStats:
    return ExaltedCurrentStats(replace(target.vessel, state=target.state.model_copy(update={"damage": filled})))
