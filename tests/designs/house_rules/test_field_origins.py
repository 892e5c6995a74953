"""The `house` badges beside the builder's fields."""

import pytest


def badges(answer):
    return {name: field["origin"] for name, field in answer.state["fields"].items() if "origin" in field}


def house_fields(group):
    """By the last step of each name, since a row's id varies."""
    return [
        name.split(".")[-1] for name, origin in badges(group.x_wing(group.player).edit()).items() if origin == "house"
    ]


@pytest.mark.parametrize(
    ("table", "key", "cells", "fields"),
    [
        ("weapons", "laser", {"price": "2000"}, ["type"]),
        ("weapons", "laser", {"max_damage": "9D"}, ["damage"]),
        ("classes", "starfighter", {"max_hull": "9D"}, ["hull"]),
        ("constants", "seated_crew_price", {"value": "7"}, ["seated"]),
    ],
)
def test_only_the_field_that_quotes_a_house_cell_has_the_badge(group, editor, table, key, cells, fields):
    editor.change(table, key, **cells)
    editor.apply()
    assert house_fields(group) == fields


def test_a_part_whose_price_is_unchanged_keeps_its_shipped_origin(group, editor):
    editor.change("accessories", "comm", medics_from="999")
    editor.apply()
    assert badges(group.x_wing(group.player).edit())["accessories.comm"] == "placeholder"


def test_a_part_from_the_text_whose_price_is_unchanged_has_no_badge(group, editor):
    editor.change("passengers", "steerage", per_steward="999")
    editor.apply()
    assert badges(group.x_wing(group.player).edit())["passengers.steerage"] == ""
