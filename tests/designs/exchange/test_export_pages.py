import re

import pytest

from designs.models import Fleet
from rules.shipped import stock_ships
from rules.systems import SYSTEMS
from tests.builder_tab import Tab
from tests.html_forms import words


def saved_stock_ship(person, system, stock):
    tab = Tab(person.client, f"/build/{system}/?from={stock}")
    tab.edit(name="Stock")
    return tab


@pytest.mark.parametrize(("system", "is_offered"), [("d6", True), ("modular", False), ("exalted", False)])
def test_the_export_tab_links_a_foundry_actor_for_d6_alone(group, system, is_offered):
    tab = saved_stock_ship(group.player, system, next(iter(stock_ships(SYSTEMS[system]))))
    address = f"{tab.url}export/foundry.json"
    assert (f'href="{address}"' in group.player.text(f"{tab.url}export/")) == is_offered
    assert group.player.client.get(address).status_code == (200 if is_offered else 404)


def weapons_on_card(person, system, stock):
    saved_stock_ship(person, system, stock)
    fleet = Fleet.objects.create(owner=person.user, name="Patrol", system=system)
    fleet.ships.create(design=person.user.designs.get(), quantity=1)
    page = person.text(f"/fleets/{fleet.pk}/print/")
    return [words(each) for each in re.findall(r'<div class="weapon">(.*?)</div>', page, re.S)]


def test_an_exalted_card_prints_each_weapons_figures(group):
    weapons = weapons_on_card(group.player, "exalted", "vigilant-heron")
    assert weapons
    assert all(re.search(r"Speed \d.*Accuracy.*Damage \d.*Range", weapon) for weapon in weapons)


def test_a_d6_card_prints_damage_and_leaves_out_the_skill(group):
    weapons = weapons_on_card(group.player, "d6", "harrow")
    assert weapons
    assert all("Damage" in weapon and "Skill" not in weapon for weapon in weapons)
