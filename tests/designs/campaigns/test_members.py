from datetime import timedelta

import pytest
from django.utils import timezone

from designs.models import Campaign, Design, Fleet, Invite, Membership
from tests.builder_tab import Tab
from tests.table import stored


def invite(table, role="player", by=None):
    (by or table.gm).post(f"{table.url}invites/", role=role, days=7)
    return Invite.objects.latest("expires").get_absolute_url()


def role_of(person):
    return Membership.objects.filter(user=person.user).values_list("role", flat=True).first()


def manage(table, person, action, by=None, **fields):
    return (by or table.gm).post(f"{table.url}members/{person.member.id}/{action}/", **fields)


def test_whoever_starts_a_campaign_is_its_gm_and_it_has_the_systems_ticked(table):
    table.stranger.post("/campaigns/", name="  Deep\tCore ", systems=["d6", "exalted"])
    campaign = Campaign.objects.get(name="Deep Core")
    assert role_of(table.stranger) == "gm"
    assert [ruleset.system for ruleset in campaign.rulesets.filter(enabled=True)] == ["d6", "exalted"]


@pytest.mark.parametrize("role", ["gm", "player", "viewer"])
def test_a_link_joins_with_its_role_and_only_when_the_button_is_pressed(table, role):
    link = invite(table, role)
    assert "Join Outer Rim" in table.stranger.text(link)
    assert role_of(table.stranger) is None
    table.stranger.post(link)
    assert role_of(table.stranger) == role


def test_a_link_changes_no_members_role_and_says_so(table):
    assert "You are already a viewer in Outer Rim" in table.viewer.text(invite(table, "player"))
    table.viewer.post(invite(table, "gm"))
    assert role_of(table.viewer) == "viewer"


@pytest.mark.parametrize("end", ["expire", "revoke"])
def test_a_dead_link_joins_nobody(table, end):
    link = invite(table)
    if end == "expire":
        Invite.objects.update(expires=timezone.now() - timedelta(seconds=1))
    else:
        table.gm.post(f"{table.url}invites/{Invite.objects.get().token}/revoke/")
    assert table.stranger.client.post(link).status_code == 404
    assert role_of(table.stranger) is None


def test_a_removed_member_needs_a_newer_link(table):
    old = invite(table)
    manage(table, table.player, "remove")
    assert table.player.client.post(old).status_code == 404
    table.player.post(invite(table))
    assert role_of(table.player) == "player"


def test_a_demoted_player_cannot_leave_and_rejoin_as_a_player(table):
    link = invite(table)
    manage(table, table.player, "role", role="viewer")
    table.player.post(f"{table.url}leave/")
    assert table.player.client.post(link).status_code == 404


def test_a_demoted_gms_links_die(table):
    manage(table, table.ally, "role", role="gm")
    link = invite(table, "gm", by=table.ally)
    manage(table, table.ally, "role", role="player")
    assert table.stranger.client.get(link).status_code == 404


def test_the_owner_cannot_leave_or_be_demoted_or_removed_until_they_hand_over(table):
    manage(table, table.ally, "role", role="gm")
    assert "Hand" in table.gm.post(f"{table.url}leave/")
    assert "Hand" in manage(table, table.gm, "role", by=table.ally, role="player")
    assert "Hand" in manage(table, table.gm, "remove", by=table.ally)
    assert role_of(table.gm) == "gm"

    manage(table, table.viewer, "hand-over")
    table.gm.post(f"{table.url}leave/")
    assert (role_of(table.gm), role_of(table.viewer)) == (None, "gm")
    assert Campaign.objects.get().owner == table.viewer.user


def test_a_removed_members_ship_leaves_with_them_at_its_price(table):
    tab = table.x_wing(table.player)
    manage(table, table.player, "remove")
    assert Tab(table.player.client, tab.url).opened.total == 193_957
    assert table.gm.client.get(tab.url).status_code == 404
    assert Design.objects.count() == 1


@pytest.mark.parametrize("use", ["party", "fleet"])
def test_the_campaign_keeps_a_copy_of_a_leavers_ship_that_it_uses(table, use):
    tab = table.x_wing(table.player)
    fleet = Fleet.objects.create(owner=table.player.user, campaign=table.campaign, name="Red", system="d6")
    if use == "party":
        table.player.post(f"{tab.url}share/party/", on=1)
    else:
        fleet.ships.create(design=stored(tab), quantity=12)
    table.player.post(f"{table.url}leave/")

    kept = table.campaign.designs.get()
    assert (kept.name, kept.total, kept.owner, kept.party) == ("Red Five", "193957", table.gm.user, use == "party")
    assert [(place.design, place.quantity) for place in fleet.ships.all()] == ([] if use == "party" else [(kept, 12)])
    assert (stored(tab).owner, stored(tab).campaign) == (table.player.user, None)


def test_deleting_a_campaign_needs_its_name_and_loses_no_ship(table):
    tabs = [table.x_wing(person) for person in (table.gm, table.player, table.ally)]
    table.ally.post(f"{tabs[2].url}trash/")
    assert "nothing was deleted" in table.gm.post(f"{table.url}delete/", name="Inner Rim")
    table.gm.post(f"{table.url}delete/", name=" outer rim")
    assert not Campaign.objects.exists()
    table.ally.post(f"{tabs[2].url}restore/")
    assert [Tab(tab.client, tab.url).opened.total for tab in tabs] == [193_957] * 3
    assert [tab.edit(hull="3D").outcome for tab in tabs] == ["saved"] * 3
