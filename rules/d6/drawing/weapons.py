"""Draws each weapon row in a berth of its own."""

import re
from dataclasses import replace
from math import ceil
from typing import NamedTuple

from rules.d6 import stats
from rules.d6.drawing.free_space import free_space
from rules.d6.drawing.hulls import Berth, Hull
from rules.d6.pricing import D6Calculation
from rules.d6.spec import D6Weapon
from rules.drawing.geometry import Point
from rules.drawing.options import FACINGS
from rules.drawing.parts import Gun, draw_count, draw_gun
from rules.drawing.pen import Pen
from rules.drawing.positions import OVERFLOW_PLACES, assign_positions, row_key

MAX_ROUNDS = 8
# In the frame's units, at a scale of 1.
GUN_LENGTH = 30
TURRET_WIDTH = 19
ARC_PATTERN = re.compile(r"(\d{0,6})\s*(front|left|right|back|rear|turret)")


class Mount(NamedTuple):
    place: Point
    arc: str


def draw_weapons(pen: Pen, calculation: D6Calculation, hull: Hull) -> dict[str, list[int]]:
    """Gives the berth number of each row that has an id."""
    rows = calculation.spec.weapons
    keys = [row_key("weapons", index, row) for index, row in enumerate(rows)]
    appearance = calculation.ship.appearance
    positions = assign_positions(dict.fromkeys(keys, 1), appearance.positions if appearance else {})
    berths = free_space(hull).berths
    lost_weapons = pen.options.damage.lost_weapons or {}
    undrawn_fields = []
    for index, (key, row) in enumerate(zip(keys, rows, strict=True)):
        position = positions[key][0]
        field = f"weapons.{index}"
        if position >= len(berths) + len(OVERFLOW_PLACES):
            undrawn_fields.append(field)
            continue
        lost = min(row.count, lost_weapons.get(index, 0))
        gun = _gun(calculation, row, hull)
        label = _label(calculation, row, lost)
        if position < len(berths):
            berth = berths[position]
            mounts = _mounts(row, berth, starboard_first=position % 2 == 1)
            gun = replace(gun, scale=gun.scale * berth.scale)
        else:
            place = OVERFLOW_PLACES[position - len(berths)]
            berth = Berth(None, (place,))
            is_shown = pen.detailed and pen.options.show_overflow
            mounts = [Mount(place, arc) for arc in _arcs(row, 1)[:1] if is_shown]
            gun = replace(gun, scale=0.65)
        marker = mounts[0].place if mounts else berth.rail[0]
        rounds = (pen.options.damage.rounds_left or {}).get(index, row.ammo_loaded)
        with pen.part(key, "weapon", label, fields=[field], marker=marker, damaged=lost == row.count):
            if _shows_magazine(row, berth, mounts):
                _draw_rounds(pen, row.ammo_capacity, rounds, berth.rail[0], gun.scale * 0.8)
            _draw_row(pen, row, gun, berth, mounts, lost)

    label = f"{len(undrawn_fields)} more weapon rows" if undrawn_fields else ""
    with pen.part("more-weapons", "weapon", label, fields=undrawn_fields, marker=(228, -126)):
        if undrawn_fields:
            pen.text(236, -137, f"+{len(undrawn_fields)} more", text_anchor="end")
    return {key: positions[key] for key, row in zip(keys, rows, strict=True) if row.id}


def _label(calculation: D6Calculation, row: D6Weapon, lost: int) -> str:
    if not row.count:
        return ""
    label = row.label or (calculation.tables.weapons[row.type].name if row.type else "Weapon")
    label += f" ×{row.count:,}" if row.count > 1 else ""
    return label + (f", {lost:,} lost" if lost else "")


def _gun(calculation: D6Calculation, row: D6Weapon, hull: Hull) -> Gun:
    is_capital = row.type is not None and calculation.tables.weapons[row.type].scale == "capital"
    damage = min(float(stats.damage(calculation, row).in_dice), 9)
    scale = hull.part_scale * (1.35 if is_capital else 0.95) * (0.8 + damage / 22)
    kind = (row.type or "").rpartition("-")[2]
    return Gun(kind, max(1, row.linked or 1), min(scale, 1.3), turret=hull.is_capital)


