import json
import re
from html import unescape

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from rules.dice import Dice
from tests.builder_tab import Tab
from tests.designs.ships.test_review import waive
from tests.gaming_group import stored_design
from tests.house_edits import HouseRulesEditor
from tests.html_forms import fields_of, words

DICE = st.integers(0, 20).map(lambda pips: str(Dice(pips)))
COUNT = st.integers(0, 14).map(str)
CHOICES = st.one_of(
    st.dictionaries(st.sampled_from(["hull", "shields", "weapons.guns.damage"]), DICE, min_size=1),
    st.dictionaries(st.sampled_from(["space", "cargo_tons", "weapons.guns.count"]), COUNT, min_size=1),
    st.fixed_dictionaries({"ship_class": st.sampled_from(["starfighter", "transport", "capital"])}),
)


def ask(tab, topic, **more):
    return tab.client.post(tab.edit_url.replace("/edit/", f"/{topic}/"), tab.prepare() | more)


def hints(tab, *choices):
    return ask(tab, "hints", _choices=json.dumps(choices)).json()["hints"]


def amount(change):
    return int(change.replace(",", "").replace("−", "-"))


def proposals(tab, role="", **choices):
    page = ask(tab, "brief").content.decode().replace("<form ", '<form class="brief" ')
    chosen = {f"_brief-{key}": text for key, text in choices.items()} | {"_role": role}
    page = ask(tab, "brief", **fields_of(page, "brief") | chosen)
    html = page.content.decode()
    return [dict(json.loads(unescape(each))) for each in re.findall(r'data-fields="(.*?)"', html)], words(html)


def take(tab, fields):
    tab.fields = dict(fields)
    return tab.edit()


@settings(max_examples=25, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(choice=CHOICES)
def test_a_hint_equals_the_change_that_follows(x_wing, choice):
    before = x_wing.edit().total
    (hint,) = hints(x_wing, choice)
    after = x_wing.edit(choice)
    assert amount(hint["change"] or "0") == after.total - before
    assert hint["summary"] == after.state["summary"]


def test_a_hint_is_silent_on_no_change_and_on_a_limit_already_broken(x_wing):
    x_wing.edit(hull="4D+2")
    same, further = hints(x_wing, {"name": "Red Six"}, {"hull": "5D"})
    assert (same["change"], further["breaks"], further["summary"]["verdict"]) == ("", "", "1 problem")


def test_a_hint_warns_of_a_limit_and_saves_nothing(x_wing):
    allowed, too_much, unreadable = hints(x_wing, {"hull": "4D+1"}, {"hull": "4D+2"}, {"hull": "?"})
    assert (allowed["breaks"], unreadable) == ("", None)
    assert "at most 4D+1" in too_much["breaks"]
    assert stored_design(x_wing).total == "193957"


def test_a_hints_verdict_counts_the_gms_waiver(group):
    tab = group.x_wing(group.player, {"hull": "5D"})
    waive(group, tab, "hull.max:hull")
    covered, worse = hints(tab, {"hull": "4D+2"}, {"hull": "5D+1"})
    assert (covered["summary"]["verdict"], covered["breaks"]) == ("Legal · 1 waived", "")
    assert worse["summary"]["verdict"] == "1 problem"
    assert "at most 4D+1" in worse["breaks"]


def test_a_hint_counts_slots(client):
    (hint,) = hints(Tab(client, "/build/modular/"), {"cargo_bays": "2"})
    assert hint["room"] == "+2 slots"


@pytest.mark.parametrize("choices", ["{", "[1]", '[{"hull": 4}]'])
def test_malformed_choices_are_refused(x_wing, choices):
    assert ask(x_wing, "hints", _choices=choices).status_code == 400


def test_a_free_fix_shows_no_price(client):
    tab = Tab(client, "/build/exalted/?from=ember-wasp")
    tab.edit(frame="incredible")
    fixes = [fix for error in ask(tab, "fixes").json()["errors"] for fix in error]
    assert [fix["change"] for fix in fixes if fix["label"] == "Rating → Artifact 3"] == [""]


def test_a_fix_keeps_to_the_house_rules(group):
    editor = HouseRulesEditor(group)
    editor.change("classes", "starfighter", max_hull="3D")
    editor.apply()
    tab = group.x_wing(group.player)
    ((first, *_),) = ask(tab, "fixes").json()["errors"]
    assert first["label"] == "Hull: 4D → 3D"
    assert take(tab, first["fields"]).total == 193_957 + amount(first["change"])
    assert not stored_design(tab).error_count


def test_proposals_keep_the_name_and_what_is_locked(x_wing):
    found, _ = proposals(x_wing, budget="150k", weapons="lock", hull="lock")
    assert found
    for fields in found:
        assert take(x_wing, fields).total <= 150_000
        design = stored_design(x_wing)
        assert (design.error_count, design.name, design.file["spec"]["hull"]) == (0, "Red Five", "4D")
        assert [weapon["damage"] for weapon in design.file["spec"]["weapons"]] == ["6D", "9D"]


@pytest.mark.parametrize(
    ("choices", "message"),
    [
        ({"budget": ""}, "Give a budget"),
        ({"budget": "lots"}, "Write it like 200,000"),
        ({"budget": "20,000", "weapons": "lock"}, "No legal ship was found"),
    ],
)
def test_no_proposal_comes_with_a_reason(x_wing, choices, message):
    found, text = proposals(x_wing, **choices)
    assert not found
    assert message in text


def test_a_player_cannot_ask_for_more_than_the_gms_budget(group):
    group.set_budget("200,000")
    found, text = proposals(group.x_wing(group.player), budget="1 million")
    assert not found
    assert "budget for this ship is 200,000" in text


def test_a_budget_too_small_for_what_matters_says_so(x_wing):
    _, text = proposals(x_wing, budget="1", weapons="3")
    assert "this one goes without firepower" in text


def test_a_hyperdrive_comes_with_a_nav_computer(x_wing):
    (best, *_), _ = proposals(x_wing, budget="300k", hyperdrive="3")
    assert (best["hyperdrive"], best["accessories.nav-computer"]) == ("×1", "1")
