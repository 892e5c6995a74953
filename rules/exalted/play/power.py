"""The battery: what is spent, what is switched on, and the hours that pass."""

from fractions import Fraction

from rules.engine.arithmetic import Exact
from rules.engine.display import counted, number
from rules.engine.rolling import NotAllowed
from rules.engine.values import MAX_COUNT
from rules.exalted.play.current_stats import ExaltedCurrentStats
from rules.exalted.play.state import TICKS_AN_HOUR, ExaltedContext, ExaltedVessel
from rules.exalted.tables import Component
from rules.exalted.travel import HOURS_A_DAY

# Keeps the battery's fraction short under any house rule. It is a multiple of the hours in a day.
_MOTE_DENOMINATOR = 720_720


def format_motes(amount: Exact) -> str:
    return counted(amount, "mote")


def _set_motes(vessel: ExaltedVessel, amount: Exact) -> None:
    clamped = max(0, min(amount, ExaltedCurrentStats(vessel).capacity))
    vessel.state.motes = Fraction(round(clamped * _MOTE_DENOMINATOR), _MOTE_DENOMINATOR)


def require_working(vessel: ExaltedVessel, key: str) -> ExaltedCurrentStats:
    stats = ExaltedCurrentStats(vessel)
    if reason := stats.why_not_working(key):
        raise NotAllowed(reason)
    return stats


def require_operative(vessel: ExaltedVessel) -> ExaltedCurrentStats:
    if not (stats := ExaltedCurrentStats(vessel)).is_operative:
        raise NotAllowed(f"The ship is {stats.condition}.")
    return stats


def spend_motes(context: ExaltedContext, vessel: ExaltedVessel, amount: int, purpose: str) -> None:
    if (held := ExaltedCurrentStats(vessel).motes) < amount:
        raise NotAllowed(f"It takes {format_motes(amount)} for {purpose}, and the battery holds {number(held, 2)}.")
    if amount:
        _set_motes(vessel, held - amount)
        context.log(f"{vessel} spends {format_motes(amount)} on {purpose}, leaving {number(held - amount, 2)}.", vessel)


def pay_for_use(context: ExaltedContext, vessel: ExaltedVessel, key: str, part: Component | None) -> None:
    """For one use of a working part. One that is paid by the scene is paid once."""
    stats = require_working(vessel, key)
    if key not in vessel.state.paid:
        spend_motes(context, vessel, stats.cost(key, part), f"the {stats.parts[key].lower()}")
        if key == "shields" or getattr(part, "per", None) == "scene":
            vessel.state.paid.append(key)


def set_running(context: ExaltedContext, key: str, *, on: bool) -> None:
    state = context.actor.state
    stats = require_working(context.actor, key) if on else ExaltedCurrentStats(context.actor)
    if on and not stats.motes and not stats.daily_income:
        raise NotAllowed("The battery is empty.")
    state.switched_off = [each for each in state.switched_off if each != key] + ([] if on else [key])
    if key == "thrusters" and not on:
        state.boosting = False
    context.log(f"{stats.parts[key]} {'on' if on else 'off'}.")
    if on and key == "shields":
        pay_for_use(context, context.actor, key, stats.ship.shields)


def set_boost(context: ExaltedContext, *, on: bool) -> None:
    context.log(f"Boost {'on' if on else 'off'}.")
    if on and not require_working(context.actor, "thrusters").is_running("thrusters"):
        raise NotAllowed("The thrusters are switched off.")
    if on and "boost" not in context.actor.state.paid:
        _pay_for_boost(context, context.actor)
    context.actor.state.boosting = on


def _pay_for_boost(context: ExaltedContext, vessel: ExaltedVessel) -> None:
    spend_motes(context, vessel, vessel.ship.tables.numbers.boost_motes, "this tick's Boost")
    vessel.state.paid.append("boost")


def keep_boosting(context: ExaltedContext, vessel: ExaltedVessel) -> None:
    """Pays for another tick of Boost, or ends it."""
    stats = ExaltedCurrentStats(vessel)
    state = vessel.state
    state.paid = [key for key in state.paid if key != "boost"]
    if stats.is_boosting and stats.motes >= stats.numbers.boost_motes:
        _pay_for_boost(context, vessel)
    elif state.boosting:
        state.boosting = False
        context.log(f"{vessel} can't keep up its Boost.", vessel)


def set_atmosphere(context: ExaltedContext, *, on: bool) -> None:
    context.actor.state.atmosphere = on
    context.log("In an atmosphere." if on else "Out of the atmosphere.")


def _add_motes(context: ExaltedContext, amount: int, cause: str) -> None:
    stats = ExaltedCurrentStats(context.actor)
    if stats.motes >= stats.capacity:
        raise NotAllowed("The battery is full.")
    _set_motes(context.actor, stats.motes + amount)
    context.log(f"{cause} The battery holds {number(ExaltedCurrentStats(context.actor).motes, 2)}.")


def recharge(context: ExaltedContext, essence: int) -> None:
    rate = context.actor.ship.tables.numbers.personal_motes
    if not (stored := essence // rate):
        raise NotAllowed(f"It takes {format_motes(rate)} of Personal Essence to store one.")
    _add_motes(context, stored, f"{format_motes(essence)} of Personal Essence give {stored:,}.")


def adjust_motes(context: ExaltedContext, change: int) -> None:
    if change < 0:
        spend_motes(context, context.actor, -change, "something else")
    else:
        _add_motes(context, change, f"{format_motes(change)} added.")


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


def pass_hours(context: ExaltedContext, hours: int) -> None:
    vessel = context.actor
    left = Fraction(hours)
    require_damage_rolled(vessel)
    if vessel.state.wait and len(context.vessels) > 1:
        raise NotAllowed("It is in the middle of an action. Move the ticks on, or end the scene.")
    end_scene(vessel)
    before = ExaltedCurrentStats(vessel).motes
    # Once with the drives running, and again without them if they drain the battery.
    while True:
        stats = ExaltedCurrentStats(vessel)
        days = stats.endurance_days
        if days is None or days * HOURS_A_DAY >= left:
            break
        left -= days * HOURS_A_DAY
        _set_motes(vessel, 0)
        when = f"After {counted(hours - left, 'hour')}"
        if not (drives := [key for key in ("warp_drive", "thrusters") if stats.is_running(key)]):
            context.log(f"{when} nothing is left to power the frame, and life support fails.")
            break
        vessel.state.switched_off += drives
        context.log(f"{when} the battery is empty, and the drives stop.")
    _set_motes(vessel, ExaltedCurrentStats(vessel).motes - stats.daily_drain * left / HOURS_A_DAY)
    after = format_motes(ExaltedCurrentStats(vessel).motes)
    context.log(f"{counted(hours, 'hour')} on: the battery went from {number(before, 2)} to {after}.")
    # In an encounter, only the GM's clock moves a repair on.
    if vessel.state.repair and not vessel.in_encounter:
        vessel.state.repair.work(hours * TICKS_AN_HOUR)
    vessel.state.hours_unmaintained = min(MAX_COUNT, vessel.state.hours_unmaintained + hours)
    if vessel.state.hours_unmaintained > stats.numbers.month_days * HOURS_A_DAY and not vessel.state.erratic:
        vessel.state.erratic = 1
        context.log("A month has gone by without maintenance, and the ship turns erratic.")
