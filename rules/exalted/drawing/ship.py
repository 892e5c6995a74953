"""Places an Exalted ship's parts on its hull. Sizes come from figures, not keys, so house parts are drawn too."""

from math import ceil, sqrt

from rules.drawing import parts
from rules.drawing.geometry import circle, polar
from rules.drawing.pen import Pen
from rules.drawing.result import Length
from rules.drawing.system_drawing import Layout
from rules.engine.sheet import Sheet
from rules.engine.tables import Row
from rules.exalted import performance
from rules.exalted.drawing.hulls import HULL_STYLES, SIZES, Hull, Size, draw_body, draw_wings, load_hull
from rules.exalted.drawing.shapes import SHAPES, Placement, draw_shape, spread
from rules.exalted.drawing.systems import draw_systems
from rules.exalted.drawing.weapons import draw_weapons
from rules.exalted.pricing import ExaltedCalculation

# Larger figures look the same as these.
MAX_NOZZLES = 5
MAX_STEERING_VANES = 3
MAX_WARP_PETALS = 16
MAX_BATTERY_MOTES = 200
MAX_HEARTHSTONES = 5
MAX_CABIN_PAIRS = 7
MAX_CRAFT_PAIRS = 3

THRUST_PER_NOZZLE = 1250
SOAK_PER_SHIELD_LINE = 3
SHIELD_REACH = (222, 134)


def default_style(sheet: Sheet[ExaltedCalculation]) -> str:
    return _size(sheet.calculation).default_style


def draw(pen: Pen, sheet: Sheet[ExaltedCalculation], style: str) -> Layout:
    calculation = sheet.calculation
    hull = load_hull(_size(calculation), style)

    _draw_shields(pen, calculation)
    with pen.hull(["frame"], "", group_id="wings"):
        draw_wings(pen, hull)
    _draw_thrusters(pen, calculation, hull)
    with pen.hull(["frame"], f"{calculation.frame.name} with a {HULL_STYLES[style].lower()} hull"):
        draw_body(pen, hull)
    draw_systems(pen, sheet, hull)
    _draw_passengers(pen, calculation, hull)
    _draw_carried_craft(pen, calculation, hull)
    _draw_bridge(pen, calculation, hull)
    _draw_warp_drive(pen, calculation, hull)
    _draw_artifact(pen, calculation, hull)
    _draw_battery(pen, calculation, hull)
    _draw_hearthstone(pen, calculation, hull)
    positions = draw_weapons(pen, calculation, hull)
    return Layout(Length(hull.size.typical_metres, True, hull.stern_x, hull.bow_x), positions)


def _size(calculation: ExaltedCalculation) -> Size:
    """A house frame takes the size that is nearest in health levels."""
    frame = calculation.frame
    return min(SIZES, key=lambda size: (size.name != frame.key, abs(size.undamaged_levels - frame.undamaged)))


def _name(row: Row | None) -> str:
    return row.name if row else ""


def _draw_shields(pen: Pen, calculation: ExaltedCalculation) -> None:
    shields = calculation.shields
    facings = pen.options.damage.shield_facings
    with pen.part("shields", "drive", _name(shields), marker=(SHIELD_REACH[0], 0)):
        if shields and facings is not None:
            parts.draw_shield_facings(pen, SHIELD_REACH, facings)
        elif shields:
            for facing in (0, 180):
                parts.draw_shield(pen, SHIELD_REACH, facing, 48, max(1, shields.soak_lethal) / SOAK_PER_SHIELD_LINE)


