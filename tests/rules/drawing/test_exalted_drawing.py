import re
from itertools import combinations
from math import dist
from xml.etree import ElementTree

import pytest
from hypothesis import given, settings

from rules.drawing.draw import draw_ship, hull_styles
from rules.drawing.geometry import polar
from rules.drawing.options import Damage, DrawingOptions
from rules.drawing.palette import LIVERIES
from rules.drawing.stylesheet import stylesheet
from rules.exalted.drawing.hulls import SIZES, load_hull
from rules.exalted.drawing.shapes import SHAPES
from rules.exalted.system import EXALTED
from rules.shipped import shipped_tables, stock_ships
from tests.rules.random_ships import SHIPS
from tests.rules.shorthands import evaluated
from tests.support import ship_file

STYLES = ["swift", "sickle", "junk", "lotus"]
TABLES = shipped_tables(EXALTED)
BEAM = {"type": "essence-beam"}


def sheet_of(appearance=None, **spec):
    document = ship_file("exalted", **{"frame": "large", "artifact": 5, "battery": "shuttle"} | spec)
    return evaluated(document | {"appearance": appearance})


def drawn(options=None, appearance=None, **spec):
    return draw_ship("exalted", sheet_of(appearance, **spec), options)


def markup(drawing):
    return {group.id: group.markup for group in drawing.groups}


def drawn_with_house_part(table, like, changes, **spec):
    rows = getattr(TABLES, table)
    house_row = rows[like].model_copy(update={"key": "house", "name": "House part"} | changes)
    tables = TABLES.model_copy(update={table: {**rows, "house": house_row}})
    ship = EXALTED.ship_type.model_validate(ship_file("exalted", **{"frame": "large", "battery": "shuttle"} | spec))
    return draw_ship("exalted", EXALTED.evaluate(ship, tables))


@settings(max_examples=15, derandomize=True, deadline=None)
@given(SHIPS.filter(lambda document: document["system"] == "exalted"))
def test_any_ship_is_well_formed_with_unique_ids_and_no_inline_style(document):
    sheet = evaluated(document)
    for style in STYLES:
        drawing = draw_ship("exalted", sheet, DrawingOptions(hull_style=style, show_errors=True))
        page = ElementTree.fromstring(f"<p>{drawing.inline('a')}{drawing.inline('b')}</p>")
        ids = [element.get("id") for element in page.iter() if element.get("id")]
        assert len(ids) == len(set(ids))
        assert not any(element.get("style") for element in page.iter())
        assert not any(element.get("class") for element in ElementTree.fromstring(drawing.standalone("dark")).iter())


def test_every_shape_uses_colours_of_the_stylesheet():
    css = stylesheet()
    colours = {colour for shape in SHAPES.values() for layer in shape for colour in (layer.fill, layer.stroke)}
    for colour in colours - {None, "livery"}:
        assert f".fill-{colour} " in css


def test_every_frame_and_style_has_an_outline_of_its_own_within_the_picture():
    hulls = [load_hull(size, style) for size in SIZES for style in STYLES]
    assert len({hull.outlines for hull in hulls}) == len(TABLES.frames) * len(STYLES)
    for hull in hulls:
        # Only where each segment ends: the control points of a curve may lie outside.
        ends = re.findall(r"(-?[\d.]+),(-?[\d.]+)[A-Z]", "".join(hull.outlines))
        assert all(hull.stern_x - 8 <= float(x) <= hull.bow_x and abs(float(y)) <= 140 for x, y in ends)


@pytest.mark.parametrize("style", STYLES)
def test_no_two_weapons_overlap(style):
    for size in SIZES:
        berths = load_hull(size, style).berths
        mounts = [mount for berth in berths for mount in (berth.keel, berth.flank) if mount]
        for first, second in combinations(mounts, 2):
            gap = min(dist(a, b) for a in centre_line(first) for b in centre_line(second))
            assert gap >= 6 * (first.scale + second.scale), (size.name, first, second)


def centre_line(mount):
    offsets = [polar(step * mount.scale, mount.angle) for step in range(0, 20, 3)]
    return [(mount.x + x, mount.y + y) for x, y in offsets]


@pytest.mark.parametrize("style", STYLES)
def test_every_hull_accounts_for_every_weapon_row(style):
    drawing = drawn(DrawingOptions(hull_style=style), weapons=[BEAM] * 40)
    fields = {field for group in drawing.groups for field in group.fields}
    assert fields >= {f"weapons.{index}" for index in range(40)}


