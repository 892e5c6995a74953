"""A GM on a phone adds a part with effects and limits, and a player builds with it."""

import pytest
from playwright.sync_api import expect

from tests.gaming_group import GamingGroup
from tests.journeys.steps import PHONE, add_part, expect_total, expect_usable, field, fill, follow, press, signed_in

pytestmark = pytest.mark.slow


def add_effect(page, amount, stat):
    press(page, "Add an effect")
    effect = page.get_by_role("group", name="Effect").last
    fill(effect, {"Amount": amount})
    field(effect, "Stat").select_option(label=stat)


def test_a_gm_adds_armor_plating_and_a_player_fits_it(new_page, live_server):
    group = GamingGroup()
    gm = signed_in(new_page(**PHONE), group.gm, live_server)
    gm.goto(f"{group.url}rules/d6/")
    follow(gm, "Accessories")
    follow(gm, "New accessory")
    fill(gm, {"Name": "Armor plating", "Price": "5,000"})
    add_effect(gm, "1D", "Hull")
    add_effect(gm, "-1D", "Space")
    press(gm, "Add a limit")
    press(gm, "Not on…")
    picker = gm.get_by_role("dialog")
    field(picker, "Space transport").check()
    fill(picker, {"Find a part or stat": "fighter"})
    expect(field(picker, "Space transport")).to_be_hidden()
    field(picker, "Starfighter").check()
    expect(picker.get_by_role("status")).to_have_text("Space transport or Starfighter")
    fill(picker, {"Find a part or stat": ""})
    field(picker, "Space transport").uncheck()
    expect_usable(gm)
    press(picker, "Done")
    press(gm, "Save to the draft")

    expect(gm.get_by_text("Space is a number, not dice.")).to_be_in_viewport()
    expect_usable(gm)
    fill(gm.get_by_role("group", name="Effect").last, {"Amount": "-1"})
    press(gm, "Save to the draft")
    expect(gm.locator(".rule-results")).to_contain_text(
        "Each adds 1D to Hull. Each takes 1 from Space. At most 1 Armor plating. No Armor plating on a Starfighter."
    )
    follow(gm, "Preview")
    gm.get_by_role("button", name="Apply").first.click()
    expect(gm.get_by_role("button", name="Apply")).to_have_count(0)

    player = signed_in(new_page(), group.player, live_server)
    player.goto(f"{group.url}build/d6/")
    player.locator("[name=ship_class]").select_option("transport")
    fill(player, {"Passive range": "", "Passive dice": "", "Scan range": "", "Scan dice": ""})
    add_part(player, "accessory", "Armor plating")
    fill(player, {"Cargo": "100", "Hull": "4D", "Space": "5", "Armor plating": "2"})
    expect(player.locator("main")).to_contain_text("At most 1 Armor plating")
    # 7,500 of cargo and 10,000 of plating, and 0.35 × (16,000 + 12,500) for hull and Space.
    expect_total(player, 27_475)
