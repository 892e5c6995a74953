import pytest

from designs.models import Vessel
from tests.gaming_group import stored_design
from tests.play_pages import commission, open_imported_ship, refit, stock_ship
from tests.support import ship_file

LASER = {"type": "laser", "damage": "6D"}
TORPEDOES = {"type": "torpedo", "damage": "9D", "ammo_capacity": 6, "ammo_loaded": 6}


def fighter(person, *weapons):
    tab = open_imported_ship(
        person, ship_file("d6", ship_class="starfighter", hull="4D", space=8, weapons=list(weapons))
    )
    [page] = commission(person, tab, "Red")
    return tab, page


def remove_row(tab, row):
    tab.fields = {name: text for name, text in tab.fields.items() if not name.startswith(f"{row}.")}
    assert tab.edit().outcome == "saved"


def test_an_imported_ship_keeps_its_damage_and_ammunition_through_a_refit_and_its_undo(group):
    tab, page = fighter(group.player, LASER, TORPEDOES)
    page.do(group.player, "spend-weapon-1")
    page.do(group.player, "spend-weapon-1")
    lost = {"effect": "one weapon", "name": "Weapon destroyed", "weapons": {"weapon-0": 1}}
    Vessel.objects.update(state=page.vessel.state | {"harms": [lost]})
    tab.edit(space="9")
    assert "Refitted" in refit(group.player, page)
    assert all(text in page.read(group.player) for text in ("4 of 6 rounds", "Out of action: Laser"))
    page.undo(group.player)
    assert all(text in page.read(group.player) for text in ("4 of 6 rounds", "Out of action: Laser"))


@pytest.mark.parametrize(("removed", "left"), [("row-1", "6 of 6"), ("row-2", "5 of 6")])
def test_of_two_identical_rows_the_one_that_stays_keeps_its_own_rounds(group, removed, left):
    tab, page = fighter(group.player, TORPEDOES, TORPEDOES)
    page.do(group.player, "spend-weapon-0")
    remove_row(tab, f"weapons.{removed}")
    assert f"{left} rounds" in refit(group.player, page)


def test_a_row_whose_id_is_another_rows_place_is_a_weapon_of_its_own(group):
    _, page = fighter(group.player, LASER | {"id": "1"}, TORPEDOES)
    assert all(text in page.read(group.player) for text in ("Fire: Laser", "Fire: Proton"))


def test_a_modular_ship_keeps_its_damaged_weapons_and_custom_modules(group):
    spec = {"weapons": [{"type": "w2", "label": "Flak"}], "custom": [{"label": "Galley"}]}
    tab = open_imported_ship(group.player, ship_file("modular", size="large", **spec))
    [page] = commission(group.player, tab, "Ours")
    page.do(group.player, "break", key="weapon-0")
    page.do(group.player, "break", key="custom-0")
    tab.edit(boosters="2")
    page = refit(group.player, page)
    assert all(text in page for text in ("Refitted", "Flak out", "Galley out"))


def test_a_vessel_that_an_earlier_version_refitted_has_its_damage_back(group):
    _, page = fighter(group.player, LASER | {"id": "row-1"}, TORPEDOES | {"id": "row-2"})
    lost = {"effect": "one weapon", "weapons": {"weapon-0": 1}}
    Vessel.objects.update(state={"rounds": {"weapon-1": 4}, "harms": [lost]})
    assert all(text in page.read(group.player) for text in ("4 of 6 rounds", "Out of action: Laser"))
    Vessel.objects.update(state={"rounds": {"weapon-1": 4, "weapon-row-2": 3}})
    assert "3 of 6 rounds" in page.read(group.player)


def test_parts_that_a_refit_takes_off_leave_nothing_behind(group):
    tab = stock_ship(group, group.player, "modular", "rookery")
    [page] = commission(group.player, tab, "Rookery")
    page.do(group.player, "plot")
    page.do(group.player, "dock", mass="1")
    page.do(group.player, "break", key="docking_bays")
    assert {"jump_in", "docked_tons", "damaged"} <= set(page.vessel.state)
    tab.edit(hyperdrives="0", docking_bays="0", docked_tons="0")
    assert "It is now: Sound" in refit(group.player, page)
    assert not {"jump_in", "docked_tons", "damaged"} & set(page.vessel.state)


def test_a_refit_replaces_only_the_crews_figures_that_it_changes(group, battle):
    crew = {"crew": 2, "pilot_pool": 3, "gunner_pool": 4, "hearthstone": 0, "essence": 1, "awareness_pool": 0}
    battle.crew.do(group.player, "crew", **crew)
    battle.tab.edit(pilot_pool="11", hearthstone="3")
    refit(group.gm, battle.crew)
    form = group.player.text(f"{battle.crew.url}controls/crew/")
    for name, value in {"crew": 2, "pilot_pool": 11, "gunner_pool": 4, "hearthstone": 3}.items():
        assert f'name="{name}" value="{value}"' in form


def test_the_refit_bill_is_for_the_chosen_revision(group, battle):
    for pool in ("8", "9"):
        battle.tab.edit(pilot_pool=pool)
        commission(group.player, battle.tab, "Sister")
    assert stored_design(battle.tab).revision == 3
    answer = group.player.client.post(f"{battle.crew.url}refit/", {"revision": 2, "bill": ""})
    assert answer.url.endswith("?from=1&to=2")
    assert battle.crew.vessel.revision == 1
