"""The tick order: each action's Speed and DV penalty."""

from rules.engine.display import counted, signed
from rules.engine.rolling import NotAllowed
from rules.exalted.play import power
from rules.exalted.play.current_stats import ExaltedCurrentStats
from rules.exalted.play.state import ExaltedContext


def take_action(
    context: ExaltedContext, key: str, *, speed: int = 0, dv_penalty: int = 0, out_of_turn: bool = False
) -> None:
    """Call it after the action's roll. `speed` and `dv_penalty` are used only where the table gives none."""
    state = context.actor.state
    row = context.actor.ship.tables.actions.get(key)
    if row is None:
        raise NotAllowed("These rules have no such action.")
    speed = speed if row.speed is None else row.speed
    penalty = max(0, -(dv_penalty if row.dv_penalty is None else row.dv_penalty))
    if state.wait and not out_of_turn and not (key == "attack" and state.lock is not None):
        raise NotAllowed(f"It isn't this ship's tick: it acts again in {counted(state.wait, 'tick')}.")
    is_second_action = bool(state.wait) and state.lock is None
    state.wait = max(speed, state.wait) if is_second_action else speed
    state.dv_penalty = penalty + (state.dv_penalty if is_second_action else 0)
    state.lock = None
    state.disrupted = False
    exposed = f", with DV {signed(-state.dv_penalty)} till then" if state.dv_penalty else ""
    context.log(f"{row.name}: it acts again in {counted(state.wait, 'tick')}{exposed}.")


def simple_action(context: ExaltedContext, key: str) -> None:
    power.require_operative(context.actor)
    take_action(context, key)


def lock_on(context: ExaltedContext) -> None:
    power.require_working(context.actor, "weapons")
    gathered = context.actor.state.lock or 0
    take_action(context, "lock")
    context.actor.state.lock = gathered


def other_action(
    context: ExaltedContext, key: str, effect: str, speed: int, dv_penalty: int, out_of_turn: bool
) -> None:
    power.require_operative(context.actor)
    if effect:
        context.log(effect)
    take_action(context, key, speed=speed, dv_penalty=-dv_penalty, out_of_turn=out_of_turn)


def next_tick(context: ExaltedContext) -> None:
    context.time_passed += 1
    for vessel in context.vessels:
        state = vessel.state
        if state.lock is not None:
            state.lock = min(state.lock + 1, vessel.ship.tables.numbers.most_lock_dice)
        state.wait = max(0, state.wait - 1)
        state.onslaught = 0
        if not state.wait:
            state.dv_penalty = 0
            state.shots = {}
        if state.repair:
            state.repair.work(1)
        power.keep_boosting(context, vessel)


def next_to_act(context: ExaltedContext) -> None:
    """Stopping on a hidden vessel's tick would give it away, so the GM is told when one is passed."""
    waiting = [
        each for each in context.vessels if each.state.wait and ExaltedCurrentStats(each).condition != "destroyed"
    ]
    any_visible = not all(each.is_hidden for each in context.vessels)
    waits = [each.state.wait for each in waiting if not (each.is_hidden and any_visible)]
    ticks = min(*waits, 100) if waits else 1
    context.log_for_all(f"{counted(ticks, 'tick')} on.")
    for vessel in waiting:
        if vessel.is_hidden and (late := ticks - vessel.state.wait) > 0:
            context.log(f"{vessel} is hidden, and has been ready for {counted(late, 'tick')}.", vessel)
    for _ in range(ticks):
        next_tick(context)


def end_scene(context: ExaltedContext) -> None:
    for vessel in context.vessels:
        power.require_damage_rolled(vessel)
        power.end_scene(vessel)
    context.log_for_all("The scene ends. What is paid by the scene is paid again when it is next used.")
