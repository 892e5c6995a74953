"""Paying for repairs, reloading and supplies, and buying and selling vessels."""

import re
from uuid import uuid4

import pytest
from django.urls import reverse

from designs.models import Vessel
from designs.services import ledger, purses
from designs.services.ship_actions import set_market_price
from tests.builder_tab import Tab
from tests.gaming_group import stored_design
from tests.html_forms import words
from tests.play_pages import commission, start_encounter
from tests.purse_checks import allow_free_spending, balance_of
from tests.races import at_both_points, posting, race

# 25% of 500 × 11 dice, × 2 for a starfighter.
TORPEDO = 2750


@pytest.fixture
def red(group):
    [page] = commission(group.player, group.x_wing(group.player), "Red")
    return page


@pytest.fixture
def purse(group, red):
    purse = purses.create_purse(group.gm.member, "Party purse")
    ledger.post(group.gm.member, purse, 10_000)
    return purse


def paying(purse, **more):
    return {"payment-purse": purse.pk, "payment-key": uuid4(), **more}


def spend_torpedoes(person, page, count):
    """Returns the key of the control that reloads them."""
    key = re.search(r"controls/spend-([\w-]+)/", person.text(page.url))[1]
    for _ in range(count):
        page.do(person, f"spend-{key}")
    return f"reload-{key}"


def test_a_reload_shows_its_price_pays_once_and_is_refunded_by_undo(group, red, purse):
    allow_free_spending(group)
    reload = spend_torpedoes(group.player, red, 3)
    assert "8,250 cr" in red.read(group.player, f"controls/{reload}/")
    assert "2,750 cr" in red.read(group.player, f"controls/{reload}/?quote=1&rounds=1")
    form = paying(purse, rounds=1, quoted=TORPEDO)
    assert "Paid 2,750 cr from Party purse" in red.do(group.player, reload, **form)
    assert "done already" in red.do(group.player, reload, **form)
    assert "4 of 6" in red.read(group.player)
    assert balance_of(purse) == 10_000 - TORPEDO
    red.undo(group.player)
    assert "3 of 6" in red.read(group.player)
    assert balance_of(purse) == 10_000


def test_nothing_is_done_without_a_purse_the_money_or_the_price_that_was_shown(group, red, purse):
    allow_free_spending(group)
    reload = spend_torpedoes(group.player, red, 4)
    assert "Choose one of the campaign" in red.do(group.player, reload)
    assert "1,000 cr short" in red.do(group.player, reload, **paying(purse))
    assert "now 5,500 cr" in red.do(group.player, reload, **paying(purse, rounds=2, quoted=TORPEDO))
    assert "2 of 6" in red.read(group.player)
    assert purse.entries.count() == 1


def ask_to_reload(group, red, purse):
    reload = spend_torpedoes(group.player, red, 3)
    for _ in range(2):
        assert "waits for a GM" in red.do(group.player, reload, **paying(purse, rounds=1))
    return purse.entries.waiting().get()


def test_a_players_reload_is_done_and_paid_only_when_approved(group, red, purse):
    request = ask_to_reload(group, red, purse)
    assert "3 of 6" in red.read(group.player)
    assert balance_of(purse) == 10_000
    for _ in range(2):
        group.gm.post(request.approve_url)
    assert "4 of 6" in red.read(group.player)
    assert balance_of(purse) == 10_000 - TORPEDO
    paid = purse.entries.posted().latest("number")
    assert (paid.actor, paid.decided_by) == (group.player.user, group.gm.user)
    red.undo(group.gm)
    assert "3 of 6" in red.read(group.player)
    assert balance_of(purse) == 10_000


@pytest.mark.parametrize("who", ["gm", "player"])
def test_a_declined_or_withdrawn_reload_is_never_done(group, red, purse, who):
    request = ask_to_reload(group, red, purse)
    getattr(group, who).post(reverse("entry-decline", args=[purse.pk, request.key]))
    assert "no longer waits" in group.gm.post(request.approve_url)
    assert "3 of 6" in red.read(group.player)
    assert balance_of(purse) == 10_000


def test_a_request_is_never_paid_without_its_action_or_done_without_its_money(group, red, purse):
    request = ask_to_reload(group, red, purse)
    group.gm.post(reverse("entry-approve", args=[purse.pk, request.key]))
    ledger.post(group.gm.member, purse, -9000)
    assert "1,750 cr short" in group.gm.post(request.approve_url)
    assert "3 of 6" in red.read(group.player)
    assert (balance_of(purse), purse.entries.waiting().count()) == (1000, 1)


def test_a_request_whose_price_has_changed_is_not_approved(group, red, purse):
    reload = spend_torpedoes(group.player, red, 1)
    red.do(group.player, reload, **paying(purse))
    spend_torpedoes(group.player, red, 1)
    assert "now 5,500 cr" in group.gm.post(purse.entries.waiting().get().approve_url)
    assert balance_of(purse) == 10_000


