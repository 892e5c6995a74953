"""What the rest of the crew does: piloting, rerouting, sensors, messages and escape pods."""

from typing import Any

from rules.engine.display import counted, number
from rules.engine.rolling import NotAllowed
from rules.exalted.play import power, ticks
from rules.exalted.play.attack import called_shot_penalty
from rules.exalted.play.crew import pilot_pool
from rules.exalted.play.current_stats import ExaltedCurrentStats
from rules.exalted.play.dice_pools import format_dice, format_modifiers, roll_pool
from rules.exalted.play.state import ExaltedContext, ExaltedVessel
from rules.exalted.tables import OtherSystem
from rules.play.action_context import Visibility

_MAX_RANGE_STEPS = 40


def crew_roll(context: ExaltedContext, parts: dict[str, int], rolled: list[int] | None) -> int:
    parts = parts | ExaltedCurrentStats(context.actor).dice_modifiers
    pool = max(0, sum(parts.values()))
    result = roll_pool(context, pool, rolled)
    context.log(
        f"{format_dice(pool).capitalize()} ({format_modifiers(parts) or 'nothing adds any'}): {result}.",
        dice=result.dice,
    )
    return result.successes


def check_difficulty(context: ExaltedContext, successes: int, difficulty: dict[str, int]) -> bool:
    needed = sum(difficulty.values())
    context.log(
        f"It needed {needed} ({format_modifiers(difficulty)}), and {'succeeds' if successes >= needed else 'fails'}."
    )
    return successes >= needed


def pilot(context: ExaltedContext, difficulty: int, rolled: list[int] | None) -> None:
    stats = power.require_working(context.actor, "thrusters")
    pool = pilot_pool(context.actor)
    successes = crew_roll(
        context, {"Wits + Sail": pool.dice, "specialty": pool.specialty, "Maneuver": stats.maneuver}, rolled
    )
    boost = stats.numbers.boost_difficulty * stats.is_boosting
    air = stats.numbers.atmosphere_penalty * stats.state.atmosphere
    check_difficulty(context, successes, {"difficulty": difficulty, "Boost": boost, "atmosphere": air})


def reroute(
    context: ExaltedContext,
    part: str,
    intelligence: int,
    craft: int,
    rolled: list[int] | None,
    out_of_turn: bool,
    specialty: int = 0,
) -> None:
    stats = power.require_operative(context.actor)
    state = context.actor.state
    if craft < stats.numbers.reroute_craft:
        raise NotAllowed(f"Rerouting power needs Craft (Magitech) {stats.numbers.reroute_craft}.")
    difficulty = {
        "base": 1,
        stats.parts[part].lower(): -called_shot_penalty(stats.built.tables, part),
        "dots short of the Repair rating": max(0, stats.built.artifact.repair_rating - craft),
    }
    successes = crew_roll(context, {"Intelligence": intelligence, "Craft": craft, "specialty": specialty}, rolled)
    if check_difficulty(context, successes, difficulty):
        state.offline = [key for key in state.offline if key != part]
        state.rerouted = list(dict.fromkeys((*state.rerouted, part)))
        context.log(f"Back online, at a higher cost in motes until it is repaired: {stats.parts[part].lower()}.")
    ticks.take_action(context, "reroute", out_of_turn=out_of_turn)


def scan(
    context: ExaltedContext,
    system: OtherSystem,
    target: ExaltedVessel | None,
    pool: int,
    essence: int,
    rolled: list[int] | None,
) -> None:
    power.pay_for_use(context, context.actor, system.key, system)
    numbers = context.actor.ship.tables.numbers
    successes = essence + crew_roll(context, {"Perception + ability": pool}, rolled)
    thresholds = (
        (numbers.sensor_status, Visibility.EVERYTHING, "weapons, systems, motes and damage"),
        (numbers.sensor_systems, Visibility.SYSTEMS, "weapons and systems"),
        (numbers.sensor_weapons, Visibility.WEAPONS, "weapons"),
    )
    reached = ((visibility, read) for needed, visibility, read in thresholds if successes >= needed)
    visibility, read = next(reached, (None, "nothing"))
    context.log(f"With Essence {essence} that is {successes}, which reads {read}{f' of {target}' if target else ''}.")
    if target and visibility:
        context.sensed[target.id] = visibility


def transmit(context: ExaltedContext, system: OtherSystem, extra: int) -> None:
    numbers = context.actor.ship.tables.numbers
    steps = min(extra // numbers.comm_extra_motes, _MAX_RANGE_STEPS) if numbers.comm_extra_motes else 0
    power.pay_for_use(context, context.actor, system.key, system)
    power.spend_motes(context, context.actor, steps * numbers.comm_extra_motes, "extra range")
    context.log(f"The message reaches {counted(numbers.comm_range * numbers.comm_range_factor**steps, 'light year')}.")


def use_system(context: ExaltedContext, system: OtherSystem) -> None:
    context.log(f"{system.name} in use.")
    power.pay_for_use(context, context.actor, system.key, system)


def launch_pods(context: ExaltedContext, system: OtherSystem, pods: int) -> None:
    stats = power.require_working(context.actor, system.key)
    if pods > stats.pods:
        raise NotAllowed(f"The ship has {counted(stats.pods, 'pod')} left.")
    context.actor.state.pods_launched += pods
    seats = number(pods * stats.numbers.pod_seats)
    context.log(
        f"{context.actor} launches {counted(pods, 'escape pod')}, with seats for {seats}.",
        visibility=Visibility.PRESENCE,
    )


def set_state_fields(context: ExaltedContext, **values: Any) -> None:
    for name, value in values.items():
        setattr(context.actor.state, name, value)
    stats = ExaltedCurrentStats(context.actor)
    context.log(f"Dodge DV is {stats.dodge_dv}, and the crew's penalty is {format_dice(stats.crew_penalty)}.")
