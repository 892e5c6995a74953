import json

import pytest
from bs4 import BeautifulSoup

from designs.advisor import matchup_grid
from designs.common.chances import format_chance
from designs.models import Design
from tests.builder_tab import Tab
from tests.house_edits import HouseRulesEditor


def ask(tab, changes=(), before=None, **settings):
    extra = {"_settings": json.dumps(settings), "_before": json.dumps(before or {}), "_with_form": "1"}
    return tab.client.post(tab.edit_url.replace("edit", "odds"), tab.prepare(changes) | extra).json()


def results(answer):
    return BeautifulSoup(answer["results"], "html.parser")


def text_of(answer, selector):
    return " ".join(results(answer).select_one(selector).text.split())


@pytest.mark.parametrize(
    ("chance", "text"), [(0, "0%"), (0.004, "<1%"), (0.614, "61%"), (0.996, ">99%"), (1 - 1e-13, "100%")]
)
def test_only_what_is_certain_shows_as_certain(chance, text):
    assert format_chance(chance) == text


@pytest.mark.parametrize(("system", "stock"), [("d6", "harrow"), ("exalted", "ember-wasp"), ("modular", "warden")])
def test_a_ship_is_evenly_matched_with_itself_and_asking_saves_nothing(client, db, system, stock):
    answer = ask(Tab(client, f"/build/{system}/?from={stock}"), opponent=f"stock:{stock}")
    figures = answer["figures"]
    assert figures["own rounds"][1] == figures["opponent rounds"][1] != "never"
    assert figures["own survival"][1] == figures["opponent survival"][1]
    assert not Design.objects.exists()


def test_one_die_reaches_short_range_as_its_faces_say(x_wing):
    # Short range is 10, so a lone Wild Die needs a 6 and then 4 or more: 1/6 × 1/2.
    changes = {"weapons.guns.fire_control": "0D"}
    answer = ask(x_wing, changes, own_gunnery="1d", range="short", dodge="none")
    assert text_of(answer, "#odds-own-fire .odds-hit") == "8% to hit"


def test_the_last_edit_shows_what_it_changed_and_which_way(x_wing):
    before = ask(x_wing, {"hull": "2D"})["figures"]
    answer = ask(x_wing, {"hull": "4D"}, before)
    old, new = before["opponent survival"][1], answer["figures"]["opponent survival"][1]
    assert f"You survive a volley {old} → {new}" in text_of(answer, "#odds-changes")
    assert "It survives" not in text_of(answer, "#odds-changes")
    assert {each["class"][0] for each in results(answer).select("#odds-changes b")} == {"better"}
    assert "none of these" in text_of(ask(x_wing, {"name": "Renamed"}, answer["figures"]), "#odds-changes")


def test_unreadable_dice_are_named_and_the_default_counts(x_wing):
    answer = ask(x_wing, own_gunnery="lots")
    assert list(answer["errors"]) == ["own_gunnery"]
    assert answer["figures"] == ask(x_wing)["figures"]


def test_an_unreadable_ship_gives_no_figures(x_wing):
    answer = ask(x_wing, {"hull": "?"})
    assert (answer["isStale"], answer["figures"]) == (True, {})


def test_a_hidden_opponent_is_like_one_that_never_was(group):
    own = group.x_wing(group.player)
    enemy = group.x_wing(group.gm, name="Night Terror")
    Design.objects.filter(pk=enemy.ship).update(hidden=False)
    assert "Night Terror" in ask(own, opponent=enemy.ship)["form"]
    Design.objects.filter(pk=enemy.ship).update(hidden=True)
    answer = ask(own, opponent=enemy.ship)
    assert answer == ask(own, opponent="nothing")
    assert "Night Terror" not in str(answer)
    assert "Choose another" in answer["results"]


def test_a_stock_opponent_fights_under_the_house_rules(group):
    editor = HouseRulesEditor(group)
    editor.change("damage_bands", "light", name="Scorched")
    editor.apply("leave")
    answer = ask(group.x_wing(group.player), opponent="stock:harrow")
    assert "Scorched" in text_of(answer, "#odds-own-fire")


def test_malformed_settings_are_refused(x_wing):
    assert x_wing.client.post("/build/d6/odds/", x_wing.prepare() | {"_before": "[1"}).status_code == 400


def test_in_the_grid_an_unarmed_ship_beats_nobody(client, db):
    unarmed = Tab(client, "/build/d6/")
    unarmed.edit(name="Barge")
    page = client.get("/compare/d6/", {"ship": ["stock:harrow", unarmed.ship]})
    cells = BeautifulSoup(page.content, "html.parser").select(".matchups tbody td")
    assert [cell.get("class") for cell in cells] == [None, ["ahead"], ["behind"], None]
    assert cells[2].strong.text == "0%"


def test_a_grid_that_takes_too_long_stops_and_says_so(client, db, monkeypatch):
    monkeypatch.setattr(matchup_grid, "thread_time", iter([0, 0, matchup_grid.MAX_CPU_SECONDS + 1]).__next__)
    page = client.get("/compare/d6/", {"ship": ["stock:harrow", "stock:kestrel", "stock:nightjar"]})
    assert len(BeautifulSoup(page.content, "html.parser").select(".matchups td strong")) == 2
    assert "Compare fewer at once." in page.text
