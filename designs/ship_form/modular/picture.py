"""The hull's slot grid and weapon positions."""

from functools import cache
from typing import Any

from designs.ship_form.systems import Picture
from rules.engine.arithmetic import divide_up
from rules.modular import performance
from rules.modular.pricing import ModularCalculation
from rules.modular.system import MODULAR
from rules.modular.weapon_positions import place_weapons

_WIDTH = 400
_GAP = 3
_MAX_CELLS = 150
_MAX_RUN_LENGTH = 6
_SERIES = {section: f"series-{index}" for index, section in enumerate(MODULAR.sections)}


def picture(calculation: ModularCalculation) -> Picture:
    gauge = f"{calculation.slots_used:,} of {performance.slots_total(calculation):,} slots"
    return Picture({**_grid(calculation), "positions": _positions(calculation), "gauge": gauge}, gauge)


def _grid(calculation: ModularCalculation) -> dict[str, Any]:
    """One path for each module, so that a full Colossal is not a hundred elements."""
    slots = performance.slots_total(calculation)
    maximum = max(slots, calculation.slots_used, 1)
    scale = divide_up(maximum, _MAX_CELLS)

    def cell_at(slot: int) -> int:
        return divide_up(slot, scale)

    cells = cell_at(maximum)
    columns = 20 if cells <= 60 else 25
    spacing = _WIDTH // columns
    squares = _squares(cells, columns, spacing)

    shapes = []
    start = 0
    for line, taken in calculation.modules:
        if path := "".join(squares[cell_at(start) : cell_at(start + taken)]):
            shapes.append({"path": path, "style": _SERIES[line.section], "title": line.label})
        start += taken
    shapes.append({"path": "".join(squares[cell_at(start) : cell_at(slots)]), "style": "empty-slot", "title": "Empty"})
    excess = squares[slots // scale :] if calculation.slots_used > slots else []
    shapes.append({"path": "".join(excess), "style": "excess-slot", "title": "No room"})
    height = divide_up(cells, columns) * spacing - _GAP
    return {
        "shapes": [shape for shape in shapes if shape["path"]],
        "box": f"-1 -1 {_WIDTH} {height + 2}",
        "scale": f"Each square is {scale:,} slots" if scale > 1 else "",
    }


@cache
def _squares(cells: int, columns: int, spacing: int) -> list[str]:
    side = spacing - _GAP
    return [f"M{cell % columns * spacing} {cell // columns * spacing}h{side}v{side}h-{side}z" for cell in range(cells)]


def _positions(calculation: ModularCalculation) -> list[dict[str, str]]:
    placement = place_weapons(calculation)
    shown = []
    for position_size, count in placement.positions.items():
        for weapon in placement.placed[position_size]:
            text = (
                f"w{position_size}"
                if weapon.weapon_size == position_size
                else f"w{weapon.weapon_size} in w{position_size}"
            )
            shown += _chips("filled", text, weapon.mounts)
        shown += _chips(
            "free", f"w{position_size}", count - sum(weapon.mounts for weapon in placement.placed[position_size])
        )
    return shown + [
        {"style": "unseated", "text": f"{weapon.mounts:,} × w{weapon.weapon_size}"} for weapon in placement.unplaced
    ]


def _chips(style: str, text: str, count: int) -> list[dict[str, str]]:
    if count > _MAX_RUN_LENGTH:
        return [{"style": style, "text": f"{count:,} × {text}"}]
    return [{"style": style, "text": text}] * count
