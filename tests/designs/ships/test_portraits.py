import json
from io import BytesIO
from zipfile import ZipFile

import pytest
from bs4 import BeautifulSoup
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext
from django.urls import reverse
from PIL import Image

from designs.account_data.deletion import delete_account
from designs.models import Design, Portrait
from designs.services import quotas, sharing, ship_actions
from tests.gaming_group import Person, stored_design
from tests.pictures import picture_file, upload_portrait

RED = pytest.approx((255, 0, 0), abs=8)
BLUE = pytest.approx((0, 0, 255), abs=8)


def portrait_on(html):
    image = BeautifulSoup(html, "html.parser").select_one(".ship-portrait img[alt^=Portrait]")
    return image and image["src"]


def colour_at(client, address):
    response = client.get(address)
    assert (response.status_code, response["Content-Type"]) == (200, "image/webp")
    return Image.open(BytesIO(response.content)).getpixel((0, 0))


@pytest.fixture
def ship(group):
    """The player's ship in the campaign, with a red portrait."""
    tab = group.x_wing(group.player)
    upload_portrait(group.player.client, tab, picture_file("red"))
    return tab


def test_a_portrait_is_uploaded_replaced_and_removed(client, x_wing):
    first = portrait_on(upload_portrait(client, x_wing, picture_file("red")).text)
    assert colour_at(client, first) == RED

    # The content counts, not the file's name.
    second = portrait_on(upload_portrait(client, x_wing, picture_file("blue", kind="JPEG"), "photo.txt").text)
    assert colour_at(client, second) == BLUE
    assert client.get(first).status_code == 404

    for _ in range(2):
        assert portrait_on(client.post(f"{x_wing.url}portrait/remove/", follow=True).text) is None
    assert client.get(second).status_code == 404
    assert not Portrait.objects.exists()


@pytest.mark.parametrize(
    ("make_file", "reason"),
    [
        (lambda: b"", "That file is empty"),
        (lambda: picture_file(kind="GIF"), "a PNG, JPEG or WebP picture"),
        (lambda: picture_file().ljust(10 * 2**20 + 1), "at most 10 MB"),
        (lambda: picture_file().ljust(26 * 2**20), "at most 10 MB"),
    ],
)
def test_a_refusal_says_why_and_keeps_the_old_portrait(group, ship, make_file, reason):
    assert reason in upload_portrait(group.player.client, ship, make_file()).text
    assert colour_at(group.player.client, stored_design(ship).portrait_card_url) == RED


def test_the_drawing_stands_wherever_the_portrait_does_not(group, ship):
    def is_drawn(address):
        return bool(BeautifulSoup(group.player.text(address), "html.parser").select(".ship-figure svg"))

    design = stored_design(ship)
    sharing.set_link(design, on=True)
    link = reverse("linked-ship", args=[design.link_token])
    assert not is_drawn(f"{ship.url}sheet/")
    assert not is_drawn(link)
    assert is_drawn(reverse("ship-revision", args=[design.pk, 1]))

    group.player.post(f"{ship.url}portrait/remove/")
    assert is_drawn(f"{ship.url}sheet/")
    assert is_drawn(link)
    [preview] = BeautifulSoup(Client().get(link).text, "html.parser").select("meta[property='og:image']")
    assert Client().get(preview["content"])["Content-Type"] == "image/png"


def test_a_file_of_exactly_10_mb_is_taken(client, x_wing):
    assert portrait_on(upload_portrait(client, x_wing, picture_file().ljust(10 * 2**20)).text)


def test_it_makes_no_revision_and_no_conflict_for_an_open_builder(group, ship):
    assert stored_design(ship).revision == 1
    assert ship.edit(name="Red Five").outcome == "saved"
    assert colour_at(group.ally.client, stored_design(ship).portrait_card_url) == RED


def test_the_feed_tells_of_a_double_tap_once(group, ship):
    upload_portrait(group.player.client, ship, picture_file("red"))
    assert group.campaign.events.filter(verb="changed the portrait of").count() == 1


def test_only_the_browser_may_cache_it_and_access_is_checked_when_it_asks_again(group, ship):
    address = stored_design(ship).portrait_card_url
    response = group.ally.client.get(address)
    assert response["Cache-Control"] == "private, max-age=31536000, immutable"
    cached = {"If-None-Match": response["ETag"]}
    assert group.ally.client.get(address, headers=cached).status_code == 304
    group.ally.member.delete()
    assert group.ally.client.get(address, headers=cached).status_code == 404


