"""The Exalted system's hard limits, and what it only recommends."""

from collections.abc import Iterator

from rules.engine.display import counted, percent
from rules.engine.sheet import Problem, advice, error
from rules.exalted import cargo, performance
from rules.exalted.crew_dice import missing_crew_dice
from rules.exalted.pricing import ExaltedCalculation
from rules.exalted.stats import effect_working


def problems(calculation: ExaltedCalculation) -> Iterator[Problem]:
    for rule in (_points, _battery_and_thrusters, _crew_size, _passengers, _carried_craft, _systems, _academy_parts):
        yield from rule(calculation)
    yield from missing_crew_dice(calculation)


def _points(calculation: ExaltedCalculation) -> Iterator[Problem]:
    cap = performance.points_budget(calculation)
    total = calculation.total
    if cap is not None and total > cap:
        working = effect_working(calculation, "points_budget")
        allowed = counted(cap, "point") + (f" ({working})" if working else "")
        message = f"{calculation.artifact.name} gives {allowed}; this ship spends {total:,}."
        yield error("points.max", "artifact", message, f"{counted(total - cap, 'point')} over", total, cap)


def _battery_and_thrusters(calculation: ExaltedCalculation) -> Iterator[Problem]:
    if not calculation.battery:
        yield error("battery.missing", "battery", "Every starship needs a battery.", "Choose a battery")
    if not calculation.thrusters and not performance.thrust(calculation):
        message = "With no thrusters it can't dock, land or move in combat."
        yield advice("thrusters.missing", "thrusters", message, "It can't maneuver")


def _crew_size(calculation: ExaltedCalculation) -> Iterator[Problem]:
    crew = performance.crew(calculation)
    needed = calculation.frame.min_crew
    if crew < needed:
        dice = counted(performance.crew_penalty(calculation), "die", "dice")
        message = f"This frame needs a crew of {needed:,}. With {crew:,}, every action is at {dice}."
        yield advice("crew.short", "crew", message, f"Needs {needed:,}: {dice}", crew, needed)


def _passengers(calculation: ExaltedCalculation) -> Iterator[Problem]:
    aboard = calculation.spec.passengers
    room = calculation.frame.passengers
    if room is not None and aboard > room:
        message = f"This frame holds {counted(room, 'passenger')} in comfort; this ship carries {aboard:,}."
        yield advice("passengers.max", "passengers", message, f"Room for {room:,}", aboard, room)


def _carried_craft(calculation: ExaltedCalculation) -> Iterator[Problem]:
    carried = {size: count for size, count in calculation.spec.carried_craft if count}
    if not carried or (room := cargo.craft_room(calculation.frame)) is None:
        return
    too_many = {size: count for size, count in carried.items() if count > room[size]}
    for size, count in too_many.items():
        fits = f"no room for {size.capitalize()} ships"
        brief = "No room"
        if room[size]:
            fits = f"room for {cargo.craft_text(size, room[size])}"
            brief = f"Room for {room[size]:,}"
        message = f"This frame has {fits}; this ship carries {count:,}."
        yield advice("craft.max", f"carried_craft.{size}", message, brief, count, room[size])
    share = cargo.bay_share_used(carried, room)
    if share > 1 and not too_many:
        message = (
            f"This frame has room for {cargo.craft_room_text(calculation.frame)}. "
            f"Together, the carried craft need {percent(share)} of that."
        )
        largest = list(carried)[-1]
        yield advice("craft.bays", f"carried_craft.{largest}", message, "The bays are full", share, 1)


def _systems(calculation: ExaltedCalculation) -> Iterator[Problem]:
    for index, key in enumerate(calculation.spec.systems):
        system = calculation.tables.systems[key]
        if system.needs_warp_drive and not calculation.warp_drive:
            message = f"{system.name} works through the warp drive, and this ship has none."
            yield advice("system.no_warp_drive", f"systems.{index}", message, "Needs a warp drive")


def _academy_parts(calculation: ExaltedCalculation) -> Iterator[Problem]:
    for line, component in zip(calculation.lines, calculation.components, strict=True):
        if component.academy:
            message = f"{component.name}: the Academy of Sorcery keeps these for its own ships."
            yield advice("part.academy", line.field, message, "Kept for the Academy")
