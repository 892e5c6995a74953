import re

import pytest
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext

from designs.models import Design
from shipyard.accounts.models import User
from tests.builder_tab import Tab


def listed(client, url="/ships/"):
    return re.findall(r'<h2><a href="/ships/[^"]+">(.*?)</a>', client.get(url).content.decode())


def test_the_list_shows_the_builders_total(x_wing):
    assert listed(x_wing.client) == ["Red Five"]
    assert "193,957 cr" in x_wing.client.get("/ships/").content.decode()


def test_a_copy_is_a_ship_of_its_own(x_wing):
    x_wing.client.post(f"{x_wing.url}copy/")
    assert listed(x_wing.client) == ["Red Five (copy)", "Red Five"]
    Tab(x_wing.client, Design.objects.first().get_absolute_url()).edit(hull="1D")
    assert Tab(x_wing.client, x_wing.url).opened.total == 193_957


def test_a_copy_of_the_longest_name_still_opens(x_wing):
    x_wing.edit(name="n" * 200)
    x_wing.client.post(f"{x_wing.url}copy/")
    assert Tab(x_wing.client, Design.objects.first().get_absolute_url()).fields["name"] == "n" * 193 + " (copy)"


@pytest.mark.parametrize("hull", ["4D", "4D+"])
def test_renaming_changes_the_name_alone(x_wing, hull):
    x_wing.edit(hull=hull)
    x_wing.client.post(f"{x_wing.url}rename/", {"name": " Gold Two "})
    fields = Tab(x_wing.client, x_wing.url).fields
    assert (listed(x_wing.client), fields["name"], fields["hull"]) == (["Gold Two"], "Gold Two", hull)


def test_a_name_that_is_too_long_is_refused(x_wing):
    page = x_wing.client.post(f"{x_wing.url}rename/", {"name": "n" * 201}, follow=True)
    assert "was not renamed" in page.content.decode()
    assert listed(x_wing.client) == ["Red Five"]


def test_a_trashed_ship_is_restored_whole(x_wing):
    client = x_wing.client
    client.post(f"{x_wing.url}trash/")
    assert (listed(client), listed(client, "/ships/trash/")) == ([], ["Red Five"])
    assert "is in the trash" in client.get(x_wing.url).content.decode()
    client.post(f"{x_wing.url}restore/")
    assert (listed(client), listed(client, "/ships/trash/")) == (["Red Five"], [])
    assert Tab(client, x_wing.url).opened.total == 193_957


@pytest.mark.parametrize("action", ["copy", "rename", "trash", "restore", "edition"])
def test_only_the_owner_can_act_on_a_ship_and_only_by_post(x_wing, action):
    stranger = Client()
    Tab(stranger, "/build/d6/").edit(name="Theirs")
    for visitor in (stranger, Client()):
        assert visitor.get(x_wing.url).status_code == 404
        assert visitor.post(f"{x_wing.url}{action}/").status_code == 404
    assert listed(stranger) == ["Theirs"]
    assert x_wing.client.get(f"{x_wing.url}{action}/").status_code == 405


def test_a_guests_ships_follow_them_into_an_account(x_wing):
    User.objects.create_superuser("gm", password="a long pass phrase")
    x_wing.client.post("/admin/login/", {"username": "gm", "password": "a long pass phrase"})
    assert Design.objects.get().owner.username == "gm"
    assert x_wing.edit(hull="3D").outcome == "saved"
    x_wing.client.post("/admin/logout/")
    assert listed(x_wing.client) == []


@pytest.mark.parametrize("url", ["/", "/ships/"])
def test_queries_do_not_grow_with_the_ships(x_wing, url):
    def queries():
        with CaptureQueriesContext(connection) as captured:
            x_wing.client.get(url)
        return len(captured)

    queries()
    with_one = queries()
    for _ in range(31):
        x_wing.client.post(f"{x_wing.url}copy/")
    assert queries() == with_one
    assert len(listed(x_wing.client, "/ships/?page=2")) == 2


def test_the_home_page_starts_each_system_blank_or_from_six_legal_ships(client):
    html = client.get("/").content.decode()
    for system in ("d6", "modular", "exalted"):
        assert f'href="/build/{system}/"' in html
        stock = re.findall(rf'href="(/build/{system}/\?from=[\w-]+)"', html)
        assert len(stock) == 6
        assert all(re.search(r'id="verdict"\s+class="legal"', Tab(client, url).opened.html) for url in stock)


def test_an_owner_who_is_made_a_viewer_is_not_offered_rename(group):
    group.x_wing(group.player)
    assert "/rename/" in group.player.text("/ships/")
    group.player.member.role = "viewer"
    group.player.member.save()
    assert "/rename/" not in group.player.text("/ships/")


def test_copies_get_names_that_can_be_told_apart(x_wing):
    x_wing.client.post(f"{x_wing.url}copy/")
    x_wing.client.post(f"{x_wing.url}copy/")
    x_wing.client.post(f"{Design.objects.get(name='Red Five (copy)').get_absolute_url()}copy/")
    assert listed(x_wing.client) == ["Red Five (copy 3)", "Red Five (copy 2)", "Red Five (copy)", "Red Five"]


def test_a_long_name_is_shortened_in_the_middle_so_that_its_copies_differ(x_wing):
    x_wing.edit(name="n" * 200)
    for _ in range(2):
        x_wing.client.post(f"{x_wing.url}copy/")
    shown = listed(x_wing.client)
    assert len(set(shown)) == 3
    assert max(map(len, shown)) < 50


@pytest.mark.parametrize(
    ("action", "sent", "expected"),
    [
        ("copy", "/ships/?q=red&view=table", "/ships/?q=red&view=table"),
        ("trash", "/ships/?q=red", "/ships/?q=red&undo=1"),
        ("copy", "//example.com/", "/ships/"),
        ("copy", "no-such-route", "/ships/"),
    ],
)
def test_an_action_goes_back_to_the_search(x_wing, action, sent, expected):
    assert 'name="next" value="/ships/?q=red"' in x_wing.client.get("/ships/?q=red&undo=1").text
    assert x_wing.client.post(f"{x_wing.url}{action}/", {"next": sent}).url == expected
