"""The ten steps of an attack by one vessel on another."""

from dataclasses import dataclass
from math import floor

from rules.engine.display import counted, signed
from rules.engine.rolling import NotAllowed
from rules.exalted.play import hit_resolution, power, ticks
from rules.exalted.play.current_stats import ExaltedCurrentStats
from rules.exalted.play.dice_pools import format_dice, format_modifiers, roll_pool
from rules.exalted.play.state import MAIN_PARTS, Blow, ExaltedContext, ExaltedVessel
from rules.exalted.tables import ExaltedTables, Weapon
from rules.play.action_context import Visibility

ABILITIES = {"archery": "Wits + Archery", "sail": "Wits + Sail", "awareness": "Wits + Awareness"}


def called_shot_penalty(tables: ExaltedTables, part: str) -> int:
    key = "engines" if part == "warp_drive" else part if part in MAIN_PARTS else "other"
    return row.penalty if (row := tables.called_shots.get(key)) else 0


@dataclass(frozen=True)
class Attack:
    weapon: Weapon
    # None for something with no sheet, whose DV is then `dv`.
    target: ExaltedVessel | None = None
    shots: int = 1
    called: str = ""
    ability: str = "archery"
    nearby: tuple[ExaltedVessel, ...] = ()
    rolled: list[int] | None = None
    # From Charms, stunts, rerolls and flurries, which are in other books.
    dice: int = 0
    successes: int = 0
    dv: int = 0
    raw: int = 0
    out_of_turn: bool = False


def resolve_attack(scene: ExaltedContext, plan: Attack) -> None:
    me = scene.me
    weapon = plan.weapon
    target = plan.target
    power.require_damage_rolled(me)
    now = power.require_working(me, "weapons")
    if target and ExaltedCurrentStats(target).condition == "destroyed":
        raise NotAllowed(f"{target} is already destroyed.")
    mounts = sum(each.count for each in me.ship.spec.weapons if each.type == weapon.key)
    me.state.shots[weapon.key] = me.state.shots.get(weapon.key, 0) + plan.shots
    if me.state.shots[weapon.key] > weapon.rate * mounts:
        raise NotAllowed(f"At Rate {weapon.rate}, it has {counted(weapon.rate * mounts, 'shot')} until its next tick.")
    aim = ""
    if plan.called:
        aim = f", aiming at its {(MAIN_PARTS.get(plan.called) or now.built.tables.systems[plan.called].name).lower()}"
    opening = f"1. {me} attacks{f' {target}' if target else ''}"
    shots = f", {plan.shots} shots" if plan.shots > 1 else ""
    scene.tell(f"{opening} with {weapon.name}{shots}{aim}.", sight=Visibility.WEAPONS, instead=f"{opening}.")
    power.spend_motes(scene, me, now.cost("weapons", weapon) * plan.shots, counted(plan.shots, "shot"))
    dv = _defend(scene, target, weapon) if target else _defend_without_sheet(scene, plan)
    beyond = _roll_to_hit(scene, plan, now, max(0, dv + plan.dv))
    if beyond > 0:
        _resolve_hit(scene, plan, beyond)
    if target:
        target.state.onslaught += 1
    ticks.take_action(scene, "attack", speed=weapon.speed, out_of_turn=plan.out_of_turn)


def _defend_without_sheet(scene: ExaltedContext, plan: Attack) -> int:
    scene.announce(f"2. Its target has no sheet, and a DV of {max(0, plan.dv)}.")
    return 0


def _defend(scene: ExaltedContext, target: ExaltedVessel, weapon: Weapon) -> int:
    """By the defender's standing order. A parry that can't be made falls back on a dodge."""
    now = ExaltedCurrentStats(target)
    order = target.state.defense
    parry = now.parry(essence=weapon.damage_type == "A") if order in ("best", "parry") else None
    helpers = now.active_defenses if weapon.ballistic and order in ("best", "parry") else []
    parry_dv = (parry[0] if parry else 0) + sum(system.parry_bonus for system in helpers)
    hidden = f"2. {target} defends as it can."
    if order == "none" or not now.is_operative:
        scene.tell(f"2. {target} makes no defense: DV 0.", target, Visibility.SYSTEMS, instead=hidden)
        return 0
    if not (parry or helpers) or (order == "best" and parry_dv <= now.dodge_dv):
        scene.tell(f"2. {target} dodges, with DV {now.dodge_dv}.", target, Visibility.SYSTEMS, instead=hidden)
        return now.dodge_dv
    means = " and ".join(each.name for each in (*(parry[1:] if parry else ()), *helpers))
    scene.tell(f"2. {target} parries with {means}, for DV {parry_dv}.", target, Visibility.SYSTEMS, instead=hidden)
    for system in helpers:
        power.pay_for_use(scene, target, system.key, system)
    return parry_dv


