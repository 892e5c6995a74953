"""Maintenance, erratic ships and repairs."""

from math import ceil

from rules.engine.display import counted, fraction
from rules.engine.rolling import NotAllowed
from rules.engine.values import MAX_COUNT
from rules.exalted import performance
from rules.exalted.play import hit_resolution, power
from rules.exalted.play.crew_actions import check_difficulty, crew_roll
from rules.exalted.play.current_stats import ExaltedCurrentStats
from rules.exalted.play.state import ExaltedContext


def _pass_work_time(scene: ExaltedContext, base_hours: int, *, under_way: bool, factor_under_way: bool = False) -> None:
    """The time passes. In dock the drives are off meanwhile."""
    ship = scene.me.ship
    state = scene.me.state
    factor = performance.repair_time_factor(ship) * (ship.tables.numbers.running_time_factor if factor_under_way else 1)
    if (hours := ceil(base_hours * factor)) > MAX_COUNT:
        raise NotAllowed(f"That would take over {MAX_COUNT:,} hours.")
    scene.tell(f"The work takes {counted(hours, 'hour')}: {base_hours:,} × {fraction(factor)}.")
    paused = [] if under_way else [key for key in ("warp_drive", "thrusters") if key not in state.switched_off]
    state.switched_off += paused
    power.pass_hours(scene, hours)
    state.switched_off = [key for key in state.switched_off if key not in paused]


def _require_not_destroyed(scene: ExaltedContext) -> ExaltedCurrentStats:
    if (now := ExaltedCurrentStats(scene.me)).condition == "destroyed":
        raise NotAllowed("The ship is destroyed.")
    return now


def maintain(scene: ExaltedContext, craft: int, hours: int, under_way: bool) -> None:
    now = _require_not_destroyed(scene)
    state = scene.me.state
    level = now.built.artifact.maintenance_level
    if craft < (needed := level + now.numbers.running_craft * under_way):
        raise NotAllowed(f"This needs Craft (Magitech) {needed}. With less, the GM rules on it, or declares a failure.")
    erratic = state.erratic
    state.hours_unmaintained = 0
    _pass_work_time(scene, hours, under_way=under_way, factor_under_way=under_way)
    state.hours_unmaintained = 0
    state.erratic = erratic
    scene.tell(
        f"Maintained, at a Resources cost of {level}.{' It stays erratic until it is repaired.' if erratic else ''}"
    )


def fail_maintenance(scene: ExaltedContext) -> None:
    scene.me.state.erratic += 1
    scene.tell(
        f"Maintenance fails. Warp drive, shields and thrusters are {counted(scene.me.state.erratic, 'grade')} down."
    )


def repairs_due(now: ExaltedCurrentStats) -> dict[str, str]:
    state = now.state
    due = {"armor": "Damage to the frame"} if state.damage else {}
    due |= {key: name for key, name in now.parts.items() if key in (*state.offline, *state.rerouted)}
    return due | ({"erratic": "Erratic drives and shields"} if state.erratic else {})


def repair(
    scene: ExaltedContext,
    what: str,
    levels: int | None,
    hours: int,
    pool: int,
    difficulty: int,
    has_craft: bool,
    under_way: bool,
    rolled: list[int] | None,
) -> None:
    now = _require_not_destroyed(scene)
    state = scene.me.state
    ablative = min(state.damage, sum(system.extra_levels for system in now.built.systems)) * under_way
    if what == "armor" and state.damage == ablative:
        raise NotAllowed("Only the ablative armor is damaged, and that can't be repaired under way.")
    needed = "Fire" if what == "armor" else "Air" if what in ("warp_drive", "thrusters", "weapons", "erratic") else ""
    penalty = {f"no Craft ({needed})": -now.numbers.missing_craft_penalty} if needed and not has_craft else {}
    mended = check_difficulty(
        scene, crew_roll(scene, {"Intelligence + Craft": pool, **penalty}, rolled), {"difficulty": difficulty}
    )
    _pass_work_time(scene, hours, under_way=under_way)
    if mended and what == "armor":
        hit_resolution.fill_levels(scene, scene.me, -min(levels or state.damage, state.damage - ablative))
    elif mended:
        scene.tell(f"Repaired: {repairs_due(now)[what].lower()}.")
        state.erratic *= what != "erratic"
        state.offline, state.rerouted = (
            [key for key in keys if key != what] for keys in (state.offline, state.rerouted)
        )


def overhaul(scene: ExaltedContext) -> None:
    state = scene.me.state
    power.end_scene(scene.me)
    state.damage = state.erratic = state.hours_unmaintained = state.pods_launched = 0
    state.motes = None
    state.offline = []
    state.rerouted = []
    state.switched_off = []
    scene.tell("As good as new, with a full battery.")
