import json
import re
from io import BytesIO
from uuid import uuid4
from zipfile import ZipFile

import pytest

from designs.account_data.archive import write_archive
from designs.account_data.deletion import delete_account
from designs.crew import services
from designs.models import CrewAssignment, CrewMember
from designs.services import campaigns
from rules.play.action_context import Visibility
from tests.crew_pages import add_crew, assign
from tests.html_forms import fields_of, words
from tests.play_pages import commission, open_imported_ship, poll_stamp, refit, start_encounter
from tests.project_client import ProjectClient
from tests.support import EXAMPLES


@pytest.fixture
def red(group):
    [vessel] = commission(group.player, group.x_wing(group.player), "Red")
    return vessel


@pytest.fixture
def ace(group):
    return add_crew(group.player, group.url, "Ace", piloting="4d+4", gunnery="4D")


def holders(page):
    return {each.station: each.member.name for each in page.vessel.crew_assignments.all()}


def open_form(person, url):
    opened = fields_of(person.text(url), "crew-form")
    return lambda **changes: words(person.post(url, **opened | changes))


def test_a_pilot_entered_once_flies_two_vessels(group, red, ace):
    [blue] = commission(group.ally, group.x_wing(group.ally), "Blue")
    for page in (red, blue):
        assign(group.ally, page, pilot=ace)
        assert "Ace: piloting 5D+1 + maneuverability 3D 8D+1" in page.read(group.viewer)
    assert "Red : Pilot" in words(group.viewer.text(f"{group.url}crew/"))


@pytest.mark.parametrize(
    ("system", "typed", "message"),
    [
        ("d6", {"piloting": "good"}, "4D"),
        ("d6", {"piloting": "31D"}, "from 1D to 30D"),
        ("d6", {"name": " "}, "required"),
        ("exalted", {"wits": "21"}, "from 0 to 20"),
        ("exalted", {"specialty": "Beams"}, "Choose the Ability"),
    ],
)
def test_a_mistake_is_named_and_nothing_is_saved(group, system, typed, message):
    page = words(group.player.post(f"{group.url}crew/new/{system}/", **{"name": "Ace"} | typed))
    assert message in page
    assert "Nothing was saved" in page
    assert not CrewMember.objects.exists()


def test_a_double_tap_adds_one_person(group):
    send = open_form(group.player, f"{group.url}crew/new/d6/")
    send(name="Ace")
    send(name="Ace")
    assert CrewMember.objects.count() == 1


def test_a_full_roster_refuses_one_more(group, ace, monkeypatch):
    monkeypatch.setattr(services, "MAX_CREW", 1)
    assert "Delete one first" in group.ally.post(f"{group.url}crew/new/d6/", id=uuid4(), name="Extra")


def test_two_edits_at_once_both_count_and_a_clash_is_shown(group, ace):
    first, second, third = (open_form(each, ace.get_absolute_url()) for each in (group.player, group.gm, group.gm))
    first(piloting="6D")
    second(gunnery="5D")
    assert "Someone changed this to “6D”" in third(piloting="7D")
    ace.refresh_from_db()
    assert ace.skills == {"piloting": 18, "gunnery": 15}


def test_two_people_can_each_take_a_station_at_once(group, red, ace):
    droid = add_crew(group.ally, group.url, "Droid", is_droid="on", astrogation="5D")
    first, second = (open_form(each, f"{red.url}crew/") for each in (group.player, group.ally))
    first(pilot=ace.pk)
    second(navigator=droid.pk)
    assert holders(red) == {"pilot": "Ace", "navigator": "Droid"}
    open_form(group.ally, f"{red.url}crew/")(pilot="")
    assert holders(red) == {"navigator": "Droid"}


def test_only_visible_crew_of_the_vessels_system_and_campaign_can_be_posted(group, red):
    for person in (
        add_crew(group.gm, group.url, "Spy", hidden="on"),
        add_crew(group.player, group.url, "Sorcerer", "exalted"),
        add_crew(group.player, "/", "Own"),
    ):
        assert "no longer in the crew" in assign(group.player, red, pilot=person)
    assert holders(red) == {}


def test_open_play_sheets_follow_stations_edits_and_deletion(group, red, ace, django_capture_on_commit_callbacks):
    stamps = [poll_stamp(group.ally, red.url)]
    for change in (
        lambda: assign(group.player, red, pilot=ace),
        lambda: open_form(group.player, ace.get_absolute_url())(piloting="6D"),
        lambda: group.player.post(f"{ace.get_absolute_url()}delete/"),
    ):
        with django_capture_on_commit_callbacks(execute=True):
            change()
        stamps.append(poll_stamp(group.ally, red.url))
    assert len(set(stamps)) == 4


