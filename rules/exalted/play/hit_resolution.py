"""Steps 8 and 10 of an attack: hardness and soak, then the roll and what it does."""

from rules.engine.display import counted
from rules.engine.rolling import NotAllowed
from rules.exalted.play import power
from rules.exalted.play.current_stats import ExaltedCurrentStats
from rules.exalted.play.dice_pools import format_dice, roll_pool
from rules.exalted.play.state import Blow, ExaltedContext, ExaltedVessel
from rules.play.action_context import Visibility

DAMAGE_TYPES = {"B": "Bashing", "L": "Lethal", "A": "Aggravated"}


def apply_soak(scene: ExaltedContext, target: ExaltedVessel, raw: int, kind: str, least: int, lead: str = "") -> int:
    """Gives the damage dice. `least` is the greater of the gunner's Essence and the weapon's Overwhelming."""
    now = ExaltedCurrentStats(target)
    at = list(DAMAGE_TYPES).index(kind)
    state = target.state
    soak = now.built.frame.soak[at]
    said = f"frame {now.built.frame.soak[at]}"
    if now.shields_up and (shields := now.ship.shields):
        if state.motes is not None or now.capacity >= now.cost("shields", shields):
            power.pay_for_use(scene, target, "shields", shields)
        if raw <= shields.hardness[at]:
            text = f"{lead}{raw}{kind} doesn't beat the Hardness of {shields.hardness[at]} on {target}."
            scene.tell(text, target, Visibility.SYSTEMS, instead=f"{lead}The shields of {target} shrug it off.")
            return 0
        worn = min(shields.soak[at], state.onslaught * now.numbers.onslaught)
        soak += shields.soak[at] - worn
        said += f", shields {shields.soak[at]}" + (f", onslaught −{worn}" if worn else "")
    dice = min(raw, max(raw - soak, least))
    floor = ", the least that Essence or Overwhelming allows" if dice > max(0, raw - soak) else ""
    text = f"{lead}{target} soaks {soak} of {raw}{kind} ({said}), which leaves {format_dice(dice)}{floor}."
    scene.tell(text, target, Visibility.SYSTEMS, instead=f"{lead}After the soak of {target}: {format_dice(dice)}.")
    return dice


def fill_levels(scene: ExaltedContext, target: ExaltedVessel, levels: int) -> None:
    """Or clears them, for a number below 0."""
    before = ExaltedCurrentStats(target)
    state = target.state
    was = before.condition
    had_shields = not before.why_not("shields")
    state.damage = max(0, min(state.damage, before.levels) + levels)
    state.damage = min(state.damage, before.levels)
    now = ExaltedCurrentStats(target)
    news = f" It is now: {now.condition_name}." if now.condition != was else ""
    fall = " Its shields fail." if had_shields and now.why_not("shields") else ""
    is_gone = f"{target} is destroyed." if now.condition == "destroyed" and levels > 0 else ""
    scene.tell(f"{target} has {state.damage} of {now.levels} levels filled.{fall}{news}", target, instead=is_gone)


def mark_levels(scene: ExaltedContext, levels: int) -> None:
    if levels < 0 and not scene.me.state.damage:
        raise NotAllowed("The ship has no damage.")
    if levels > 0 and ExaltedCurrentStats(scene.me).condition == "destroyed":
        raise NotAllowed("The ship is already destroyed.")
    fill_levels(scene, scene.me, levels)


def knock_offline(scene: ExaltedContext, key: str, target: ExaltedVessel | None = None) -> None:
    target = target or scene.me
    if (name := ExaltedCurrentStats(target).parts.get(key)) is None:
        scene.tell(f"{target} has no such part to knock out.", target, Visibility.SYSTEMS)
        return
    state = target.state
    state.offline = list(dict.fromkeys((*state.offline, key)))
    state.rerouted = [each for each in state.rerouted if each != key]
    scene.tell(f"Offline on {target}: {name.lower()}.", target)


def roll_damage(
    scene: ExaltedContext, blow: Blow, target: ExaltedVessel, typed: list[int] | None, lead: str = ""
) -> None:
    rolled = roll_pool(scene, blow.dice, typed, tens_count_twice=False)
    scene.tell(
        f"{lead}Damage to {target}, on {format_dice(blow.dice)}: {rolled}.",
        target,
        Visibility.PRESENCE,
        dice=rolled.dice,
    )
    if rolled.successes:
        fill_levels(scene, target, rolled.successes)
    needed = target.ship.tables.numbers.called_shot_levels
    if blow.called and rolled.successes >= needed:
        knock_offline(scene, blow.called, target)
    elif blow.called:
        scene.announce(f"The called shot needed {counted(needed, 'level')}.")


def roll_pending_damage(scene: ExaltedContext, rolled: list[int] | None) -> None:
    """The first of the blows that were left for real dice."""
    blow = scene.me.state.blows.pop(0)
    if target := next((each for each in scene.crafts if each.id == blow.target), None):
        roll_damage(scene, blow, target, rolled, "10. ")
    else:
        scene.tell("Its target has left the encounter.")


def take_hit(scene: ExaltedContext, raw: int, kind: str, least: int, by_hand: bool) -> None:
    """From something that has no sheet."""
    me = scene.me
    dice = apply_soak(scene, me, raw, kind, least)
    me.state.onslaught += 1
    if dice and by_hand:
        me.state.blows.append(Blow(target=me.id, dice=dice))
    elif dice:
        roll_damage(scene, Blow(target=me.id, dice=dice), me, None)
