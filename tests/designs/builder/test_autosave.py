import pytest
from django.contrib.sessions.models import Session
from django.test import Client

from designs.builder import views
from designs.models import Design
from shipyard.accounts.models import User
from tests.builder_tab import Tab


def test_opening_pages_and_views_stores_nothing(client):
    for url in ("/", "/ships/", "/ships/trash/", "/build/modular/", "/build/exalted/?from=jade-swift"):
        assert client.get(url).status_code == 200
    assert Tab(client, "/build/d6/").view("Stat block").outcome == "untouched"
    assert [model.objects.count() for model in (Design, User, Session)] == [0, 0, 0]


def test_a_guests_ship_reopens_as_it_was_left(x_wing):
    reopened = Tab(x_wing.client, x_wing.url)
    assert reopened.opened.total == 193_957
    assert [reopened.fields[name] for name in ("name", "hull", "cargo_tons")] == ["Red Five", "4D", "110 kg"]
    assert [text for name, text in reopened.fields.items() if name.endswith(".type")] == ["laser", "torpedo"]


def test_an_edit_that_arrives_while_the_first_makes_the_guest_is_saved(client, monkeypatch):
    tab = Tab(client, "/build/modular/")
    find_user = views.current_user_or_guest

    def miss_the_first_edit(request):
        monkeypatch.setattr(views, "current_user_or_guest", find_user)
        first = request.POST.copy()
        first["boosters"] = "1"
        first["_sequence"] = "0"
        assert client.post(request.path, first.dict()).status_code == 200
        return None

    monkeypatch.setattr(views, "current_user_or_guest", miss_the_first_edit)
    assert tab.edit(boosters="2").outcome == "saved"
    assert Design.objects.get().total == "12000"


def test_a_reload_before_the_first_answer_finds_the_ship(x_wing):
    assert x_wing.client.get(f"/build/d6/?ship={x_wing.ship}").url == x_wing.url


def test_an_illegal_draft_saves_and_reloads(x_wing):
    assert x_wing.edit(hull="5D").outcome == "saved"
    assert Tab(x_wing.client, x_wing.url).opened.mark("hull") == {"hint": "At most 4D+1", "level": "error"}
    assert Design.objects.get().error_count == 1


def test_edits_made_beside_a_half_typed_field_are_kept(x_wing):
    x_wing.edit({"hull": "4D+", "space": "9", "weapons.new.type": "ion"})
    reopened = Tab(x_wing.client, x_wing.url)
    assert [reopened.fields[name] for name in ("hull", "space", "weapons.new.type")] == ["4D+", "9", "ion"]
    assert (reopened.opened.stale, reopened.opened.total) == (True, 193_957)
    assert not reopened.edit(hull="4D").stale
    assert Design.objects.get().draft is None


def test_a_half_typed_first_edit_keeps_the_stock_ship(client):
    tab = Tab(client, "/build/exalted/?from=jade-swift")
    # Frame 1 + warp drive 3 + thrusters 3 + shields 1 + battery 2 + communications 1
    assert tab.edit(crew="two").total == 11
    assert Design.objects.get().name == "Jade Swift"


@pytest.mark.parametrize("order", [(0, 1, 2), (2, 1, 0), (1, 2, 0), (2, 2, 0, 1)])
def test_a_tabs_newest_edit_wins_in_whatever_order_they_arrive(client, order):
    tab = Tab(client, "/build/d6/")
    bodies = [tab.prepare(name=name) for name in ("R", "Re", "Red")]
    assert {tab.send(bodies[index]).outcome for index in order} == {"saved"}
    assert Design.objects.get().name == "Red"
    assert User.objects.count() == 1


def test_a_second_tab_never_overwrites_the_first(x_wing):
    second = Tab(x_wing.client, x_wing.url)
    x_wing.edit(name="First")
    refused = second.edit(name="Second")
    assert (refused.status, refused.outcome) == (409, "conflict")
    assert Design.objects.get().name == "First"


def test_the_first_tab_never_overwrites_the_second(x_wing):
    assert Tab(x_wing.client, x_wing.url).edit(name="Second").outcome == "saved"
    assert x_wing.edit(name="First").outcome == "conflict"
    assert Design.objects.get().name == "Second"


def test_a_tab_may_take_over_from_a_closed_one_but_not_from_a_third(x_wing):
    heir = Tab(x_wing.client, x_wing.url)
    heir.parameters |= {"_version": 0, "_resumes": x_wing.parameters["_tab"]}
    x_wing.edit(name="Sent on leaving")
    assert heir.edit(name="Recovered").outcome == "saved"

    late_heir = Tab(x_wing.client, x_wing.url)
    late_heir.parameters |= {"_version": 0, "_resumes": x_wing.parameters["_tab"]}
    assert late_heir.edit(name="Older").outcome == "conflict"