@pytest.mark.slow
@pytest.mark.django_db(transaction=True)
@at_both_points
def test_two_approvals_at_once_reload_once(group, red, purse, point):
    tap = posting(group.gm, ask_to_reload(group, red, purse).approve_url)
    race(tap, tap, point)
    assert "4 of 6" in red.read(group.player)
    assert balance_of(purse) == 10_000 - TORPEDO


@pytest.mark.slow
@pytest.mark.django_db(transaction=True)
@at_both_points
def test_two_reloads_at_once_never_overspend(group, red, purse, point):
    allow_free_spending(group)
    url = f"{red.url}controls/{spend_torpedoes(group.player, red, 4)}/"
    race(*(posting(person, url, **paying(purse, rounds=2)) for person in (group.player, group.ally)), point)
    assert "4 of 6" in red.read(group.player)
    assert balance_of(purse) == 10_000 - 2 * TORPEDO


def test_a_players_purchase_waits_and_builds_the_revision_that_was_asked_for(group, purse):
    tab = group.x_wing(group.player)
    set_market_price(stored_design(tab), price=4000, by=group.player.user)
    assert "without paying</button>" not in group.player.text(f"{tab.url}vessels/")
    assert "without paying</button>" in group.gm.text(f"{tab.url}vessels/")
    assert not commission(group.player, tab, "Blue")
    assert not commission(group.player, tab, "Blue", **paying(purse, buy=""))
    assert "at its market price. The rules give" in group.gm.text(purse.get_absolute_url())
    asked_for = stored_design(tab).file["spec"]
    Tab(group.player.client, tab.url).edit(space="12")
    group.gm.post(purse.entries.waiting().get().approve_url)
    blue = Vessel.objects.get(name="Blue")
    assert (blue.file["spec"], blue.owner, blue.player_controlled) == (asked_for, group.player.user, True)
    assert balance_of(purse) == 6000


def test_a_player_gets_no_free_vessel_by_pricing_it_at_nothing(group, purse):
    tab = group.x_wing(group.player)
    set_market_price(stored_design(tab), price=0, by=group.player.user)
    assert not commission(group.player, tab, "Blue", **paying(purse, buy=""))


def test_resupply_asks_first_only_where_there_is_a_purse(group, red):
    assert "Resupply…" not in red.read(group.player)
    purses.create_purse(group.gm.member, "Party purse")
    assert "Resupply…" in red.read(group.player)


def test_the_gms_vessel_starts_on_no_purse_and_its_payment_names_nothing(group, purse):
    [raider] = commission(group.gm, group.x_wing(group.gm), "Raider")
    reload = spend_torpedoes(group.gm, raider, 1)
    assert '<option value="" selected>No purse' in group.gm.text(f"{raider.url}controls/{reload}/")
    raider.do(group.gm, reload, **paying(purse))
    seen = words(group.player.text(purse.get_absolute_url()))
    assert "2,750" in seen
    assert "Raider" not in seen
    assert "Reload" not in seen


def test_buying_pays_once_or_builds_nothing_and_undo_gives_the_vessels_back(group, purse):
    allow_free_spending(group)
    tab = group.x_wing(group.player)
    set_market_price(stored_design(tab), price=4000, by=group.player.user)
    assert "Buy for 8,000 cr" in words(group.player.text(f"{tab.url}vessels/?count=2"))
    assert not commission(group.player, tab, "Blue", 3, **paying(purse, buy=""))
    form = paying(purse, buy="", quoted=8000)
    first, second = commission(group.player, tab, "Blue", 2, **form)
    assert not commission(group.player, tab, "Blue", 2, **form)
    assert balance_of(purse) == 2000
    first.undo(group.player)
    assert balance_of(purse) == 10_000
    group.player.post(f"{second.url}retire/", on="0")
    assert first.vessel.retired
    assert second.vessel.retired


def test_a_sale_retires_the_vessel_and_brings_money_in_once_until_it_is_undone(group, red, purse):
    assert "As a used ship" in red.read(group.player, "details/")
    form = paying(purse, price="40k")
    for _ in range(2):
        group.gm.post(f"{red.url}sell/", **form)
    group.gm.post(f"{red.url}sell/", **paying(purse, price="40k"))
    group.player.post(f"{red.url}retire/", on="0")
    assert red.vessel.retired
    assert balance_of(purse) == 50_000
    red.undo(group.gm)
    assert not red.vessel.retired
    assert balance_of(purse) == 10_000


def test_a_vessel_in_an_encounter_is_not_sold(group, red, purse):
    start_encounter(group, "Ambush", red)
    group.gm.post(f"{red.url}sell/", **paying(purse, price="40k"))
    assert not red.vessel.retired
    assert balance_of(purse) == 10_000
