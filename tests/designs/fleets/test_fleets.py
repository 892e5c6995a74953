import re
from html import unescape

import pytest
from django.test import Client

from designs.fleets import services
from designs.fleets.forms import parse_quantity
from designs.models import Design, Event, Fleet, FleetShip
from designs.services import sharing, ship_actions
from designs.ships import review
from shipyard.accounts.models import User
from tests.builder_tab import Tab
from tests.gaming_group import stored_design

HTMX = {"HX-Request": "true"}


def words(html):
    return " ".join(unescape(re.sub(r"<script.*?</script>|<[^>]+>", " ", html, flags=re.S)).split())


def form_fleet(client, at="/", **fields):
    response = client.post(f"{at}fleets/", {"name": "Rogues", "system": "d6", **fields})
    assert response.status_code == 302
    return response.url


def live(client, fleet, tab, action, quantity):
    response = client.post(f"{fleet}ships/{tab.ship}/{action}/", {"quantity": quantity}, headers=HTMX)
    assert response.status_code == 200
    return words(response.content.decode())


@pytest.mark.parametrize(
    ("typed", "meant"),
    [("12", 12), (" 12x", 12), ("× 12", 12), ("１２", 12), ("1,200", 1200), ("1 200", 1200), ("3 Ships", 3)],
)
def test_a_quantity_is_read_as_people_type_it(typed, meant):
    assert parse_quantity(typed) == meant


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("", "Type how many"),
        ("0", "at least 1"),
        ("-2", "at least 1"),
        ("1.5", "whole number"),
        ("1.200", "decimal or thousands"),
        ("1000001", "at most 1,000,000"),
        ("9" * 5000, "too long"),
        ("1\x002", "Write a number"),
    ],
    ids=lambda text: ascii(text[:10]),
)
def test_a_bad_quantity_names_its_cause_and_changes_nothing(client, x_wing, typed, cause):
    fleet = form_fleet(client)
    assert cause in live(client, fleet, x_wing, "add", typed)
    live(client, fleet, x_wing, "add", "2")
    assert cause in live(client, fleet, x_wing, "quantity", typed)
    assert FleetShip.objects.get().quantity == 2


def test_a_guest_totals_a_fleet_against_its_budget(client, x_wing):
    fleet = form_fleet(client, budget="2,327,484")
    assert "2,133,527 credits 11 ships Budget 2,327,484 193,957 left" in live(client, fleet, x_wing, "add", "11")
    assert "Budget 2,327,484 0 left" in live(client, fleet, x_wing, "quantity", "12")
    assert "Over by 193,957" in live(client, fleet, x_wing, "quantity", "13")
    assert "already has 13" in live(client, fleet, x_wing, "add", "1")
    assert "2,521,441 cr" in words(client.get("/fleets/").content.decode())
    assert Client().get(fleet).status_code == 404
    assert "Removed 13 × Red Five" in client.post(f"{fleet}ships/{x_wing.ship}/remove/", follow=True).content.decode()
    assert "has been removed" in live(client, fleet, x_wing, "quantity", "3")
    client.post(f"{fleet}delete/")
    assert (Fleet.objects.count(), Design.objects.count()) == (0, 1)


def test_a_guest_is_made_only_by_a_fleet_that_is_saved(client):
    assert "needs its cookies" in client.post("/fleets/", {"name": "Rogues", "system": "d6"}).content.decode()
    page = client.post("/fleets/", {"name": "Rogues", "system": "d6", "budget": "lots"}).content.decode()
    assert all(text in page for text in ('value="Rogues"', 'value="lots"', "Write it like"))
    assert not User.objects.exists()
    assert "Rogues" in client.get(form_fleet(client, name="Rogues\0", budget="0")).content.decode()


def test_a_total_past_64_bits_is_exact(client):
    tab = Tab(client, "/build/modular/")
    # 10,000 for the smallest hull.
    assert tab.edit({"custom.a.cost": "999,999,999,990,001"}).total == 10**15 + 1
    fleet = form_fleet(client, system="modular", budget="999,999,000,000,000,999,998")
    answer = live(client, fleet, tab, "add", "999,999")
    assert "999,999,000,000,000,999,999 credits" in answer
    assert "Over by 1 " in answer