def _draw_thrusters(pen: Pen, calculation: ExaltedCalculation, hull: Hull) -> None:
    """Thrust gives the nozzles, and the maneuver bonus gives the steering vanes."""
    thrusters = calculation.thrusters
    thrust = thrusters.thrust if thrusters else performance.thrust(calculation)
    label = _name(thrusters) or (f"Thrust {thrust:,} m a tick" if thrust else "")
    stern = hull.places["thrusters"]
    with pen.part("thrusters", "drive", label, marker=(stern.x - 20, 0)):
        if not label:
            return
        nozzles = max(1, min(MAX_NOZZLES, thrust // THRUST_PER_NOZZLE - 1))
        offsets = [index - (nozzles - 1) / 2 for index in range(nozzles)]
        for offset in sorted(offsets, key=abs, reverse=True):
            place = Placement(stern.x + 3 * abs(offset), offset * stern.y, -5 * offset)
            with pen.at(*place):
                pen.glow(SHAPES["plume"][0].path)
            draw_shape(pen, "nozzle", place)
        vanes = max(0, thrusters.maneuver) if thrusters else 0
        with pen.both_sides():
            for place in spread(*hull.rows["steering_vanes"], MAX_STEERING_VANES)[:vanes]:
                draw_shape(pen, "steering_vane", place)


def _draw_passengers(pen: Pen, calculation: ExaltedCalculation, hull: Hull) -> None:
    people = calculation.spec.passengers
    places = spread(*hull.rows["cabins"], MAX_CABIN_PAIRS)
    label = f"Passengers: {people:,}" if people else ""
    with pen.part("passengers", "cabin", label, marker=places[0][:2]), pen.both_sides():
        for place in places[: ceil(people ** (1 / 3))]:
            draw_shape(pen, "cabin", place)


def _draw_carried_craft(pen: Pen, calculation: ExaltedCalculation, hull: Hull) -> None:
    craft = sum(count for _, count in calculation.spec.carried_craft)
    places = spread(*hull.rows["craft"], MAX_CRAFT_PAIRS)
    bays = [place._replace(y=side * place.y) for place in places for side in (-1, 1)]
    label = f"Carried craft: {craft:,}" if craft else ""
    with pen.part("carried_craft", "hold", label, marker=bays[0][:2]):
        for bay in bays[:craft]:
            draw_shape(pen, "craft_bay", bay)
        if craft > len(bays):
            parts.draw_count(pen, bays[-1][:2], craft)


def _draw_bridge(pen: Pen, calculation: ExaltedCalculation, hull: Hull) -> None:
    place = hull.places["bridge"]
    fields = ["crew", "pilot_pool", "gunner_pool"]
    with pen.part("crew", "cabin", f"Crew: {performance.crew(calculation):,}", fields=fields, marker=place[:2]):
        draw_shape(pen, hull.size.bridge, place)


def _draw_warp_drive(pen: Pen, calculation: ExaltedCalculation, hull: Hull) -> None:
    """A faster drive has more petals around the core."""
    brynns = performance.brynns(calculation)
    radius = hull.size.core_radius
    label = _name(calculation.warp_drive) or ("Warp drive" if brynns else "")
    with pen.part("warp_drive", "jump", label, marker=(0, -radius - 8)):
        if label:
            petals = min(MAX_WARP_PETALS, 2 + 2 * ceil(brynns * 2 / 3))
            for index in range(petals):
                angle = 360 * index / petals
                draw_shape(pen, "warp_petal", Placement(*polar(radius, angle), angle))


def _draw_artifact(pen: Pen, calculation: ExaltedCalculation, hull: Hull) -> None:
    """The core's setting, with a stud for each dot of the rating."""
    radius = hull.size.core_radius
    dots = calculation.spec.artifact or 0
    with pen.part("artifact", "gold", calculation.artifact.name, marker=(0, radius + 6)):
        pen.path(circle(0, 0, radius + 4.5), "tint", width=1.1)
        pen.path(circle(0, 0, radius), "void")
        studs = "".join(circle(*polar(radius + 2.2, 360 * dot / dots), 2.3) for dot in range(dots))
        pen.path(studs, "flare")


def _draw_battery(pen: Pen, calculation: ExaltedCalculation, hull: Hull) -> None:
    """The core's area follows the motes held. Without a battery, its socket is empty."""
    with pen.part("battery", "gold", _name(calculation.battery)):
        if not calculation.battery:
            pen.path(circle(0, 0, hull.size.core_radius * 0.7), None, "tint", 1.2, stroke_dasharray="3 3")
            return
        share = min(1, performance.capacity(calculation) / MAX_BATTERY_MOTES)
        radius = hull.size.core_radius * max(0.25, 0.9 * sqrt(share))
        pen.glow(circle(0, 0, radius * 1.7), "sun", radial=True)
        draw_shape(pen, "core", Placement(0, 0, scale=radius / 10))
        pen.glow(circle(0, 0, radius * 0.8), "flare", radial=True)


def _draw_hearthstone(pen: Pen, calculation: ExaltedCalculation, hull: Hull) -> None:
    rating = calculation.spec.hearthstone
    places = spread(*hull.rows["hearthstones"], MAX_HEARTHSTONES)
    with pen.part("hearthstone", "cabin", f"Hearthstone {rating:,}" if rating else "", marker=places[0][:2]):
        for place in places[:rating]:
            draw_shape(pen, "hearthstone", place)
