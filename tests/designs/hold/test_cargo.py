from fractions import Fraction
from uuid import uuid4

import pytest

from designs.play.account_export import export_vessels
from tests.hold_pages import load, stock_vessels, unload
from tests.html_forms import words


@pytest.fixture
def freighter(group):
    """Its hold takes 120 tons."""
    return stock_vessels(group, group.player, "d6", "dustwren", "Wren")[0]


def test_cargo_adds_up_exactly_against_the_capacity(group, freighter):
    load(group.player, freighter, "Ore", "100 t")
    load(group.ally, freighter, "ore", "0.1")
    page = load(group.player, freighter, "Spice", "200kg")
    assert freighter.vessel.cargo_items == {"Ore": Fraction("100.1"), "Spice": Fraction("0.2")}
    assert "100.3 tons of 120 tons 19.7 tons free" in page
    assert "That is 19.701 tons, and the hold has 19.7 tons free." in load(group.gm, freighter, "Ice", "19.701")
    load(group.player, freighter, "Ice", "19.7")
    assert "The hold is full." in load(group.player, freighter, "Ice", "1 kg")
    load(group.player, freighter, "Datacard", "0")
    assert list(freighter.vessel.cargo_items) == ["Ore", "Spice", "Ice", "Datacard"]


@pytest.mark.parametrize("tons", ["", "heavy", "-3", "9" * 40])
def test_a_bad_weight_is_named(group, freighter, tons):
    assert "Weight:" in load(group.player, freighter, "Ore", tons)
    assert freighter.vessel.cargo == []


def test_a_refusal_keeps_what_was_typed(group, freighter):
    fields = {"name": "Ore", "tons": "121", "token": uuid4()}
    html = group.player.client.post(f"{freighter.url}cargo/", fields, headers={"HX-Request": "true"}).text
    assert 'value="121"' in html
    assert "120 tons free." in words(html)


def test_a_double_tap_counts_once(group, freighter):
    token = uuid4()
    for _ in range(2):
        load(group.player, freighter, "Ore", "30", token=token)
    for _ in range(2):
        unload(group.player, freighter, "Ore", "10", token=token)
    assert freighter.vessel.cargo_items == {"Ore": 20}


def test_unloading_is_logged_and_can_be_undone(group, freighter):
    load(group.player, freighter, "Ore", "30")
    assert "has only 30 tons" in unload(group.player, freighter, "Ore", "31")
    assert "The hold is empty." in unload(group.player, freighter, "Ore")
    assert "is not in the hold" in unload(group.ally, freighter, "Ore")
    assert "Unloaded Ore, 30 tons." in freighter.read(group.viewer, "log/")
    freighter.undo(group.player)
    assert freighter.vessel.cargo_items == {"Ore": 30}


def test_spare_tanks_take_room(group):
    [smuggler] = stock_vessels(group, group.player, "d6", "nightjar", "Nightjar")
    assert "Spare baffled tanks" in smuggler.read(group.player, "hold/")
    assert "That is 20 tons, and the hold has" in load(group.player, smuggler, "Ore", "20")


def test_a_damaged_cargo_bay_leaves_a_full_hold_overloaded(group):
    [mule] = stock_vessels(group, group.player, "modular", "packmule", "Mule")
    vessel = mule.vessel
    load(group.player, mule, "Ore", str(vessel.rule_system.hold.cargo_space(vessel.load_state()).for_cargo))
    type(vessel).objects.update(state={"damaged": {"cargo_bays": 1}})
    # A Small ship's bay holds 2 tons.
    assert "2 tons too much" in mule.read(group.player, "hold/")


def test_exalted_cargo_has_no_limit(group):
    [ox] = stock_vessels(group, group.player, "exalted", "patient-ox", "Ox")
    assert "5,000 tons aboard" in load(group.player, ox, "Jade", "5,000")


def test_cargo_is_in_the_accounts_download(group, freighter):
    load(group.player, freighter, "Ore", "2.5")
    [exported] = export_vessels(group.player.user, [group.player.member])
    assert exported["cargo"] == [{"name": "Ore", "tons": 2.5}]
