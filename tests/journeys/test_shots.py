"""A D6 shot with real dice, on a phone."""

import pytest
from playwright.sync_api import expect

from designs.play import actions
from rules.play.action_context import Visibility
from tests.gaming_group import GamingGroup
from tests.journeys.steps import PHONE, expect_usable, field, fill, press, signed_in
from tests.play_pages import commission, start_encounter

pytestmark = pytest.mark.slow


def test_a_player_rolls_to_hit_a_dodging_enemy_and_then_rolls_damage(new_page, live_server, monkeypatch):
    monkeypatch.setattr(actions, "roll_die", lambda sides: 3)
    group = GamingGroup()
    [crew] = commission(group.player, group.x_wing(group.player), "Red")
    [enemy] = commission(group.gm, group.x_wing(group.gm), "Black")
    start_encounter(group, "Duel", crew, enemy)
    enemy.reveal(group.gm, Visibility.PRESENCE)
    player = signed_in(new_page(**PHONE), group.player, live_server)
    player.goto(crew.url)
    dialog = player.locator("#action-dialog")

    press(player, "Fire: Laser cannons…")
    field(dialog, "Target").select_option(label="Black")
    field(dialog, "Range").select_option("medium")
    field(dialog, "It dodges").check()
    fill(dialog, {"Gunnery": "4d", "Its piloting": "4D+1", "Roll to hit": "22"})
    expect_usable(player)
    press(dialog, "Fire: Laser cannons")
    # Seven threes and a pip.
    expect(player.locator("#toast")).to_contain_text("It needed 22 (dodge 22). It hits.")

    press(player, "Roll it…")
    fill(dialog, {"Damage roll": "31"})
    press(dialog, "Roll damage")
    expect(player.locator("#toast")).to_contain_text("Black is destroyed")
