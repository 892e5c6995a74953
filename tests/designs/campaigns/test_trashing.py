import pytest
from django.utils import timezone

from designs.models import Design, Fleet
from designs.services import ship_actions
from tests.builder_tab import Tab
from tests.gaming_group import stored_design
from tests.html_forms import words
from tests.play_pages import commission


def in_gms_fleet(group, tab, hidden=False):
    fleet = Fleet.objects.create(owner=group.gm.user, campaign=group.campaign, name="Reds", system="d6", hidden=hidden)
    fleet.ships.create(design=stored_design(tab), quantity=12)
    return fleet


@pytest.fixture
def party_ship(group):
    """The player's, with an edit by the ally."""
    tab = group.x_wing(group.player)
    group.player.post(f"{tab.url}share/party/", on="1")
    assert Tab(group.ally.client, tab.url).edit(name="Our Falcon").outcome == "saved"
    return tab


@pytest.mark.parametrize("ending", ["delete", "leave"])
@pytest.mark.parametrize("trashed_under_0_1_0", [False, True])
def test_the_campaign_keeps_one_copy_with_its_history_feed_and_fleets(group, party_ship, trashed_under_0_1_0, ending):
    fleet = in_gms_fleet(group, party_ship)
    if trashed_under_0_1_0:
        Design.objects.update(trashed=timezone.now())
    else:
        assert "the campaign keeps a copy" in group.player.post(f"{party_ship.url}trash/")
    group.player.post(f"{party_ship.url}delete/" if ending == "delete" else f"{group.url}leave/")

    kept = group.campaign.designs.get()
    assert (kept.name, kept.owner, kept.party, kept.trashed) == ("Our Falcon", group.gm.user, True, None)
    assert list(kept.revisions.values_list("editor__username", flat=True)) == ["ally", "player"]
    assert str(fleet.ships.get()) == "12 × Our Falcon"
    assert "ally edited Our Falcon" in words(group.viewer.text(f"{group.url}feed/"))


def test_undo_puts_everything_back(group, party_ship):
    fleet = in_gms_fleet(group, party_ship)
    [deck] = commission(group.ally, party_ship, "Afloat")
    group.player.post(f"{party_ship.url}trash/")
    group.player.post(f"{party_ship.url}restore/")
    original = stored_design(party_ship)
    assert Design.objects.get() == fleet.ships.get().design == deck.vessel.design == original
    assert original.party
    feed = words(group.viewer.text(f"{group.url}feed/"))
    assert "ally edited Our Falcon" in feed
    assert "copy" not in feed


def test_undo_leaves_a_copy_that_was_worked_on(group, party_ship):
    group.player.post(f"{party_ship.url}trash/")
    kept = Design.objects.get(trashed=None)
    assert Tab(group.ally.client, kept.get_absolute_url()).edit(name="Refitted").outcome == "saved"
    group.player.post(f"{party_ship.url}restore/")
    assert set(Design.objects.values_list("name", "party")) == {("Our Falcon", False), ("Refitted", True)}


def test_a_hidden_fleet_keeps_its_ship_and_stays_hidden(group):
    tab = group.x_wing(group.player)
    fleet = in_gms_fleet(group, tab, hidden=True)
    assert ship_actions.trash(stored_design(tab), by=group.player.user) == ""
    assert ship_actions.delete_permanently(stored_design(tab)) == ""
    assert fleet.ships.get().design.hidden
    assert "copy" not in words(group.player.text(f"{group.url}feed/"))


def test_a_ship_that_nobody_relies_on_goes_but_its_feed_lines_stay(group):
    tab = group.x_wing(group.player)
    group.player.post(f"{tab.url}trash/")
    group.player.post(f"{tab.url}delete/")
    assert not Design.objects.exists()
    assert "player started Red Five" in words(group.viewer.text(f"{group.url}feed/"))


@pytest.mark.parametrize("worked_on", [False, True])
def test_restoring_gives_a_notice_only_if_the_copy_stays(group, party_ship, worked_on):
    group.player.post(f"{party_ship.url}trash/")
    if worked_on:
        Tab(group.ally.client, Design.objects.get(trashed=None).get_absolute_url()).edit(hull="3D")
    notice = ship_actions.restore(stored_design(party_ship), by=group.player.user)
    assert ("both stay" in notice) == worked_on


def test_restoring_does_not_tell_a_player_of_a_hidden_copy(group):
    tab = group.x_wing(group.player)
    in_gms_fleet(group, tab, hidden=True)
    group.player.post(f"{tab.url}trash/")
    Tab(group.gm.client, Design.objects.get(trashed=None).get_absolute_url()).edit(hull="3D")
    assert ship_actions.restore(stored_design(tab), by=group.player.user) == ""
    assert Design.objects.count() == 2


@pytest.fixture
def co_gm(group):
    group.ally.member.role = "gm"
    group.ally.member.save()
    return group.ally


def test_a_co_gms_hidden_ship_stays_in_the_owners_hidden_fleet(group, co_gm):
    tab = group.x_wing(co_gm)
    fleet = in_gms_fleet(group, tab, hidden=True)
    assert "the campaign keeps a copy" in co_gm.post(f"{tab.url}trash/")
    co_gm.post(f"{tab.url}delete/")
    kept = Design.objects.get()
    assert fleet.ships.get().design == kept
    assert (kept.owner, kept.hidden) == (group.gm.user, True)
    assert "Red Five" not in group.player.text(f"{group.url}feed/")


def test_a_co_gms_party_ship_stays_with_the_players_edits(group, co_gm):
    tab = group.x_wing(co_gm)
    co_gm.post(f"{tab.url}share/hide/", on="0")
    co_gm.post(f"{tab.url}share/party/", on="1")
    assert Tab(group.player.client, tab.url).edit(name="Our Falcon").outcome == "saved"
    co_gm.post(f"{tab.url}trash/")
    co_gm.post(f"{tab.url}delete/")
    kept = Design.objects.get()
    assert (kept.name, kept.party, kept.hidden) == ("Our Falcon", True, False)


def test_the_campaigns_owner_is_warned_of_a_hidden_fleet_and_no_copy_is_kept(group, co_gm):
    tab = group.x_wing(group.gm)
    fleet = in_gms_fleet(group, tab, hidden=True)
    fleet.owner = co_gm.user
    fleet.save()
    assert "gone from their library and fleets" in group.gm.post(f"{tab.url}trash/")
    assert Design.objects.count() == 1
