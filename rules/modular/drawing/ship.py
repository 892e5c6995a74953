"""Places a modular ship's parts on its hull."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from math import ceil

from rules.drawing.parts import draw_count
from rules.drawing.pen import Pen
from rules.drawing.plating import draw_canopy
from rules.drawing.result import Length
from rules.drawing.system_drawing import Layout
from rules.engine.display import counted
from rules.engine.sheet import Sheet
from rules.modular import performance
from rules.modular.drawing import exterior
from rules.modular.drawing.blocks import draw_blocks, draw_empty_slots, draw_recesses
from rules.modular.drawing.fitted_parts import FittedPart, fitted_parts
from rules.modular.drawing.hulls import HULL_STYLES, MAX_LIGHT_SLOTS, MAX_MEDIUM_SLOTS, Hull, hull_for
from rules.modular.drawing.shields import draw_shields
from rules.modular.drawing.slots import Slot, SlotGrid, assign_slots, slot_grid
from rules.modular.drawing.weapons import draw_guns, lost_mounts
from rules.modular.pricing import ModularCalculation
from rules.modular.spec import ModularSpec
from rules.modular.tables import HullSize

# On a larger hull, a block stands for several slots.
MAX_BLOCKS = 150
# The key in `positions` of how many slots the size had. A new size is laid out afresh.
SIZE_KEY = "size"
HARDPOINT_WIDTH = 13
ENGINE_LENGTH = 18
# Parts for which the hull has no room are set out along the bottom of the frame.
OVERFLOW_SLOTS = tuple(Slot((x, 139), 0) for x in range(-90, 200, 44))
OVERFLOW_WIDTH = 14
# At the top of the frame, clear of the builder's toggle.
OVERFULL_MARKER = (-120, -138)


@dataclass(frozen=True)
class Placement:
    """Where one part's blocks are drawn."""

    slots: Sequence[Slot]
    slot_width: float
    overflow: Slot | None


def default_style(sheet: Sheet[ModularCalculation]) -> str:
    """By size alone, so that no other edit swaps the hull, and a silhouette tells nothing more."""
    slots = sheet.calculation.size.slots
    if slots <= MAX_LIGHT_SLOTS:
        return "dart"
    return "truss" if slots <= MAX_MEDIUM_SLOTS else "barge"


def draw(pen: Pen, sheet: Sheet[ModularCalculation], style: str) -> Layout:
    calculation = sheet.calculation
    size = calculation.size
    hull = hull_for(size.slots, style)
    label = f"{size.name} ship with a {HULL_STYLES[style].lower()} hull"
    draw_shields(pen, hull.shield_reach, calculation.spec.shields)
    with pen.hull(["size"], label):
        exterior.draw_hull(pen, hull)
    positions = {} if pen.options.silhouette else _draw_parts(pen, calculation, hull)
    given = calculation.spec.length
    metres = float(given) if given else _typical_metres(size)
    return Layout(Length(metres, not given, hull.stern_x - ENGINE_LENGTH, hull.bow_x), positions)


def _typical_metres(size: HullSize) -> float:
    """Twice the least of its range, which is often very wide."""
    metres = max(1.0, 2 * float(size.min_length))
    return min(metres, float(size.max_length)) if size.max_length else metres


def _draw_parts(pen: Pen, calculation: ModularCalculation, hull: Hull) -> dict[str, list[int]]:
    usual_slots = calculation.size.slots
    total = max(0, performance.slots_total(calculation))
    slots_per_block = ceil(max(total, usual_slots) / MAX_BLOCKS)
    grid = slot_grid(hull, ceil(usual_slots / slots_per_block), ceil(total / slots_per_block))
    hardpoints = SlotGrid(_hardpoint_slots(hull), HARDPOINT_WIDTH * hull.part_scale)
    parts = fitted_parts(calculation, slots_per_block)

    saved = _saved_positions(calculation)
    in_slots = _assign([part for part in parts if part.fills_slots], grid, saved)
    positions = in_slots | _assign([part for part in parts if not part.fills_slots], hardpoints, saved)
    filled = {index for indexes in in_slots.values() for index in indexes}
    _draw_slots(pen, calculation, grid, filled)
    _draw_people(pen, calculation, hull)

    free_overflow = iter(OVERFLOW_SLOTS if pen.options.show_overflow else ())
    for part in parts:
        own_grid = grid if part.fills_slots else hardpoints
        slots = [own_grid.slots[index] for index in positions[part.key]]
        # On a legal ship a part can be short of hardpoints, or of blocks that stand for several slots.
        is_overfull = part.fills_slots and calculation.slots_used > total
        overflows = len(slots) < part.blocks and (is_overfull or not slots)
        placement = Placement(slots, own_grid.slot_width, next(free_overflow, None) if overflows else None)
        _draw_part(pen, calculation.spec, hull, part, placement)
    return {key: indexes for key, indexes in positions.items() if indexes} | {SIZE_KEY: [usual_slots]}


