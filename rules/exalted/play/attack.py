"""The ten steps of an attack by one vessel on another."""

from dataclasses import dataclass
from math import floor

from rules.engine.display import counted, signed
from rules.engine.rolling import NotAllowed
from rules.exalted.play import attack_rules, hit_resolution, power, ticks
from rules.exalted.play.current_stats import ExaltedCurrentStats
from rules.exalted.play.dice_pools import format_dice, format_modifiers, roll_pool
from rules.exalted.play.state import MAIN_PARTS, Blow, ExaltedContext, ExaltedVessel
from rules.exalted.tables import ExaltedTables, ExaltedWeaponType
from rules.play.action_context import Visibility


def called_shot_penalty(tables: ExaltedTables, part: str) -> int:
    key = part if part in MAIN_PARTS else "other"
    if key == "warp_drive":
        key = "engines"
    return row.penalty if (row := tables.called_shots.get(key)) else 0


@dataclass(frozen=True)
class Attack:
    weapon: ExaltedWeaponType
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


def resolve_attack(context: ExaltedContext, attack: Attack) -> None:
    actor = context.actor
    weapon = attack.weapon
    target = attack.target
    power.require_damage_rolled(actor)
    stats = power.require_working(actor, "weapons")
    if target and ExaltedCurrentStats(target).condition == "destroyed":
        raise NotAllowed(f"{target} is already destroyed.")
    mounts = attack_rules.mounts(actor, weapon)
    actor.state.shots[weapon.key] = actor.state.shots.get(weapon.key, 0) + attack.shots
    if actor.state.shots[weapon.key] > weapon.rate * mounts:
        raise NotAllowed(f"At Rate {weapon.rate}, it has {counted(weapon.rate * mounts, 'shot')} until its next tick.")
    aim = ""
    if attack.called:
        part_name = MAIN_PARTS.get(attack.called) or stats.built.tables.systems[attack.called].name
        aim = f", aiming at its {part_name.lower()}"
    opening = f"1. {actor} attacks{f' {target}' if target else ''}"
    shots = f", {attack.shots} shots" if attack.shots > 1 else ""
    context.log(f"{opening} with {weapon.name}{shots}{aim}.", visibility=Visibility.WEAPONS, fallback=f"{opening}.")
    power.spend_motes(context, actor, stats.cost("weapons", weapon) * attack.shots, counted(attack.shots, "shot"))
    dv = _defend(context, target, weapon) if target else _defend_without_sheet(context, attack)
    extra_successes = _roll_to_hit(context, attack, stats, max(0, dv + attack.dv))
    if extra_successes > 0:
        _resolve_hit(context, attack, extra_successes)
    if target:
        target.state.onslaught += 1
    ticks.take_action(context, "attack", speed=weapon.speed, out_of_turn=attack.out_of_turn)


def _defend_without_sheet(context: ExaltedContext, attack: Attack) -> int:
    context.log_for_all(f"2. Its target has no sheet, and a DV of {max(0, attack.dv)}.")
    return 0


def _defend(context: ExaltedContext, target: ExaltedVessel, weapon: ExaltedWeaponType) -> int:
    stats = ExaltedCurrentStats(target)
    defense = attack_rules.choose_defense(stats, weapon)
    if defense.kind == "none":
        text = f"2. {target} makes no defense: DV 0."
    elif defense.kind == "dodge":
        text = f"2. {target} dodges, with DV {defense.dv}."
    else:
        means = " and ".join(each.name for each in (defense.weapon, *defense.systems) if each)
        text = f"2. {target} parries with {means}, for DV {defense.dv}."
    context.log(text, target, Visibility.SYSTEMS, fallback=f"2. {target} defends as it can.")
    for system in defense.systems:
        power.pay_for_use(context, target, system.key, system)
    return defense.dv


