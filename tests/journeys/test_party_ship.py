from math import ceil

import pytest
from playwright.sync_api import expect

from designs.play import actions
from designs.services import ledger, purses
from tests.gaming_group import GamingGroup
from tests.journeys.steps import PHONE, expect_usable, field, fill, follow, press, signed_in
from tests.play_pages import commission, start_encounter, stock_ship
from tests.purse_checks import balance_of


def open_party_ship(page, group):
    page.goto(group.url)
    page.get_by_role("navigation", name="The party's ships").get_by_role("link", name="Wren").click()


def credits_in(locator):
    return int(locator.inner_text().removesuffix(" cr").replace(",", ""))


@pytest.mark.slow
def test_a_group_earns_refits_and_repairs(new_page, live_server, monkeypatch):
    monkeypatch.setattr(actions, "roll_die", lambda sides: 1)
    group = GamingGroup()
    [vessel] = commission(group.player, stock_ship(group, group.player, "d6", "dustwren"), "Wren")
    purse = purses.create_purse(group.gm.member, "Party purse")
    ledger.post(group.gm.member, purse, 40_000, "Spice run")

    player = signed_in(new_page(**PHONE, color_scheme="dark"), group.player, live_server)
    open_party_ship(player, group)
    expect_usable(player)
    press(player, "Plan a refit")
    expect(player.locator("#refit-left")).to_have_text("40,000 cr")
    player.locator("#f-space").fill("6")
    expect(player.locator("#refit-price")).not_to_have_text("0 cr")
    price = credits_in(player.locator("#refit-price"))
    assert credits_in(player.locator("#refit-left")) == 40_000 - price
    player.get_by_role("link", name="Review the refit").click()
    press(player, "Propose it to the GM")
    expect(player.locator("#refit")).to_contain_text("Waiting for the GM")
    expect_usable(player)

    gm = signed_in(new_page(), group.gm, live_server)
    open_party_ship(gm, group)
    expect_usable(gm)
    press(gm, "Approve and pay")
    expect(gm.locator("#money")).to_contain_text(f"{40_000 - price:,} cr")
    assert vessel.vessel.file["spec"]["space"] == 6
    assert balance_of(purse) == 40_000 - price

    [raider] = commission(group.gm, stock_ship(group, group.gm, "d6", "kestrel"), "Raider")
    start_encounter(group, "Ambush", vessel, raider)
    gm.goto(raider.url)
    gm.get_by_role("button", name="Fire: Laser cannons…").first.click()
    dialog = gm.locator("#action-dialog")
    field(dialog, "Target").select_option(label="Wren")
    field(dialog, "Range").select_option(label="Short (1-3): difficulty 10")
    fill(dialog, {"Gunnery": "4D", "Roll to hit": "20"})
    dialog.locator(".btn-primary").click()
    press(gm, "Roll it…")
    # Light damage, and a die of 1 for the system hit.
    fill(dialog, {"Damage roll": "23", "Roll to resist": "18"})
    dialog.locator(".btn-primary").click()
    expect(gm.locator("#toast")).to_contain_text("Maneuverability")

    follow(player, "Damage and repairs")
    press(player, "Repair…")
    press(player, "Ask the GM")
    expect(player.locator("#toast")).to_contain_text("waits for a GM")
    expect(player.get_by_role("button", name="Repair…")).to_be_visible()
    open_party_ship(gm, group)
    press(gm, "Approve")
    # Parts for a die of Maneuverability cost a tenth of the Base Cost.
    repairs = ceil(int(vessel.vessel.design.total) / 10)
    expect(gm.locator("#money")).to_contain_text(f"{40_000 - price - repairs:,} cr")
    expect(player.get_by_role("button", name="Repair…")).to_be_hidden()
    assert balance_of(purse) == 40_000 - price - repairs
