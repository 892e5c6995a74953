"""The battery: what is spent, what is switched on, and the hours that pass."""

from fractions import Fraction

from rules.engine.arithmetic import Exact
from rules.engine.display import counted, number
from rules.engine.rolling import NotAllowed
from rules.engine.values import MAX_COUNT
from rules.exalted.play.current_stats import HOURS_A_DAY, ExaltedCurrentStats
from rules.exalted.play.state import ExaltedContext, ExaltedVessel
from rules.exalted.tables import Component

# Keeps the battery's fraction short under any house rule. It is a multiple of the hours in a day.
_MOTE_DENOMINATOR = 720_720


def format_motes(amount: Exact) -> str:
    return counted(amount, "mote")


def _set_motes(vessel: ExaltedVessel, amount: Exact) -> None:
    vessel.state.motes = Fraction(
        round(max(0, min(amount, ExaltedCurrentStats(vessel).capacity)) * _MOTE_DENOMINATOR), _MOTE_DENOMINATOR
    )


def require_working(vessel: ExaltedVessel, key: str) -> ExaltedCurrentStats:
    now = ExaltedCurrentStats(vessel)
    if reason := now.why_not(key):
        raise NotAllowed(reason)
    return now


def require_operative(vessel: ExaltedVessel) -> ExaltedCurrentStats:
    if not (now := ExaltedCurrentStats(vessel)).is_operative:
        raise NotAllowed(f"The ship is {now.condition}.")
    return now


def spend_motes(scene: ExaltedContext, vessel: ExaltedVessel, amount: int, purpose: str) -> None:
    if (held := ExaltedCurrentStats(vessel).motes) < amount:
        raise NotAllowed(f"It takes {format_motes(amount)} for {purpose}, and the battery holds {number(held, 2)}.")
    if amount:
        _set_motes(vessel, held - amount)
        scene.tell(f"{vessel} spends {format_motes(amount)} on {purpose}, leaving {number(held - amount, 2)}.", vessel)


def pay_for_use(scene: ExaltedContext, vessel: ExaltedVessel, key: str, part: Component | None) -> None:
    """For one use of a working part. One that is paid by the scene is paid once."""
    now = require_working(vessel, key)
    if key not in vessel.state.paid:
        spend_motes(scene, vessel, now.cost(key, part), f"the {now.parts[key].lower()}")
        if key == "shields" or getattr(part, "per", None) == "scene":
            vessel.state.paid.append(key)


def set_running(scene: ExaltedContext, key: str, *, on: bool) -> None:
    state = scene.me.state
    now = require_working(scene.me, key) if on else ExaltedCurrentStats(scene.me)
    if on and not now.motes and not now.daily_income:
        raise NotAllowed("The battery is empty.")
    state.switched_off = [each for each in state.switched_off if each != key] + ([] if on else [key])
    state.boosting &= on or key != "thrusters"
    scene.tell(f"{now.parts[key]} {'on' if on else 'off'}.")
    if on and key == "shields":
        pay_for_use(scene, scene.me, key, now.ship.shields)


def set_boost(scene: ExaltedContext, *, on: bool) -> None:
    scene.tell(f"Boost {'on' if on else 'off'}.")
    if on and not require_working(scene.me, "thrusters").runs("thrusters"):
        raise NotAllowed("The thrusters are switched off.")
    if on and "boost" not in scene.me.state.paid:
        _pay_for_boost(scene, scene.me)
    scene.me.state.boosting = on


def _pay_for_boost(scene: ExaltedContext, vessel: ExaltedVessel) -> None:
    spend_motes(scene, vessel, vessel.ship.tables.numbers.boost_motes, "this tick's Boost")
    vessel.state.paid.append("boost")


def keep_boosting(scene: ExaltedContext, vessel: ExaltedVessel) -> None:
    """As a tick begins."""
    now = ExaltedCurrentStats(vessel)
    state = vessel.state
    state.paid = [key for key in state.paid if key != "boost"]
    if now.is_boosting and now.motes >= now.numbers.boost_motes:
        _pay_for_boost(scene, vessel)
    elif state.boosting:
        state.boosting = False
        scene.tell(f"{vessel} can't keep up its Boost.", vessel)


def set_atmosphere(scene: ExaltedContext, *, on: bool) -> None:
    scene.me.state.atmosphere = on
    scene.tell("In an atmosphere." if on else "Out of the atmosphere.")


def _add_motes(scene: ExaltedContext, amount: int, cause: str) -> None:
    now = ExaltedCurrentStats(scene.me)
    if now.motes >= now.capacity:
        raise NotAllowed("The battery is full.")
    _set_motes(scene.me, now.motes + amount)
    scene.tell(f"{cause} The battery holds {number(ExaltedCurrentStats(scene.me).motes, 2)}.")


def recharge(scene: ExaltedContext, essence: int) -> None:
    rate = scene.me.ship.tables.numbers.personal_motes
    if not (stored := essence // rate):
        raise NotAllowed(f"It takes {format_motes(rate)} of Personal Essence to store one.")
    _add_motes(scene, stored, f"{format_motes(essence)} of Personal Essence give {stored:,}.")


def adjust_motes(scene: ExaltedContext, change: int) -> None:
    if change < 0:
        spend_motes(scene, scene.me, -change, "something else")
    else:
        _add_motes(scene, change, f"{format_motes(change)} added.")


def end_scene(vessel: ExaltedVessel) -> None:
    state = vessel.state
    state.paid = []
    state.blows = []
    state.lock = None
    state.boosting = False
    state.disrupted = False
    state.wait = 0
    state.dv_penalty = 0
    state.onslaught = 0
    state.shots = {}


def require_damage_rolled(vessel: ExaltedVessel) -> None:
    if vessel.state.blows:
        raise NotAllowed(f"{vessel} has damage to roll first. Type 0 to let it go.")


def pass_hours(scene: ExaltedContext, hours: int) -> None:
    vessel = scene.me
    left = Fraction(hours)
    require_damage_rolled(vessel)
    if vessel.state.wait and len(scene.crafts) > 1:
        raise NotAllowed("It is in the middle of an action. Move the ticks on, or end the scene.")
    end_scene(vessel)
    before = ExaltedCurrentStats(vessel).motes
    # Once with the drives running, and again without them if they drain the battery.
    while (days := (now := ExaltedCurrentStats(vessel)).endurance_days) is not None and days * HOURS_A_DAY < left:
        left -= days * HOURS_A_DAY
        _set_motes(vessel, 0)
        when = f"After {counted(hours - left, 'hour')}"
        if not (drives := [key for key in ("warp_drive", "thrusters") if now.runs(key)]):
            scene.tell(f"{when} nothing is left to power the frame, and life support fails.")
            break
        vessel.state.switched_off += drives
        scene.tell(f"{when} the battery is empty, and the drives stop.")
    _set_motes(vessel, ExaltedCurrentStats(vessel).motes - now.daily_drain * left / HOURS_A_DAY)
    scene.tell(
        f"{counted(hours, 'hour')} on: the battery went from {number(before, 2)} to {format_motes(ExaltedCurrentStats(vessel).motes)}."
    )
    vessel.state.hours_unmaintained = min(MAX_COUNT, vessel.state.hours_unmaintained + hours)
    if vessel.state.hours_unmaintained > now.numbers.month_days * HOURS_A_DAY and not vessel.state.erratic:
        vessel.state.erratic = 1
        scene.tell("A month has gone by without maintenance, and the ship turns erratic.")