def _roll_to_hit(context: ExaltedContext, attack: Attack, stats: ExaltedCurrentStats, dv: int) -> int:
    """Steps 3 to 6. Gives the successes beyond the DV."""
    if attack.ability != "archery":
        power.pay_for_use(context, context.actor, "targeting", stats.built.tables.systems.get("targeting"))
    parts = attack_rules.attack_pool(stats, attack.weapon, attack.ability, attack.dice)
    pool = max(0, sum(parts.values()))
    rolled = roll_pool(context, pool, attack.rolled)
    text = f"3. It rolls {format_dice(pool)} ({format_modifiers(parts) or 'nothing adds any'}): {rolled}."
    context.log(text, visibility=Visibility.SYSTEMS, fallback=f"3. It rolls {rolled}.", dice=rolled.dice)
    rerolls = f"4. Rerolls and Charms: {signed(attack.successes)} successes." if attack.successes else "4. No reroll."
    context.log(rerolls, visibility=Visibility.SYSTEMS)
    external = {
        "called shot": called_shot_penalty(stats.built.tables, attack.called) if attack.called else 0,
        "Boost": -stats.numbers.boost_difficulty * stats.is_boosting,
    }
    left = max(0, rolled.successes + attack.successes + sum(external.values()))
    verdict = "a hit" if left > dv else "a miss"
    penalties = f"After {format_modifiers(external)}: " if format_modifiers(external) else ""
    text = f"5. {penalties}{left} against DV {dv} is {verdict}."
    context.log(
        text, attack.target, Visibility.SYSTEMS, actor_visibility=Visibility.SYSTEMS, fallback=f"5. It is {verdict}."
    )
    context.log_for_all(
        f"6. That DV has {signed(attack.dv)} typed in." if attack.dv and attack.target else "6. No defense reroll."
    )
    return left - dv


def _resolve_hit(context: ExaltedContext, attack: Attack, extra_successes: int) -> None:
    """Steps 7 to 10."""
    actor = context.actor
    weapon = attack.weapon
    target = attack.target
    numbers = context.actor.ship.tables.numbers
    added = attack_rules.added_damage(actor, extra_successes, attack.shots) | {"other": attack.raw}
    raw = max(0, weapon.damage + sum(added.values()))
    kind = weapon.damage_type
    text = f"7. Raw damage is {raw}{kind}: the weapon's {weapon.damage}, {format_modifiers(added)}."
    context.log(
        text,
        target,
        Visibility.SYSTEMS,
        actor_visibility=Visibility.WEAPONS,
        fallback="7. Its extra successes add to the raw damage.",
    )
    nearby = [each for each in attack.nearby if each is not target]
    targets = [target] if target else []
    splashed = nearby if weapon.splash else []
    min_dice = attack_rules.minimum_damage_dice(actor, weapon)
    pending = []
    for vessel in targets:
        if dice := hit_resolution.apply_soak(context, vessel, raw, kind, min_dice, "8. "):
            pending.append((vessel, Blow(target=vessel.id, dice=dice, called=attack.called)))
    for vessel in splashed:
        splash = floor(raw * numbers.splash_share)
        if dice := hit_resolution.apply_soak(context, vessel, splash, kind, min_dice, "8. Splash: "):
            pending.append((vessel, Blow(target=vessel.id, dice=dice)))
        vessel.state.onslaught += 1
    if weapon.disrupting:
        for vessel in targets + nearby:
            vessel.state.disrupted = True
            text = f"{vessel} is disrupted: −{numbers.disruption_penalty} dice on its next action."
            context.log(text, vessel, Visibility.PRESENCE)
    context.log_for_all("9. Any counterattack is made from the defender's sheet, out of turn.")
    for vessel, blow in pending:
        if attack.rolled:
            actor.state.blows.append(blow)
            context.log(f"10. Now roll {format_dice(blow.dice)} of damage to {vessel}.", vessel, Visibility.PRESENCE)
        else:
            hit_resolution.roll_damage(context, blow, vessel, None, "10. ")
