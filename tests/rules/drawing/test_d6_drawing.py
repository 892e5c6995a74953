import re
from pathlib import Path
from xml.etree import ElementTree

import pytest
from hypothesis import given, settings

from rules.drawing.draw import draw_ship, hull_styles
from rules.drawing.options import Damage, DrawingOptions
from rules.drawing.pen import CROSS
from rules.drawing.stylesheet import stylesheet
from rules.shipped import shipped_tables
from rules.systems import SYSTEMS
from tests.rules.random_ships import SHIPS
from tests.rules.shorthands import evaluated
from tests.support import ship_file

LASER = {"type": "laser", "damage": "4D"}


def drawn(options=None, appearance=None, **spec):
    document = ship_file("d6", **{"ship_class": "transport", "space": 4, "hull": "3D"} | spec)
    return draw_ship("d6", evaluated(document | {"appearance": appearance}), options)


def markup(drawing):
    return {group.id: group.markup for group in drawing.groups}


@settings(max_examples=20, derandomize=True, deadline=None)
@given(SHIPS.filter(lambda document: document["system"] == "d6"))
def test_any_ship_is_well_formed_with_unique_ids_and_no_inline_style(document):
    sheet = evaluated(document)
    for style in hull_styles("d6"):
        drawing = draw_ship("d6", sheet, DrawingOptions(hull_style=style, show_errors=True))
        page = ElementTree.fromstring(f"<p>{drawing.inline('a')}{drawing.inline('b')}</p>")
        ids = [element.get("id") for element in page.iter() if element.get("id")]
        assert len(ids) == len(set(ids))
        assert not any(element.get("style") for element in page.iter())
        assert not any(element.get("class") for element in ElementTree.fromstring(drawing.standalone("dark")).iter())


@pytest.mark.parametrize("ship_class", ["starfighter", "transport", "capital"])
@pytest.mark.parametrize("style", ["wing", "wedge", "disc"])
def test_every_hull_accounts_for_every_weapon_row(ship_class, style):
    drawing = drawn(DrawingOptions(hull_style=style), ship_class=ship_class, weapons=[LASER] * 40)
    fields = {field for group in drawing.groups for field in group.fields}
    assert fields >= {f"weapons.{index}" for index in range(40)}


@pytest.mark.parametrize(
    ("edit", "group"),
    [
        ({"space": 8}, "space"),
        ({"hull": "5D"}, "armor"),
        ({"shields": "2D"}, "shields"),
        ({"cargo_tons": 50}, "cargo_tons"),
        ({"drop_tanks": 2}, "drop_tanks"),
        ({"baffled_space": 1}, "baffled_space"),
        ({"accessories": {"escape-pod": 1}}, "accessories-pod"),
        ({"weapons": [LASER | {"id": "a"}]}, "weapons-id-a"),
    ],
)
def test_one_edit_changes_one_group(edit, group):
    assert [changed.id for changed in set(drawn(**edit).groups) - set(drawn().groups)] == [group]


def test_deleting_a_weapon_row_moves_no_other():
    rows = [LASER | {"id": name} for name in "abcde"]
    before = drawn(weapons=rows)
    after = drawn(appearance={"positions": before.positions}, weapons=rows[1:])
    assert markup(after).items() < markup(before).items()


def test_users_text_stays_text():
    label = '<b class="fill-x">&'
    drawing = drawn(weapons=[LASER | {"label": label}])
    for svg in (drawing.inline("a"), drawing.standalone()):
        assert label in ElementTree.fromstring(svg).get("aria-label")


def test_an_unknown_style_or_livery_is_drawn_as_the_usual_one():
    assert drawn(appearance={"hull_style": "lotus", "livery": "plaid"}) == drawn()


def test_a_silhouette_tells_nothing_of_the_design():
    options = DrawingOptions(silhouette=True)
    assert drawn(options, {"livery": "jade"}, weapons=[LASER], length=80, space=9) == drawn(options)


def test_errors_and_damage_mark_their_own_groups():
    damage = Damage(lost_weapons={0: 1}, damaged_parts=frozenset({"space"}))
    drawing = drawn(DrawingOptions(show_errors=True, damage=damage), hull="12D", weapons=[LASER])
    assert "armor" in {group.id for group in drawing.groups if group.in_error}
    assert {group.id for group in drawing.groups if group.damaged} == {"space", "weapons-row-0"}


def test_scars_hide_no_cross():
    damage = Damage(damaged_parts=frozenset({"hyperdrive"}), overall=0.8)
    assert CROSS in markup(drawn(DrawingOptions(damage=damage), hyperdrive=2))["damage"]


def test_a_group_of_two_accessories_works_until_both_are_damaged():
    keys = shipped_tables(SYSTEMS["d6"]).accessories
    fitted = [key for key in keys if {"comm", "radio", "hypertransceiver"} & set(key.split("-"))][:2]
    for count, is_stopped in ((1, False), (2, True)):
        damage = Damage(damaged_parts=frozenset(f"accessories.{key}" for key in fitted[:count]))
        drawing = drawn(DrawingOptions(damage=damage), accessories=dict.fromkeys(fitted, 1))
        [group] = [group for group in drawing.groups if "damaged" in group.label]
        assert group.damaged == is_stopped


def test_the_stylesheet_follows_the_palette():
    css = (Path(__file__).parents[3] / "static/css/drawing.css").read_text(encoding="utf-8")
    assert css == stylesheet()
    for name in re.findall(r'[" ]((?:fill|stroke)-[a-z-]+)[" ]', drawn(weapons=[LASER]).inline("a")):
        assert f".{name} " in css


@pytest.mark.parametrize("style", ["wing", "wedge", "disc"])
def test_lone_guns_are_shared_between_port_and_starboard(style):
    drawing = drawn(DrawingOptions(hull_style=style), weapons=[LASER] * 9)
    guns = [group.markup for group in drawing.groups if group.id.startswith("weapons-")]
    ys = [float(re.search(r"translate\(\S+ (\S+?)\)", gun)[1]) for gun in guns]
    sides = [1 if y > 0 else -1 for y in ys if 0 < abs(y) < 130]
    assert len(sides) >= 2
    assert abs(sum(sides)) <= 1


def test_a_broken_hull_limit_outlines_the_hull():
    options = DrawingOptions(show_errors=True)
    assert "stroke-error" in markup(drawn(options, hull="12D"))["armor"]
    assert "stroke-error" not in markup(drawn(options, space=40))["armor"]
