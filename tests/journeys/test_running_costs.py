from math import ceil

import pytest
from playwright.sync_api import expect

from designs.services import ledger, purses
from designs.services.ship_actions import set_market_price
from tests.gaming_group import GamingGroup, stored_design
from tests.journeys.steps import fill, press, signed_in
from tests.purse_checks import balance_of

pytestmark = pytest.mark.slow


def test_a_vessel_is_bought_repaired_and_sold(page, live_server):
    group = GamingGroup()
    purse = purses.create_purse(group.gm.member, "Party purse")
    ledger.post(group.gm.member, purse, 500_000)
    tab = group.x_wing(group.player)
    design = stored_design(tab)
    set_market_price(design, price=150_000, by=group.player.user)
    signed_in(page, group.gm, live_server)
    page.goto(f"{tab.url}vessels/")
    page.get_by_label("How many").fill("2")
    expect(page.locator("#purchase")).to_contain_text("300,000 cr")
    page.get_by_label("How many").fill("1")
    press(page, "Buy for 150,000 cr")

    page.get_by_role("button", name="Mark a result").click()
    page.get_by_label("Result", exact=True).select_option("light")
    fill(page, {"The die for the system hit": "1"})
    page.keyboard.press("Enter")
    page.get_by_role("button", name="Repair…").click()
    page.get_by_label("Hire a yard").check()
    # A tenth of the Base Cost for a die of Maneuverability, and as much again for labour.
    price = 2 * ceil(int(design.total) / 10)
    expect(page.locator("#action-price")).to_contain_text(f"{price:,} cr")
    page.locator("#action-dialog").get_by_role("button", name="Repair").press("Enter")
    expect(page.locator("#toast")).to_contain_text(f"Paid {price:,} cr from Party purse.")

    page.goto(f"{page.url}details/")
    press(page, "Sell")
    expect(page.get_by_text("This vessel is retired.")).to_be_visible()
    assert balance_of(purse) == 500_000 - 150_000 - price + 75_000
