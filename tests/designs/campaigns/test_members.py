from datetime import timedelta

import pytest
from django.utils import timezone

from designs.models import Campaign, Design, Fleet, Invite, Membership
from tests.builder_tab import Tab
from tests.gaming_group import stored_design


def invite(group, role="player", by=None):
    (by or group.gm).post(f"{group.url}invites/", role=role, days=7)
    return Invite.objects.latest("expires").get_absolute_url()


def role_of(person):
    return Membership.objects.filter(user=person.user).values_list("role", flat=True).first()


def manage(group, person, action, by=None, **fields):
    return (by or group.gm).post(f"{group.url}members/{person.member.id}/{action}/", **fields)


def test_whoever_starts_a_campaign_is_its_gm_and_it_has_the_systems_ticked(group):
    group.stranger.post("/campaigns/", name="  Deep\tCore ", systems=["d6", "exalted"])
    campaign = Campaign.objects.get(name="Deep Core")
    assert role_of(group.stranger) == "gm"
    assert [ruleset.system for ruleset in campaign.rulesets.filter(enabled=True)] == ["d6", "exalted"]


@pytest.mark.parametrize("role", ["gm", "player", "viewer"])
def test_a_link_joins_with_its_role_and_only_when_the_button_is_pressed(group, role):
    link = invite(group, role)
    assert "Join Outer Rim" in group.stranger.text(link)
    assert role_of(group.stranger) is None
    group.stranger.post(link)
    assert role_of(group.stranger) == role


def test_a_link_changes_no_members_role_and_says_so(group):
    assert "You are already a viewer in Outer Rim" in group.viewer.text(invite(group, "player"))
    group.viewer.post(invite(group, "gm"))
    assert role_of(group.viewer) == "viewer"


@pytest.mark.parametrize("end", ["expire", "revoke"])
def test_an_expired_or_revoked_link_joins_nobody(group, end):
    link = invite(group)
    if end == "expire":
        Invite.objects.update(expires=timezone.now() - timedelta(seconds=1))
    else:
        group.gm.post(f"{group.url}invites/{Invite.objects.get().token}/revoke/")
    assert group.stranger.client.post(link).status_code == 404
    assert role_of(group.stranger) is None


def test_a_removed_member_needs_a_newer_link(group):
    old = invite(group)
    manage(group, group.player, "remove")
    assert group.player.client.post(old).status_code == 404
    group.player.post(invite(group))
    assert role_of(group.player) == "player"


def test_a_demoted_player_cannot_leave_and_rejoin_as_a_player(group):
    link = invite(group)
    manage(group, group.player, "role", role="viewer")
    group.player.post(f"{group.url}leave/")
    assert group.player.client.post(link).status_code == 404


def test_a_demoted_gms_links_are_revoked(group):
    manage(group, group.ally, "role", role="gm")
    link = invite(group, "gm", by=group.ally)
    manage(group, group.ally, "role", role="player")
    assert group.stranger.client.get(link).status_code == 404


def test_the_owner_cannot_leave_or_be_demoted_or_removed_until_they_hand_over(group):
    manage(group, group.ally, "role", role="gm")
    assert "Hand" in group.gm.post(f"{group.url}leave/")
    assert "Hand" in manage(group, group.gm, "role", by=group.ally, role="player")
    assert "Hand" in manage(group, group.gm, "remove", by=group.ally)
    assert role_of(group.gm) == "gm"

    manage(group, group.viewer, "hand-over")
    group.gm.post(f"{group.url}leave/")
    assert (role_of(group.gm), role_of(group.viewer)) == (None, "gm")
    assert Campaign.objects.get().owner == group.viewer.user


def test_a_removed_members_ship_leaves_with_them_at_its_price(group):
    tab = group.x_wing(group.player)
    manage(group, group.player, "remove")
    assert Tab(group.player.client, tab.url).opened.total == 193_957
    assert group.gm.client.get(tab.url).status_code == 404
    assert Design.objects.count() == 1


@pytest.mark.parametrize("use", ["party", "fleet"])
def test_the_campaign_keeps_a_copy_of_a_ship_that_it_uses_when_the_owner_leaves(group, use):
    tab = group.x_wing(group.player)
    fleet = Fleet.objects.create(owner=group.player.user, campaign=group.campaign, name="Red", system="d6")
    if use == "party":
        group.player.post(f"{tab.url}share/party/", on=1)
    else:
        fleet.ships.create(design=stored_design(tab), quantity=12)
    group.player.post(f"{group.url}leave/")

    kept = group.campaign.designs.get()
    assert (kept.name, kept.total, kept.owner, kept.party) == ("Red Five", "193957", group.gm.user, use == "party")
    assert [(place.design, place.quantity) for place in fleet.ships.all()] == ([] if use == "party" else [(kept, 12)])
    assert (stored_design(tab).owner, stored_design(tab).campaign) == (group.player.user, None)


def test_deleting_a_campaign_needs_its_name_and_loses_no_ship(group):
    tabs = [group.x_wing(person) for person in (group.gm, group.player, group.ally)]
    group.ally.post(f"{tabs[2].url}trash/")
    assert "nothing was deleted" in group.gm.post(f"{group.url}delete/", name="Inner Rim")
    group.gm.post(f"{group.url}delete/", name=" outer rim")
    assert not Campaign.objects.exists()
    group.ally.post(f"{tabs[2].url}restore/")
    assert [Tab(tab.client, tab.url).opened.total for tab in tabs] == [193_957] * 3
    assert [tab.edit(hull="3D").outcome for tab in tabs] == ["saved"] * 3
