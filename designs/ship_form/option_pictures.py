"""The small picture beside an option, as safe HTML: a weapon alone, or the whole ship on that hull."""

from collections.abc import Callable

from django.utils.safestring import mark_safe

from rules.advisor.candidates import Candidate
from rules.drawing.draw import draw_ship
from rules.drawing.options import DrawingOptions
from rules.drawing.palette import DEFAULT_LIVERY
from rules.drawing.pen import Pen
from rules.engine.tables import Row


def ship_picture(_row: Row, ship: Candidate | None, id_prefix: str) -> str:
    if ship is None:
        return ""
    sheet = ship.system.evaluate(ship.ship, ship.calculation.tables)
    return mark_safe(draw_ship(ship.system, sheet, DrawingOptions(thumbnail=True)).inline(id_prefix))


def weapon_picture(draw: Callable[[Pen], None], id_prefix: str, finish: str = "") -> str:
    """`draw` puts the weapon's mount at the origin, facing right."""
    pen = Pen(DrawingOptions(thumbnail=True), DEFAULT_LIVERY)
    with pen.part("weapon", "weapon"):
        draw(pen)
    classes = f"ship-drawing finish-{finish}" if finish else "ship-drawing"
    body = pen.groups[0].inline(id_prefix)
    return mark_safe(f'<svg class="{classes}" viewBox="-14 -14 52 28" fill="none" stroke-linejoin="round">{body}</svg>')
