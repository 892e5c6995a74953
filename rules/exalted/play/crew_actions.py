"""What the rest of the crew does: piloting, rerouting, sensors, messages and escape pods."""

from typing import Any

from rules.engine.display import counted, number
from rules.engine.rolling import NotAllowed
from rules.exalted.play import power, ticks
from rules.exalted.play.attack import called_shot_penalty
from rules.exalted.play.current_stats import ExaltedCurrentStats
from rules.exalted.play.dice_pools import format_dice, format_modifiers, roll_pool
from rules.exalted.play.state import ExaltedContext, ExaltedVessel
from rules.exalted.tables import OtherSystem
from rules.play.action_context import Visibility

_MAX_RANGE_STEPS = 40


def crew_roll(scene: ExaltedContext, parts: dict[str, int], rolled: list[int] | None) -> int:
    parts = parts | ExaltedCurrentStats(scene.me).dice_modifiers
    pool = max(0, sum(parts.values()))
    result = roll_pool(scene, pool, rolled)
    scene.tell(
        f"{format_dice(pool).capitalize()} ({format_modifiers(parts) or 'nothing adds any'}): {result}.",
        dice=result.dice,
    )
    return result.successes


def check_difficulty(scene: ExaltedContext, successes: int, difficulty: dict[str, int]) -> bool:
    needed = sum(difficulty.values())
    scene.tell(
        f"It needed {needed} ({format_modifiers(difficulty)}), and {'succeeds' if successes >= needed else 'fails'}."
    )
    return successes >= needed


def pilot(scene: ExaltedContext, difficulty: int, rolled: list[int] | None) -> None:
    now = power.require_working(scene.me, "thrusters")
    successes = crew_roll(scene, {"Wits + Sail": now.ship.spec.pilot_pool, "Maneuver": now.maneuver}, rolled)
    boost = now.numbers.boost_difficulty * now.is_boosting
    air = now.numbers.atmosphere_penalty * now.state.atmosphere
    check_difficulty(scene, successes, {"difficulty": difficulty, "Boost": boost, "atmosphere": air})


def reroute(
    scene: ExaltedContext, part: str, intelligence: int, craft: int, rolled: list[int] | None, out_of_turn: bool
) -> None:
    now = power.require_operative(scene.me)
    state = scene.me.state
    if craft < now.numbers.reroute_craft:
        raise NotAllowed(f"Rerouting power needs Craft (Magitech) {now.numbers.reroute_craft}.")
    difficulty = {
        "base": 1,
        now.parts[part].lower(): -called_shot_penalty(now.built.tables, part),
        "dots short of the Repair rating": max(0, now.built.artifact.repair_rating - craft),
    }
    if check_difficulty(scene, crew_roll(scene, {"Intelligence": intelligence, "Craft": craft}, rolled), difficulty):
        state.offline = [key for key in state.offline if key != part]
        state.rerouted = list(dict.fromkeys((*state.rerouted, part)))
        scene.tell(f"Back online, at a higher cost in motes until it is repaired: {now.parts[part].lower()}.")
    ticks.take_action(scene, "reroute", out_of_turn=out_of_turn)


def scan(
    scene: ExaltedContext,
    system: OtherSystem,
    target: ExaltedVessel | None,
    pool: int,
    essence: int,
    rolled: list[int] | None,
) -> None:
    power.pay_for_use(scene, scene.me, system.key, system)
    numbers = scene.me.ship.tables.numbers
    successes = essence + crew_roll(scene, {"Perception + ability": pool}, rolled)
    ladder = (
        (numbers.sensor_status, Visibility.EVERYTHING, "weapons, systems, motes and damage"),
        (numbers.sensor_systems, Visibility.SYSTEMS, "weapons and systems"),
        (numbers.sensor_weapons, Visibility.WEAPONS, "weapons"),
    )
    sight, read = next(((sight, read) for needed, sight, read in ladder if successes >= needed), (None, "nothing"))
    scene.tell(f"With Essence {essence} that is {successes}, which reads {read}{f' of {target}' if target else ''}.")
    if target and sight:
        scene.sensed[target.id] = sight


def transmit(scene: ExaltedContext, system: OtherSystem, extra: int) -> None:
    numbers = scene.me.ship.tables.numbers
    steps = min(extra // numbers.comm_extra_motes, _MAX_RANGE_STEPS) if numbers.comm_extra_motes else 0
    power.pay_for_use(scene, scene.me, system.key, system)
    power.spend_motes(scene, scene.me, steps * numbers.comm_extra_motes, "extra range")
    scene.tell(f"The message reaches {counted(numbers.comm_range * numbers.comm_range_factor**steps, 'light year')}.")


def use_system(scene: ExaltedContext, system: OtherSystem) -> None:
    scene.tell(f"{system.name} in use.")
    power.pay_for_use(scene, scene.me, system.key, system)


def launch_pods(scene: ExaltedContext, system: OtherSystem, pods: int) -> None:
    now = power.require_working(scene.me, system.key)
    if pods > now.pods:
        raise NotAllowed(f"The ship has {counted(now.pods, 'pod')} left.")
    scene.me.state.pods_launched += pods
    seats = number(pods * now.numbers.pod_seats)
    scene.tell(f"{scene.me} launches {counted(pods, 'escape pod')}, with seats for {seats}.", sight=Visibility.PRESENCE)


def set_state_fields(scene: ExaltedContext, **orders: Any) -> None:
    for name, value in orders.items():
        setattr(scene.me.state, name, value)
    now = ExaltedCurrentStats(scene.me)
    scene.tell(f"Dodge DV is {now.dodge_dv}, and the crew's penalty is {format_dice(now.crew_penalty)}.")
