"""Hints, proposals and comparisons under effects and limits, through the pages and with the dialog's defaults."""

from math import ceil

import pytest

from rules.store.editions import publish
from rules.store.rows import table_models
from rules.systems import SYSTEMS
from tests.builder_tab import Tab
from tests.designs.advisor.test_builder_advice import ask, hints, take
from tests.designs.advisor.test_compare import bests, compared, row
from tests.designs.advisor.test_roles import for_role, stock
from tests.gaming_group import stored_design
from tests.house_edits import HouseRulesEditor
from tests.rules.custom_rules import COLUMNS

pytestmark = pytest.mark.django_db

COMM = "accessories.military-comm"
TORPEDOES = ("weapons.torpedo", "at-most", "2", "", "classes.transport")
PODS = ("accessories.escape-pod", "at-least", "1/6", "people")
JAMMER = (COMM, "at-least", "1", "", "accessories.sensor-jammer")
CIVILIANS = ("space", "at-most", "6", "", "classes.transport classes.capital-transport")
NEEDS_A_COMM = (COMM, "at-least", "1", "", "classes.transport")


def add_rules(system_key="d6", **tables):
    models = table_models(SYSTEMS[system_key])
    for table, rows in tables.items():
        for index, cells in enumerate(rows):
            defaults = {"level": "error"} if table == "limits" else {}
            values = defaults | dict(zip(COLUMNS[table], cells, strict=False))
            models[table].objects.create(key=f"house-{index}", origin="house", **values)
    publish(SYSTEMS[system_key])


def add_house_rule(group, table, **cells):
    editor = HouseRulesEditor(group)
    editor.add(table, **cells)
    editor.apply()


def best_legal_spec(tab, role, **choices):
    (best, *_), _ = for_role(tab, role, **choices)
    take(tab, best)
    design = stored_design(tab)
    assert not design.error_count
    return best


def count(fields, *names):
    return sum(int(fields.get(name) or 0) for name in names)


def test_a_smuggler_keeps_to_a_cap_on_space(client):
    add_rules(limits=[CIVILIANS])
    best = best_legal_spec(Tab(client, "/build/d6/"), "Smuggler", budget="150,000")
    assert 0 < count(best, "space") <= 6


def test_a_smuggler_has_its_crew_and_a_pod_for_every_six(client):
    add_rules(limits=[PODS])
    best = best_legal_spec(Tab(client, "/build/d6/"), "Smuggler", budget="150,000")
    crew = count(best, "crew.seated", "crew.berthed")
    people = crew + count(best, "passengers.seat", "passengers.standard")
    assert crew
    assert count(best, "accessories.escape-pod") == ceil(people / 6)


@pytest.mark.parametrize("limit", [NEEDS_A_COMM, JAMMER])
def test_a_required_accessory_is_added_to_those_that_are_kept(client, limit):
    add_rules(limits=[limit, TORPEDOES])
    tab = Tab(client, "/build/d6/")
    tab.edit({"accessories.sensor-jammer": "1"})
    best = best_legal_spec(tab, "Smuggler", budget="300,000")
    assert (count(best, COMM), count(best, "accessories.sensor-jammer")) == (1, 1)


def test_locked_fittings_gain_nothing(client):
    add_rules(limits=[NEEDS_A_COMM])
    found, text = for_role(Tab(client, "/build/d6/"), "Smuggler", budget="150,000", rest="lock")
    assert not found
    assert "At least 1 Military comm" in text


def test_a_part_that_needs_a_larger_hull_is_not_left_on_a_tiny_one(client):
    part = f"equipment.{next(iter(SYSTEMS['modular'].shipped_tables.equipment))}"
    add_rules("modular", limits=[(part, "at-most", "0", "", "sizes.diminutive sizes.tiny")])
    tab = Tab(client, "/build/modular/")
    tab.edit({part: "1"})
    assert not count(best_legal_spec(tab, "Interceptor", budget="150,000", kind="tiny"), part)


def test_a_ship_far_over_budget_gets_fixes_under_a_cap_on_space(client):
    add_rules(limits=[("space", "at-most", "1")])
    tab = stock(client, "kestrel")
    tab.edit(budget="15,000")
    assert any(ask(tab, "fixes").json()["errors"])


@pytest.mark.parametrize("system", SYSTEMS.values(), ids=list(SYSTEMS))
def test_hints_cope_with_a_limit_on_every_stat(client, system):
    stats = system.tables_type.stat_types
    floors = [(name, "at-least", "50D" if stat.is_dice else "900000") for name, stat in stats.items()]
    add_rules(system.key, limits=[*floors, *((name, "at-most", "0") for name in stats)])
    choices = {"d6": {"space": "3"}, "modular": {"crew": "3"}, "exalted": {"thrusters": "high-yield"}}
    (hint,) = hints(Tab(client, f"/build/{system.key}/"), choices[system.key])
    assert "can be at most 0" in hint["breaks"]


def test_a_hint_warns_of_a_limit_and_of_an_effect_that_breaks_one(client):
    add_rules(effects=[(COMM, "space", "add", "2")], limits=[CIVILIANS])
    tab = Tab(client, "/build/d6/")
    tab.edit(ship_class="transport", space="5")
    allowed, too_fast, boosted = hints(tab, {"space": "6"}, {"space": "7"}, {COMM: "1"})
    assert allowed["breaks"] == ""
    assert all("Space can be at most 6" in hint["breaks"] for hint in (too_fast, boosted))
    assert "This ship has 7" in boosted["breaks"]


def test_a_comparison_shows_stats_after_effects(group):
    add_house_rule(group, "effects", part=COMM, stat="hull", change="add", amount="1D")
    plain = group.x_wing(group.player)
    fitted = group.x_wing(group.player)
    fitted.edit({COMM: "1"})
    page = compared(group.player.client, plain.ship, fitted.ship)
    assert [cell.text.split()[0] for cell in row(page, "Hull").select("td")] == ["4D", "5D"]
    assert bests(page, "Hull") == [False, True]


def test_the_plot_draws_a_custom_limit(group):
    add_house_rule(group, "limits", subject="hull", test="at-most", amount="3D")
    tab = group.x_wing(group.player, hull="2D")
    plot = compared(group.player.client, tab.ship, stat="hull").select_one(".curve")
    assert plot.select_one(".limit").find_previous_sibling().th.text.strip() == "3D"
