"""Places a D6 ship's parts on its hull."""

from itertools import pairwise
from math import atan2, ceil, degrees, dist

from rules.d6 import stats
from rules.d6.drawing.accessories import draw_accessories
from rules.d6.drawing.hulls import HULL_STYLES, Hull, Zone, load_hull
from rules.d6.drawing.weapons import draw_weapons
from rules.d6.pricing import D6Calculation
from rules.d6.spec import D6Spec
from rules.drawing import parts
from rules.drawing.geometry import Point, box, mirrored_cells
from rules.drawing.pen import Pen
from rules.drawing.plating import draw_canopy, draw_plates
from rules.drawing.result import Length
from rules.drawing.system_drawing import Layout
from rules.engine import display
from rules.engine.sheet import Sheet

# Larger figures look the same as these.
MAX_SPACE = 15
MAX_FINS = 5
MAX_TANKS = 4
MAX_COIL_RINGS = 7
DEFAULT_STYLES = {"starfighter": "wing", "transport": "disc", "capital": "wedge"}


def default_style(sheet: Sheet[D6Calculation]) -> str:
    if sheet.calculation.spec.ship_class == "capital-transport":
        return "disc"
    return DEFAULT_STYLES[_hull_size(sheet.calculation)]


def draw(pen: Pen, sheet: Sheet[D6Calculation], style: str) -> Layout:
    calculation = sheet.calculation
    spec = calculation.spec
    hull = load_hull(_hull_size(calculation), style)

    _draw_shields(pen, calculation, hull)
    _draw_drop_tanks(pen, spec, hull)
    _draw_baffled_drive(pen, spec, hull)
    _draw_fins(pen, calculation, hull)
    _draw_engines(pen, calculation, hull)
    label = f"{calculation.ship_class.name} with a {HULL_STYLES[style].lower()} hull"
    with pen.hull(["ship_class"], label):
        draw_plates(pen, hull.plates, hull.panel_size, hull.stripes)
    _draw_armor(pen, calculation, hull)
    _draw_cargo(pen, calculation, hull)
    _draw_bays(pen, spec, hull)
    _draw_passengers(pen, spec, hull)
    _draw_hyperdrives(pen, spec, hull)
    _draw_sensors(pen, spec, hull)
    _draw_bridge(pen, spec, hull)
    draw_accessories(pen, calculation, hull)
    positions = draw_weapons(pen, calculation, hull)

    metres = float(spec.length or hull.typical_metres)
    return Layout(Length(metres, not spec.length, hull.stern[0] - hull.engine_length, hull.bow_x), positions)


def _hull_size(calculation: D6Calculation) -> str:
    """From the class's own columns, so that a house class has a hull too."""
    ship_class = calculation.ship_class
    if ship_class.scale == "capital":
        return "capital"
    return "starfighter" if ship_class.seats_only else "transport"


def _label(name: str, figure: object) -> str:
    return f"{name} {figure}" if figure else ""


def _middle(zone: Zone) -> Point:
    left, top, right, bottom = zone
    return (left + right) / 2, -(top + bottom) / 2


def _draw_shields(pen: Pen, calculation: D6Calculation, hull: Hull) -> None:
    shields = stats.shields(calculation)
    facings = pen.options.damage.shield_facings
    with pen.part("shields", "drive", _label("Shields", shields), marker=(hull.shield_reach[0], 0)):
        if facings is None:
            for facing in (0, 180):
                parts.draw_shield(pen, hull.shield_reach, facing, 54, float(shields.in_dice))
        elif shields:
            parts.draw_shield_facings(pen, hull.shield_reach, facings)


