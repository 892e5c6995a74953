"""What is typed into a fleet's counts and a ship's review is stored, or stays on the page with a warning."""

import pytest
from playwright.sync_api import expect

from designs.fleets import services
from tests.gaming_group import GamingGroup, stored_design
from tests.journeys.steps import causes_outage, expect_total, field, press, signed_in

pytestmark = pytest.mark.slow
X_WING = 193_957


@pytest.fixture
def group(live_server):
    return GamingGroup()


@pytest.fixture
def fleet(group, page, live_server):
    """Open in `page`, with 12 of Red and 1 of Gold."""
    fleet = services.create(group.player.user, group.player.member, name="Rogues", system="d6")
    for name, quantity in (("Red", 12), ("Gold", 1)):
        fleet.ships.create(design=stored_design(group.x_wing(group.player, name=name)), quantity=quantity)
    signed_in(page, group.player, live_server).goto(fleet.get_absolute_url())
    return fleet


@causes_outage
def test_a_count_that_failed_keeps_its_warning_until_it_is_saved(page, fleet):
    red = f"**/{fleet.ships.first().design_id}/quantity/"
    page.route(red, lambda route: route.abort())
    field(page, "How many of Red").fill("5")
    expect(page.locator("#unsaved")).to_be_visible()
    field(page, "How many of Gold").fill("2")
    expect_total(page, 14 * X_WING)
    expect(page.locator("#unsaved")).to_be_visible()
    expect(page.locator("#lines .fault").first).to_contain_text("Not saved")
    expect(field(page, "How many of Red")).to_have_value("5")
    page.unroute(red)
    expect_total(page, 7 * X_WING)
    expect(page.locator("#unsaved")).to_be_hidden()
    expect(page.locator("#lines .fault").first).to_be_empty()


def test_backspacing_a_count_to_blank_stores_nothing(page, fleet):
    red = field(page, "How many of Red")
    red.press("End")
    red.press("Backspace", delay=400)
    red.press("Backspace")
    red.blur()
    expect(page.locator("#lines .fault").first).to_contain_text("Type how many")
    assert fleet.ships.first().quantity == 12
    red.press_sequentially("30")
    expect_total(page, 31 * X_WING)
    red.press("Backspace")
    red.press("Enter")
    expect_total(page, 4 * X_WING)


def test_the_lines_follow_what_others_changed_meanwhile(page, fleet):
    fleet.ships.filter(quantity=1).update(quantity=3)
    field(page, "How many of Red").fill("2")
    expect_total(page, 5 * X_WING)
    expect(page.locator(".subtotal")).to_have_text(["387,914 cr", "581,871 cr"])
    expect(field(page, "How many of Gold")).to_have_value("3")
    expect(field(page, "How many of Red")).to_be_focused()


def test_an_approval_comment_outlasts_a_waiver_and_a_refusal(group, page, live_server):
    tab = group.x_wing(group.player, hull="9D")
    signed_in(page, group.gm, live_server).goto(f"{tab.url}sheet/")
    field(page, "Comment").fill("Just this once")
    page.get_by_label("Reason to waive").fill("Ancient alloy")
    press(page, "Waive")
    expect(page.get_by_role("button", name="Withdraw")).to_be_visible()
    expect(field(page, "Comment")).to_have_value("Just this once")
    tab.edit(name="Red Six")
    press(page, "Approve")
    expect(page.locator(".notice.error")).to_contain_text("The ship changed")
    expect(field(page, "Comment")).to_have_value("Just this once")
    press(page, "Approve")
    expect(page.locator(".review q")).to_have_text("Just this once")
    expect(field(page, "Comment")).to_have_value("")
