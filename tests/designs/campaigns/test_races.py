"""Two requests at once, in threads. The first is stopped at a chosen point while the second runs."""

import time
from concurrent.futures import ThreadPoolExecutor
from threading import Event

import pytest
from django.db import connection
from django.test import Client

from designs.models import Campaign, Design, Encounter, Fleet, Membership, Vessel
from tests.builder_tab import Tab
from tests.gaming_group import stored_design
from tests.play_pages import commission, start_encounter, stock_ship

pytestmark = [pytest.mark.django_db(transaction=True), pytest.mark.slow]
TIMEOUT = 30
BEFORE_LOCKS = "before its transaction"
HOLDING_A_LOCK = pytest.param(
    "holding a lock", marks=pytest.mark.skipif(connection.vendor != "postgresql", reason="SQLite has no row locks")
)
at_both_points = pytest.mark.parametrize("point", [BEFORE_LOCKS, HOLDING_A_LOCK])


def in_own_connection(request, wrapper=lambda execute, *query: execute(*query)):
    try:
        with connection.execute_wrapper(wrapper):
            return request()
    finally:
        connection.close()


def someone_waits_for_a_lock():
    if connection.vendor != "postgresql":
        return False
    with connection.cursor() as cursor:
        cursor.execute("SELECT 1 FROM pg_stat_activity WHERE datname = current_database() AND wait_event_type = 'Lock'")
        return bool(cursor.fetchone())


def race(first, second, point):
    """Returns the first request's response. The test client raises whatever would be a 500, such as a deadlock."""
    stopped = Event()
    resumed = Event()

    def stop_once():
        stopped.set()
        assert resumed.wait(TIMEOUT)

    def wrapper(execute, sql, *rest):
        if point == BEFORE_LOCKS and (connection.in_atomic_block or sql.startswith("BEGIN")):
            stop_once()
        result = execute(sql, *rest)
        if "FOR UPDATE" in sql or "FOR NO KEY UPDATE" in sql:
            stop_once()
        return result

    with ThreadPoolExecutor(2) as pool:
        try:
            stopped_one = pool.submit(in_own_connection, first, wrapper)
            assert stopped.wait(TIMEOUT)
            other = pool.submit(in_own_connection, second)
            while not other.done() and not someone_waits_for_a_lock():
                time.sleep(0.01)
        finally:
            resumed.set()
        other.result()
        return stopped_one.result()


def posting(person, url, **fields):
    client = Client()
    client.cookies.update(person.client.cookies)
    return lambda: client.post(url, fields)


class Battle:
    """The player's ship, in a fleet and in an encounter."""

    def __init__(self, group):
        self.group = group
        self.ship = stock_ship(group, group.player, "exalted", "ninth-lantern")
        self.deck, self.reserve = commission(group.player, self.ship, "Ours", count=2)
        self.encounter_url = start_encounter(group, "Ambush", self.deck).get_absolute_url()
        self.fleet = Fleet.objects.create(owner=group.gm.user, campaign=group.campaign, name="Reds", system="exalted")
        self.fleet.ships.create(design=stored_design(self.ship), quantity=1)
        self.delete_campaign = posting(group.gm, f"{group.url}delete/", name="Outer Rim")

    def request(self, action):
        gm = self.group.gm
        player = self.group.player
        cast_url = f"{self.encounter_url}vessels/"
        return {
            "tap": posting(player, f"{self.deck.url}controls/damage/"),
            "submit": posting(player, f"{self.ship.url}submit/"),
            "trash": posting(player, f"{self.ship.url}trash/"),
            "commission": posting(player, f"{self.ship.url}vessels/", name="More", count=2),
            "count": posting(gm, f"{self.fleet.get_absolute_url()}ships/{self.ship.ship}/quantity/", quantity=3),
            "settings": posting(gm, f"{self.group.url}settings/", name="Outer Rim", d6_enabled="on"),
            "add vessel": posting(gm, cast_url, vessel=[self.reserve.id]),
            "add new vessels": posting(gm, cast_url, design=self.ship.ship, name="More", count=2),
        }[action]


@pytest.fixture
def battle(group):
    return Battle(group)


@at_both_points
@pytest.mark.parametrize("action", ["tap", "submit", "trash", "commission", "count", "settings", "add new vessels"])
def test_a_campaign_is_deleted_during_another_request(battle, action, point):
    race(battle.request(action), battle.delete_campaign, point)
    assert not Campaign.objects.exists()
    assert stored_design(battle.ship).owner == battle.deck.vessel.owner == battle.group.player.user


@at_both_points
@pytest.mark.parametrize("event", ["deleted", "left"])
def test_an_edit_is_saved_while_its_ship_goes_out_of_the_campaign(battle, event, point):
    group = battle.group
    # So that the edit begins a revision, and writes a feed line.
    group.player.post(f"{battle.ship.url}submit/")
    other = battle.delete_campaign if event == "deleted" else posting(group.player, f"{group.url}leave/")
    assert race(lambda: battle.ship.edit(name="Renamed"), other, point).outcome == "saved"
    assert (stored_design(battle.ship).name, stored_design(battle.ship).campaign) == ("Renamed", None)
    assert not Membership.objects.filter(user=group.player.user).exists()


@at_both_points
def test_a_new_ship_is_kept_when_its_campaign_is_being_deleted(battle, point):
    tab = Tab(battle.group.ally.client, f"{battle.group.url}build/d6/")
    if point == BEFORE_LOCKS:
        race(lambda: tab.edit(name="New"), battle.delete_campaign, point)
    else:
        race(battle.delete_campaign, lambda: tab.edit(name="New"), point)
    assert Design.objects.get(name="New").campaign is None


@at_both_points
@pytest.mark.parametrize("action", ["add vessel", "add new vessels"])
def test_vessels_are_added_while_the_encounter_ends(battle, action, point):
    race(battle.request(action), posting(battle.group.gm, f"{battle.encounter_url}end/"), point)
    assert not Encounter.objects.exists()
    assert not Vessel.objects.exclude(encounter=None).exists()
