"""Draws each weapon row in a berth of its own."""

from rules.drawing.parts import draw_count
from rules.drawing.pen import Pen
from rules.drawing.positions import OVERFLOW_PLACES, assign_positions, row_key
from rules.exalted.drawing.hulls import Berth, Hull
from rules.exalted.drawing.shapes import Placement, draw_shape
from rules.exalted.pricing import ExaltedCalculation
from rules.exalted.spec import ExaltedWeapon
from rules.exalted.tables import ExaltedWeaponType


def draw_weapons(pen: Pen, calculation: ExaltedCalculation, hull: Hull) -> dict[str, list[int]]:
    """Gives the berth number of each row that has an id."""
    rows = calculation.spec.weapons
    keys = [row_key("weapons", index, row) for index, row in enumerate(rows)]
    appearance = calculation.ship.appearance
    positions = assign_positions(dict.fromkeys(keys, 1), appearance.positions if appearance else {})
    lost_weapons = pen.options.damage.lost_weapons or {}
    undrawn_fields = []
    for index, (key, row) in enumerate(zip(keys, rows, strict=True)):
        field = f"weapons.{index}"
        position = positions[key][0]
        list_position = position - len(hull.berths)
        if list_position >= len(OVERFLOW_PLACES):
            undrawn_fields.append(field)
            continue
        if list_position < 0:
            mounts = _mounts(row.count, hull.berths[position])
        else:
            is_shown = row.count and pen.detailed and pen.options.show_overflow
            mounts = [Placement(*OVERFLOW_PLACES[list_position], scale=0.65)] if is_shown else []
        weapon_type = calculation.tables.weapons[row.type]
        lost = min(row.count, lost_weapons.get(index, 0))
        label = _label(row, weapon_type, lost)
        marker = mounts[0][:2] if mounts else (0, 0)
        with pen.part(key, "weapon", label, fields=[field], marker=marker, damaged=lost == row.count):
            _draw_row(pen, weapon_shape(weapon_type), mounts, row.count, lost)
            if mounts and len(mounts) < row.count:
                # On one of the row's own weapons, where it hides no other row.
                x, y = mounts[-1][:2]
                draw_count(pen, (x, y) if list_position < 0 else (x + 32, y), row.count)

    label = f"More weapon rows: {len(undrawn_fields)}" if undrawn_fields else ""
    with pen.part("more-weapons", "weapon", label, fields=undrawn_fields, marker=(228, -126)):
        if undrawn_fields:
            pen.text(236, -137, f"+{len(undrawn_fields)} more", text_anchor="end")
    return {key: positions[key] for key, row in zip(keys, rows, strict=True) if row.id}


def _label(row: ExaltedWeapon, weapon_type: ExaltedWeaponType, lost: int) -> str:
    if not row.count:
        return ""
    label = row.label or weapon_type.name
    label += f" ×{row.count:,}" if row.count > 1 else ""
    return label + (f", {lost:,} lost" if lost else "")


def weapon_shape(weapon_type: ExaltedWeaponType) -> str:
    """From what it does, so that a house weapon has a shape too."""
    if weapon_type.disrupting:
        return "disruptor"
    if weapon_type.splash:
        return "spread_torpedo"
    if weapon_type.ballistic:
        return "mass_driver" if weapon_type.damage_type == "B" else "torpedo"
    return "beam" if weapon_type.continuous else "heavy_beam"


def _mounts(count: int, berth: Berth) -> list[Placement]:
    starboard = berth.flank
    port = starboard._replace(y=-starboard.y, angle=-starboard.angle)
    if berth.keel is None:
        return [port, starboard][:count]
    return [berth.keel] if count == 1 else [port, starboard, berth.keel][:count]


def _draw_row(pen: Pen, shape_name: str, mounts: list[Placement], count: int, lost: int) -> None:
    for mount in mounts:
        draw_shape(pen, "weapon_mount", mount)
        draw_shape(pen, shape_name, mount)
    if 0 < lost < count:
        for mount in mounts[: max(1, len(mounts) * lost // count)]:
            pen.cross(mount[:2])
