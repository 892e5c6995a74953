import pytest

from designs.models import Campaign, Design, Fleet, Membership
from designs.services import ship_actions
from designs.services.campaigns import create_campaign, hand_over, remove_member, set_role
from designs.services.feed import record_event
from designs.services.sharing import set_party
from shipyard.accounts.models import ApiToken, User
from shipyard.accounts.tokens import issue_token
from tests.gaming_group import Person, stored_design
from tests.html_forms import words

DELETE = "/account/delete/"


def delete(person, password="a long pass phrase"):
    return person.post(DELETE, password=password)


def exists(person):
    return User.objects.filter(pk=person.user.pk).exists()


def test_it_offers_the_download_and_needs_the_password(group):
    assert "/account/download/" in group.player.text(DELETE)
    assert "t your password" in delete(group.player, "a guess")
    assert exists(group.player)


def test_a_players_own_things_go_and_the_campaign_keeps_what_it_uses(group):
    player = group.player
    user = group.player.user
    own, party, flown = (stored_design(group.x_wing(player, name=name)) for name in ("Own", "Party", "Flown"))
    set_party(party, party=True, by=user)
    fleet = Fleet.objects.create(owner=user, campaign=group.campaign, name="Reds", system="d6")
    fleet.ships.create(design=flown, quantity=12)
    ship_actions.copy(own, by=group.ally.user)
    issue_token(user, "Bot")

    assert "Your account is deleted" in delete(player)
    assert not exists(player)
    assert not ApiToken.objects.exists()
    assert set(Design.objects.values_list("name", "owner__username", "total")) == {
        ("Party", "gm", "193957"),
        ("Flown", "gm", "193957"),
        ("Own", "ally", "193957"),
    }
    assert [str(place) for place in Fleet.objects.get(owner=group.gm.user).ships.all()] == ["12 × Flown"]
    assert "Flown" in group.gm.text(group.url)
    assert player.client.get("/account/").status_code == 302


def test_owning_a_campaign_with_others_blocks_it_until_handed_over(group):
    ship = stored_design(group.x_wing(group.player))
    ship_actions.rename(ship, name="Edited by the GM", by=group.gm.user)
    solo = create_campaign(name="A solo game", owner=group.gm.user).campaign
    assert 'name="password"' not in group.gm.text(DELETE)
    group.gm.client.post(DELETE, {"password": "a long pass phrase"})
    assert exists(group.gm)
    assert Campaign.objects.filter(pk=solo.pk).exists()

    hand_over(group.ally.member, by=group.gm.user)
    delete(group.gm)
    assert not exists(group.gm)
    assert Campaign.objects.get().owner == group.ally.user
    assert "Edited by the GM" in group.player.text(ship.get_absolute_url())


def test_the_last_active_admin_stays(group):
    User.objects.filter(username__in=("stranger", "viewer")).update(is_superuser=True, is_staff=True)
    User.objects.filter(username="viewer").update(is_active=False)
    assert "only admin" in delete(group.stranger)
    assert exists(group.stranger)
    User.objects.filter(username="viewer").update(is_active=True)
    delete(group.stranger)
    assert not exists(group.stranger)


@pytest.mark.parametrize("removed_first", [False, True])
def test_no_feed_names_them_afterwards(group, removed_first):
    lando = Person("lando")
    member = Membership.objects.create(campaign=group.campaign, user=lando.user, role="viewer")
    set_role(member, role="player", by=group.gm.user)
    set_party(stored_design(group.x_wing(lando)), party=True, by=lando.user)
    hand_over(member, by=group.gm.user)
    hand_over(group.gm.member, by=lando.user)
    record_event(group.campaign.pk, group.gm.user, "now keeps the campaign's copy of", "lando has the original.")
    if removed_first:
        remove_member(member, by=group.gm.user)
    delete(lando)
    feed = words(group.gm.text(f"{group.url}feed/"))
    assert "made a former member a player" in feed
    assert "lando" not in feed
    assert "has the original" not in feed
