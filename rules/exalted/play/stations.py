"""What the rest of the crew does: piloting, rerouting, sensors, messages and escape pods."""

from typing import Any

from rules.engine.display import counted, number
from rules.engine.rolling import Impossible
from rules.exalted.play import power, ticks
from rules.exalted.play.attack import called_penalty
from rules.exalted.play.pools import dice_words, roll, terms
from rules.exalted.play.standing import Standing
from rules.exalted.play.state import Fight, Vessel
from rules.exalted.tables import OtherSystem
from rules.play.scene import Visibility

_MAX_RANGE_STEPS = 40


def crew_roll(scene: Fight, parts: dict[str, int], rolled: list[int] | None) -> int:
    parts = parts | Standing(scene.me).dice_modifiers
    pool = max(0, sum(parts.values()))
    result = roll(scene, pool, rolled)
    scene.tell(f"{dice_words(pool).capitalize()} ({terms(parts) or 'nothing adds any'}): {result}.", dice=result.dice)
    return result.successes


def passes(scene: Fight, successes: int, difficulty: dict[str, int]) -> bool:
    needed = sum(difficulty.values())
    scene.tell(f"It needed {needed} ({terms(difficulty)}), and {'succeeds' if successes >= needed else 'fails'}.")
    return successes >= needed


def pilot(scene: Fight, difficulty: int, rolled: list[int] | None) -> None:
    now = power.require(scene.me, "thrusters")
    successes = crew_roll(scene, {"Wits + Sail": now.ship.spec.pilot_pool, "Maneuver": now.maneuver}, rolled)
    boost, air = now.numbers.boost_difficulty * now.is_boosting, now.numbers.atmosphere_penalty * now.state.atmosphere
    passes(scene, successes, {"difficulty": difficulty, "Boost": boost, "atmosphere": air})


def reroute(
    scene: Fight, part: str, intelligence: int, craft: int, rolled: list[int] | None, out_of_turn: bool
) -> None:
    now, state = power.require_operative(scene.me), scene.me.state
    if craft < now.numbers.reroute_craft:
        raise Impossible(f"Rerouting power needs Craft (Magitech) {now.numbers.reroute_craft}.")
    difficulty = {
        "base": 1,
        now.parts[part].lower(): -called_penalty(now.built.tables, part),
        "dots short of the Repair rating": max(0, now.built.artifact.repair_rating - craft),
    }
    if passes(scene, crew_roll(scene, {"Intelligence": intelligence, "Craft": craft}, rolled), difficulty):
        state.offline = [key for key in state.offline if key != part]
        state.rerouted = list(dict.fromkeys((*state.rerouted, part)))
        scene.tell(f"Back online, at a higher cost in motes until it is repaired: {now.parts[part].lower()}.")
    ticks.take_action(scene, "reroute", out_of_turn=out_of_turn)


def scan(
    scene: Fight, system: OtherSystem, target: Vessel | None, pool: int, essence: int, rolled: list[int] | None
) -> None:
    power.draw(scene, scene.me, system.key, system)
    numbers, successes = (
        scene.me.ship.tables.numbers,
        essence + crew_roll(scene, {"Perception + ability": pool}, rolled),
    )
    ladder = (
        (numbers.sensor_status, Visibility.EVERYTHING, "weapons, systems, motes and damage"),
        (numbers.sensor_systems, Visibility.SYSTEMS, "weapons and systems"),
        (numbers.sensor_weapons, Visibility.WEAPONS, "weapons"),
    )
    sight, read = next(((sight, read) for needed, sight, read in ladder if successes >= needed), (None, "nothing"))
    scene.tell(f"With Essence {essence} that is {successes}, which reads {read}{f' of {target}' if target else ''}.")
    if target and sight:
        scene.sensed[target.id] = sight


def transmit(scene: Fight, system: OtherSystem, extra: int) -> None:
    numbers = scene.me.ship.tables.numbers
    steps = min(extra // numbers.comm_extra_motes, _MAX_RANGE_STEPS) if numbers.comm_extra_motes else 0
    power.draw(scene, scene.me, system.key, system)
    power.spend(scene, scene.me, steps * numbers.comm_extra_motes, "extra range")
    scene.tell(f"The message reaches {counted(numbers.comm_range * numbers.comm_range_factor**steps, 'light year')}.")


def use(scene: Fight, system: OtherSystem) -> None:
    scene.tell(f"{system.name} in use.")
    power.draw(scene, scene.me, system.key, system)


def launch_pods(scene: Fight, system: OtherSystem, pods: int) -> None:
    now = power.require(scene.me, system.key)
    if pods > now.pods:
        raise Impossible(f"The ship has {counted(now.pods, 'pod')} left.")
    scene.me.state.pods_launched += pods
    seats = number(pods * now.numbers.pod_seats)
    scene.tell(f"{scene.me} launches {counted(pods, 'escape pod')}, with seats for {seats}.", sight=Visibility.PRESENCE)


def set_orders(scene: Fight, **orders: Any) -> None:
    for name, value in orders.items():
        setattr(scene.me.state, name, value)
    now = Standing(scene.me)
    scene.tell(f"Dodge DV is {now.dodge_dv}, and the crew's penalty is {dice_words(now.crew_penalty)}.")