def test_a_row_shows_its_count_when_not_all_are_drawn():
    assert "×" not in markup(drawn(weapons=[BEAM | {"count": 3}]))["weapons-row-0"]
    assert "×4" in markup(drawn(weapons=[BEAM | {"count": 4}]))["weapons-row-0"]


@pytest.mark.parametrize(
    ("edit", "group"),
    [
        ({"artifact": 4}, "artifact"),
        ({"battery": "colossal"}, "battery"),
        ({"warp_drive": "standard"}, "warp_drive"),
        ({"thrusters": "courier"}, "thrusters"),
        ({"shields": "weak"}, "shields"),
        ({"hearthstone": 2}, "hearthstone"),
        ({"passengers": 9}, "passengers"),
        ({"carried_craft": {"small": 2}}, "carried_craft"),
        ({"systems": ["ablative-armor", "sensors"]}, "systems-armor"),
        ({"weapons": [BEAM | {"id": "a"}]}, "weapons-id-a"),
    ],
)
def test_one_edit_changes_one_group(edit, group):
    before = {"systems": ["sensors"]}
    assert [changed.id for changed in set(drawn(**before | edit).groups) - set(drawn(**before).groups)] == [group]


@pytest.mark.parametrize(
    ("field", "table"),
    [("battery", "batteries"), ("warp_drive", "warp_drives"), ("thrusters", "thrusters"), ("shields", "shields")],
)
def test_each_grade_of_a_part_looks_different(field, table):
    keys = getattr(TABLES, table)
    assert len({markup(drawn(**{field: key}))[field] for key in keys}) == len(keys)


def test_each_weapon_and_system_looks_different():
    assert len({markup(drawn(weapons=[{"type": key}]))["weapons-row-0"] for key in TABLES.weapons}) == 6
    assert len({tuple(markup(drawn(systems=[key])).values()) for key in TABLES.systems}) == 6


def test_house_parts_are_drawn_by_their_figures():
    frame = drawn_with_house_part("frames", "small", {"undamaged": 900}, frame="house")
    assert markup(frame)["hull"] == markup(drawn(frame="incredible"))["hull"]
    weapon = drawn_with_house_part("weapons", "torpedo", {}, weapons=[{"type": "house"}])
    assert markup(weapon)["weapons-row-0"] == markup(drawn(weapons=[{"type": "torpedo"}]))["weapons-row-0"]
    system = drawn_with_house_part("systems", "sensors", {}, systems=["house"])
    assert "<path" in markup(system)["systems-house_system"]
    assert "House part" in system.description


def test_deleting_a_weapon_row_moves_no_other():
    rows = [BEAM | {"id": name} for name in "abcde"]
    before = drawn(weapons=rows)
    after = drawn(appearance={"positions": before.positions}, weapons=rows[1:])
    assert markup(after).items() < markup(before).items()


def test_a_silhouette_tells_nothing_of_the_design():
    options = DrawingOptions(silhouette=True)
    fitted = drawn(options, {"livery": "jade"}, weapons=[BEAM], battery="colossal", systems=["sensors"])
    assert fitted == drawn(options)


def test_errors_mark_their_own_groups():
    drawing = drawn(DrawingOptions(show_errors=True), artifact=1, battery=None, weapons=[BEAM | {"count": 20}])
    assert {group.id for group in drawing.groups if group.in_error} == {"artifact", "battery"}


def test_damage_marks_its_own_groups():
    damage = Damage(lost_weapons={1: 1}, damaged_parts=frozenset({"thrusters", "systems.sensors"}))
    spec = {"thrusters": "standard", "systems": ["targeting", "sensors"], "weapons": [BEAM, BEAM]}
    damaged = {group.id for group in drawn(DrawingOptions(damage=damage), **spec).groups if group.damaged}
    assert damaged == {"thrusters", "systems-sensors", "weapons-row-1"}


def test_the_stock_ships_show_every_style_and_no_livery_twice():
    appearances = [stock.ship.appearance for stock in stock_ships(EXALTED).values()]
    assert {appearance.hull_style for appearance in appearances} == set(hull_styles("exalted"))
    assert len({appearance.livery for appearance in appearances} & set(LIVERIES)) == len(appearances)
