"""The party's ship when the player who built it goes, leaving things that wait for the GM."""

import re
from uuid import uuid4

import pytest

from designs.account_data.deletion import delete_account
from designs.models import RefitPlan
from designs.services import campaigns, ledger, purses
from tests.builder_tab import Tab
from tests.crew_pages import add_crew, assign
from tests.hold_pages import hangar, load, stock_vessels
from tests.play_pages import commission, stock_ship
from tests.purse_checks import balance_of


def seen(person, page):
    return re.search(r'name="seen" value="([^"]+)"', person.text(f"{page.url}overview/"))[1]


@pytest.mark.parametrize("deletes_account", [False, True])
def test_the_campaign_keeps_the_refit_requests_crew_cargo_and_craft(group, deletes_account):
    player = group.player
    [liner] = stock_vessels(group, player, "d6", "meridian", "Liner")
    fighter_design = stock_ship(group, player, "d6", "kestrel")
    [fighter] = commission(player, fighter_design, "Red")
    purse = purses.create_purse(group.gm.member, "Party purse")
    ledger.post(group.gm.member, purse, 10_000_000)
    hangar(player, liner, "add", fighter)
    load(player, liner, "Spice", "2")
    assign(player, liner, pilot=add_crew(player, group.url, "Ace"))
    liner.do(player, "day")
    liner.do(player, "resupply", **{"payment-purse": purse.pk, "payment-key": uuid4()})
    commission(player, fighter_design, "Blue", buy="", **{"payment-purse": purse.pk})
    resupply, purchase = purse.entries.waiting().order_by("pk")
    player.post(f"{liner.url}plan/")
    Tab(player.client, liner.vessel.design.get_absolute_url()).edit(space="7")
    player.post(f"{liner.url}plan/propose/", seen=seen(player, liner))

    if deletes_account:
        delete_account(player.user)
    else:
        campaigns.remove_member(player.member, by=player.user)

    overview = liner.read(group.ally, "overview/")
    for kept in ("Waiting for the GM", "Edit the plan", "Ace", "Spice", "Red", "Resupply"):
        assert kept in overview
    assert "Approved" in group.gm.post(resupply.approve_url)
    assert "no longer in this campaign" in group.gm.post(purchase.approve_url)
    group.gm.post(f"{liner.url}plan/approve/", seen=seen(group.gm, liner), price="1000", **{"payment-purse": purse.pk})
    assert liner.vessel.file["spec"]["space"] == 7
    assert not RefitPlan.objects.exists()
    assert balance_of(purse) == 10_000_000 + resupply.amount - 1000
