"""The tick order: each action's Speed and DV penalty."""

from rules.engine.display import counted, signed
from rules.engine.rolling import NotAllowed
from rules.exalted.play import power
from rules.exalted.play.current_stats import ExaltedCurrentStats
from rules.exalted.play.state import ExaltedContext


def take_action(
    scene: ExaltedContext, key: str, *, speed: int = 0, dv_penalty: int = 0, out_of_turn: bool = False
) -> None:
    """`speed` and `dv_penalty` serve where the action's own vary. Call it after the action's roll."""
    state = scene.me.state
    row = scene.me.ship.tables.actions.get(key)
    if row is None:
        raise NotAllowed("These rules have no such action.")
    speed = speed if row.speed is None else row.speed
    penalty = max(0, -(dv_penalty if row.dv_penalty is None else row.dv_penalty))
    if state.wait and not out_of_turn and not (key == "attack" and state.lock is not None):
        raise NotAllowed(f"It isn't this ship's tick: it acts again in {counted(state.wait, 'tick')}.")
    is_joined = bool(state.wait) and state.lock is None
    state.wait = max(speed, state.wait) if is_joined else speed
    state.dv_penalty = penalty + (state.dv_penalty if is_joined else 0)
    state.lock = None
    state.disrupted = False
    exposed = f", with DV {signed(-state.dv_penalty)} till then" if state.dv_penalty else ""
    scene.tell(f"{row.name}: it acts again in {counted(state.wait, 'tick')}{exposed}.")


def simple_action(scene: ExaltedContext, key: str) -> None:
    power.require_operative(scene.me)
    take_action(scene, key)


def lock_on(scene: ExaltedContext) -> None:
    power.require_working(scene.me, "weapons")
    gathered = scene.me.state.lock or 0
    take_action(scene, "lock")
    scene.me.state.lock = gathered


def other_action(scene: ExaltedContext, key: str, effect: str, speed: int, dv_penalty: int, out_of_turn: bool) -> None:
    power.require_operative(scene.me)
    if effect:
        scene.tell(effect)
    take_action(scene, key, speed=speed, dv_penalty=-dv_penalty, out_of_turn=out_of_turn)


def next_tick(scene: ExaltedContext) -> None:
    scene.passed += 1
    for vessel in scene.crafts:
        state = vessel.state
        if state.lock is not None:
            state.lock = min(state.lock + 1, vessel.ship.tables.numbers.most_lock_dice)
        state.wait = max(0, state.wait - 1)
        state.onslaught = 0
        if not state.wait:
            state.dv_penalty = 0
            state.shots = {}
        power.keep_boosting(scene, vessel)


def next_to_act(scene: ExaltedContext) -> None:
    """Stopping on a hidden vessel's tick would give it away, so the GM is told when one is passed."""
    waiting = [each for each in scene.crafts if each.state.wait and ExaltedCurrentStats(each).condition != "destroyed"]
    is_watched = not all(each.is_hidden for each in scene.crafts)
    waits = [each.state.wait for each in waiting if not (each.is_hidden and is_watched)]
    ticks = min(*waits, 100) if waits else 1
    scene.announce(f"{counted(ticks, 'tick')} on.")
    for vessel in waiting:
        if vessel.is_hidden and (late := ticks - vessel.state.wait) > 0:
            scene.tell(f"{vessel} is hidden, and has been ready for {counted(late, 'tick')}.", vessel)
    for _ in range(ticks):
        next_tick(scene)


def end_scene(scene: ExaltedContext) -> None:
    for vessel in scene.crafts:
        power.require_damage_rolled(vessel)
        power.end_scene(vessel)
    scene.announce("The scene ends. What is paid by the scene is paid again when it is next used.")
