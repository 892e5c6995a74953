import re
from importlib import import_module
from types import SimpleNamespace

import pytest
from django.apps import apps
from django.db import connection

from designs.models import Design
from rules.d6.system import D6
from rules.house.changes import house_tables
from rules.house.file import read_house_rules
from rules.reader import read_ship
from rules.shipped import shipped_tables
from tests.builder_tab import Tab
from tests.designs.house_rules.armor_plating import ROWS, TRANSPORT, rules_file
from tests.designs.library.test_library import names
from tests.gaming_group import stored_design


def figures(design):
    return {figure["label"]: f"{figure['text']} {figure['detail']}".strip() for figure in design.labelled_figures}


def test_a_d6_card_shows_the_stat_blocks_figures_and_guns_before_torpedoes(x_wing):
    shown = figures(stored_design(x_wing))
    assert shown == {"Hull": "4D", "Shields": "1D", "Space": "8", "Hyperdrive": "x1", "Main guns": "6D Laser cannons"}
    for view in ("", "table"):
        html = x_wing.client.get("/ships/", {"view": view}).text
        assert all(re.search(rf">\s*{text}\s*<", html) for text in ("4D", "1D", "8", "x1", "6D", "Space"))


def test_capital_guns_say_their_scale(client):
    tab = Tab(client, "/build/d6/?from=bulwark")
    tab.edit()
    assert figures(stored_design(tab))["Main guns"].endswith(", capital")


def test_modular_figures(client):
    tab = Tab(client, "/build/modular/")
    tab.edit(name="Brick")
    shown = figures(stored_design(tab))
    assert (shown["Shields"], shown["Hyperdrive"], shown["Main guns"]) == ("None", "None", "None")


@pytest.mark.parametrize(("system", "stock"), [("modular", "warden"), ("exalted", "vigilant-heron")])
def test_figures_are_those_of_the_stat_block(client, system, stock):
    tab = Tab(client, f"/build/{system}/?from={stock}")
    tab.edit()
    design = stored_design(tab)
    sheet = client.get(f"{tab.url}export/").context["text"]
    shown = figures(design)
    del shown["Shields" if system == "modular" else "Main guns"]
    assert "None" not in shown.values()
    for text in shown.values():
        assert text.split()[0] in sheet


@pytest.fixture
def fleet_of_four(group):
    group.x_wing(group.player, name="Fighter", hull="4D", hyperdrive="1", space="8")
    group.x_wing(group.player, name="Tank", hull="10D", hyperdrive="12", space="10")
    group.x_wing(group.player, name="Frigate", ship_class="capital", hull="5D", hyperdrive="2", space="4")
    group.x_wing(group.player, name="Skiff", hull="2D+2", hyperdrive="", space="9")
    return group


SORTS = {
    # 5D at capital scale is 11D against a starfighter.
    "hull": ["Frigate", "Tank", "Fighter", "Skiff"],
    "-hull": ["Skiff", "Fighter", "Tank", "Frigate"],
    "speed": ["Tank", "Skiff", "Fighter", "Frigate"],
    "hyperdrive": ["Fighter", "Frigate", "Tank", "Skiff"],
    "-hyperdrive": ["Skiff", "Tank", "Frigate", "Fighter"],
    "-name": ["Tank", "Skiff", "Frigate", "Fighter"],
}


def test_sorting_is_by_how_good_a_figure_is(fleet_of_four):
    assert {sort: names(fleet_of_four.player.text(f"/ships/?view=table&sort={sort}")) for sort in SORTS} == SORTS


def test_a_heading_sorts_and_then_reverses_and_keeps_the_search(fleet_of_four):
    def hull_link(url):
        return re.search(r'href="([^"]+)">Hull<', fleet_of_four.player.text(url))[1].replace("&amp;", "&")

    first = hull_link("/ships/?view=table&q=f")
    assert (first, hull_link(f"/ships/{first}")) == ("?view=table&q=f&sort=hull", "?view=table&q=f&sort=-hull")


def test_both_views_have_the_same_actions(fleet_of_four):
    def actions(url):
        return re.findall(r'action="(/ships/[\w-]+/(?:rename|copy|trash)/)"', fleet_of_four.player.text(url))

    assert len(actions("/ships/")) == 12
    assert len(actions(fleet_of_four.url)) == 8
    for url in ("/ships/", fleet_of_four.url):
        assert actions(url) == actions(f"{url}?view=table")


def test_the_upgrade_fills_in_older_ships_and_passes_over_a_damaged_one(fleet_of_four):
    before = dict(Design.objects.values_list("name", "key_figures"))
    Design.objects.update(key_figures={})
    Design.objects.filter(name="Skiff").update(file={"system": "d6", "spec": 1})
    migration = import_module("designs.migrations.0010_fill_key_figures")
    migration.fill_key_figures(apps, SimpleNamespace(connection=connection))
    assert dict(Design.objects.values_list("name", "key_figures")) == before | {"Skiff": {}}
    assert set(figures(Design.objects.get(name="Skiff")).values()) == {"–"}


def test_figures_are_after_effects():
    core = shipped_tables(D6)
    tables = house_tables(D6, core, read_house_rules(rules_file(*ROWS), D6, core).changes)
    shown = D6.key_figures(D6.calculate(read_ship(TRANSPORT), tables))
    # Two layers of plating, on the 4D hull and Space 5 that were bought.
    assert (shown.hull.text, shown.speed.text) == ("6D", "3")
