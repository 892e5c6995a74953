"""One D6 ship's fire against another, weapon by weapon, and the assumptions that a user may change."""

from collections.abc import Iterator
from dataclasses import replace

from rules.d6.odds import attrition
from rules.d6.odds.shot_odds import NO_EFFECT, ShotOdds, single_shot, undamaged
from rules.d6.play.crew import station_dice
from rules.d6.play.current_stats import D6CurrentStats
from rules.d6.play.shot_rules import RANGES
from rules.d6.play.skills import USUAL_SKILL
from rules.d6.play.state import D6Vessel
from rules.d6.pricing import D6Calculation
from rules.dice import Dice
from rules.engine.display import counted
from rules.engine.rolling import NotAllowed
from rules.odds.odds_rules import Combatant, OddsRules
from rules.odds.results import AttackOdds, Band, Rounds, WeaponOdds
from rules.play import action_fields
from rules.play.action_fields import ActionField
from rules.play.crew import Station

MAX_WEAPON_ROWS = 30
_DODGES = {"best": "When it helps", "reaction": "Always", "none": "Never"}
_DODGE_ASSUMPTIONS = {
    "best": "a reaction dodge where it beats the range",
    "reaction": "a reaction dodge in place of the range",
    "none": "no dodging",
}
_ASSUMPTIONS = (
    "undamaged ships with all shield dice facing the shot",
    "a Wild Die of 1 counts as 1",
    "each mount fires once a round, with no penalty for further actions",
    "out means severely damaged, destroyed or with dead controls",
    "particle shields stay up, even for a launch",
    "rounds and volleys are estimates, which leave out ionization and lost handling and so favor the defender",
)


def attack_odds(
    attacker: Combatant[D6Calculation], defender: Combatant[D6Calculation], *, range: str, dodge: str
) -> AttackOdds:
    rows = []
    volleys = []
    for shot in _shots(attacker, defender, range, dodge):
        if shot.does_damage:
            volleys.append(attrition.volley(shot))
            rows.append(_weapon_odds(shot, attrition.rounds_to_put_out(volleys[-1:])))
        else:
            rows.append(_weapon_odds(shot, None))
    assumptions = (f"{RANGES[range].lower()} range", _DODGE_ASSUMPTIONS[dodge], *_ASSUMPTIONS)
    by_weapon = [row.rounds for row in rows if row.rounds]
    together = by_weapon[0] if len(by_weapon) == 1 else attrition.rounds_to_put_out(volleys)
    return AttackOdds(rows, together, assumptions)


def _shots(
    attacker: Combatant[D6Calculation], defender: Combatant[D6Calculation], range_key: str, dodge: str
) -> Iterator[ShotOdds]:
    vessel = undamaged(attacker.ship)
    target_vessel = undamaged(defender.ship)
    stats = D6CurrentStats(vessel)
    target = D6CurrentStats(target_vessel)
    weapons = [weapon for weapon in stats.weapons.values() if not weapon.row.gravity_well]
    if len(weapons) > MAX_WEAPON_ROWS:
        raise NotAllowed(f"Odds are worked out for ships with up to {MAX_WEAPON_ROWS} rows of weapons.")
    piloting = _skill(defender.crew["piloting"], target_vessel, "pilot")
    for weapon in weapons:
        gunnery = _skill(attacker.crew["gunnery"], vessel, "gunner", weapon.key)
        steady = ShotOdds(stats, weapon, target, gunnery, range_key)
        dodged = replace(steady, piloting=piloting)
        is_dodged = dodge == "reaction" or (dodge == "best" and dodged.hit < steady.hit)
        yield dodged if is_dodged and target.pace else steady


def _skill(typed: Dice | None, vessel: D6Vessel, station: Station, weapon: str = "") -> Dice:
    if typed is not None:
        return typed
    printed = station_dice(vessel, station, weapon)
    return printed.dice if printed else USUAL_SKILL


def _weapon_odds(shot: ShotOdds, rounds: Rounds | None) -> WeaponOdds:
    weapon = shot.weapon
    return WeaponOdds(
        key=weapon.key,
        name=weapon.name,
        mounts=weapon.mounts,
        working=_working(shot),
        hit=shot.hit,
        bands=list(_bands(shot)),
        rounds=rounds,
        note=_ammunition_note(shot),
    )


def _working(shot: ShotOdds) -> str:
    against = f"difficulty {shot.difficulty}"
    if shot.piloting is not None:
        against = f"a dodge of {shot.dodge}" + (f" + {shot.difficulty}" if shot.difficulty else "")
    effect = "Damage" if shot.does_damage else "Strength"
    return (
        f"Attack {shot.attack} (gunnery {shot.gunnery}) against {against}. "
        f"{effect} {shot.damage} against {shot.resistance()}."
    )


def _ammunition_note(shot: ShotOdds) -> str:
    weapon = shot.weapon
    if not weapon.row.takes_ammo:
        return ""
    if not weapon.rounds:
        return "No ammunition is loaded, so it adds nothing to a volley."
    return f"Ammunition for {counted(weapon.rounds // weapon.mounts, 'round')} of fire."


def _bands(shot: ShotOdds) -> Iterator[Band]:
    if not shot.does_damage:
        yield Band(NO_EFFECT, "No hold", 1 - shot.captures, 0)
        yield Band("captured", "Captured", shot.captures, 3)
        return
    for severity, (key, chance) in enumerate(shot.results().items()):
        yield Band(key, _band_label(shot, key), chance, severity)


def _band_label(shot: ShotOdds, key: str) -> str:
    if key == NO_EFFECT:
        return "No effect"
    band = shot.target.ship.tables.damage_bands[key]
    if shot.weapon.row.harm == "ion":
        return "Controls dead" if band.ionized is None else f"Ionized −{band.ionized}D"
    return "Ionized −1D" if key == "shields" and not shot.target.has_shields_to_lose else band.name


def _skill_field(name: str) -> ActionField:
    field = action_fields.dice(name, name.capitalize()).optional()
    return replace(field, help=f"Blank: the stat block's crew, or {USUAL_SKILL}.")


ODDS: OddsRules[D6Calculation] = OddsRules(
    attack=attack_odds,
    crew_fields=(_skill_field("gunnery"), _skill_field("piloting")),
    shared_fields=(
        action_fields.choice("range", "Range", RANGES, "medium"),
        action_fields.choice("dodge", "Dodge", _DODGES, "best"),
    ),
    single_shot=single_shot,
)
