"""Many guns, or a squadron, fire as one under a leader's command."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from rules.d6.play import firing, shot_rules
from rules.d6.play.current_stats import CurrentWeapon, D6CurrentStats, whole_dice
from rules.d6.play.hit_resolution import roll_pool
from rules.d6.play.shot_rules import Pool
from rules.d6.play.skills import known_skill, remember_skill
from rules.d6.play.state import D6Context, D6Vessel
from rules.dice import NO_DICE, Dice
from rules.engine.display import counted
from rules.engine.rolling import NotAllowed, dice_count


def _matching_weapon(
    context: D6Context, ally: D6Vessel, weapon: CurrentWeapon, target: D6Vessel | None
) -> CurrentWeapon:
    if ally is target:
        raise NotAllowed(f"{ally} is the target, so it can't join in.")
    if ally.player_controlled != context.actor.player_controlled:
        raise NotAllowed(f"{ally} is on the other side.")
    stats = D6CurrentStats(ally)
    alike = [each for each in stats.weapons.values() if each.row.key == weapon.row.key and not stats.why_not_fire(each)]
    if not alike:
        raise NotAllowed(f"{ally} has no {weapon.row.name} that can fire.")
    return next((each for each in alike if each.name == weapon.name), alike[0])


def guns_ready(weapon: CurrentWeapon) -> int:
    return min(weapon.mounts, weapon.rounds) if weapon.row.takes_ammo else weapon.mounts


def _split(bonus: Dice, bonus_to: str) -> tuple[Dice, Dice]:
    """For the attack, and for the damage. An odd pip goes to the attack."""
    damage = {"attack": NO_DICE, "damage": bonus, "both": Dice(bonus.pips // 2)}[bonus_to]
    return bonus - damage, damage


def combine_fire(
    context: D6Context,
    *,
    key: str,
    guns: int | None,
    allies: Sequence[D6Vessel],
    command: Dice,
    difficulty: int,
    leader_fires: bool,
    bonus_to: str,
    commanded: list[int] | None,
    **answers: Any,
) -> None:
    actor = context.actor
    shot = firing.Shot(**answers)
    weapon = firing.ready_weapon(actor, key)
    joining = {ally: _matching_weapon(context, ally, weapon, shot.target) for ally in allies}
    most = dice_count(command)
    guns = guns or max(1, min(guns_ready(weapon), most - len(joining)))
    if guns > guns_ready(weapon):
        raise NotAllowed(f"{weapon.name}: only {guns_ready(weapon):,} can fire.")
    participants = guns + len(joining)
    if participants > most or most < 2:
        raise NotAllowed(f"Command {command} can direct {counted(most, 'gun')}: one for each die.")
    if participants < 2:
        raise NotAllowed("Combined fire takes two guns or more. Add a gun or a vessel.")
    firing.announce(context, weapon, shot)

    remember_skill(context, actor, "command", command)
    pool = Pool({"command": command}, whole_dice(1) if leader_fires else NO_DICE)
    total, dice = roll_pool(context, pool.total, commanded)
    bonus = shot_rules.combined_bonus(participants, total, difficulty)
    text = f"{participants:,} guns combine, with {pool.working}: {total}, against {difficulty}. The bonus is {bonus}."
    context.log(text, fallback="Several guns fire as one.", dice=dice)

    # The most skilled gunner rolls.
    if shot.gunnery is not None:
        remember_skill(context, actor, "gunnery", shot.gunnery, key)
    own = known_skill(actor, "gunnery", key) if shot.gunnery is None else shot.gunnery
    skills = (own, *(known_skill(ally, "gunnery", each.key) for ally, each in joining.items()))
    gunnery = max((skill for skill in skills if skill is not None), default=None)
    attack_bonus, damage_bonus = _split(bonus, bonus_to)
    shot = replace(shot, gunnery=gunnery, attack_bonus=attack_bonus, damage_bonus=damage_bonus)
    firing.resolve_shot(context, weapon, shot)
    firing.discharge(context, actor, weapon, guns)
    for ally, each in joining.items():
        firing.discharge(context, ally, each)
