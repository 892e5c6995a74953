import re

import pytest

from rules.systems import SYSTEMS
from tests.builder_tab import X_WING, Tab
from tests.designs.house_rules.prices import BOTH_DEAR, CLOAKED, CORE, DEAR_LASER
from tests.gaming_group import stored_design
from tests.house_edits import HouseRulesEditor
from tests.html_forms import fields_of, words

TABLES = [(key, table) for key, system in SYSTEMS.items() for table in system.tables_type.row_types()]


def new_x_wing_total(group):
    return int(stored_design(group.x_wing(group.player)).total)


@pytest.mark.parametrize("typed", ["2000", "2,000", " 2 000 cr"])
def test_a_price_holds_in_the_campaign_once_applied_and_nowhere_else(group, editor, typed):
    editor.change("weapons", "laser", price=typed)
    assert new_x_wing_total(group) == CORE
    editor.apply()
    assert new_x_wing_total(group) == DEAR_LASER
    assert Tab(group.player.client, "/build/d6/").edit(X_WING).total == CORE
    assert "Laser cannons Weapons Price per die 1,000 2,000" in words(group.viewer.text(f"{group.url}rules/"))


@pytest.mark.slow
@pytest.mark.parametrize(("system", "name"), TABLES)
def test_a_row_saved_as_it_opened_changes_nothing(group, system, name):
    editor = HouseRulesEditor(group, system)
    rows = editor.ruleset.edition.content["tables"].get(name, [])
    for row in rows[:1] + rows[-1:]:
        assert "Nothing is saved" not in editor.change(name, row["key"])
    assert editor.ruleset.draft is None


@pytest.mark.parametrize(
    ("name", "key", "cells", "message"),
    [
        ("weapons", "laser", {"price": "lots"}, "Nothing is saved yet"),
        ("weapons", "laser", {"min_damage": "8D"}, "can't be below"),
        ("weapons", "laser", {"name": "BLASTERS"}, "A row in use has this name"),
        ("constants", "mass_divisor", {"value": "0"}, "Nothing is saved yet"),
        ("switches", "sensor_dice", {"value": "both"}, "Nothing is saved yet"),
    ],
)
def test_a_bad_cell_is_refused_and_stays_as_typed(editor, name, key, cells, message):
    page = editor.change(name, key, **cells)
    assert message in words(page)
    assert name == "switches" or f'value="{next(iter(cells.values()))}"' in page
    assert editor.ruleset.draft is None


def test_a_switch_is_set_for_the_campaign(group, editor):
    editor.change("switches", "mass_floor", value="3")
    editor.apply()
    # (110,449⅚ + 36,625 × 3 + 1,000) × 605/600
    assert new_x_wing_total(group) == 223_169


def test_a_house_limit_says_that_it_is_one(group, editor):
    editor.change("classes", "starfighter", max_hull="3d+2")
    editor.apply()
    assert re.search(r"hull can be at most 3D\+2[^()]*\(House rule\)", group.x_wing(group.player).edit().text)


def test_an_added_part_is_offered_and_outlasts_its_removal_on_the_ships_that_have_it(group, editor):
    editor.add("accessories", name="Cloaking device", price="10,000")
    editor.apply()
    tab = group.x_wing(group.player, {"accessories.house--cloaking-device": "1"})
    assert int(stored_design(tab).total) == CLOAKED
    editor.draft("clear")
    editor.apply()
    assert (int(stored_design(tab).total), stored_design(tab).error_count) == (CLOAKED, 0)
    assert stored_design(tab).edition_id == editor.ruleset.edition_id
    assert "Cloaking device is retired" in Tab(tab.client, tab.url).opened.text


def test_a_banned_part_is_still_paid_for_and_is_an_error_that_a_gm_can_waive(group, editor):
    tab = group.x_wing(group.player)
    editor.change("weapons", "torpedo", use="banned")
    editor.apply()
    assert (int(stored_design(tab).total), stored_design(tab).error_count) == (CORE, 1)
    assert "Proton torpedoes: banned" in group.player.text(f"{tab.url}sheet/")
    waiver = {"error": "part.banned:weapons.tubes.type", "comment": "Heirloom", "version": stored_design(tab).version}
    group.gm.post(f"{tab.url}waive/", **waiver)
    assert stored_design(tab).error_count == 0


