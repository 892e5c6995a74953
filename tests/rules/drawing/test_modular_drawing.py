from itertools import combinations
from math import dist
from random import Random
from xml.etree import ElementTree

import pytest
from hypothesis import given, settings

from rules.drawing.draw import draw_ship, hull_styles
from rules.drawing.options import Damage, DrawingOptions
from rules.engine.ship import Appearance
from rules.modular.drawing.hulls import hull_for
from rules.modular.drawing.slots import slot_grid
from tests.rules.modular.house_tables import house_ship
from tests.rules.random_ships import SHIPS
from tests.rules.shorthands import evaluated, modular, with_edition
from tests.support import ship_file

STYLES = ["dart", "truss", "barge", "ring"]


@settings(max_examples=20, derandomize=True, deadline=None)
@given(SHIPS.filter(lambda document: document["system"] == "modular"))
def test_any_ship_is_well_formed_with_unique_ids_and_positions_that_can_be_saved(document):
    sheet = evaluated(document)
    for style in hull_styles("modular"):
        drawing = draw_ship("modular", sheet, DrawingOptions(hull_style=style, show_errors=True))
        page = ElementTree.fromstring(f"<p>{drawing.inline('a')}{drawing.inline('b')}</p>")
        ids = [element.get("id") for element in page.iter() if element.get("id")]
        assert len(ids) == len(set(ids))
        assert not any(element.get("style") for element in page.iter())
        assert not any(element.get("class") for element in ElementTree.fromstring(drawing.standalone("dark")).iter())
        assert Appearance(positions=drawing.positions).positions == drawing.positions


def drawn(options=None, appearance=None, **spec):
    document = ship_file("modular", **{"size": "medium", "boosters": 2, "thrusters": 1} | spec)
    return draw_ship("modular", evaluated(document | {"appearance": appearance}), options)


def group(drawing, group_id):
    return next(each for each in drawing.groups if each.id == group_id)


def dashed_slots(drawing):
    return group(drawing, "empty-slots").markup.count("Z")


def block_counts(drawing):
    return {key: len(slots) for key, slots in drawing.positions.items() if key != "size"}


@pytest.mark.parametrize("style", STYLES)
@pytest.mark.parametrize("slots", [1, 6, 12, 15, 16, 20, 30, 35, 36, 40, 50, 75, 100, 150])
def test_every_slot_lies_apart_from_the_others(slots, style):
    grid = slot_grid(hull_for(slots, style), slots, slots)
    assert len(grid.slots) == slots
    assert all(dist(a.place, b.place) > grid.slot_width - 0.3 for a, b in combinations(grid.slots, 2))


def test_each_filled_slot_has_a_block_and_the_rest_are_dashed():
    drawing = drawn(armor=2, shields=[50, 50], weapons=[{"type": "w3", "count": 2}], custom=[{"slots": 4}])
    assert block_counts(drawing) == {
        "boosters": 2,
        "thrusters": 1,
        "armor": 3,
        "shields-0": 1,
        "shields-1": 1,
        "custom-row-0": 4,
        "weapons-row-0": 6,
    }
    assert dashed_slots(drawing) == 30 - 18
    assert "12 empty slots" in drawing.description


def test_parts_that_fill_no_slot_are_drawn_and_leave_the_slots_empty():
    drawing = drawn(weapons=[{"type": "w0", "count": 2}], equipment={"medical-bay": 1})
    assert group(drawing, "weapons-row-0").markup
    assert group(drawing, "equipment-medical-bay").markup
    assert dashed_slots(drawing) == 27


def test_an_overfull_ship_shows_what_has_no_slot():
    drawing = drawn(DrawingOptions(show_errors=True), size="diminutive", cargo_bays=8)
    assert dashed_slots(drawing) == 0
    assert "5 slots over" in drawing.description
    assert "×5" in group(drawing, "cargo_bays").markup
    assert group(drawing, "slots").in_error


