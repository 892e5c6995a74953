"""A GM's armor plating, from the house rules file to the play sheet."""

import pytest
from bs4 import BeautifulSoup
from django.core.files.uploadedfile import SimpleUploadedFile

from tests.designs.house_rules.armor_plating import PLATING, ROWS, rules_file
from tests.house_edits import HouseRulesEditor
from tests.play_pages import commission


@pytest.fixture
def plated_x_wing(group):
    editor = HouseRulesEditor(group)
    group.gm.post(f"{editor.url}load/", file=SimpleUploadedFile("rules.json", rules_file(*ROWS)))
    editor.apply()
    return group.x_wing(group.player, {PLATING: "1"})


def test_damage_to_a_part_is_stored_and_can_be_undone(group, plated_x_wing):
    (vessel,) = commission(group.player, plated_x_wing, "Ours")
    assert "Hull 5D" in vessel.read(group.player)
    group.gm.post(f"{vessel.url}controls/damage-part/", key=PLATING, count="1")
    damaged = vessel.read(group.player)
    assert "Hull 4D" in damaged
    assert "Armor plating out of action" in damaged
    vessel.undo(group.gm)
    assert "Hull 5D" in vessel.read(group.player)


def test_compare_ranks_ships_after_effects(group, plated_x_wing):
    ships = [plated_x_wing.ship, group.x_wing(group.player).ship]
    page = BeautifulSoup(group.player.client.get("/compare/d6/", {"ship": ships}).content, "html.parser")
    table = page.select_one(".side-by-side")
    best = {label: table.find("th", string=label).parent.select_one("td.best") for label in ("Hull", "Speed")}
    assert best["Hull"].contents[0].strip() == "5D"
    assert best["Speed"].contents[0].strip() == "Space 8"
