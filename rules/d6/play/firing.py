"""A whole D6 shot: the dodge, the roll to hit, and then the damage."""

from dataclasses import dataclass
from typing import Any

from rules.d6.play import defense, hit_resolution, shot_rules, tractor_beams
from rules.d6.play.current_stats import CurrentWeapon, D6CurrentStats, whole_dice
from rules.d6.play.hit_resolution import Hit
from rules.d6.play.shot_rules import Pool
from rules.d6.play.skills import remember_skill
from rules.d6.play.state import Arc, D6Context, D6Vessel, PendingHit
from rules.dice import NO_DICE, Dice
from rules.engine.display import counted
from rules.engine.rolling import NotAllowed
from rules.play.action_context import Visibility


@dataclass(frozen=True)
class Shot:
    """What the Fire dialog asks."""

    target: D6Vessel | None = None
    range: str | None = None
    gunnery: Dice | None = None
    # The target makes a reaction dodge.
    dodge: bool = False
    piloting: Dice | None = None
    arc: Arc = "front"
    # The table has settled that it hits.
    hit: bool = False
    actions: int = 1
    added: int = 0
    # The target's speed, if it isn't at its full Space.
    space: int | None = None
    # From real dice.
    attack: list[int] | None = None
    dodged: list[int] | None = None
    rolled: list[int] | None = None
    resisted: list[int] | None = None
    face: int | None = None
    # From combined fire.
    attack_bonus: Dice = NO_DICE
    damage_bonus: Dice = NO_DICE


def ready_weapon(vessel: D6Vessel, key: str) -> CurrentWeapon:
    stats = D6CurrentStats(vessel)
    weapon = stats.weapons[key]
    if reason := stats.why_not_fire(weapon):
        raise NotAllowed(reason)
    return weapon


def discharge(context: D6Context, vessel: D6Vessel, weapon: CurrentWeapon, rounds: int = 1) -> None:
    vessel.state.acted = True
    if weapon.row.takes_ammo:
        left = weapon.rounds - rounds
        vessel.state.rounds[weapon.key] = left
        vessel.state.launching = True
        whose = "" if vessel is context.actor else f"{vessel}: "
        context.log(f"{whose}{counted(left, 'round')} left. Particle shields are down until the next round.", vessel)


def announce(context: D6Context, weapon: CurrentWeapon, shot: Shot) -> None:
    actor = context.actor
    if shot.target:
        hit_resolution.check_target(shot.target, shot.resisted)
    if actor.state.pending_hit:
        raise NotAllowed("Roll the damage of the last hit first.")
    if shot.hit:
        aim = f", and hits {shot.target}" if shot.target else ", and hits"
    else:
        aim = f" at {shot.target}" if shot.target else ""
    context.log(f"{actor} fires {weapon.name}{aim}.", visibility=Visibility.WEAPONS, fallback=f"{actor} fires{aim}.")


def spend_round(context: D6Context, key: str) -> None:
    """For a shot that is settled away from the sheet."""
    weapon = ready_weapon(context.actor, key)
    announce(context, weapon, Shot())
    discharge(context, context.actor, weapon)


def fire(context: D6Context, key: str, **answers: Any) -> None:
    shot = Shot(**answers)
    weapon = ready_weapon(context.actor, key)
    announce(context, weapon, shot)
    if shot.gunnery is not None:
        remember_skill(context, context.actor, "gunnery", shot.gunnery, key)
    resolve_shot(context, weapon, shot)
    discharge(context, context.actor, weapon)


