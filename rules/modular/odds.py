"""The hits that break a modular ship's shields and hull. The rules have no roll to hit, so every shot hits."""

from collections.abc import Iterator
from fractions import Fraction
from itertools import count
from math import ceil, sqrt
from statistics import NormalDist
from typing import NamedTuple

from rules.engine.display import counted, number
from rules.modular.play.current_stats import ModularCurrentStats
from rules.modular.play.state import ModularState
from rules.modular.pricing import ModularCalculation
from rules.modular.weapon_damage import read_damage
from rules.modular.weapon_stats import weapon_stats
from rules.odds.odds_rules import Combatant, OddsRules
from rules.odds.results import MAX_ROUNDS, AttackOdds, Rounds, WeaponOdds
from rules.play import action_fields
from rules.play.action_context import VesselState
from rules.play.row_keys import rows_by_key

_FACINGS = {"forward": "The forward shield", "weakest": "The weakest shield"}
_ASSUMPTIONS = (
    "each mount hits once a turn",
    "no angling or regeneration",
    "out means no hull left",
)


class _Battery(NamedTuple):
    """A row of weapons."""

    key: str
    name: str
    mounts: int
    hp_a_hit: Fraction
    variance: Fraction
    working: str
    # Its damage is an average, or is assumed.
    is_estimated: bool


def attack_odds(
    attacker: Combatant[ModularCalculation], defender: Combatant[ModularCalculation], *, facing: str, hp_per_size: int
) -> AttackOdds:
    target = ModularCurrentStats(VesselState("", defender.ship, ModularState()))
    shields = target.shields or [0]
    to_break = (min(shields) if facing == "weakest" else shields[0]) + target.hull
    batteries = list(_batteries(attacker.ship, hp_per_size))
    rows = [
        WeaponOdds(
            key=each.key,
            name=each.name,
            mounts=each.mounts,
            working=each.working,
            rounds=_turns(to_break, [each]),
            facts=list(_hits_to_break(target, each)) if each.hp_a_hit else [],
        )
        for each in batteries
    ]
    assumptions = (f"all fire lands on {_FACINGS[facing].lower()}", *_ASSUMPTIONS)
    return AttackOdds(rows, _turns(to_break, batteries), assumptions)


def _batteries(ship: ModularCalculation, hp_per_size: int) -> Iterator[_Battery]:
    for key, weapon in rows_by_key("weapon", ship.spec.weapons).items():
        if not weapon.count:
            continue
        row = ship.tables.weapons[weapon.type]
        stated = weapon_stats(weapon, ship.tables).damage
        if damage := read_damage(stated):
            hp = damage.average
            working = f"{stated}, which averages {number(hp)} HP a hit." if damage.dice else f"{number(hp)} HP a hit."
        else:
            hp = Fraction(row.size * hp_per_size)
            reason = f"“{stated}” isn't one amount" if stated else "It states no damage"
            working = f"{reason}, so {number(hp)} HP a hit is assumed: size {row.size} × {hp_per_size:,}."
        variance = damage.variance if damage else Fraction(0)
        is_estimated = damage is None or bool(damage.dice)
        yield _Battery(key, weapon.label or row.name, weapon.count, hp, variance, working, is_estimated)


def _hits_to_break(target: ModularCurrentStats, battery: _Battery) -> Iterator[tuple[str, str]]:
    labels = [f"{name} shield" for name in target.facings] if len(target.facings) != 1 else ["Shield"]
    about = "about " if battery.is_estimated else ""
    for label, hp in (*zip(labels, target.shields, strict=True), ("Hull", target.hull)):
        yield label, about + counted(ceil(hp / battery.hp_a_hit), "hit")


def _turns(hp: int, batteries: list[_Battery]) -> Rounds:
    """What a shield can't stop goes on to the hull, so no damage is wasted between them."""
    harmful = [each for each in batteries if each.hp_a_hit]
    if not harmful:
        return Rounds()
    mean = sum(each.hp_a_hit * each.mounts for each in harmful)
    variance = sum(each.variance * each.mounts for each in harmful)
    turns = ceil(hp / mean)
    if variance and turns <= MAX_ROUNDS // 2:
        # A sum of dice is close to normal. Longer fights would run past the rounds that are followed.
        totals = (NormalDist(float(mean * turn), sqrt(variance * turn)) for turn in count(1))
        return Rounds.from_chances((1 - total.cdf(hp - 0.5) for total in totals), is_estimated=True)
    return Rounds((1.0,), first=max(1, turns), is_estimated=any(each.is_estimated for each in harmful))


ODDS: OddsRules[ModularCalculation] = OddsRules(
    attack=attack_odds,
    shared_fields=(
        action_fields.choice("facing", "Fire lands on", _FACINGS, "forward"),
        action_fields.whole_number(
            "hp_per_size",
            "Assumed HP a hit, per size",
            maximum=10_000,
            initial=10,
            help="For weapons that state no damage, since the rules give none. At 10, a w3 does 30.",
        ),
    ),
    round_name="turn",
)
