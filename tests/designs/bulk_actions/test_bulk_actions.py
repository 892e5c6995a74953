import re
from io import BytesIO
from zipfile import ZipFile

import pytest

from designs.fleets import services as fleets
from designs.models import Design, Membership
from designs.services import ship_actions
from tests.builder_tab import X_WING, Tab
from tests.gaming_group import stored_design


def private_ship(person, name, **fields):
    tab = Tab(person.client, "/build/d6/")
    tab.edit(X_WING, name=name, **fields)
    return tab


def act(person, action, tabs, url="/ships/selected/", **fields):
    return person.post(url, action=action, ship=[tab.ship for tab in tabs], confirmed="", **fields)


def undo_url(page):
    return re.search(r'action="(/ships/undo/[^"]+)"', page)[1]


def column(name):
    return dict(Design.objects.values_list("name", name))


def trashed_names():
    return set(Design.objects.exclude(trashed=None).values_list("name", flat=True))


@pytest.fixture
def ships(group):
    return [private_ship(group.player, name) for name in ("Alpha", "Beta", "Gamma")]


def test_trash_and_one_undo_which_works_once_and_only_for_its_user(group, ships):
    page = act(group.player, "trash", ships[:2])
    assert "Moved 2 ships to the trash." in page
    assert "too old to undo" in group.ally.post(undo_url(page))
    assert trashed_names() == {"Alpha", "Beta"}
    assert "Undone for 2 ships." in group.player.post(undo_url(page))
    assert trashed_names() == set()
    assert "already been undone" in group.player.post(undo_url(page))


def test_undoing_tags_keeps_those_from_before_and_since(group, ships):
    group.describe(group.player, ships[0], tags="rebel, old")
    page = act(group.player, "tag", ships[:2], add="Rebel; Act 2", remove=["old"])
    assert column("packed_tags") == {"Alpha": ",act 2,rebel,", "Beta": ",act 2,rebel,", "Gamma": ""}
    assert "2 ships" in group.player.text("/ships/?q=rebel")
    act(group.player, "tag", ships[1:2], add="new")
    group.player.post(undo_url(page))
    assert column("packed_tags") == {"Alpha": ",old,rebel,", "Beta": ",new,", "Gamma": ""}


def test_a_ship_with_no_room_for_a_tag_is_left_out(group, ships):
    group.describe(group.player, ships[0], tags=",".join("abcdefghij"))
    page = act(group.player, "tag", ships, add="k")
    assert "Left out 1 ship. A ship can have at most 10 tags." in page
    assert "Changed the tags of 2 ships." in page


def test_each_ships_permission_is_checked(group):
    mine = group.x_wing(group.player, name="Mine")
    theirs = group.x_wing(group.ally, name="Theirs")
    hidden = group.x_wing(group.gm, name="Ambush")
    private = private_ship(group.ally, "Secret")
    for action, fields in (("tag", {"add": "x"}), ("reveal", {}), ("delete", {}), ("trash", {})):
        page = act(group.player, action, [mine, theirs, hidden, private], f"{group.url}selected/", **fields)
        assert not re.search("Ambush|Secret", page)
    assert "Left out 1 ship. “Theirs” is not yours." in page
    assert trashed_names() == {"Mine"}
    assert column("packed_tags") == {"Mine": ",x,", "Theirs": "", "Ambush": "", "Secret": ""}
    assert stored_design(hidden).hidden


def test_reveal_and_its_undo(group):
    tabs = [group.x_wing(group.gm, name=name) for name in ("Ambush", "Picket")]
    page = act(group.gm, "reveal", tabs, f"{group.url}selected/")
    assert "Ambush" in group.player.text(group.url)
    group.gm.post(undo_url(page))
    assert "Ambush" not in group.player.text(group.url) + group.player.text(f"{group.url}feed/")


def test_undo_checks_permission_again(group):
    tab = group.x_wing(group.player)
    page = act(group.gm, "tag", [tab], f"{group.url}selected/", add="x")
    Membership.objects.filter(user=group.gm.user).update(role="viewer")
    assert "Left out 1 ship" in group.gm.post(undo_url(page))
    assert stored_design(tab).tags == ["x"]


