"""What "Build it for me" proposes, read as a GM would."""

import json

import pytest
from bs4 import BeautifulSoup

from tests.builder_tab import Tab
from tests.designs.advisor.test_builder_advice import ask, proposals, take
from tests.house_edits import HouseRulesEditor

pytestmark = pytest.mark.django_db


def for_role(tab, role, **choices):
    page = BeautifulSoup(ask(tab, "brief").content, "html.parser")
    preset = json.loads(page.find("input", value=role)["data-preset"])
    return proposals(tab, role, **{name.removeprefix("_brief-"): value for name, value in preset.items()} | choices)


def stock(client, key):
    return Tab(client, f"/build/d6/?from={key}")


@pytest.mark.parametrize(("role", "budget"), [("Smuggler", "100k"), ("Scout", "40k")])
def test_every_hyperdrive_has_a_nav_computer(client, role, budget):
    found, _ = for_role(Tab(client, "/build/d6/"), role, budget=budget)
    assert {fields["accessories.nav-computer"] for fields in found} == {"1"}


def test_a_banned_nav_computer_is_not_proposed(group):
    editor = HouseRulesEditor(group)
    editor.change("accessories", "nav-computer", use="banned")
    editor.apply()
    found, _ = for_role(group.x_wing(group.player), "Scout", budget="100k")
    assert found
    assert not any(fields.get("accessories.nav-computer") for fields in found)


def test_a_fighter_rebuilt_as_a_carrier_is_described_as_one_and_the_best_has_more_bays(client):
    found, text = for_role(stock(client, "kestrel"), "Carrier", budget="500k")
    assert "Cheaper" in text
    assert int(found[0]["bays.starfighter"]) >= int(found[-1]["bays.starfighter"]) > 1
    assert {(fields["role"], fields.get("length", "")) for fields in found} == {("Carrier", "")}


def test_a_ship_that_stays_much_the_same_keeps_its_description(client):
    (best, *_), _ = proposals(stock(client, "kestrel"), budget="60k", weapons="lock")
    assert (best["role"], best["length"]) == ("Short-range interceptor", "8.5 m")


def test_a_liners_fittings_make_way_for_a_smuggler(client):
    tab = stock(client, "meridian")
    (best, *_), text = for_role(tab, "Smuggler", budget="150k")
    assert "Other fittings didn't fit" in text
    assert 75_000 < take(tab, best).total <= 150_000


def test_only_the_lock_at_fault_is_named(client):
    found, text = for_role(stock(client, "meridian"), "Smuggler", budget="150k", rest="lock", speed="lock")
    assert not found
    assert "in the way: Other fittings" in text
    assert "Unlock it above" in text


# The ratings allow 11, 16, 25, 35 and 48 points.
@pytest.mark.parametrize(("budget", "rating", "lower_cap"), [(16, "2", 11), (20, "3", 16), (48, "5", 35)])
def test_the_rating_follows_the_budget(client, budget, rating, lower_cap):
    tab = Tab(client, "/build/exalted/")
    (best, *_), _ = for_role(tab, "Gunboat", budget=str(budget))
    assert best["artifact"] == rating
    assert lower_cap < take(tab, best).total <= budget


def test_a_rating_below_the_budget_is_pointed_out(client):
    _, text = for_role(Tab(client, "/build/exalted/"), "Gunboat", budget="48", kind="1")
    assert "Artifact 1 allows only 11 of this budget" in text


def test_a_rating_with_no_limit_needs_a_budget(client):
    found, text = for_role(Tab(client, "/build/exalted/"), "Interceptor", kind="None")
    assert not found
    assert "Give a budget: Artifact N/A" in text
