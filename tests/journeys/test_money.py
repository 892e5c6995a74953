import pytest
from playwright.sync_api import expect

from tests.gaming_group import GamingGroup
from tests.journeys.steps import PHONE, expect_usable, signed_in


def open_money(page, person, group, live_server):
    signed_in(page, person, live_server)
    page.goto(group.url)
    page.get_by_role("link", name="Money").click()


@pytest.mark.slow
def test_a_group_earns_spends_and_corrects_a_mistake(new_page, live_server):
    group = GamingGroup()
    gm = new_page()
    open_money(gm, group.gm, group, live_server)
    gm.get_by_role("button", name="Start the purse").click()
    gm.get_by_label("Amount").fill("40k")
    gm.get_by_label("What for").fill("Spice run")
    gm.get_by_label("What for").press("Enter")
    expect(gm.locator("#balance")).to_have_text("40,000 cr")

    player = new_page(**PHONE, color_scheme="dark")
    open_money(player, group.player, group, live_server)
    expect_usable(player)
    player.get_by_role("link", name="Party purse").click()
    player.get_by_label("Amount").fill("2,500")
    player.get_by_role("button", name="Ask the GM").click()
    expect(player.get_by_role("button", name="Withdraw")).to_be_visible()
    expect_usable(player)

    gm.reload()
    expect_usable(gm)
    gm.get_by_role("button", name="Approve").click()
    expect(gm.locator("#balance")).to_have_text("37,500 cr")
    gm.get_by_role("button", name="Reverse…").first.click()
    gm.get_by_role("button", name="Reverse the entry").click()
    expect(gm.locator("#balance")).to_have_text("40,000 cr")