def test_undoing_a_move_to_a_campaign_gives_back_the_ships_own_budget(group):
    group.set_budget("100000")
    tabs = [private_ship(group.player, name, budget="250000") for name in ("Alpha", "Beta")]
    before = stored_design(tabs[0])
    page = act(group.player, "campaign", tabs, campaign=group.campaign.pk)
    assert column("error_count") == {"Alpha": 1, "Beta": 1}
    Tab(group.player.client, tabs[1].url).edit(hull="3D")
    assert "“Beta” has changed since" in group.player.post(undo_url(page))
    after = stored_design(tabs[0])
    assert (after.file, after.edition_id, after.error_count) == (before.file, before.edition_id, 0)
    assert column("campaign") == {"Alpha": None, "Beta": group.campaign.pk}


@pytest.mark.parametrize("who", ["viewer", "stranger"])
def test_only_builders_add_to_a_campaign(group, who):
    person = getattr(group, who)
    page = act(person, "campaign", [private_ship(person, "Alpha")], campaign=group.campaign.pk)
    assert "not a player or GM in any campaign" in page
    assert column("campaign") == {"Alpha": None}


def test_a_fleet_takes_ships_of_its_system_and_undo_leaves_its_older_ones(group, ships):
    fleet = fleets.create(group.player.user, None, name="Wing", system="d6")
    brick = Tab(group.player.client, "/build/modular/")
    brick.edit(name="Brick")
    act(group.player, "fleet", ships[:1], fleet=fleet.pk)
    page = act(group.player, "fleet", [*ships, brick], fleet=fleet.pk)
    assert "Added 2 ships to the fleet “Wing”." in page
    assert "takes only Star Wars D6 ships of your own" in page
    group.player.post(undo_url(page))
    assert [str(row) for row in fleet.ships.all()] == ["1 × Alpha"]


def test_a_player_is_not_offered_the_gms_fleet(group):
    fleet = fleets.create(group.gm.user, group.gm.member, name="Ambush", system="d6")
    tab = group.x_wing(group.player)
    assert "Ambush" not in act(group.player, "fleet", [tab], f"{group.url}selected/", fleet=fleet.pk)
    assert not fleet.ships.exists()
    act(group.gm, "fleet", [tab], f"{group.url}selected/", fleet=fleet.pk)
    assert fleet.ships.count() == 1


def test_export_and_compare_take_just_the_selected_ships(group, ships):
    def send(action, tabs):
        return group.player.client.post("/ships/selected/", {"action": action, "ship": [tab.ship for tab in tabs]})

    assert set(ZipFile(BytesIO(send("zip", ships[:2]).content)).namelist()) == {
        "alpha.json",
        "beta.json",
        "library.json",
    }
    assert re.findall("Alpha|Beta|Gamma", send("csv", ships[2:]).text) == ["Gamma"]
    assert send("compare", ships[:2]).url.endswith(f"?ship={ships[0].ship}&ship={ships[1].ship}")
    assert "select 2 to 6 ships of one system" in act(group.player, "compare", ships[:1])


def test_all_that_match_reaches_past_the_page_and_keeps_the_search(group, ships):
    for _ in range(31):
        ship_actions.copy(stored_design(ships[0]), by=group.player.user)
    url = "/ships/selected/?q=copy&view=table"
    assert "Select all 31 found" in group.player.text("/ships/?q=copy")
    assert "The list has changed" in group.player.post(url, action="trash", all_matching="30")
    assert not trashed_names()
    response = group.player.client.post(url, {"action": "trash", "all_matching": "31"})
    assert response.url.startswith("/ships/?q=copy&view=table&undo=")
    assert len(trashed_names()) == 31


def test_past_the_limit_the_first_ships_are_taken(group, ships, monkeypatch):
    monkeypatch.setattr("designs.bulk_actions.selection.MAX_SELECTED", 2)
    assert "at most 2 ships" in act(group.player, "trash", ships)
    group.player.post("/ships/selected/?sort=name", action="trash", all_matching="3")
    assert trashed_names() == {"Alpha", "Beta"}


def test_the_trash_restores_several_and_asks_before_it_deletes(group, ships):
    url = "/ships/trash/selected/"
    act(group.player, "trash", ships)
    act(group.player, "restore", ships[:1], url)
    assert "Delete 2 ships for good?" in group.player.post(url, action="delete", all_matching="2")
    assert trashed_names() == {"Beta", "Gamma"}
    assert "Deleted 2 ships." in act(group.player, "delete", ships, url)
    assert list(column("name")) == ["Alpha"]


@pytest.mark.parametrize(
    ("fields", "cause"), [({}, "No ship in this list"), ({"ship": "x"}, "can&#x27;t be read"), (None, "Choose what")]
)
def test_a_request_that_makes_no_sense_is_explained(group, ships, fields, cause):
    assert cause in group.player.post("/ships/selected/", **({"ship": ships[0].ship} if fields is None else fields))
