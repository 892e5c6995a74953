"""A GM at a desk and a player on a phone, each in a browser of their own."""

import pytest
from playwright.sync_api import expect

from tests.designs.house_rules.prices import CORE, DEAR_LASER
from tests.journeys.steps import (
    PHONE,
    expect_saved,
    expect_total,
    field,
    fill,
    follow,
    press,
    sign_up,
    type_x_wing,
)

pytestmark = pytest.mark.slow


def open_tab(page, bar, name):
    page.get_by_role("navigation", name=bar).get_by_role("link", name=name, exact=True).click()


def start_campaign(gm):
    """Gives the invite link."""
    gm.goto("/campaigns/")
    follow(gm, "Make an account")
    sign_up(gm, "Dodonna")
    fill(gm, {"Campaign name*": "Outer Rim"})
    field(gm, "Star Wars D6").check()
    press(gm, "Start the campaign")
    open_tab(gm, "Campaign", "Settings")
    fill(gm, {"Star Wars D6 budget, in credits": "180k"})
    press(gm, "Save settings")
    open_tab(gm, "Campaign", "Members")
    press(gm, "Make an invite link")
    return field(gm, "Player invite link").input_value()


def test_a_ship_is_waived_approved_repriced_and_restored(new_page):
    gm = new_page()
    player = new_page(**PHONE)

    player.goto(start_campaign(gm))
    follow(player, "Make an account")
    sign_up(player, "Wedge", "Make the account and join")
    expect(player.get_by_text("You are a player")).to_be_visible()
    campaign = player.url

    type_x_wing(player, f"{campaign}build/d6/")
    expect_total(player, CORE)
    expect_saved(player)
    expect(field(player, "Budget")).not_to_be_editable()
    press(player, "1 problem")
    expect(player.locator(".problems")).to_contain_text("13,957 credits over its budget of 180,000")
    press(player, "Submit to the GM")
    expect(player.locator("#review")).to_contain_text("Waiting for the GM")
    ship = player.url

    gm.goto(campaign)
    expect(gm.get_by_text("1 ship is waiting")).to_be_visible()
    gm.goto(f"{ship}sheet/")
    expect(gm.get_by_role("button", name="Approve")).to_be_disabled()
    gm.get_by_label("Reason to waive").fill("The Alliance pays the rest")
    press(gm, "Waive")
    press(gm, "Approve")
    expect(gm.locator("#approval")).to_have_text("Approved")
    player.goto(f"{ship}sheet/")
    expect(player.get_by_text("The Alliance pays the rest")).to_be_visible()

    gm.goto(campaign)
    open_tab(gm, "Campaign", "Rules")
    follow(gm, "Edit house rules")
    field(gm, "Find a part, price or limit").fill("laser price")
    follow(gm, "Laser cannons")
    fill(gm, {"Price per die": "2,000"})
    press(gm, "Save to the draft")
    follow(gm, "Preview")
    effects = gm.locator(".effects")
    for text in ("X-wing", f"{CORE:,}", f"{DEAR_LASER:,}", "will need approval again", "over its budget"):
        expect(effects).to_contain_text(text)
    player.reload()
    expect_total(player, CORE)

    press(gm, "Apply and move all ships")
    expect(gm.get_by_text("1 ship moved")).to_be_visible()
    player.reload()
    expect_total(player, DEAR_LASER)
    expect(player.locator("#approval")).to_have_text("Changed since approval")
    expect(player.get_by_text("more than the GM waived")).to_be_visible()
    expect(player.locator(".house-origin").first).to_be_attached()

    follow(player, "See what changed since it was approved")
    expect(player.locator("#parts")).to_have_text("0")
    expect(player.locator("#change")).to_have_text(f"+{DEAR_LASER - CORE:,}")
    open_tab(player, "This ship", "History")
    press(player, "Restore revision 1")
    press(player, "Restore it")
    open_tab(player, "This ship", "Sheet")
    expect_total(player, CORE)
    expect(player.locator("#approval")).to_have_text("Waiting for the GM")

    open_tab(gm, "Campaign", "Feed")
    expect(gm.locator(".feed li").first).to_contain_text("Wedge restored an earlier X-wing")