def test_the_largest_file_is_drawn_with_positions_that_can_be_saved():
    weapons = [{"type": f"w{index % 2}", "count": 1 + 9_999_999 * (index > 150)} for index in range(200)]
    drawing = drawn(size="colossal", weapons=weapons, shields=[10_000_000] * 200, custom=[{"slots": 1}] * 200)
    assert {f"weapons.{index}" for index in range(200)} <= {field for each in drawing.groups for field in each.fields}
    assert Appearance(positions=drawing.positions).positions == drawing.positions


@pytest.mark.parametrize("style", STYLES)
def test_no_edit_moves_another_parts_blocks(style):
    random = Random(1)
    options = DrawingOptions(hull_style=style)
    spec = {"size": "large", "weapons": [{"type": "w2", "id": name} for name in "abc"]}
    before = drawn(options, **spec)
    for _ in range(12):
        field = random.choice(["boosters", "thrusters", "hyperdrives", "cargo_bays", "mine_slots", "armor"])
        spec[field] = random.randrange(4)
        after = drawn(options, {"positions": before.positions}, **spec)
        assert {changed.id for changed in set(after.groups) - set(before.groups)} <= {field, "empty-slots"}
        before = after
    after = drawn(options, {"positions": before.positions}, **spec | {"weapons": spec["weapons"][1:]})
    assert group(after, "weapons-id-c").markup == group(before, "weapons-id-c").markup


def test_saved_positions_that_clash_or_do_not_exist_are_replaced():
    drawing = drawn(appearance={"positions": {"size": [30], "boosters": [7, 7, 900], "thrusters": [7]}})
    slots = drawing.positions["boosters"] + drawing.positions["thrusters"]
    assert slots[0] == 7
    assert len(set(slots) & set(range(30))) == 3


def test_a_new_size_is_laid_out_afresh():
    small = drawn(size="tiny", cargo_bays=5)
    assert drawn(appearance={"positions": small.positions}, cargo_bays=5) == drawn(cargo_bays=5)


def test_a_silhouette_tells_nothing_of_the_design():
    options = DrawingOptions(silhouette=True)
    assert drawn(options, {"livery": "jade"}, boosters=0, armor=3, shields=[90], length=80) == drawn(options)


def test_errors_and_damage_mark_their_own_groups():
    damage = Damage(lost_weapons={0: 1, 1: 1}, damaged_parts=frozenset({"shields.1"}))
    weapons = [{"type": "w1"}, {"type": "w1", "count": 2}]
    drawing = drawn(DrawingOptions(show_errors=True, damage=damage), boosters=5, shields=[50, 50], weapons=weapons)
    assert {each.id for each in drawing.groups if each.in_error} == {"boosters"}
    assert {each.id for each in drawing.groups if each.damaged} == {"shields-1", "weapons-row-0"}
    assert "1 lost" in group(drawing, "weapons-row-1").label


def test_shields_in_play_are_drawn_by_facing():
    angled = DrawingOptions(damage=Damage(shield_facings={"Forward": 2, "Aft": 0}))
    assert group(drawn(angled, shields=[75, 75]), "shields") == group(drawn(shields=[150, 0]), "shields")
    assert group(drawn(shields=[150, 0]), "shields") != group(drawn(shields=[0, 150]), "shields")


@pytest.mark.parametrize(
    ("effect", "empty"), [(("add", "5"), 23), (("add", "-5"), 13), (("add", "-99"), 0), (("multiply", "2"), 38)]
)
def test_slots_are_counted_after_effects(effect, empty):
    """A Small hull has 20, and the cloak fills 2."""
    document = house_ship(("slots_total", *effect), equipment={"house--cloak": 1})
    assert dashed_slots(draw_ship("modular", evaluated(document))) == empty


def test_on_a_vast_house_size_a_block_stands_for_several_slots():
    document = with_edition(modular("small", cargo_bays=7500), sizes={"small": {"slots": 15_000}})
    drawing = draw_ship("modular", evaluated(document))
    assert len(drawing.positions["cargo_bays"]) == dashed_slots(drawing) == 75


def test_a_long_row_of_light_guns_is_counted_and_leaves_room_for_the_next():
    drawing = drawn(size="colossal", weapons=[{"type": "w0", "count": 40}, {"type": "w0"}])
    assert "×40" in group(drawing, "weapons-row-0").markup
    assert drawing.positions["weapons-row-1"]
