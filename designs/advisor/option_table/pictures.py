"""The small picture beside an option: a weapon alone, or the whole ship on that hull."""

from django.utils.safestring import mark_safe

from rules.advisor.candidates import Candidate
from rules.d6.tables import D6WeaponType, ShipClass
from rules.drawing.draw import draw_ship
from rules.drawing.options import DrawingOptions
from rules.drawing.palette import DEFAULT_LIVERY
from rules.drawing.parts import Gun, draw_gun
from rules.drawing.pen import Pen
from rules.engine.system import AnySystem
from rules.engine.tables import Row
from rules.exalted.drawing import DRAWING as EXALTED_DRAWING
from rules.exalted.drawing.shapes import Placement, draw_shape
from rules.exalted.drawing.weapons import weapon_shape
from rules.exalted.tables import ExaltedWeaponType, Frame
from rules.modular.tables import HullSize


def option_picture(system: AnySystem, part: Row, after: Candidate | None, id_prefix: str) -> str:
    """Safe HTML, or "" for a part that has no picture."""
    if isinstance(part, ShipClass | Frame | HullSize) and after:
        sheet = system.evaluate(after.ship, after.calculation.tables)
        return mark_safe(draw_ship(system, sheet, DrawingOptions(thumbnail=True)).inline(id_prefix))
    if isinstance(part, D6WeaponType | ExaltedWeaponType):
        return _weapon_picture(part, id_prefix)
    return ""


def _weapon_picture(weapon: D6WeaponType | ExaltedWeaponType, id_prefix: str) -> str:
    pen = Pen(DrawingOptions(thumbnail=True), DEFAULT_LIVERY)
    classes = "ship-drawing weapon"
    with pen.part("weapon", "weapon"):
        if isinstance(weapon, D6WeaponType):
            is_capital = weapon.scale == "capital"
            kind = weapon.key.rpartition("-")[2]
            draw_gun(pen, (0, 0), 0, Gun(kind, barrels=2 if is_capital else 1, turret=is_capital))
        else:
            classes += f" finish-{EXALTED_DRAWING.finish}"
            draw_shape(pen, "weapon_mount", Placement(0, 0))
            draw_shape(pen, weapon_shape(weapon), Placement(0, 0))
    body = pen.groups[0].inline(id_prefix)
    return mark_safe(f'<svg class="{classes}" viewBox="-14 -14 52 28" fill="none" stroke-linejoin="round">{body}</svg>')