def test_a_share_link_shows_it_for_as_long_as_it_shows_the_ship(group, ship):
    design = stored_design(ship)
    sharing.set_link(design, on=True)
    visitor = Client()
    page = visitor.get(reverse("linked-ship", args=[design.link_token])).text
    address = portrait_on(page)
    assert colour_at(visitor, address) == RED
    assert f'property="og:image" content="http://testserver{address}"' in page
    assert str(design.pk) not in page

    ship_actions.trash(design, by=group.player.user)
    assert visitor.get(address).status_code == 404
    assert group.gm.client.get(design.portrait_card_url).status_code == 404
    ship_actions.restore(design, by=group.player.user)
    assert colour_at(visitor, address) == RED
    sharing.set_link(design, on=False)
    assert visitor.get(address).status_code == 404


def test_players_see_a_hidden_ships_portrait_once_it_is_revealed(group):
    tab = group.x_wing(group.gm)
    address = portrait_on(upload_portrait(group.gm.client, tab, picture_file("red")).text)
    assert group.player.client.get(address).status_code == 404
    sharing.set_hidden(stored_design(tab), hidden=False, by=group.gm.user)
    assert colour_at(group.player.client, address) == RED


def test_the_quota_stops_a_new_portrait_or_a_copy_but_not_a_replacement(group, ship, monkeypatch):
    monkeypatch.setattr(quotas.PORTRAITS, "default", 1)
    player = group.player
    other = group.x_wing(player)
    # It counts against the ship's owner, whoever uploads it.
    assert "at most 1 portrait " in upload_portrait(group.gm.client, other, picture_file()).text
    assert "at most 1 portrait " in player.post(f"{ship.url}copy/")
    assert player.user.designs.count() == 2
    assert (
        colour_at(player.client, portrait_on(upload_portrait(player.client, ship, picture_file("blue")).text)) == BLUE
    )
    player.post(f"{ship.url}portrait/remove/")
    assert portrait_on(upload_portrait(player.client, other, picture_file()).text)


def test_a_copy_has_a_portrait_of_its_own(group, ship):
    group.ally.post(f"{ship.url}copy/")
    delete_account(group.player.user)
    assert colour_at(group.ally.client, group.ally.user.designs.get().portrait_sheet_url) == RED
    assert Portrait.objects.count() == 1


def test_the_campaigns_kept_copy_has_it_even_past_the_quota(group, ship, monkeypatch):
    monkeypatch.setattr(quotas.PORTRAITS, "default", 0)
    sharing.set_party(stored_design(ship), party=True, by=group.player.user)
    delete_account(group.player.user)
    assert colour_at(group.ally.client, Design.objects.get().portrait_card_url) == RED


@pytest.mark.parametrize(("is_changed", "ships_left"), [(False, 1), (True, 2)])
def test_a_kept_copy_with_a_new_portrait_outlasts_the_originals_return(group, ship, is_changed, ships_left):
    design = stored_design(ship)
    sharing.set_party(design, party=True, by=group.player.user)
    ship_actions.trash(design, by=group.player.user)
    if is_changed:
        kept = Design.objects.get(parent=design)
        group.ally.post(reverse("ship-portrait", args=[kept.pk]), picture=BytesIO(picture_file("blue")))
    ship_actions.restore(design, by=group.player.user)
    assert Design.objects.count() == Portrait.objects.count() == ships_left


def test_a_guests_portrait_moves_into_the_account(client, x_wing):
    address = portrait_on(upload_portrait(client, x_wing, picture_file("red")).text)
    wedge = Person("wedge")
    client.post(reverse("sign-in"), {"username": "wedge", "password": "a long pass phrase"})
    assert colour_at(wedge.client, address) == RED


def test_it_is_deleted_with_its_ship_without_being_read(group, ship):
    group.player.post(f"{ship.url}trash/")
    with CaptureQueriesContext(connection) as queries:
        group.player.post(f"{ship.url}delete/")
    assert not Portrait.objects.exists()
    assert not any("sheet_image" in query["sql"] for query in queries)


def test_the_accounts_download_holds_its_own_portraits(group, ship):
    group.x_wing(group.player)
    upload_portrait(group.ally.client, group.x_wing(group.ally), picture_file("blue"))
    archive = ZipFile(BytesIO(group.player.client.get(reverse("account-download")).getvalue()))
    paths = {entry["id"]: entry["portrait"] for entry in json.loads(archive.read("account.json"))["ships"]}
    path = paths.pop(str(ship.ship))
    assert list(paths.values()) == [None]
    assert [name for name in archive.namelist() if name.startswith("portraits/")] == [path]
    assert Image.open(archive.open(path)).getpixel((0, 0)) == RED
