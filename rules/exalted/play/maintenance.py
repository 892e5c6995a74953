"""Maintenance, erratic ships and repairs."""

from math import ceil

from rules.engine.display import counted, fraction
from rules.engine.reports import Fact, fact
from rules.engine.rolling import NotAllowed
from rules.engine.values import MAX_COUNT
from rules.exalted import performance
from rules.exalted.play import hit_resolution, power
from rules.exalted.play.crew_actions import check_difficulty, crew_roll
from rules.exalted.play.current_stats import ExaltedCurrentStats
from rules.exalted.play.state import TICKS_AN_HOUR, ExaltedContext, RepairJob

_CRAFT_NEEDED = {"armor": "Fire", "warp_drive": "Air", "thrusters": "Air", "weapons": "Air", "erratic": "Air"}


def _work_hours(context: ExaltedContext, base_hours: int, *, factor_under_way: bool = False) -> int:
    ship = context.actor.ship
    factor = performance.repair_time_factor(ship) * (ship.tables.numbers.running_time_factor if factor_under_way else 1)
    if (hours := ceil(base_hours * factor)) > MAX_COUNT:
        raise NotAllowed(f"That would take over {MAX_COUNT:,} hours.")
    context.log(f"The work takes {counted(hours, 'hour')}: {base_hours:,} × {fraction(factor)}.")
    return hours


def _pass_work_time(context: ExaltedContext, hours: int, *, under_way: bool) -> None:
    """Unless the ship is under way, its drives are off meanwhile."""
    state = context.actor.state
    paused = [] if under_way else [key for key in ("warp_drive", "thrusters") if key not in state.switched_off]
    state.switched_off += paused
    power.pass_hours(context, hours)
    state.switched_off = [key for key in state.switched_off if key not in paused]


def _require_not_destroyed(context: ExaltedContext) -> ExaltedCurrentStats:
    if (stats := ExaltedCurrentStats(context.actor)).condition == "destroyed":
        raise NotAllowed("The ship is destroyed.")
    return stats


def maintain(context: ExaltedContext, craft: int, hours: int, under_way: bool) -> None:
    stats = _require_not_destroyed(context)
    state = context.actor.state
    if context.actor.in_encounter:
        raise NotAllowed("Maintenance takes hours, so it must wait until the ship is out of the encounter.")
    level = stats.built.artifact.maintenance_level
    if craft < (needed := level + stats.numbers.running_craft * under_way):
        raise NotAllowed(f"This needs Craft (Magitech) {needed}. With less, the GM rules on it, or declares a failure.")
    erratic = state.erratic
    state.hours_unmaintained = 0
    _pass_work_time(context, _work_hours(context, hours, factor_under_way=under_way), under_way=under_way)
    state.hours_unmaintained = 0
    state.erratic = erratic
    context.log(
        f"Maintained, at a Resources cost of {level}.{' It stays erratic until it is repaired.' if erratic else ''}"
    )


def fail_maintenance(context: ExaltedContext) -> None:
    context.actor.state.erratic += 1
    grades = counted(context.actor.state.erratic, "grade")
    context.log(f"Maintenance fails. Warp drive, shields and thrusters are {grades} down.")


def repairs_due(stats: ExaltedCurrentStats) -> dict[str, str]:
    state = stats.state
    due = {"armor": "Damage to the frame"} if state.damage else {}
    due |= {key: name for key, name in stats.parts.items() if key in (*state.offline, *state.rerouted)}
    return due | ({"erratic": "Erratic drives and shields"} if state.erratic else {})


def repair(
    context: ExaltedContext,
    what: str,
    levels: int | None,
    hours: int,
    pool: int,
    difficulty: int,
    has_craft: bool,
    rolled: list[int] | None,
    under_way: bool = True,
) -> None:
    """In an encounter the ship is under way, and the job is only begun: its hours go by on the clock."""
    stats = _require_not_destroyed(context)
    state = context.actor.state
    ablative = min(state.damage, sum(system.extra_levels for system in stats.built.systems)) * under_way
    if what == "armor" and state.damage == ablative:
        raise NotAllowed("Only the ablative armor is damaged, and that can't be repaired under way.")
    needed = _CRAFT_NEEDED.get(what)
    penalty = {f"no Craft ({needed})": -stats.numbers.missing_craft_penalty} if needed and not has_craft else {}
    successes = crew_roll(context, {"Intelligence + Craft": pool, **penalty}, rolled)
    repaired = check_difficulty(context, successes, {"difficulty": difficulty})
    mended = min(levels or state.damage, state.damage - ablative) if what == "armor" else 0
    job = RepairJob(what=what, levels=mended, succeeds=repaired, hours=_work_hours(context, hours))
    if context.actor.in_encounter:
        state.repair = job
        context.log("The repair is begun. Nothing is mended until that time has passed.")
    else:
        _pass_work_time(context, job.hours, under_way=under_way)
        _apply_repair(context, job)


def _apply_repair(context: ExaltedContext, job: RepairJob) -> None:
    state = context.actor.state
    due = repairs_due(ExaltedCurrentStats(context.actor))
    if not job.succeeds or job.what not in due:
        context.log("The work mends nothing.")
    elif job.what == "armor":
        hit_resolution.fill_levels(context, context.actor, -job.levels)
    else:
        context.log(f"Repaired: {due[job.what].lower()}.")
        if job.what == "erratic":
            state.erratic = 0
        state.offline = [key for key in state.offline if key != job.what]
        state.rerouted = [key for key in state.rerouted if key != job.what]


def finish_repair(context: ExaltedContext, job: RepairJob) -> None:
    """Lets whatever is left of its time pass."""
    _require_not_destroyed(context)
    context.actor.state.repair = None
    if job.ticks_left:
        _pass_work_time(context, ceil(job.ticks_left / TICKS_AN_HOUR), under_way=True)
    _apply_repair(context, job)


def abandon_repair(context: ExaltedContext) -> None:
    context.actor.state.repair = None
    context.log("The repair is abandoned.")


def repair_fact(stats: ExaltedCurrentStats, job: RepairJob) -> Fact:
    hours, ticks = divmod(job.ticks_left, TICKS_AN_HOUR)
    left = " and ".join(counted(count, unit) for count, unit in ((hours, "hour"), (ticks, "tick")) if count)
    name = repairs_due(stats).get(job.what, "Nothing left to mend")
    outlook = "" if job.succeeds else "; its roll failed"
    return fact("Repair in progress", f"{left} left" if left else "Ready to finish", f"{name}{outlook}")


def overhaul(context: ExaltedContext) -> None:
    state = context.actor.state
    power.end_scene(context.actor)
    state.damage = state.erratic = state.hours_unmaintained = state.pods_launched = 0
    state.motes = None
    state.repair = None
    state.offline = []
    state.rerouted = []
    state.switched_off = []
    context.log("As good as new, with a full battery.")