def test_the_last_class_cannot_be_banned(editor):
    for key in ("starfighter", "transport", "capital-transport"):
        editor.change("classes", key, use="banned")
    assert "must keep at least one row" in editor.change("classes", "capital", use="banned")


def test_reset_puts_one_cell_back_to_core(group, editor):
    editor.change("weapons", "laser", price="2000", max_damage="5D")
    editor.change("weapons", "laser", reset="max_damage")
    assert editor.ruleset.draft["changes"] == [{"table": "weapons", "key": "laser", "cells": {"price": "2000"}}]


def test_two_gms_keep_each_others_cells_and_are_told_when_both_change_one(group, editor):
    first, second, third = (editor.open("classes", "starfighter") for _ in range(3))
    first(hull_price="5000")
    second(max_space="9")
    assert "Someone has just set this to 5,000" in third(hull_price="6000")
    editor.change("weapons", "laser", price="2000")
    editor.apply()
    assert new_x_wing_total(group) == BOTH_DEAR
    assert editor.ruleset.changes[0]["cells"] == {"hull_price": "5000", "max_space": 9}


def test_a_discarded_draft_leaves_what_was_applied(group, editor):
    editor.change("weapons", "laser", price="2000")
    editor.apply()
    editor.change("weapons", "laser", price="9000")
    editor.draft("discard")
    assert (editor.ruleset.draft, new_x_wing_total(group)) == (None, DEAR_LASER)


@pytest.mark.parametrize(
    ("query", "link"),
    [
        ("LASER cost", "weapons/rows/laser/?column=price"),
        ("starfighter's hull limit", "classes/rows/starfighter/?column=max_hull"),
        ("cargo", "constants/rows/cargo_price/"),
    ],
)
def test_a_rule_is_found_in_a_gms_own_words(group, editor, query, link):
    assert f'{link}"' in group.gm.text(f"{editor.url}?q={query}")


def test_a_stale_form_keeps_another_gms_ban_and_replaces_their_value_only_when_sent_again(editor):
    url = f"{editor.url}tables/weapons/rows/laser/"
    stale = editor.open("weapons", "laser")
    editor.change("weapons", "laser", price="2000", use="banned")
    warned = fields_of(stale(price="3000"), "row-form")
    assert editor.ruleset.draft["changes"][0]["cells"] == {"price": "2000"}
    editor.gm.post(url, **warned)
    assert editor.ruleset.draft["changes"] == [
        {"table": "weapons", "key": "laser", "cells": {"price": "3000"}, "banned": True}
    ]


def test_the_preview_lists_a_ship_that_swaps_one_error_for_another(group, editor):
    group.x_wing(group.player)
    editor.change("weapons", "laser", max_damage="5D")
    editor.apply()
    editor.change("weapons", "laser", name="Lasers")
    assert "1 stays as it is" in words(editor.preview())
    editor.change("weapons", "laser", max_damage="7D", max_fire_control="2D")
    page = words(editor.preview())
    assert "1 gets other problems 0 stay as they are" in page
    assert f"{CORE:,} cr 1 problem {CORE:,} cr 1 problem, changed" in page


def test_a_row_that_another_gm_discarded_keeps_what_was_typed_and_can_be_added_again(editor):
    editor.add("accessories", name="Cloak", price="10,000")
    stale = editor.open("accessories", "house--cloak")
    editor.draft("discard")

    page = stale(price="12,000", note="Rare")
    assert "no longer in the draft" in page
    assert editor.ruleset.draft is None

    action = re.search(r'<form class="[^"]*row-form[^>]*action="([^"]+)"', page)[1]
    editor.gm.post(action, **fields_of(page, "row-form"))
    [change] = editor.ruleset.draft["changes"]
    assert change["key"] == "house--cloak"
    assert (change["cells"]["price"], change["cells"]["note"]) == ("12000", "Rare")


def test_a_double_tap_on_removing_a_new_row_returns_to_the_editor(editor):
    editor.add("accessories", name="Cloak", price="10,000")
    send = editor.open("accessories", "house--cloak")
    send(use="removed")
    assert "Find a part, price or limit" in send(use="removed")
    assert editor.ruleset.draft is None
