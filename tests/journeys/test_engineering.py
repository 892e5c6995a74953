"""From blueprint to production in two browsers, through a hidden major flaw and a false fix."""

import pytest
from playwright.sync_api import expect

from tests.gaming_group import GamingGroup
from tests.journeys.steps import PHONE, expect_usable, field, fill, follow, press, signed_in

pytestmark = pytest.mark.slow


def roll(page, step, dice, **more):
    follow(page, step)
    fill(page, {"Real dice": dice, **more})
    press(page, "Roll")


def expect_logged(page, text):
    expect(page.locator(".log ol > li").first).to_contain_text(text)


def test_a_ship_goes_from_blueprint_to_production(new_page, live_server):
    group = GamingGroup()
    gm = signed_in(new_page(), group.gm, live_server)
    player = signed_in(new_page(**PHONE), group.player, live_server)

    player.goto(f"{group.x_wing(group.player).url}sheet/")
    follow(player, "Engineering")
    press(player, "Start the project")
    project = player.url
    follow(player, "Draw up the blueprints")
    fill(player, {"Name": "Lead", "(A) Engineering": "6d"})
    press(player, "Add engineers")
    fill(player.get_by_role("group", name="Engineer 2"), {"How many": "9"})
    expect(player.locator("#days")).to_have_text("56")
    expect(player.locator(".odds li")).to_have_count(4)
    expect(player.get_by_role("button", name="Roll")).to_have_count(0)
    expect_usable(player)
    press(player, "Save the plan")

    gm.goto(project)
    roll(gm, "Draw up the blueprints", "12")
    expect_logged(gm, "Badly flawed")
    drawn = gm.locator("#hidden-flaws").get_by_role("button", name="Remove")
    for left in range(drawn.count(), 0, -1):
        drawn.first.click()
        expect(drawn).to_have_count(left - 1)
    gm.get_by_text("Add a flaw").click()
    field(gm, "From the table").select_option("cracked-keel")
    press(gm, "Add")
    expect(gm.locator("#hidden-flaws .flaw-list")).to_contain_text("Cracked keel")
    expect_usable(gm)

    expect_logged(player, "Blueprints drawn")
    roll(player, "Build the prototype", "20", **{"How many": "10"})
    roll(player, "Fly a test", "15", **{"Days, from real dice": "7", "Damage die, if there is an accident": "1"})
    expect_logged(player, "ends in an accident")
    assert "keel" not in player.content()
    expect_logged(gm, "Caused by Cracked keel")
    roll(player, "Fly a test", "23", **{"Days, from real dice": "5"})
    expect(player.locator("#known")).to_contain_text("Cracked keel")

    roll(gm, "Work out a fix", "1 5 4 4 6")
    press(gm, "It is a Complication False fix")
    expect_logged(gm, "False fix")
    expect_logged(player, "Solution found")
    follow(player, "Modify the prototype")
    press(player, "Modify the prototype")
    expect(player.locator("#known .status")).to_have_text("Fixed")

    follow(player, "Produce ships")
    fill(player, {"Ships": "4"})
    expect(player.locator("#credits")).to_have_text("775,828")
    expect(player.locator(".break-even")).to_contain_text("even at 40 ships")
    expect_usable(player)
    player.get_by_role("button", name="Produce ships").dblclick()
    expect_logged(player, "4 ships built")
    # Design 56, prototype 17, flights 12, fix 12, modification 4 and production 12.
    expect(player.locator("#days")).to_have_text("113")
    # The prototype's 1,163,742, a fifth of that, and four ships.
    expect(player.locator("#credits")).to_have_text("2,172,318")
    assert not any(secret in player.content() for secret in ("False fix", "hides", "GMs only"))
    expect_usable(player)

    expect_logged(gm, "Each also hides Cracked keel")
    follow(gm, "View as players")
    expect(gm.locator(".log")).to_have_text(player.locator(".log").text_content())
