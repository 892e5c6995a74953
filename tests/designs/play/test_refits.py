import pytest

from designs.models import Vessel
from tests.deck import commission, imported, refit, stock_ship
from tests.support import ship_file
from tests.table import stored

LASER = {"type": "laser", "damage": "6D"}
TORPEDOES = {"type": "torpedo", "damage": "9D", "ammo_capacity": 6, "ammo_loaded": 6}


def fighter(person, *weapons):
    tab = imported(person, ship_file("d6", ship_class="starfighter", hull="4D", space=8, weapons=list(weapons)))
    [deck] = commission(person, tab, "Red")
    return tab, deck


def remove_row(tab, row):
    tab.fields = {name: text for name, text in tab.fields.items() if not name.startswith(f"{row}.")}
    assert tab.edit().outcome == "saved"


def test_an_imported_ship_keeps_its_damage_and_ammunition_through_a_refit_and_its_undo(table):
    tab, deck = fighter(table.player, LASER, TORPEDOES)
    deck.do(table.player, "spend-weapon-1")
    deck.do(table.player, "spend-weapon-1")
    lost = {"effect": "one weapon", "name": "Weapon destroyed", "weapons": {"weapon-0": 1}}
    Vessel.objects.update(state=deck.vessel.state | {"harms": [lost]})
    tab.edit(space="9")
    assert "Refitted" in refit(table.player, deck)
    assert all(text in deck.read(table.player) for text in ("4 of 6 rounds", "Out of action: Laser"))
    deck.undo(table.player)
    assert all(text in deck.read(table.player) for text in ("4 of 6 rounds", "Out of action: Laser"))


@pytest.mark.parametrize(("removed", "left"), [("row-1", "6 of 6"), ("row-2", "5 of 6")])
def test_of_two_identical_rows_the_one_that_stays_keeps_its_own_rounds(table, removed, left):
    tab, deck = fighter(table.player, TORPEDOES, TORPEDOES)
    deck.do(table.player, "spend-weapon-0")
    remove_row(tab, f"weapons.{removed}")
    assert f"{left} rounds" in refit(table.player, deck)


def test_a_row_whose_id_is_another_rows_place_is_a_weapon_of_its_own(table):
    _, deck = fighter(table.player, LASER | {"id": "1"}, TORPEDOES)
    assert all(text in deck.read(table.player) for text in ("Fire: Laser", "Fire: Proton"))


def test_a_modular_ship_keeps_its_damaged_weapons_and_custom_modules(table):
    spec = {"weapons": [{"type": "w2", "label": "Flak"}], "custom": [{"label": "Galley"}]}
    tab = imported(table.player, ship_file("modular", size="large", **spec))
    [deck] = commission(table.player, tab, "Ours")
    deck.do(table.player, "break", key="weapon-0")
    deck.do(table.player, "break", key="custom-0")
    tab.edit(boosters="2")
    page = refit(table.player, deck)
    assert all(text in page for text in ("Refitted", "Flak out", "Galley out"))


def test_a_vessel_that_an_earlier_version_refitted_has_its_damage_back(table):
    _, deck = fighter(table.player, LASER | {"id": "row-1"}, TORPEDOES | {"id": "row-2"})
    lost = {"effect": "one weapon", "weapons": {"weapon-0": 1}}
    Vessel.objects.update(state={"rounds": {"weapon-1": 4}, "harms": [lost]})
    assert all(text in deck.read(table.player) for text in ("4 of 6 rounds", "Out of action: Laser"))
    Vessel.objects.update(state={"rounds": {"weapon-1": 4, "weapon-row-2": 3}})
    assert "3 of 6 rounds" in deck.read(table.player)


def test_parts_that_a_refit_takes_off_leave_nothing_behind(table):
    tab = stock_ship(table, table.player, "modular", "rookery")
    [deck] = commission(table.player, tab, "Rookery")
    deck.do(table.player, "plot")
    deck.do(table.player, "dock", mass="1")
    deck.do(table.player, "break", key="docking_bays")
    assert {"jump_in", "docked_tons", "damaged"} <= set(deck.vessel.state)
    tab.edit(hyperdrives="0", docking_bays="0", docked_tons="0")
    assert "It is now: Sound" in refit(table.player, deck)
    assert not {"jump_in", "docked_tons", "damaged"} & set(deck.vessel.state)


def test_a_refit_replaces_only_the_crews_figures_that_it_changes(table, fight):
    crew = {"crew": 2, "pilot_pool": 3, "gunner_pool": 4, "hearthstone": 0, "essence": 1, "awareness_pool": 0}
    fight.crew.do(table.player, "crew", **crew)
    fight.tab.edit(pilot_pool="11", hearthstone="3")
    refit(table.player, fight.crew)
    form = table.player.text(f"{fight.crew.url}controls/crew/")
    for name, value in {"crew": 2, "pilot_pool": 11, "gunner_pool": 4, "hearthstone": 3}.items():
        assert f'name="{name}" value="{value}"' in form


def test_the_refit_bill_is_for_the_chosen_revision(table, fight):
    for pool in ("8", "9"):
        fight.tab.edit(pilot_pool=pool)
        commission(table.player, fight.tab, "Sister")
    assert stored(fight.tab).revision == 3
    answer = table.player.client.post(f"{fight.crew.url}refit/", {"revision": 2, "bill": ""})
    assert answer.url.endswith("?from=1&to=2")
    assert fight.crew.vessel.revision == 1
