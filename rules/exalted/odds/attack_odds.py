"""One Exalted ship's fire against another, weapon by weapon, and the assumptions that a user may change."""

from collections.abc import Iterator
from itertools import accumulate

from rules.engine.display import counted
from rules.exalted.odds.attrition import Attrition
from rules.exalted.odds.shot_odds import ShotOdds, level_chances
from rules.exalted.play import attack_rules
from rules.exalted.play.current_stats import ExaltedCurrentStats
from rules.exalted.play.dice_pools import format_dice, format_modifiers
from rules.exalted.play.power import format_motes
from rules.exalted.play.state import ExaltedState
from rules.exalted.pricing import ExaltedCalculation
from rules.exalted.tables import ExaltedWeaponType
from rules.odds.odds_rules import Combatant, OddsRules
from rules.odds.results import AttackOdds, Band, WeaponOdds
from rules.play import action_fields
from rules.play.action_context import VesselState

# For a crew whose dice are neither typed nor in the ship file.
_USUAL_POOL = 6
_ASSUMPTIONS = (
    "undamaged ships in range, with shields up and the higher of Dodge and Parry DV",
    "each mount has a gunner and attacks at its Speed until the battery is empty",
    "continuous weapons fire at their full Rate",
    "a defender never lacks motes, and loses no DV for its own attacks",
    "no Lock, Boost, Charms, called shots or disruption",
    "a volley is the first tick, and out means inoperative",
)


def attack_odds(attacker: Combatant[ExaltedCalculation], defender: Combatant[ExaltedCalculation]) -> AttackOdds:
    stats = _undamaged(attacker)
    target = _undamaged(defender)
    attrition = Attrition(stats, target)
    weapons = list(stats.weapons.values())
    rows = [_weapon_odds(attrition, weapon, target) for weapon in weapons]
    rounds = rows[0].rounds if len(rows) == 1 else None
    return AttackOdds(rows, rounds or attrition.ticks_to_put_out(weapons), _ASSUMPTIONS)


def _undamaged(side: Combatant[ExaltedCalculation]) -> ExaltedCurrentStats:
    pools = {
        name: (getattr(side.ship.spec, name) or _USUAL_POOL) if side.crew[name] is None else side.crew[name]
        for name in ("pilot_pool", "gunner_pool")
    }
    return ExaltedCurrentStats(VesselState("", side.ship, ExaltedState(essence=side.crew["essence"], **pools)))


def _weapon_odds(attrition: Attrition, weapon: ExaltedWeaponType, target: ExaltedCurrentStats) -> WeaponOdds:
    stats = attrition.attacker
    mounts = attack_rules.mounts(stats.vessel, weapon)
    rounds = attrition.ticks_to_put_out([weapon])
    cost = stats.cost("weapons", weapon)
    shots = min(attack_rules.max_shots(weapon), stats.capacity // cost if cost else weapon.rate)
    if not shots:
        reason = f"A shot takes {format_motes(cost)}, and the battery holds {stats.capacity:,}."
        return WeaponOdds(weapon.key, weapon.name, mounts, reason if weapon.rate else "Its Rate is 0.", rounds=rounds)
    shot = ShotOdds.of(stats, weapon, shots, target)
    facts = []
    if shot.hit:
        average = sum(filled * chance for filled, chance in enumerate(level_chances(shot))) / shot.hit
        facts.append(("Levels a hit, on average", f"{average:.1f}"))
    if cost:
        facts.append(("The battery pays for", counted(stats.capacity // (cost * shots), "attack")))
    return WeaponOdds(
        key=weapon.key,
        name=weapon.name,
        mounts=mounts,
        working=_working(stats, weapon, shots, shot, target),
        hit=shot.hit,
        bands=list(_bands(shot, target)) if shot.hit else [],
        rounds=rounds,
        facts=facts,
    )


def _working(
    stats: ExaltedCurrentStats, weapon: ExaltedWeaponType, shots: int, shot: ShotOdds, target: ExaltedCurrentStats
) -> str:
    parts = format_modifiers(attack_rules.attack_pool(stats, weapon)) or "nothing adds any"
    defense = attack_rules.choose_defense(target, weapon).kind.capitalize()
    burst = f" for {shots} shots" if shots > 1 else ""
    hardness = f" and Hardness {shot.soak.hardness}" if shot.soak.hardness else ""
    return (
        f"{format_dice(shot.pool)} ({parts}) against {defense} DV {shot.dv}, at Speed {weapon.speed}. "
        f"{shot.raw}{weapon.damage_type}{burst}, plus extra successes, against soak {shot.soak.total}{hardness}."
    )


def _bands(shot: ShotOdds, target: ExaltedCurrentStats) -> Iterator[Band]:
    """By the condition in which the hit leaves the target."""
    levels = [chance / shot.hit for chance in level_chances(shot)]
    labels = {key: row.name for key, row in target.built.tables.conditions.items()}
    labels["undamaged"] = "Undamaged levels only"
    yield Band("none", "No levels", levels[0], 0)
    start = 1
    for severity, (key, last) in enumerate(zip(target.track, accumulate(target.track.values()), strict=True), 1):
        yield Band(key, labels.get(key, key.capitalize()), sum(levels[start : last + 1]), severity)
        start = last + 1
    yield Band("destroyed", "Destroyed", sum(levels[start:]), 5)


def _pool_field(name: str, label: str) -> action_fields.ActionField:
    return action_fields.whole_number(name, label, 0, 100, help=f"Blank: the ship's own, or {_USUAL_POOL}.").optional()


ODDS: OddsRules[ExaltedCalculation] = OddsRules(
    attack=attack_odds,
    crew_fields=(
        _pool_field("gunner_pool", "Wits + Archery"),
        _pool_field("pilot_pool", "Wits + Sail"),
        action_fields.whole_number("essence", "Gunner's Essence", 0, 100, 1),
    ),
    round_name="tick",
)