@pytest.mark.parametrize(("later_edits", "outcome"), [(0, "saved"), (1, "conflict")])
def test_a_tab_takes_over_only_as_much_as_it_found(x_wing, later_edits, outcome):
    heir = Tab(x_wing.client, x_wing.url)
    x_wing.edit(name="Found waiting")
    heir.parameters["_resumes"] = "{_tab}:{_sequence}".format(**x_wing.parameters)
    for _ in range(later_edits):
        x_wing.edit(name="Newer")
    assert heir.edit(name="Found waiting, and more").outcome == outcome


def test_two_tabs_that_agree_are_not_in_conflict(x_wing):
    second = Tab(x_wing.client, x_wing.url)
    x_wing.edit(name="Same")
    assert second.edit(name="Same").outcome == "saved"


def test_unsent_edits_open_in_a_builder_whatever_became_of_the_ship(group):
    tab = group.x_wing(group.player)
    url = f"{group.url}build/d6/?ship={tab.ship}&edits=abc"
    assert tab.client.get(url).url == f"{tab.url}?edits=abc"
    group.player.member.role = "viewer"
    group.player.member.save()
    assert Tab(tab.client, url).edit(name="Mine").outcome == "read-only"
    tab.client.post(f"{tab.url}trash/")
    assert Tab(tab.client, url).edit(name="Mine").outcome == "trashed"
    assert Tab(group.stranger.client, url).edit(name="Mine").outcome == "gone"


@pytest.mark.parametrize(("action", "outcome"), [("rename", "conflict"), ("trash", "trashed")])
def test_a_change_in_my_ships_stops_an_open_tab(x_wing, action, outcome):
    x_wing.client.post(f"{x_wing.url}{action}/", {"name": "Renamed"})
    assert x_wing.edit(hull="1D").outcome == outcome
    assert Design.objects.get().total == "193957"


@pytest.mark.parametrize("version", [0, 1])
def test_a_stranger_cannot_write_to_a_ship(x_wing, version):
    stranger = Tab(Client(), "/build/d6/")
    stranger.parameters |= {
        "_ship": x_wing.ship,
        "_version": version,
        "_tab": x_wing.parameters["_tab"],
        "_sequence": 9,
    }
    answer = stranger.edit(hull="half")
    assert answer.outcome == "gone"
    assert answer.total != 193_957
    assert Design.objects.get().draft is None


def test_a_browser_without_cookies_is_told_so(client):
    tab = Tab(client, "/build/d6/")
    client.cookies.clear()
    assert "cookies" in tab.edit(hull="1D").text
    assert not Design.objects.exists()


@pytest.mark.parametrize(
    "damage",
    [
        {"_ship": "x"},
        {"_edition": "0" * 64},
        {"_edition": "\x00"},
        {"_offer": "x"},
        {"_tab": ""},
        {"_sequence": "9" * 30},
    ],
)
def test_a_malformed_edit_is_refused(x_wing, damage):
    assert x_wing.send(x_wing.prepare(hull="1D") | damage).status == 400
    assert Design.objects.get().total == "193957"


def test_an_edition_of_another_system_is_refused(x_wing):
    x_wing.parameters["_edition"] = Tab(x_wing.client, "/build/modular/").parameters["_edition"]
    assert x_wing.edit().status == 400


def test_an_edit_finds_its_writer_then_reads_and_writes_the_ship_once(x_wing, django_assert_num_queries):
    # The other two begin and end the transaction.
    with django_assert_num_queries(5):
        x_wing.edit(hull="3D")


def test_the_largest_total_survives_the_database_and_the_pages(client):
    tab = Tab(client, "/build/modular/")
    # A Diminutive hull, and 1,000 + 5,000 + 25,000 + … for a hundred nav computers.
    expected = 10_000 + 1_000 * (5**100 - 1) // 4
    assert tab.edit(nav_computers="100").total == Tab(client, tab.url).opened.total == expected
    assert f"{expected:,}" in client.get("/ships/").content.decode()


def test_a_name_typed_beside_a_half_typed_field_reaches_the_lists(x_wing):
    x_wing.edit(hull="4d+", name="Ghost")
    assert Design.objects.get().name == "Ghost"


def test_a_tab_that_catches_up_learns_of_another_writer(x_wing):
    assert x_wing.view("").outcome == "untouched"
    Tab(x_wing.client, x_wing.url).edit(name="Second")
    assert x_wing.view("").outcome == "outdated"