def _draw_drop_tanks(pen: Pen, spec: D6Spec, hull: Hull) -> None:
    """On struts beside a capital ship's waist, and on pylons behind a smaller ship's wings."""
    x, y = hull.drop_tanks
    scale = 0.95 if hull.is_capital else 1.2
    fields = ["drop_tanks", "drop_tank_days"]
    with pen.part("drop_tanks", "hold", _label("Drop tanks:", spec.drop_tanks), fields=fields, marker=(x, -y)):
        for index in reversed(range(min(spec.drop_tanks, MAX_TANKS))):
            side = 1 if index % 2 else -1
            tank_y = side * (y + index // 2 * 11 * scale)
            struts = [(x - 7, min(0, tank_y), 3, abs(tank_y)), (x + 5, min(0, tank_y), 3, abs(tank_y))]
            for strut in struts if hull.is_capital else [(x, tank_y - 2, 64, 4)]:
                pen.path(box(*strut), "mid", "ink")
            with pen.at(x, tank_y, scale=scale):
                pen.shape("tank", 1)
        if spec.drop_tanks > MAX_TANKS:
            parts.draw_count(pen, (x - 4, -y - 25 * scale), spec.drop_tanks)


def _draw_baffled_drive(pen: Pen, spec: D6Spec, hull: Hull) -> None:
    x = hull.stern[0]
    y = hull.stern[1] + 8
    fields = ["baffled_space", "baffled_spare_tanks"]
    label = _label("Baffled drive, Space", spec.baffled_space)
    with pen.part("baffled_space", "jump", label, fields=fields, marker=(x - 8, y)):
        if spec.baffled_space:
            with pen.both_sides():
                pen.path(box(x, y - 10, 30, 13), "mid", "ink")
                with pen.at(x - 4, y):
                    pen.shape("baffle", 1)


def _draw_fins(pen: Pen, calculation: D6Calculation, hull: Hull) -> None:
    dice = stats.maneuverability(calculation)
    x, y, step = hull.fins
    with pen.part("maneuverability", "drive", _label("Maneuverability", dice), marker=(x - 8, -y - 14)):
        parts.draw_fins(pen, (x, y), step, hull.part_scale**0.6, min(MAX_FINS, float(dice.in_dice)))


def _draw_engines(pen: Pen, calculation: D6Calculation, hull: Hull) -> None:
    space = stats.space(calculation)
    drawn_space = min(space, MAX_SPACE)
    x, half_beam = hull.stern
    count = ceil(drawn_space / hull.space_per_engine)
    fields = ["space", "atmospheric"]
    with pen.part("space", "drive", _label("Space", space), fields=fields, marker=(x - 16, 0)):
        plume = min(14 + drawn_space * 4, 236 + x - hull.engine_length)
        parts.draw_engines(pen, x, half_beam, count, hull.engine_length, plume)


def _draw_armor(pen: Pen, calculation: D6Calculation, hull: Hull) -> None:
    """A tile for every two pips, along the longest edge of the top plate."""
    dice = stats.hull(calculation)
    start, end = max(pairwise(hull.plates[-1].half), key=lambda edge: dist(*edge))
    angle = degrees(atan2(end[1] - start[1], end[0] - start[0]))
    room = 8 if hull.part_scale > 1.2 else 15
    step = dist(start, end) / room
    tiles = "".join(box(tile * step, -1.5, step - 1.2, 3) for tile in range(min(room, ceil(dice.in_dice * 3 / 2))))
    label = _label("Hull", dice)
    with pen.part("armor", "armor", label, fields=["hull"], marker=start):
        if pen.is_in_error(["hull"]):
            # The tiles alone are too small to catch the eye.
            pen.path("".join(pen.hull_outlines), None, "error", 3, stroke_dasharray="9 4")
        with pen.both_sides(), pen.at(*start, angle):
            pen.path(tiles, "tint", width=0.5)

    with pen.part("drop_ship", "armor", "Drop ship" if calculation.spec.drop_ship else "", marker=(hull.bow_x, 0)):
        if calculation.spec.drop_ship:
            with pen.at(hull.bow_x):
                pen.shape("heat_shield", 1)


def _draw_cargo(pen: Pen, calculation: D6Calculation, hull: Hull) -> None:
    tons = stats.cargo_tons(calculation)
    pairs = ceil(float(max(0, tons)) ** (0.38 if hull.is_capital else 0.5))
    label = f"Cargo {display.number(tons)} t" if tons else ""
    with pen.part("cargo_tons", "hold", label, marker=_middle(hull.hold)):
        parts.draw_crates(pen, mirrored_cells(hull.hold, 15 * hull.part_scale, 12 * hull.part_scale, 2 * pairs))


def _draw_bays(pen: Pen, spec: D6Spec, hull: Hull) -> None:
    bays = sum(spec.bays.values())
    cells = mirrored_cells(hull.bays, 11.5 if hull.is_capital else 22, 30, bays)
    with pen.part("bays", "hold", _label("Bays:", bays), fields=["bays", "carried_crew"], marker=_middle(hull.bays)):
        parts.draw_hangars(pen, cells)
        if len(cells) < bays:
            parts.draw_count(pen, _middle(hull.bays), bays)


def _draw_passengers(pen: Pen, spec: D6Spec, hull: Hull) -> None:
    people = sum(spec.passengers.values())
    cabins = 2 * ceil(people**0.58) if hull.is_capital and people > 8 else people
    with pen.part("passengers", "cabin", _label("Passengers:", people), marker=_middle(hull.cabins)):
        parts.draw_cabins(pen, mirrored_cells(hull.cabins, 11 * hull.part_scale, 9 * hull.part_scale, cabins))


def _draw_hyperdrives(pen: Pen, spec: D6Spec, hull: Hull) -> None:
    """A faster drive has more rings."""
    x, length, half_width = hull.hyperdrive
    drives = (
        ("hyperdrive", "Hyperdrive", spec.hyperdrive, x, 1),
        ("backup_hyperdrive", "Backup hyperdrive", spec.backup_hyperdrive, x - 0.68 * length, 0.26),
    )
    for field, name, multiplier, middle, scale in drives:
        label = f"{name} ×{display.number(multiplier)}" if multiplier else ""
        with pen.part(field, "jump", label, marker=(middle, 0)):
            if multiplier:
                rings = min(MAX_COIL_RINGS, round(1 + 6 / multiplier))
                parts.draw_coil(pen, middle, length * scale, half_width * scale**0.3, rings)


def _draw_sensors(pen: Pen, spec: D6Spec, hull: Hull) -> None:
    modes = spec.sensors.working
    x, radius = hull.dish
    with pen.part("sensors", "jump", _label("Sensors:", ", ".join(modes)), marker=(x, 0)):
        if modes:
            parts.draw_dish(pen, (x, 0), radius, len(modes))


def _draw_bridge(pen: Pen, spec: D6Spec, hull: Hull) -> None:
    fields = ["crew", "consumables_days"]
    with pen.part("crew", "cabin", _label("Crew:", spec.crew.total), fields=fields, marker=(hull.bridge[0], 0)):
        draw_canopy(pen, *hull.bridge)
