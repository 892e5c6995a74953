import pytest

from designs.models import Campaign, Design, Fleet, Membership
from designs.services import ships
from designs.services.campaigns import create_campaign, hand_over, remove_member, set_role
from designs.services.feed import record
from designs.services.sharing import set_party
from shipyard.accounts.models import ApiToken, User
from shipyard.accounts.tokens import issue_token
from tests.html_forms import words
from tests.table import Person, stored

DELETE = "/account/delete/"


def delete(person, password="a long pass phrase"):
    return person.post(DELETE, password=password)


def exists(person):
    return User.objects.filter(pk=person.user.pk).exists()


def test_it_offers_the_download_and_needs_the_password(table):
    assert "/account/download/" in table.player.text(DELETE)
    assert "t your password" in delete(table.player, "a guess")
    assert exists(table.player)


def test_a_players_own_things_go_and_the_campaign_keeps_what_it_uses(table):
    player, user = table.player, table.player.user
    own, party, flown = (stored(table.x_wing(player, name=name)) for name in ("Own", "Party", "Flown"))
    set_party(party, party=True, by=user)
    fleet = Fleet.objects.create(owner=user, campaign=table.campaign, name="Reds", system="d6")
    fleet.ships.create(design=flown, quantity=12)
    ships.copy(own, by=table.ally.user)
    issue_token(user, "Bot")

    assert "Your account is deleted" in delete(player)
    assert not exists(player)
    assert not ApiToken.objects.exists()
    assert set(Design.objects.values_list("name", "owner__username", "total")) == {
        ("Party", "gm", "193957"),
        ("Flown", "gm", "193957"),
        ("Own", "ally", "193957"),
    }
    assert [str(place) for place in Fleet.objects.get(owner=table.gm.user).ships.all()] == ["12 × Flown"]
    assert "Flown" in table.gm.text(table.url)
    assert player.client.get("/account/").status_code == 302


def test_owning_a_campaign_with_others_blocks_it_until_handed_over(table):
    ship = stored(table.x_wing(table.player))
    ships.rename(ship, name="Edited by the GM", by=table.gm.user)
    solo = create_campaign(name="A solo game", owner=table.gm.user).campaign
    assert 'name="password"' not in table.gm.text(DELETE)
    table.gm.client.post(DELETE, {"password": "a long pass phrase"})
    assert exists(table.gm)
    assert Campaign.objects.filter(pk=solo.pk).exists()

    hand_over(table.ally.member, by=table.gm.user)
    delete(table.gm)
    assert not exists(table.gm)
    assert Campaign.objects.get().owner == table.ally.user
    assert "Edited by the GM" in table.player.text(ship.get_absolute_url())


def test_the_last_active_admin_stays(table):
    User.objects.filter(username__in=("stranger", "viewer")).update(is_superuser=True, is_staff=True)
    User.objects.filter(username="viewer").update(is_active=False)
    assert "only admin" in delete(table.stranger)
    assert exists(table.stranger)
    User.objects.filter(username="viewer").update(is_active=True)
    delete(table.stranger)
    assert not exists(table.stranger)


@pytest.mark.parametrize("removed_first", [False, True])
def test_no_feed_names_them_afterwards(table, removed_first):
    lando = Person("lando")
    member = Membership.objects.create(campaign=table.campaign, user=lando.user, role="viewer")
    set_role(member, role="player", by=table.gm.user)
    set_party(stored(table.x_wing(lando)), party=True, by=lando.user)
    hand_over(member, by=table.gm.user)
    hand_over(table.gm.member, by=lando.user)
    record(table.campaign.pk, table.gm.user, "now keeps the campaign's copy of", "lando has the original.")
    if removed_first:
        remove_member(member, by=table.gm.user)
    delete(lando)
    feed = words(table.gm.text(f"{table.url}feed/"))
    assert "made a former member a player" in feed
    assert "lando" not in feed
    assert "has the original" not in feed
