"""Resolves an Exalted hit (steps 8 and 10 of an attack): hardness and soak, then the damage roll."""

from rules.engine.display import counted
from rules.engine.rolling import NotAllowed
from rules.exalted.play import power
from rules.exalted.play.attack_rules import soak_against
from rules.exalted.play.current_stats import ExaltedCurrentStats
from rules.exalted.play.dice_pools import format_dice, roll_pool
from rules.exalted.play.state import Blow, ExaltedContext, ExaltedVessel
from rules.play.action_context import Visibility


def apply_soak(
    context: ExaltedContext, target: ExaltedVessel, raw: int, kind: str, min_dice: int, prefix: str = ""
) -> int:
    """Gives the damage dice. `min_dice` is the greater of the gunner's Essence and the weapon's Overwhelming."""
    stats = ExaltedCurrentStats(target)
    soak = soak_against(stats, kind, target.state.onslaught)
    description = f"frame {soak.frame}"
    if stats.shields_up and (shields := stats.ship.shields):
        if target.state.motes is not None or stats.capacity >= stats.cost("shields", shields):
            power.pay_for_use(context, target, "shields", shields)
        if raw <= soak.hardness:
            text = f"{prefix}{raw}{kind} doesn't beat the Hardness of {soak.hardness} on {target}."
            context.log(text, target, Visibility.SYSTEMS, fallback=f"{prefix}The shields of {target} shrug it off.")
            return 0
        description += f", shields {soak.shields}" + (f", onslaught −{soak.worn}" if soak.worn else "")
    dice = soak.damage_dice(raw, min_dice)
    minimum = ", the least that Essence or Overwhelming allows" if dice > max(0, raw - soak.total) else ""
    soaked = f"{soak.total} of {raw}{kind} ({description})"
    text = f"{prefix}{target} soaks {soaked}, which leaves {format_dice(dice)}{minimum}."
    context.log(text, target, Visibility.SYSTEMS, fallback=f"{prefix}After the soak of {target}: {format_dice(dice)}.")
    return dice


def fill_levels(context: ExaltedContext, target: ExaltedVessel, levels: int) -> None:
    """Fills health levels, or clears them if `levels` is negative."""
    before = ExaltedCurrentStats(target)
    state = target.state
    was = before.condition
    had_shields = not before.why_not_working("shields")
    state.damage = max(0, min(state.damage, before.levels) + levels)
    state.damage = min(state.damage, before.levels)
    stats = ExaltedCurrentStats(target)
    news = f" It is now: {stats.condition_name}." if stats.condition != was else ""
    shields_fail = " Its shields fail." if had_shields and stats.why_not_working("shields") else ""
    fallback = f"{target} is destroyed." if stats.condition == "destroyed" and levels > 0 else ""
    context.log(
        f"{target} has {state.damage} of {stats.levels} levels filled.{shields_fail}{news}", target, fallback=fallback
    )


def mark_levels(context: ExaltedContext, levels: int) -> None:
    if levels < 0 and not context.actor.state.damage:
        raise NotAllowed("The ship has no damage.")
    if levels > 0 and ExaltedCurrentStats(context.actor).condition == "destroyed":
        raise NotAllowed("The ship is already destroyed.")
    fill_levels(context, context.actor, levels)


def knock_offline(context: ExaltedContext, key: str, target: ExaltedVessel | None = None) -> None:
    target = target or context.actor
    if (name := ExaltedCurrentStats(target).parts.get(key)) is None:
        context.log(f"{target} has no such part to knock out.", target, Visibility.SYSTEMS)
        return
    state = target.state
    state.offline = list(dict.fromkeys((*state.offline, key)))
    state.rerouted = [each for each in state.rerouted if each != key]
    context.log(f"Offline on {target}: {name.lower()}.", target)


def roll_damage(
    context: ExaltedContext, blow: Blow, target: ExaltedVessel, typed: list[int] | None, prefix: str = ""
) -> None:
    rolled = roll_pool(context, blow.dice, typed, tens_count_twice=False)
    context.log(
        f"{prefix}Damage to {target}, on {format_dice(blow.dice)}: {rolled}.",
        target,
        Visibility.PRESENCE,
        dice=rolled.dice,
    )
    if rolled.successes:
        fill_levels(context, target, rolled.successes)
    needed = target.ship.tables.numbers.called_shot_levels
    if blow.called and rolled.successes >= needed:
        knock_offline(context, blow.called, target)
    elif blow.called:
        context.log_for_all(f"The called shot needed {counted(needed, 'level')}.")


def roll_pending_damage(context: ExaltedContext, rolled: list[int] | None) -> None:
    """Rolls the oldest damage that was left for real dice."""
    blow = context.actor.state.blows.pop(0)
    if target := next((each for each in context.vessels if each.id == blow.target), None):
        roll_damage(context, blow, target, rolled, "10. ")
    else:
        context.log("Its target has left the encounter.")


def take_hit(context: ExaltedContext, raw: int, kind: str, least: int, by_hand: bool) -> None:
    """A hit from something that has no play sheet."""
    actor = context.actor
    dice = apply_soak(context, actor, raw, kind, least)
    actor.state.onslaught += 1
    if dice and by_hand:
        actor.state.blows.append(Blow(target=actor.id, dice=dice))
    elif dice:
        roll_damage(context, Blow(target=actor.id, dice=dice), actor, None)
