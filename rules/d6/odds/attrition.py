"""How many rounds of fire put a ship out of the fight: severely damaged, destroyed, or with dead controls.

It follows the chance of every mix of heavy damage and lost shield dice from shot to shot, with no sampling.
It is an estimate all the same, since ionization and lost Maneuverability and Moves are left out.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import count
from math import ceil
from typing import NamedTuple

from rules.d6.odds.shot_odds import NO_EFFECT, ShotOdds
from rules.d6.play.current_stats import D6CurrentStats, whole_dice
from rules.d6.play.tables import DamageResult
from rules.engine.rolling import SIDES
from rules.odds.results import MAX_ROUNDS, Rounds

# More than any legal ship has. It bounds the work for one with 100D.
_MAX_SHIELDS_LOST = 10
_NEGLIGIBLE = 1e-18


class Condition(NamedTuple):
    is_heavily_damaged: bool = False
    shields_lost: int = 0
    is_out: bool = False


_OUT = Condition(is_out=True)
Chances = dict[Condition, float]
# From each condition, the chance of each that follows.
Transitions = dict[Condition, Chances]


class Volley(NamedTuple):
    """One shot from each mount of a weapon."""

    transitions: Transitions
    # Until its ammunition is gone.
    rounds: int


def volley(shot: ShotOdds) -> Volley:
    weapon = shot.weapon
    rounds = weapon.rounds // weapon.mounts if weapon.row.takes_ammo else MAX_ROUNDS
    return Volley(_repeated(_one_shot(shot), weapon.mounts), rounds)


def rounds_to_put_out(volleys: Sequence[Volley]) -> Rounds:
    def out_by_round() -> Iterator[float]:
        chances = {Condition(): 1.0}
        for number in count(1):
            if not (firing := [each for each in volleys if each.rounds >= number]):
                return
            for each in firing:
                chances = _after(chances, each.transitions)
            yield chances.get(_OUT, 0.0)

    return Rounds.from_chances(out_by_round(), is_estimated=any(each.rounds for each in volleys))


def _one_shot(shot: ShotOdds) -> Transitions:
    shields = shot.target.shields
    most_lost = min(ceil(shields.in_dice), _MAX_SHIELDS_LOST)
    possible = {level: _possible_results(shot.target, level) for level in ("light", "heavy")}
    transitions = {_OUT: {_OUT: 1.0}}
    for lost in range(most_lost + 1):
        bands = shot.results(shields - whole_dice(lost))
        for before in (Condition(False, lost), Condition(True, lost)):
            chances: Chances = defaultdict(float, {before: 1 - shot.hit})
            for band, chance in bands.items():
                outcomes = _outcomes(shot, before, band, possible.get(band, ()))
                for after in outcomes:
                    capped = after if after.shields_lost <= most_lost else after._replace(shields_lost=most_lost)
                    chances[capped] += shot.hit * chance / len(outcomes)
            transitions[before] = chances
    return transitions


def _possible_results(target: D6CurrentStats, level: str) -> list[DamageResult]:
    """The die is rolled again for a system that the ship lacks."""
    systems = target.systems
    results = (target.ship.tables.damage_results[f"{level}-{face}"] for face in range(1, SIDES + 1))
    return [result for result in results if result.needs in systems]


def _outcomes(shot: ShotOdds, before: Condition, band: str, results: Sequence[DamageResult]) -> list[Condition]:
    """What a hit in this band may leave, each as likely as the next."""
    if band == NO_EFFECT:
        return [before]
    if shot.weapon.row.harm == "ion":
        kills_controls = shot.target.ship.tables.damage_bands[band].ionized is None
        return [_OUT if kills_controls else before]
    if band == "shields":
        return [Condition(before.is_heavily_damaged, before.shields_lost + 1)]
    if band in ("severe", "destroyed") or before.is_heavily_damaged:
        return [_OUT]
    return [_after_result(before, band, result) for result in results]


def _after_result(before: Condition, level: str, result: DamageResult) -> Condition:
    if result.wrecks:
        return _OUT
    lost = result.amount if result.effect == "shields" else 0
    return Condition(level == "heavy", before.shields_lost + lost)


def _after(chances: Chances, transitions: Transitions) -> Chances:
    following: Chances = defaultdict(float)
    for before, chance in chances.items():
        if chance > _NEGLIGIBLE:
            for after, share in transitions[before].items():
                following[after] += chance * share
    return following


def _repeated(transitions: Transitions, times: int) -> Transitions:
    """By squaring, since a row may have thousands of mounts."""
    if times == 1:
        return transitions
    half = _repeated(transitions, times // 2)
    doubled = {before: _after(chances, half) for before, chances in half.items()}
    if times % 2:
        return {before: _after(chances, transitions) for before, chances in doubled.items()}
    return doubled