def test_only_a_ship_of_the_fleets_system_and_library_can_be_added(group):
    fleet = form_fleet(group.player.client, group.url)
    private = Tab(group.player.client, "/build/d6/")
    other_system = Tab(group.player.client, f"{group.url}build/modular/")
    for tab in (private, other_system):
        tab.edit(name="Outsider")
    for tab in (private, other_system, group.x_wing(group.gm)):
        assert group.player.client.post(f"{fleet}ships/{tab.ship}/add/", {"quantity": 1}).status_code == 404
    assert "no Star Wars D6 ships yet" in words(group.player.text(fleet))


def test_who_may_change_a_fleet(group):
    fleet = form_fleet(group.player.client, group.url, budget="5")
    tab = group.x_wing(group.player)
    group.gm.post(f"{fleet}settings/", name="Rogues", budget="1m")
    group.player.post(f"{fleet}settings/", name="Wraiths", budget="9m")
    assert Fleet.objects.values_list("name", "budget").get() == ("Wraiths", "1000000")
    for path in (
        "settings/",
        "hide/",
        "delete/",
        *(f"ships/{tab.ship}/{verb}/" for verb in ("add", "quantity", "remove")),
    ):
        answers = [
            person.client.post(fleet + path).status_code for person in (group.ally, group.viewer, group.stranger)
        ]
        assert answers == [403, 403, 404]
    assert group.player.client.post(f"{fleet}hide/").status_code == 403
    assert group.viewer.client.post(f"{group.url}fleets/", {"name": "Mine", "system": "d6"}).status_code == 403
    assert "Only a GM's fleet can be hidden" in words(group.gm.post(f"{fleet}hide/", hidden=""))
    assert "Wraiths" not in group.player.text("/fleets/")


def test_a_gms_fleet_and_its_feed_lines_are_hidden_until_it_is_revealed(group):
    fleet = form_fleet(group.gm.client, group.url)
    tab = group.x_wing(group.player)
    live(group.gm.client, fleet, tab, "add", "12")
    assert group.player.client.get(fleet).status_code == 404
    assert "Rogues" not in group.player.text(f"{group.url}fleets/") + group.player.text(f"{group.url}feed/")
    assert "gm added to the fleet “Rogues”: 12 × Red Five GMs only" in words(group.gm.text(f"{group.url}feed/"))
    group.gm.post(f"{fleet}hide/")
    assert "12 × Red Five" in words(group.player.text(fleet))
    feed = words(group.player.text(f"{group.url}feed/"))
    assert ("gm revealed the fleet “Rogues”" in feed, feed.count("Rogues")) == (True, 1)


def test_a_hidden_or_trashed_ship_leaves_no_trace_for_a_player(group):
    def as_the_player():
        return [words(group.player.text(url)) for url in (fleet, f"{group.url}fleets/")]

    fleet = form_fleet(group.player.client, group.url)
    live(group.player.client, fleet, group.x_wing(group.player), "add", "2")
    before = as_the_player()
    secret = group.x_wing(group.gm, name="Secret", hull="9D")
    binned = group.x_wing(group.player, name="Binned")
    live(group.gm.client, fleet, binned, "add", "5")
    ship_actions.trash(stored_design(binned), by=group.player.user)
    assert "Players see 2 ships and a total of 387,914 cr" in live(group.gm.client, fleet, secret, "add", "3")
    assert as_the_player() == before
    assert "Secret" not in group.player.text(f"{group.url}feed/")
    sharing.set_hidden(stored_design(secret), hidden=False, by=group.gm.user)
    assert "Players see" not in group.gm.text(fleet)
    assert "5 ships · 3 illegal · 5 not approved" in as_the_player()[0]


def test_approval_clears_the_flag(group):
    fleet = form_fleet(group.player.client, group.url)
    tab = group.x_wing(group.player)
    assert "Not approved" in live(group.player.client, fleet, tab, "add", "1")
    review.approve(stored_design(tab), version=stored_design(tab).version, comment="", by=group.gm.user)
    assert "approved" not in words(group.viewer.text(fleet))


def test_typing_a_quantity_makes_one_line_in_the_feed(group):
    fleet = form_fleet(group.player.client, group.url)
    tab = group.x_wing(group.player)
    live(group.player.client, fleet, tab, "add", "4")
    for typed in ("1", "12", "120"):
        live(group.player.client, fleet, tab, "quantity", typed)
    assert Event.objects.get(verb__contains="to hold").verb == "changed the fleet “Rogues” to hold 120 ×"