def _hardpoint_slots(hull: Hull) -> tuple[Slot, ...]:
    return tuple(Slot((x, side * y), 0) for x, y in hull.hardpoints for side in ((-1, 1) if y else (1,)))


def _saved_positions(calculation: ModularCalculation) -> Mapping[str, list[int]]:
    appearance = calculation.ship.appearance
    if appearance and appearance.positions.get(SIZE_KEY) == [calculation.size.slots]:
        return appearance.positions
    return {}


def _assign(parts: Sequence[FittedPart], grid: SlotGrid, saved: Mapping[str, list[int]]) -> dict[str, list[int]]:
    return assign_slots(parts, [slot.place for slot in grid.slots], saved)


def _draw_slots(pen: Pen, calculation: ModularCalculation, grid: SlotGrid, filled: set[int]) -> None:
    with pen.part("slots", "armor", fields=["size"], marker=OVERFULL_MARKER):
        draw_recesses(pen, grid.slots, grid.slot_width)
    spare = performance.slots_total(calculation) - calculation.slots_used
    label = counted(spare, "empty slot") if spare > 0 else ""
    if spare < 0:
        label = f"{counted(-spare, 'slot')} over"
    with pen.part("empty-slots", "armor", label, fields=()):
        draw_empty_slots(pen, [slot for index, slot in enumerate(grid.slots) if index not in filled], grid.slot_width)
        if spare < 0:
            x, y = OVERFULL_MARKER
            pen.text(x + 11, y + 4, label, "error")


def _draw_people(pen: Pen, calculation: ModularCalculation, hull: Hull) -> None:
    spec = calculation.spec
    label = f"Passengers: {spec.passengers:,}" if spec.passengers else ""
    with pen.part("passengers", "cabin", label, marker=hull.windows[0]):
        exterior.draw_windows(pen, hull, spec.passengers)
    label = f"Crew: {spec.crew:,}" if spec.crew else ""
    with pen.part("crew", "cabin", label, fields=["crew", "automation"], marker=(hull.bridge[0], 0)):
        draw_canopy(pen, *hull.bridge)


def _draw_part(pen: Pen, spec: ModularSpec, hull: Hull, part: FittedPart, placement: Placement) -> None:
    lost = lost_mounts(pen, part)
    all_lost = 0 < lost == part.count
    label = f"{part.label}, {lost:,} lost" if lost and not all_lost else part.label
    marked = placement.slots[0] if placement.slots else placement.overflow
    marker = marked.place if marked else (hull.bridge[0] - 24, 0)
    fields = [part.field, "docked_tons"] if part.kind == "docking_bays" else [part.field]
    with pen.part(part.key, part.block.category, label, fields=fields, marker=marker, damaged=all_lost):
        if part.kind != "weapons" or part.fills_slots:
            draw_blocks(pen, part.block, placement.slots, placement.slot_width)
        match part.kind:
            case "boosters":
                exterior.draw_boosters(pen, hull, spec.boosters)
            case "thrusters":
                exterior.draw_thrusters(pen, hull, spec.thrusters)
            case "armor":
                exterior.draw_armor(pen, hull, spec.armor)
            case "weapons":
                places = [slot.place for slot in placement.slots]
                draw_guns(pen, part, spec.weapons[part.row], places, placement.slot_width)
        if pen.detailed:
            _draw_remainder(pen, part, placement)


def _draw_remainder(pen: Pen, part: FittedPart, placement: Placement) -> None:
    """Counts what the hull has no room to show."""
    if placement.overflow:
        x, y = placement.overflow.place
        draw_blocks(pen, part.block, [placement.overflow], OVERFLOW_WIDTH)
        missing = part.blocks - len(placement.slots) if part.fills_slots else part.count
        draw_count(pen, (x + 20, y), missing)
    elif not part.fills_slots and 0 < len(placement.slots) < part.count:
        x, y = placement.slots[0].place
        draw_count(pen, (x, y - 13), part.count)
