"""The entry point: draws any system's ship from its sheet."""

from collections.abc import Mapping
from importlib import import_module
from typing import Any

from rules.drawing.options import DrawingOptions
from rules.drawing.overlays import draw_overall_damage, draw_scale_bar
from rules.drawing.palette import DEFAULT_LIVERY, LIVERIES
from rules.drawing.pen import Pen
from rules.drawing.result import Drawing, Length
from rules.drawing.system_drawing import SystemDrawing
from rules.engine.sheet import Sheet
from rules.engine.ship import Appearance
from rules.engine.system import AnySystem

FRAME = (-240, -150, 480, 300)


def draw_ship(system: AnySystem | str, sheet: Sheet[Any], options: DrawingOptions | None = None) -> Drawing:
    """Draws any ship that has a sheet, legal or not. The same arguments give the same drawing."""
    options = options or DrawingOptions()
    system_drawing = _system_drawing(system)
    appearance = sheet.calculation.ship.appearance or Appearance()
    style = options.hull_style or appearance.hull_style
    if style is None or style not in system_drawing.hull_styles:
        style = system_drawing.default_style(sheet)
    livery = options.livery or appearance.livery
    if livery is None or livery not in LIVERIES or options.silhouette:
        livery = DEFAULT_LIVERY

    error_fields = [problem.field for problem in sheet.errors] if options.show_errors else []
    pen = Pen(options, livery, error_fields)
    layout = system_drawing.draw(pen, sheet, style)
    draw_overall_damage(pen, layout.length)
    draw_scale_bar(pen, layout.length)
    return Drawing(
        groups=tuple(pen.groups),
        description=_description(pen, layout.length),
        length=None if options.silhouette else layout.length,
        hull_style=style,
        livery=livery,
        positions={} if options.silhouette else layout.positions,
        view_box=_square_frame(layout.length) if options.thumbnail else FRAME,
        finish=system_drawing.finish,
    )


def hull_styles(system: AnySystem | str) -> Mapping[str, str]:
    """Names, by key. The liveries are `palette.LIVERIES`."""
    return _system_drawing(system).hull_styles


def _system_drawing(system: AnySystem | str) -> SystemDrawing:
    key = system if isinstance(system, str) else system.key
    system_drawing: SystemDrawing = import_module(f"rules.{key}.drawing").DRAWING
    return system_drawing


def _description(pen: Pen, length: Length) -> str:
    if pen.options.silhouette:
        return "The outline of a ship, seen from above."
    hull_first = sorted(pen.groups, key=lambda group: group.id != "hull")
    sentences = [group.label for group in hull_first if group.label]
    if not length.is_estimate:
        sentences.insert(1, f"{length.metres:,.10g} m long")
    facings = pen.options.damage.shield_facings or {}
    if down := [name.lower() for name, strength in facings.items() if strength <= 0]:
        sentences.append("Shields down" if len(down) == len(facings) else f"Shields down: {', '.join(down)}")
    return f"Seen from above: {'. '.join(sentences)}."


def _square_frame(length: Length) -> tuple[int, int, int, int]:
    half = round(max(130, (length.bow_x - length.stern_x) / 2 + 22))
    middle = round((length.bow_x + length.stern_x) / 2) - 6
    return middle - half, -half, 2 * half, 2 * half