def test_the_limits_are_explained(group, monkeypatch):
    monkeypatch.setattr(services, "MAX_FLEETS", 1)
    monkeypatch.setattr(services, "MAX_DESIGNS", 1)
    fleet = form_fleet(group.player.client, group.url)
    assert "Delete one first" in group.player.post(f"{group.url}fleets/", name="More", system="d6")
    live(group.gm.client, fleet, group.x_wing(group.gm), "add", "1")
    assert "In the fleet" in live(group.player.client, fleet, group.x_wing(group.player), "add", "1")
    assert "Remove one first" in live(group.player.client, fleet, group.x_wing(group.player), "add", "1")


def test_the_picker_searches_and_queries_do_not_grow(group, django_assert_max_num_queries):
    design = stored_design(group.x_wing(group.player))
    twins = [ship_actions.copy(design, by=group.ally.user, member=group.ally.member) for _ in range(12)]
    ship_actions.rename(design, name="Étoile", by=group.player.user)
    for _ in range(12):
        fleet = services.create(group.player.user, group.player.member, name="Rogues", system="d6")
        FleetShip.objects.bulk_create(FleetShip(fleet=fleet, design=twin, quantity=2) for twin in twins)
    url = fleet.get_absolute_url()
    for page in (url, f"{group.url}fleets/"):
        with django_assert_max_num_queries(10):
            assert "4,654,968" in group.gm.text(page)
    assert group.player.text(url).count('id="result-') == 8
    assert group.player.text(url).count('class="ship-thumbnail"') == 12
    found = group.player.client.get(url, {"q": "ETOI\0"}, headers=HTMX | {"HX-Target": "found"}).content.decode()
    assert words(found) == "Étoile 193,957 cr · by player Add"


def seen_in(html):
    return re.search(r'name="seen" value="(\w+)"', html)[1]


def test_a_count_is_answered_with_every_line_as_it_now_stands(group):
    fleet = form_fleet(group.player.client, group.url)
    first = group.x_wing(group.player)
    second = group.x_wing(group.ally)
    for tab in (first, second):
        live(group.player.client, fleet, tab, "add", "1")
    second.edit(hull="4D+1")
    answer = live(group.player.client, fleet, first, "quantity", "2")
    assert re.search("583,356 credits .* 387,914 cr .* 195,442 cr each .* 195,442 cr", answer)


def test_stale_settings_keep_both_changes_or_warn(group):
    fleet = form_fleet(group.player.client, group.url)
    url = f"{fleet}settings/"
    opened = seen_in(group.gm.text(fleet))
    group.player.post(url, name="Wraiths", seen=opened)
    group.gm.post(url, name="Rogues", budget="1m", seen=opened)
    assert Fleet.objects.values_list("name", "budget").get() == ("Wraiths", "1000000")
    page = group.gm.post(url, name="Rogues", budget="2m", seen=opened)
    assert "Someone changed this to 1,000,000" in page
    assert Fleet.objects.get().budget == "1000000"
    group.gm.post(url, name="Rogues", budget="2m", seen=seen_in(page))
    assert Fleet.objects.values_list("name", "budget").get() == ("Wraiths", "2000000")


def test_a_hidden_fleet_keeps_its_ship_without_the_player_learning_of_it(group):
    tab = group.x_wing(group.player)
    before = words(group.player.text(f"{tab.url}share/"))
    fleet = form_fleet(group.gm.client, group.url)
    live(group.gm.client, fleet, tab, "add", "3")
    assert words(group.player.text(f"{tab.url}share/")) == before
    group.player.post(f"{tab.url}share/take-out/")
    assert "581,871 credits" in words(group.gm.text(fleet))
    assert "Red Five" not in group.player.text(group.url)
    feed = words(group.player.text(f"{group.url}feed/"))
    assert "player started Red Five" in feed
    assert "keeps" not in feed


def test_a_fleet_in_the_open_relies_on_its_ship(group):
    tab = group.x_wing(group.player)
    live(group.ally.client, form_fleet(group.ally.client, group.url), tab, "add", "3")
    assert "Others rely on it" in group.player.text(f"{tab.url}share/")