def _arcs(row: D6Weapon, room: int) -> list[str]:
    """The arc of each mount to draw, from text such as "2 front, 4 left, 4 right"."""
    found = ARC_PATTERN.findall(row.fire_arc.lower()) or [("", "front")]
    arcs = []
    for written_count, arc in found:
        count = int(written_count) if written_count else ceil(row.count / len(found))
        arcs += ["back" if arc == "rear" else arc] * min(count, room // len(found) + 1)
    return arcs[: row.count]


def _mounts(row: D6Weapon, berth: Berth, starboard_first: bool) -> list[Mount]:
    """Berths differ in which side they fill first, so that odd guns don't all land on one."""
    port = [(x, -y) for x, y in berth.rail]
    starboard = list(berth.rail)
    arcs = _arcs(row, 2 * len(berth.rail))
    if arcs == ["front"] and row.count == 1 and row.linked and row.linked % 2 == 0 and not row.ammo_capacity:
        # One mount's linked barrels go to either wing.
        return [Mount(port[0], "front"), Mount(starboard[0], "front")]
    rails = (starboard, port) if starboard_first else (port, starboard)
    keel = berth.keel
    mounts = []
    for index, arc in enumerate(arcs):
        is_odd_one = arcs.count(arc) % 2 == 1 and arc not in arcs[index + 1 :]
        if is_odd_one and keel is not None and arc not in ("left", "right"):
            mounts.append(Mount((keel, 0), arc))
            keel = None
            continue
        rail = {"left": port, "right": starboard}.get(arc, max(rails, key=len))
        if rail:
            mounts.append(Mount(rail.pop(0), arc))
    return mounts


def _draw_row(pen: Pen, row: D6Weapon, gun: Gun, berth: Berth, mounts: list[Mount], lost: int) -> None:
    if not mounts:
        return
    if len(mounts) > row.count:
        gun = replace(gun, barrels=gun.barrels // 2)
    tag = None
    if len(mounts) < row.count and len(mounts) > 1:
        # The tag takes the place of the last gun on a rail, where no other row can cover it.
        tag = [mount.place for mount in mounts if mount.place[1]][-1]
        mounts = [mount for mount in mounts if mount.place != tag]
    elif len(mounts) < row.count:
        x, y = mounts[0].place
        tag = (x + 28, y) if y < -130 else (x, y - 13)
    if len(berth.rail) > 1 and any((x, abs(y)) == berth.rail[1] for (x, y), _ in mounts):
        # Short barrels, so that each clears the next gun on its rail.
        is_broadside = all(arc in ("left", "right") for _, arc in mounts)
        room = TURRET_WIDTH if is_broadside else GUN_LENGTH
        gun = replace(gun, turret=True, scale=min(gun.scale, 0.85, berth.spacing / room))
    for place, arc in mounts:
        outward = (place[1] > 0) - (place[1] < 0)
        angle = FACINGS.get(arc, 35 * outward)
        turret = gun.turret or arc != "front" or berth.keel is None
        draw_gun(pen, place, angle, replace(gun, turret=turret, all_round=arc == "turret"))
    if lost < row.count:
        for mount in mounts[: ceil(len(mounts) * lost / row.count)]:
            pen.cross(mount.place)
    if tag:
        draw_count(pen, tag, row.count)


def _shows_magazine(row: D6Weapon, berth: Berth, mounts: list[Mount]) -> bool:
    is_lone_launcher = row.count == 1 and row.ammo_capacity > 0
    return is_lone_launcher and berth.keel is not None and [mount.arc for mount in mounts] == ["front"]


def _draw_rounds(pen: Pen, capacity: int, loaded: int, place: Point, scale: float) -> None:
    """A lone launcher's magazine, in racks on either side."""
    x, y = place
    for index in range(min(MAX_ROUNDS, capacity)):
        with pen.at(x, (-1) ** index * (y + (index // 2 - 1.5) * 5.4 * scale), scale=scale):
            pen.shape("loaded_round" if index < loaded else "empty_round")