def _attack_pool(scene: ExaltedContext, plan: Attack, now: ExaltedCurrentStats) -> dict[str, int]:
    spec = now.ship.spec
    state = scene.me.state
    if plan.ability != "archery":
        power.pay_for_use(scene, scene.me, "targeting", now.built.tables.systems.get("targeting"))
    skill = {"archery": spec.gunner_pool, "sail": spec.pilot_pool, "awareness": state.awareness_pool}[plan.ability]
    bonuses = {"Accuracy": plan.weapon.accuracy, "Lock": state.lock or 0, "other": plan.dice}
    return {ABILITIES[plan.ability]: skill, **bonuses, **now.dice_modifiers}


def _roll_to_hit(scene: ExaltedContext, plan: Attack, now: ExaltedCurrentStats, dv: int) -> int:
    """Steps 3 to 6. Gives the successes beyond the DV."""
    parts = _attack_pool(scene, plan, now)
    pool = max(0, sum(parts.values()))
    rolled = roll_pool(scene, pool, plan.rolled)
    text = f"3. It rolls {format_dice(pool)} ({format_modifiers(parts) or 'nothing adds any'}): {rolled}."
    scene.tell(text, sight=Visibility.SYSTEMS, instead=f"3. It rolls {rolled}.", dice=rolled.dice)
    rerolls = f"4. Rerolls and Charms: {signed(plan.successes)} successes." if plan.successes else "4. No reroll."
    scene.tell(rerolls, sight=Visibility.SYSTEMS)
    external = {
        "called shot": called_shot_penalty(now.built.tables, plan.called) if plan.called else 0,
        "Boost": -now.numbers.boost_difficulty * now.is_boosting,
    }
    left = max(0, rolled.successes + plan.successes + sum(external.values()))
    verdict = "a hit" if left > dv else "a miss"
    penalties = f"After {format_modifiers(external)}: " if format_modifiers(external) else ""
    text = f"5. {penalties}{left} against DV {dv} is {verdict}."
    scene.tell(text, plan.target, Visibility.SYSTEMS, of_me=Visibility.SYSTEMS, instead=f"5. It is {verdict}.")
    scene.announce(
        f"6. That DV has {signed(plan.dv)} typed in." if plan.dv and plan.target else "6. No defense reroll."
    )
    return left - dv


def _resolve_hit(scene: ExaltedContext, plan: Attack, beyond: int) -> None:
    """Steps 7 to 10."""
    me = scene.me
    weapon = plan.weapon
    target = plan.target
    numbers = scene.me.ship.tables.numbers
    added = {
        "extra successes": beyond,
        "further shots": (plan.shots - 1) * numbers.continuous_damage,
        "other": plan.raw,
    }
    raw = max(0, weapon.damage + sum(added.values()))
    kind = weapon.damage_type
    text = f"7. Raw damage is {raw}{kind}: the weapon's {weapon.damage}, {format_modifiers(added)}."
    scene.tell(
        text,
        target,
        Visibility.SYSTEMS,
        of_me=Visibility.WEAPONS,
        instead="7. Its extra successes add to the raw damage.",
    )
    nearby = [each for each in plan.nearby if each is not target]
    splashed = [(each, floor(raw * numbers.splash_share), "") for each in nearby if weapon.splash]
    least = max(me.state.essence, weapon.overwhelming)
    blows = []
    for vessel, amount, called in (*([(target, raw, plan.called)] if target else []), *splashed):
        if dice := hit_resolution.apply_soak(
            scene, vessel, amount, kind, least, "8. " if vessel is target else "8. Splash: "
        ):
            blows.append((vessel, Blow(target=vessel.id, dice=dice, called=called)))
    for vessel, _, _ in splashed:
        vessel.state.onslaught += 1
    for vessel in (*([target] if target else []), *nearby) if weapon.disrupting else ():
        vessel.state.disrupted = True
        scene.tell(
            f"{vessel} is disrupted: −{numbers.disruption_penalty} dice on its next action.",
            vessel,
            Visibility.PRESENCE,
        )
    scene.announce("9. Any counterattack is made from the defender's sheet, out of turn.")
    for vessel, blow in blows:
        if plan.rolled:
            me.state.blows.append(blow)
            scene.tell(f"10. Now roll {format_dice(blow.dice)} of damage to {vessel}.", vessel, Visibility.PRESENCE)
        else:
            hit_resolution.roll_damage(scene, blow, vessel, None, "10. ")
