"""Two requests at once that change a campaign."""

import pytest

from designs.models import Campaign, Design, Encounter, Fleet, Membership, Vessel
from tests.builder_tab import Tab
from tests.gaming_group import stored_design
from tests.play_pages import commission, start_encounter, stock_ship
from tests.races import BEFORE_LOCKS, at_both_points, posting, race

pytestmark = [pytest.mark.django_db(transaction=True), pytest.mark.slow]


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
    assert not Encounter.objects.filter(ended=None).exists()
    assert not Vessel.objects.exclude(encounter=None).exists()
