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
    [deck] = commission(person, tab, "Red")
    return tab, deck


def remove_row(tab, row):
    tab.fields = {name: text for name, text in tab.fields.items() if not name.startswith(f"{row}.")}
    assert tab.edit().outcome == "saved"


def test_an_imported_ship_keeps_its_damage_and_ammunition_through_a_refit_and_its_undo(group):
    tab, deck = fighter(group.player, LASER, TORPEDOES)
    deck.do(group.player, "spend-weapon-1")
    deck.do(group.player, "spend-weapon-1")
    lost = {"effect": "one weapon", "name": "Weapon destroyed", "weapons": {"weapon-0": 1}}
    Vessel.objects.update(state=deck.vessel.state | {"harms": [lost]})
    tab.edit(space="9")
    assert "Refitted" in refit(group.player, deck)
    assert all(text in deck.read(group.player) for text in ("4 of 6 rounds", "Out of action: Laser"))
    deck.undo(group.player)
    assert all(text in deck.read(group.player) for text in ("4 of 6 rounds", "Out of action: Laser"))


@pytest.mark.parametrize(("removed", "left"), [("row-1", "6 of 6"), ("row-2", "5 of 6")])
def test_of_two_identical_rows_the_one_that_stays_keeps_its_own_rounds(group, removed, left):
    tab, deck = fighter(group.player, TORPEDOES, TORPEDOES)
    deck.do(group.player, "spend-weapon-0")
    remove_row(tab, f"weapons.{removed}")
    assert f"{left} rounds" in refit(group.player, deck)


def test_a_row_whose_id_is_another_rows_place_is_a_weapon_of_its_own(group):
    _, deck = fighter(group.player, LASER | {"id": "1"}, TORPEDOES)
    assert all(text in deck.read(group.player) for text in ("Fire: Laser", "Fire: Proton"))


def test_a_modular_ship_keeps_its_damaged_weapons_and_custom_modules(group):
    spec = {"weapons": [{"type": "w2", "label": "Flak"}], "custom": [{"label": "Galley"}]}
    tab = open_imported_ship(group.player, ship_file("modular", size="large", **spec))
    [deck] = commission(group.player, tab, "Ours")
    deck.do(group.player, "break", key="weapon-0")
    deck.do(group.player, "break", key="custom-0")
    tab.edit(boosters="2")
    page = refit(group.player, deck)
    assert all(text in page for text in ("Refitted", "Flak out", "Galley out"))


def test_a_vessel_that_an_earlier_version_refitted_has_its_damage_back(group):
    _, deck = fighter(group.player, LASER | {"id": "row-1"}, TORPEDOES | {"id": "row-2"})
    lost = {"effect": "one weapon", "weapons": {"weapon-0": 1}}
    Vessel.objects.update(state={"rounds": {"weapon-1": 4}, "harms": [lost]})
    assert all(text in deck.read(group.player) for text in ("4 of 6 rounds", "Out of action: Laser"))
    Vessel.objects.update(state={"rounds": {"weapon-1": 4, "weapon-row-2": 3}})
    assert "3 of 6 rounds" in deck.read(group.player)


def test_parts_that_a_refit_takes_off_leave_nothing_behind(group):
    tab = stock_ship(group, group.player, "modular", "rookery")
    [deck] = commission(group.player, tab, "Rookery")
    deck.do(group.player, "plot")
    deck.do(group.player, "dock", mass="1")
    deck.do(group.player, "break", key="docking_bays")
    assert {"jump_in", "docked_tons", "damaged"} <= set(deck.vessel.state)
    tab.edit(hyperdrives="0", docking_bays="0", docked_tons="0")
    assert "It is now: Sound" in refit(group.player, deck)
    assert not {"jump_in", "docked_tons", "damaged"} & set(deck.vessel.state)


def test_a_refit_replaces_only_the_crews_figures_that_it_changes(group, fight):
    crew = {"crew": 2, "pilot_pool": 3, "gunner_pool": 4, "hearthstone": 0, "essence": 1, "awareness_pool": 0}
    fight.crew.do(group.player, "crew", **crew)
    fight.tab.edit(pilot_pool="11", hearthstone="3")
    refit(group.player, fight.crew)
    form = group.player.text(f"{fight.crew.url}controls/crew/")
    for name, value in {"crew": 2, "pilot_pool": 11, "gunner_pool": 4, "hearthstone": 3}.items():
        assert f'name="{name}" value="{value}"' in form


def test_the_refit_bill_is_for_the_chosen_revision(group, fight):
    for pool in ("8", "9"):
        fight.tab.edit(pilot_pool=pool)
        commission(group.player, fight.tab, "Sister")
    assert stored_design(fight.tab).revision == 3
    answer = group.player.client.post(f"{fight.crew.url}refit/", {"revision": 2, "bill": ""})
    assert answer.url.endswith("?from=1&to=2")
    assert fight.crew.vessel.revision == 1