def test_the_crew_of_a_hidden_vessel_gives_nothing_away(group, red, ace):
    [enemy] = commission(group.gm, group.x_wing(group.gm), "Raider")
    encounter = start_encounter(group, "Ambush", red, enemy)
    stamp = poll_stamp(group.player, encounter.get_absolute_url())
    baron = add_crew(group.gm, group.url, "Baron", hidden="on", piloting="9D")
    assign(group.gm, enemy, pilot=baron, gunner=ace)
    assert "Baron: piloting 9D" in enemy.read(group.gm)
    enemy.do(group.gm, "crew-roll", key="pilot")
    assert poll_stamp(group.player, encounter.get_absolute_url()) == stamp
    assert "At no station" in group.player.text(f"{group.url}crew/")
    enemy.reveal(group.gm, Visibility.EVERYTHING)
    assert "Someone unknown: piloting 9D" in enemy.read(group.player)
    for url in (enemy.url, f"{enemy.url}crew/", f"{enemy.url}log/", f"{group.url}crew/", f"{group.url}feed/"):
        assert "Baron" not in group.player.text(url)


def test_a_players_save_leaves_a_hidden_holder_in_place(group, red, ace):
    assign(group.gm, red, engineer=add_crew(group.gm, group.url, "Spy", hidden="on"))
    open_form(group.player, f"{red.url}crew/")(pilot=ace.pk)
    assert holders(red) == {"engineer": "Spy", "pilot": "Ace"}


def test_the_campaign_keeps_the_crew_of_a_deleted_account(group, red, ace):
    add_crew(group.player, "/", "Own")
    assign(group.player, red, pilot=ace)
    delete_account(group.player.user)
    assert list(CrewMember.objects.values_list("name", "owner")) == [("Ace", group.gm.user.pk)]
    assert holders(red) == {"pilot": "Ace"}


def test_a_deleted_campaigns_crew_go_home_and_stay_on_their_owners_vessels(group, red, ace):
    spy = add_crew(group.gm, group.url, "Spy", hidden="on")
    assign(group.gm, red, pilot=ace, gunner=spy)
    campaigns.delete_campaign(group.campaign)
    assert holders(red) == {"pilot": "Ace"}
    assert CrewAssignment.objects.count() == 1
    assert "Spy" in group.gm.text("/crew/")
    assert "Spy" not in group.player.text("/crew/")


def test_the_accounts_download_holds_its_crew(group, red, ace):
    add_crew(group.ally, group.url, "Other")
    assign(group.player, red, pilot=ace, gunner=ace)
    write_archive(group.player.user, target := BytesIO())
    [exported] = json.loads(ZipFile(target).read("account.json"))["crew"]
    assert exported["skills"] == {"Piloting": "5D+1", "Gunnery": "4D"}
    assert exported["stations"] == [{"vessel": str(red.id), "stations": ["Pilot", "Gunner"]}]


def test_an_engineering_team_is_filled_from_the_crew(group, ace):
    lead = add_crew(group.player, group.url, "Lead", engineering="6D", repair="5D+1", weapon_repair="3D", stamina="3D")
    second = add_crew(group.ally, group.url, "Second", engineering="2D", repair="5D", weapon_repair="4D")
    add_crew(group.gm, group.url, "Spy", hidden="on", engineering="9D")
    url = f"{ProjectClient(group.player, group.x_wing(group.player)).url}steps/blueprints/"
    page = group.gm.text(url)
    assert re.findall(r'name="add_crew"\s+value="(\w+)"', page) == [lead.pk.hex, second.pk.hex]
    for person in (lead, second, lead):
        page = group.gm.post(url, **fields_of(page, "plan"), add_crew=person.pk.hex)
    fields = fields_of(page, "plan")
    names = ("name", "skill", "stamina", "knows0", "knows1")
    assert [fields[f"w0-{name}"] for name in names] == ["Lead", "6D", "3D", "5D+1", "3D"]
    assert [fields[f"w1-{name}"] for name in names] == ["Second", "2D", "2D", "5D", "4D"]
    assert "w2-skill" not in fields


def test_a_test_flight_offers_the_crews_pilots(group, ace):
    project = ProjectClient(group.player, group.x_wing(group.player))
    project.take(group.gm, "blueprints", dice="30")
    project.take(group.gm, "prototype", dice="30")
    url = f"{project.url}steps/flight/"
    [link] = re.findall(r'href="([^"]*)">Ace · 5D\+1', group.gm.text(url))
    assert fields_of(group.gm.text(url + link), "plan")["pilot"] == "5D+1"


def test_a_gunner_keeps_an_imported_ships_weapon_through_a_refit(group):
    tab = open_imported_ship(group.player, EXAMPLES["d6-x-wing"]["ship"])
    [own] = commission(group.player, tab, "Own")
    assign(group.player, own, **{"gunner-weapon-row-2": add_crew(group.player, "/", "Bomber", gunnery="6D")})
    tab.edit(space="7")
    assert "Refitted" in refit(group.player, own)
    assert "Bomber: gunnery 6D + fire control 2D 8D" in own.read(group.player)
