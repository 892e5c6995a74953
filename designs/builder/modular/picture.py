"""The hull's slot grid and weapon positions."""

from itertools import islice
from typing import Any

from designs.builder.systems import Picture
from rules.modular.costing import Fit
from rules.modular.seating import seat_weapons
from rules.modular.system import MODULAR

_WIDTH, _GAP = 400, 3
_MOST_CELLS = 150
_MOST_POSITIONS = 30
_SERIES = {section: f"series-{index}" for index, section in enumerate(MODULAR.sections)}


def picture(fit: Fit) -> Picture:
    gauge = f"{fit.slots_used:,} of {fit.size.slots:,} slots"
    return Picture({**_grid(fit), "positions": _positions(fit), "gauge": gauge}, gauge)


def _grid(fit: Fit) -> dict[str, Any]:
    """One path for each module, so that a full Colossal is not a hundred elements."""
    slots = fit.size.slots
    cells = min(max(slots, fit.slots_used), _MOST_CELLS)
    columns = 20 if cells <= 60 else 25
    pitch = _WIDTH // columns
    side = pitch - _GAP
    squares = [f"M{cell % columns * pitch} {cell // columns * pitch}h{side}v{side}h-{side}z" for cell in range(cells)]

    shapes, start = [], 0
    for line, taken in fit.modules:
        if path := "".join(squares[start : start + taken]):
            shapes.append({"path": path, "style": _SERIES[line.section], "title": line.label})
        start += taken
    shapes.append({"path": "".join(squares[start:]), "style": "empty-slot", "title": "Empty"})
    shapes.append({"path": "".join(squares[slots:]), "style": "excess-slot", "title": "No room"})
    height = -(-cells // columns) * pitch - _GAP
    return {"shapes": [shape for shape in shapes if shape["path"]], "box": f"-1 -1 {_WIDTH} {height + 2}"}


def _positions(fit: Fit) -> list[dict[str, str]]:
    seating = seat_weapons(fit)
    shown = []
    for width, count in seating.positions.items():
        sizes = (seat.weapon_size for seat in seating.seated[width] for _ in range(seat.mounts))
        filled = list(islice(sizes, _MOST_POSITIONS))
        shown += [
            {"style": "filled", "text": f"w{size}" if size == width else f"w{size} in w{width}"} for size in filled
        ]
        shown += [{"style": "free", "text": f"w{width}"}] * (min(count, _MOST_POSITIONS) - len(filled))
    return shown + [
        {"style": "unseated", "text": f"{seat.mounts:,} × w{seat.weapon_size}"} for seat in seating.left_over
    ]