def resolve_shot(context: D6Context, weapon: CurrentWeapon, shot: Shot) -> None:
    if weapon.row.harm == "none":
        tractor_beams.require_free_beam(context, weapon, shot.target)
    if not (shot.hit or _roll_to_hit(context, weapon, shot)):
        return
    damage = weapon.damage + shot.damage_bonus
    if shot.target is None:
        if shot.rolled or not shot.attack:
            hit_resolution.roll_damage(context, Pool({"damage": damage}), shot.rolled)
    elif shot.attack and not (shot.rolled or shot.resisted or shot.face):
        # Whoever rolled real dice to hit will want to roll the damage too.
        pool = shot_rules.damage_pool(damage, weapon.row.scale, D6CurrentStats(shot.target))
        working = f"{pool.total} ({pool.working})" if pool.total != damage else str(damage)
        context.actor.state.pending_hit = PendingHit(
            target=shot.target.id, weapon=weapon.key, damage=damage.pips, working=working, arc=shot.arc
        )
        context.log(f"Now roll {working} for damage.")
    else:
        hit = Hit(damage, weapon.row.scale, weapon.row.harm, shot.arc, shot.rolled, shot.resisted, shot.face)
        _strike(context, shot.target, weapon, hit)


def _difficulty(context: D6Context, weapon: CurrentWeapon, shot: Shot, range_key: str) -> dict[str, int]:
    target = shot.target
    space = shot.space or 0
    dodge = None
    if target:
        stats = D6CurrentStats(target)
        space = int(stats.space) if shot.space is None else shot.space
        if shot.dodge or shot.dodged:
            defense.react(context, target, shot.piloting)
        dodge = None if defense.why_not_dodge(stats) else target.state.dodge
    elif shot.dodge or shot.dodged:
        raise NotAllowed("Only a vessel in the encounter can dodge. For anything else, add to the difficulty.")
    numbers = context.actor.ship.tables.numbers
    parts = shot_rules.difficulty_parts(numbers, weapon, range_key, space, dodge.kind if dodge else None)
    if target and dodge:
        parts = {"dodge": defense.dodge_total(context, target, dodge, weapon.row.scale, shot.dodged), **parts}
    return parts | ({"added": shot.added} if shot.added else {})


def _roll_to_hit(context: D6Context, weapon: CurrentWeapon, shot: Shot) -> bool:
    if shot.range is None or shot.gunnery is None:
        missing = "Choose the range" if shot.range is None else "Type the gunner's dice"
        raise NotAllowed(f"{missing}, or tick “It hit”.")
    parts = _difficulty(context, weapon, shot, shot.range)
    difficulty = sum(parts.values())
    attack = shot_rules.attack_pool(shot.gunnery, weapon, D6CurrentStats(shot.target) if shot.target else None)
    pool = Pool({**attack.parts, "combined fire": shot.attack_bonus}, whole_dice(shot.actions - 1))
    total, dice = hit_resolution.roll_pool(context, pool.total, shot.attack)
    context.log(f"To hit, {pool.working}: {total}.", fallback=f"To hit: {total}.", dice=dice)
    names = {"range": f"{shot.range} range", "speed": "its speed"}
    working = ", ".join(f"{names.get(cause, cause)} {amount}" for cause, amount in parts.items())
    is_hit = total >= difficulty
    outcome = "It hits." if is_hit else "It misses."
    # As the line is about the target, even a miss reaches the target's log.
    context.log(f"It needed {difficulty} ({working}). {outcome}", shot.target, Visibility.NOTHING)
    return is_hit


def _strike(context: D6Context, target: D6Vessel, weapon: CurrentWeapon, hit: Hit) -> None:
    if weapon.row.harm == "none":
        tractor_beams.capture(context, target, weapon, hit)
    else:
        hit_resolution.resolve_hit(context, target, hit)
    tractor_beams.drop_broken_holds(context)


def roll_pending_damage(context: D6Context, pending: PendingHit, **real_dice: Any) -> None:
    context.actor.state.pending_hit = None
    target = next((each for each in context.vessels if each.id == pending.target), None)
    weapon = D6CurrentStats(context.actor).weapons.get(pending.weapon)
    if target is None or weapon is None or target.state.level == "destroyed":
        context.log("There is nothing left to damage.")
        return
    hit = Hit(Dice(pending.damage), weapon.row.scale, weapon.row.harm, pending.arc, **real_dice)
    _strike(context, target, weapon, hit)
