"""Draws the ship's other systems."""

from rules.drawing.palette import Category
from rules.drawing.pen import Pen
from rules.engine.sheet import Sheet
from rules.exalted.drawing.hulls import Hull
from rules.exalted.drawing.shapes import draw_shape, spread
from rules.exalted.pricing import ExaltedCalculation
from rules.exalted.tables import OtherSystem

# The category of each kind of system, and how many of its shape are in its row on the hull.
KINDS: dict[str, tuple[Category, int]] = {
    "armor": ("armor", 6),
    "escape_pods": ("cabin", 3),
    "communications": ("jump", 1),
    "sensors": ("jump", 1),
    "targeting": ("jump", 1),
    "active_defense": ("jump", 1),
    "house_system": ("jump", 3),
}


def draw_systems(pen: Pen, sheet: Sheet[ExaltedCalculation], hull: Hull) -> None:
    """One group for each kind. House systems share a row, with a seal for each while there is room."""
    calculation = sheet.calculation
    error_fields = {problem.field for problem in sheet.errors} if pen.options.show_errors else set()
    keys = calculation.spec.systems
    for kind, (category, count) in KINDS.items():
        systems = [system for system in calculation.tables.systems.values() if _kind(system) == kind]
        fitted = [system for system in systems if system.key in keys]
        # The builder names a system by its key, but errors name it by its place in the list.
        # That place shifts with edits, so it is named only when needed.
        fields = [f"systems.{system.key}" for system in fitted or systems]
        sheet_fields = [f"systems.{keys.index(system.key)}" for system in fitted]
        fields += [field for field in sheet_fields if field in error_fields]
        label = ", ".join(system.name for system in fitted)
        places = spread(*hull.rows[kind], count)
        if kind == "house_system":
            places = places[: len(fitted)]
        marker = hull.rows[kind][0][:2]
        with pen.part(f"systems-{kind}", category, label, fields=fields, marker=marker):
            if fitted:
                with pen.both_sides():
                    for place in places:
                        draw_shape(pen, kind, place)


def _kind(system: OtherSystem) -> str:
    if system.extra_levels:
        return "armor"
    if system.escape_pods:
        return "escape_pods"
    if system.parry_bonus:
        return "active_defense"
    return system.key if system.key in ("communications", "sensors", "targeting") else "house_system"
