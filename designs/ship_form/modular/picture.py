"""The hull's slot grid and weapon positions."""

from functools import cache
from typing import Any

from designs.ship_form.systems import Picture
from rules.engine.arithmetic import divide_up
from rules.modular.pricing import ModularCalculation
from rules.modular.system import MODULAR
from rules.modular.weapon_positions import place_weapons

_WIDTH = 400
_GAP = 3
_MAX_CELLS = 150
_MAX_RUN_LENGTH = 6
_SERIES = {section: f"series-{index}" for index, section in enumerate(MODULAR.sections)}


def picture(calculation: ModularCalculation) -> Picture:
    gauge = f"{calculation.slots_used:,} of {calculation.size.slots:,} slots"
    return Picture({**_grid(calculation), "positions": _positions(calculation), "gauge": gauge}, gauge)


def _grid(calculation: ModularCalculation) -> dict[str, Any]:
    """One path for each module, so that a full Colossal is not a hundred elements."""
    maximum = max(calculation.size.slots, calculation.slots_used)
    scale = divide_up(maximum, _MAX_CELLS)

    def cell_at(slot: int) -> int:
        return divide_up(slot, scale)

    cells = cell_at(maximum)
    columns = 20 if cells <= 60 else 25
    pitch = _WIDTH // columns
    squares = _squares(cells, columns, pitch)

    shapes = []
    start = 0
    for line, taken in calculation.modules:
        if path := "".join(squares[cell_at(start) : cell_at(start + taken)]):
            shapes.append({"path": path, "style": _SERIES[line.section], "title": line.label})
        start += taken
    shapes.append({"path": "".join(squares[cell_at(start) :]), "style": "empty-slot", "title": "Empty"})
    excess = squares[calculation.size.slots // scale :] if calculation.slots_used > calculation.size.slots else []
    shapes.append({"path": "".join(excess), "style": "excess-slot", "title": "No room"})
    height = divide_up(cells, columns) * pitch - _GAP
    return {
        "shapes": [shape for shape in shapes if shape["path"]],
        "box": f"-1 -1 {_WIDTH} {height + 2}",
        "scale": f"Each square is {scale:,} slots" if scale > 1 else "",
    }


@cache
def _squares(cells: int, columns: int, pitch: int) -> list[str]:
    side = pitch - _GAP
    return [f"M{cell % columns * pitch} {cell // columns * pitch}h{side}v{side}h-{side}z" for cell in range(cells)]


def _positions(calculation: ModularCalculation) -> list[dict[str, str]]:
    seating = place_weapons(calculation)
    shown = []
    for width, count in seating.positions.items():
        for seat in seating.seated[width]:
            text = f"w{width}" if seat.weapon_size == width else f"w{seat.weapon_size} in w{width}"
            shown += _chips("filled", text, seat.mounts)
        shown += _chips("free", f"w{width}", count - sum(seat.mounts for seat in seating.seated[width]))
    return shown + [
        {"style": "unseated", "text": f"{seat.mounts:,} × w{seat.weapon_size}"} for seat in seating.left_over
    ]


def _chips(style: str, text: str, count: int) -> list[dict[str, str]]:
    if count > _MAX_RUN_LENGTH:
        return [{"style": style, "text": f"{count:,} × {text}"}]
    return [{"style": style, "text": text}] * count
