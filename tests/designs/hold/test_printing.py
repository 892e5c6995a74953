import pytest

from designs.models import Vessel
from tests.hold_pages import load, stock_vessels
from tests.html_forms import words


def ticked(page):
    vessel = page.vessel
    return {
        row.label: row.ticked for row in vessel.rule_system.exchange.vessel_boxes(vessel.load_state()) if row.ticked
    }


@pytest.mark.parametrize(("system", "key"), [("d6", "dustwren"), ("modular", "packmule"), ("exalted", "patient-ox")])
def test_a_new_vessel_prints_with_nothing_ticked(group, system, key):
    [page] = stock_vessels(group, group.player, system, key, "Wren")
    load(group.player, page, "Ore", "2")
    html = group.viewer.text(f"{page.url}print/")
    assert "data-ticked" not in html
    assert "Hold Ore 2 tons" in words(html)


def test_d6_damage_is_ticked_and_named(group):
    [page] = stock_vessels(group, group.player, "d6", "dustwren", "Wren")
    harms = [{"effect": "moves", "amount": 1, "name": "Drive damage"}]
    Vessel.objects.update(state={"level": "heavy", "harms": harms, "ionized": 1})
    assert ticked(page) == {"Damage": 2, "Ionized": 1, "Paces lost": 1}
    html = group.player.text(f"{page.url}print/")
    assert html.count("data-ticked") == 4
    assert "Drive damage" in html


def test_exalted_damage_fills_the_track_in_order(group):
    # A Large frame has 16 undamaged levels before any armor.
    [page] = stock_vessels(group, group.player, "exalted", "patient-ox", "Ox")
    Vessel.objects.update(state={"damage": 5})
    assert ticked(page) == {"Undamaged": 5}
    Vessel.objects.update(state={"damage": 500})
    assert ticked(page)["Destroyed"] == 1
