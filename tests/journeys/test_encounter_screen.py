"""The GM deploys a fleet, runs a squadron from one card, and ends the fight."""

import pytest
from playwright.sync_api import expect

from designs.models import Encounter, Fleet
from tests.gaming_group import GamingGroup, stored_design
from tests.journeys.steps import PHONE, expect_usable, follow, press, signed_in
from tests.play_pages import commission, stock_ship

pytestmark = pytest.mark.slow


def test_a_fleet_fights_as_a_squadron_and_the_end_takes_players_back(new_page, live_server):
    group = GamingGroup()
    [ours] = commission(group.player, stock_ship(group, group.player, "exalted", "vigilant-heron"), "Ours")
    design = stored_design(stock_ship(group, group.gm, "exalted", "ember-wasp"))
    fleet = Fleet.objects.create(owner=group.gm.user, campaign=group.campaign, name="Swarm", system="exalted")
    fleet.ships.create(design=design, quantity=12)
    gm = signed_in(new_page(viewport={"width": 1440, "height": 900}), group.gm, live_server)
    player = signed_in(new_page(**PHONE), group.player, live_server)

    gm.goto(fleet.get_absolute_url())
    press(gm, "Deploy…")
    press(gm, "Deploy the fleet")
    follow(gm, "Vessels", exact=True)
    gm.get_by_role("checkbox", name="Ours").check()
    press(gm, "Put the ticked ones in")
    expect(gm.locator(".vessel-cards > li")).to_have_count(2)
    player.goto(Encounter.objects.get().get_absolute_url())
    expect(player.locator(".vessel-cards > li")).to_have_count(1)

    squadron = gm.locator("[data-squadron]")
    press(squadron, f"Menu for all of {design}")
    press(squadron, "That it is there")
    expect(gm.locator(":popover-open")).to_have_count(0)
    last_to_act = player.locator(".tick-order li", has_text=f"{design} 12")
    last_to_act.scroll_into_view_if_needed()
    expect(last_to_act).to_be_in_viewport()

    squadron.get_by_role("button", name=f"{design} 7,").click()
    expect(squadron.locator("h3")).to_have_text(f"{design} 7")
    press(squadron, "Evade")
    expect(squadron.locator(".card-status")).to_contain_text("Acts in 3")
    expect(squadron.locator("h3")).to_have_text(f"{design} 7")
    expect(gm.locator("#log li", has_text="Evade")).to_be_in_viewport()
    for page in (gm, player):
        expect_usable(page)

    press(gm, "End…")
    press(gm, "End the encounter")
    expect(player).to_have_url(live_server.url + ours.url)
    follow(gm, "Swarm")
    expect(gm.locator("#log")).to_contain_text(f"{design} 7: Evade")
