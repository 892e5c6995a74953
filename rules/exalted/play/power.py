"""The battery: what is spent, what is switched on, and the hours that pass."""

from fractions import Fraction

from rules.engine.arithmetic import Exact
from rules.engine.display import counted, number
from rules.engine.rolling import Impossible
from rules.engine.values import MAX_COUNT
from rules.exalted.play.standing import HOURS_A_DAY, Standing
from rules.exalted.play.state import Fight, Vessel
from rules.exalted.tables import Component

# Keeps the battery's fraction short under any house rule. It is a multiple of the hours in a day.
_FINEST = 720_720


def motes(amount: Exact) -> str:
    return counted(amount, "mote")


def _store(vessel: Vessel, amount: Exact) -> None:
    vessel.state.motes = Fraction(round(max(0, min(amount, Standing(vessel).capacity)) * _FINEST), _FINEST)


def require(vessel: Vessel, key: str) -> Standing:
    now = Standing(vessel)
    if reason := now.why_not(key):
        raise Impossible(reason)
    return now


def require_operative(vessel: Vessel) -> Standing:
    if not (now := Standing(vessel)).is_operative:
        raise Impossible(f"The ship is {now.condition}.")
    return now


def spend(scene: Fight, vessel: Vessel, amount: int, purpose: str) -> None:
    if (held := Standing(vessel).motes) < amount:
        raise Impossible(f"It takes {motes(amount)} for {purpose}, and the battery holds {number(held, 2)}.")
    if amount:
        _store(vessel, held - amount)
        scene.tell(f"{vessel} spends {motes(amount)} on {purpose}, leaving {number(held - amount, 2)}.", vessel)


def draw(scene: Fight, vessel: Vessel, key: str, part: Component | None) -> None:
    """For one use of a working part. One that is paid by the scene is paid once."""
    now = require(vessel, key)
    if key not in vessel.state.paid:
        spend(scene, vessel, now.cost(key, part), f"the {now.parts[key].lower()}")
        if key == "shields" or getattr(part, "per", None) == "scene":
            vessel.state.paid.append(key)


def set_running(scene: Fight, key: str, *, on: bool) -> None:
    state, now = scene.me.state, require(scene.me, key) if on else Standing(scene.me)
    if on and not now.motes and not now.daily_income:
        raise Impossible("The battery is empty.")
    state.switched_off = [each for each in state.switched_off if each != key] + ([] if on else [key])
    state.boosting &= on or key != "thrusters"
    scene.tell(f"{now.parts[key]} {'on' if on else 'off'}.")
    if on and key == "shields":
        draw(scene, scene.me, key, now.ship.shields)


def set_boost(scene: Fight, *, on: bool) -> None:
    scene.tell(f"Boost {'on' if on else 'off'}.")
    if on and not require(scene.me, "thrusters").runs("thrusters"):
        raise Impossible("The thrusters are switched off.")
    if on and "boost" not in scene.me.state.paid:
        _pay_for_boost(scene, scene.me)
    scene.me.state.boosting = on


def _pay_for_boost(scene: Fight, vessel: Vessel) -> None:
    spend(scene, vessel, vessel.ship.tables.numbers.boost_motes, "this tick's Boost")
    vessel.state.paid.append("boost")


def keep_boosting(scene: Fight, vessel: Vessel) -> None:
    """As a tick begins."""
    now, state = Standing(vessel), vessel.state
    state.paid = [key for key in state.paid if key != "boost"]
    if now.is_boosting and now.motes >= now.numbers.boost_motes:
        _pay_for_boost(scene, vessel)
    elif state.boosting:
        state.boosting = False
        scene.tell(f"{vessel} can't keep up its Boost.", vessel)


def set_atmosphere(scene: Fight, *, on: bool) -> None:
    scene.me.state.atmosphere = on
    scene.tell("In an atmosphere." if on else "Out of the atmosphere.")


def _fill(scene: Fight, amount: int, cause: str) -> None:
    now = Standing(scene.me)
    if now.motes >= now.capacity:
        raise Impossible("The battery is full.")
    _store(scene.me, now.motes + amount)
    scene.tell(f"{cause} The battery holds {number(Standing(scene.me).motes, 2)}.")


def recharge(scene: Fight, essence: int) -> None:
    rate = scene.me.ship.tables.numbers.personal_motes
    if not (stored := essence // rate):
        raise Impossible(f"It takes {motes(rate)} of Personal Essence to store one.")
    _fill(scene, stored, f"{motes(essence)} of Personal Essence give {stored:,}.")


def adjust(scene: Fight, change: int) -> None:
    if change < 0:
        spend(scene, scene.me, -change, "something else")
    else:
        _fill(scene, change, f"{motes(change)} added.")


def end_scene(vessel: Vessel) -> None:
    state = vessel.state
    state.paid, state.blows, state.lock, state.boosting, state.disrupted = [], [], None, False, False
    state.wait, state.dv_penalty, state.onslaught, state.shots = 0, 0, 0, {}


def require_damage_rolled(vessel: Vessel) -> None:
    if vessel.state.blows:
        raise Impossible(f"{vessel} has damage to roll first. Type 0 to let it go.")


def pass_hours(scene: Fight, hours: int) -> None:
    vessel, left = scene.me, Fraction(hours)
    require_damage_rolled(vessel)
    if vessel.state.wait and len(scene.crafts) > 1:
        raise Impossible("It is in the middle of an action. Move the ticks on, or end the scene.")
    end_scene(vessel)
    before = Standing(vessel).motes
    # Once with the drives running, and again without them if they drain the battery.
    while (days := (now := Standing(vessel)).endurance_days) is not None and days * HOURS_A_DAY < left:
        left -= days * HOURS_A_DAY
        _store(vessel, 0)
        when = f"After {counted(hours - left, 'hour')}"
        if not (drives := [key for key in ("warp_drive", "thrusters") if now.runs(key)]):
            scene.tell(f"{when} nothing is left to power the frame, and life support fails.")
            break
        vessel.state.switched_off += drives
        scene.tell(f"{when} the battery is empty, and the drives stop.")
    _store(vessel, Standing(vessel).motes - now.daily_drain * left / HOURS_A_DAY)
    scene.tell(
        f"{counted(hours, 'hour')} on: the battery went from {number(before, 2)} to {motes(Standing(vessel).motes)}."
    )
    vessel.state.hours_unmaintained = min(MAX_COUNT, vessel.state.hours_unmaintained + hours)
    if vessel.state.hours_unmaintained > now.numbers.month_days * HOURS_A_DAY and not vessel.state.erratic:
        vessel.state.erratic = 1
        scene.tell("A month has gone by without maintenance, and the ship turns erratic.")
