import pytest
from django.utils import timezone

from designs.models import Design, Fleet
from designs.services import ships
from tests.builder_tab import Tab
from tests.deck import commission
from tests.html_forms import words
from tests.table import stored


def in_gms_fleet(table, tab, hidden=False):
    fleet = Fleet.objects.create(owner=table.gm.user, campaign=table.campaign, name="Reds", system="d6", hidden=hidden)
    fleet.ships.create(design=stored(tab), quantity=12)
    return fleet


@pytest.fixture
def party_ship(table):
    """The player's, with an edit by the ally."""
    tab = table.x_wing(table.player)
    table.player.post(f"{tab.url}share/party/", on="1")
    assert Tab(table.ally.client, tab.url).edit(name="Our Falcon").outcome == "saved"
    return tab


@pytest.mark.parametrize("ending", ["delete", "leave"])
@pytest.mark.parametrize("trashed_under_0_1_0", [False, True])
def test_the_campaign_keeps_one_copy_with_its_history_feed_and_fleets(table, party_ship, trashed_under_0_1_0, ending):
    fleet = in_gms_fleet(table, party_ship)
    if trashed_under_0_1_0:
        Design.objects.update(trashed=timezone.now())
    else:
        assert "the campaign keeps a copy" in table.player.post(f"{party_ship.url}trash/")
    table.player.post(f"{party_ship.url}delete/" if ending == "delete" else f"{table.url}leave/")

    kept = table.campaign.designs.get()
    assert (kept.name, kept.owner, kept.party, kept.trashed) == ("Our Falcon", table.gm.user, True, None)
    assert list(kept.revisions.values_list("editor__username", flat=True)) == ["ally", "player"]
    assert str(fleet.ships.get()) == "12 × Our Falcon"
    assert "ally edited Our Falcon" in words(table.viewer.text(f"{table.url}feed/"))


def test_undo_puts_everything_back(table, party_ship):
    fleet = in_gms_fleet(table, party_ship)
    [deck] = commission(table.ally, party_ship, "Afloat")
    table.player.post(f"{party_ship.url}trash/")
    table.player.post(f"{party_ship.url}restore/")
    original = stored(party_ship)
    assert Design.objects.get() == fleet.ships.get().design == deck.vessel.design == original
    assert original.party
    feed = words(table.viewer.text(f"{table.url}feed/"))
    assert "ally edited Our Falcon" in feed
    assert "copy" not in feed


def test_undo_leaves_a_copy_that_was_worked_on(table, party_ship):
    table.player.post(f"{party_ship.url}trash/")
    kept = Design.objects.get(trashed=None)
    assert Tab(table.ally.client, kept.get_absolute_url()).edit(name="Refitted").outcome == "saved"
    table.player.post(f"{party_ship.url}restore/")
    assert set(Design.objects.values_list("name", "party")) == {("Our Falcon", False), ("Refitted", True)}


def test_a_hidden_fleet_keeps_its_ship_and_its_secret(table):
    tab = table.x_wing(table.player)
    fleet = in_gms_fleet(table, tab, hidden=True)
    assert ships.trash(stored(tab), by=table.player.user) == ""
    assert ships.delete_for_good(stored(tab)) == ""
    assert fleet.ships.get().design.hidden
    assert "copy" not in words(table.player.text(f"{table.url}feed/"))


def test_a_ship_that_nobody_relies_on_goes_but_its_feed_lines_stay(table):
    tab = table.x_wing(table.player)
    table.player.post(f"{tab.url}trash/")
    table.player.post(f"{tab.url}delete/")
    assert not Design.objects.exists()
    assert "player started Red Five" in words(table.viewer.text(f"{table.url}feed/"))
