from types import SimpleNamespace

import pytest

from designs.models import Design, Vessel
from designs.services import campaigns
from rules.play.action_context import Visibility
from tests.builder_tab import Tab
from tests.hold_pages import hangar, load, stock_vessels
from tests.html_forms import words
from tests.play_pages import commission, refit, start_encounter, stock_ship


@pytest.fixture
def fleet(group):
    """A liner with two transport bays, a fighter in one of them, and an encounter that the liner is in."""
    [liner] = stock_vessels(group, group.player, "d6", "meridian", "Liner")
    [fighter] = stock_vessels(group, group.ally, "d6", "kestrel", "Red")
    hangar(group.player, liner, "add", fighter)
    return SimpleNamespace(liner=liner, fighter=fighter, encounter=start_encounter(group, "Ambush", liner))


def test_a_d6_bay_takes_one_craft_of_its_kind(group):
    [carrier] = stock_vessels(group, group.gm, "d6", "bulwark", "Carrier")  # 12 starfighter bays, 1 transport bay
    fighter, freighter, liner = (stock_ship(group, group.gm, "d6", key) for key in ("kestrel", "dustwren", "meridian"))

    def add(tab, count):
        return hangar(group.gm, carrier, "commission", design=tab.ship, count=count)

    assert "No bay takes a capital-scale ship." in add(liner, 1)
    assert "needs 2 transport bays, and the ship has 1." in add(freighter, 2)
    assert "needs 14 bays, and the ship has 13." in add(fighter, 14)
    assert Vessel.objects.count() == 1
    assert "Starfighter bays 12 of 12 Transport bays 1 of 1" in add(fighter, 13)
    assert "doesn't fit" in add(freighter, 1)


def test_exalted_sizes_share_the_bays(group):
    # A Massive frame takes six Small ships, or two Medium.
    [carrier] = stock_vessels(group, group.gm, "exalted", "mountain-wrath", "Wrath")
    small, medium = (stock_ship(group, group.gm, "exalted", key).ship for key in ("jade-swift", "vigilant-heron"))
    assert "Bays in use 50%" in hangar(group.gm, carrier, "commission", design=medium, count=1)
    assert "don't fit" in hangar(group.gm, carrier, "commission", design=small, count=4)
    assert "Bays in use 100%" in hangar(group.gm, carrier, "commission", design=small, count=3)


def test_modular_craft_share_the_hold_and_pass_one_to_a_bay_each_turn(group):
    # Three docking bays, and 240 tons docked by design. A Small ship is 50 tons at least.
    [carrier] = stock_vessels(group, group.gm, "modular", "rookery", "Rookery")
    mule = stock_ship(group, group.gm, "modular", "packmule").ship
    assert "Docked ships 480 tons" in hangar(group.gm, carrier, "commission", design=mule, count=4)
    assert "Docked ships 500 tons" in hangar(group.gm, carrier, "commission", design=mule, count=1)
    vessel = carrier.vessel
    load(group.gm, carrier, "Ore", str(vessel.rule_system.hold.cargo_space(vessel.load_state()).for_cargo))
    assert "need 600 tons of the hold, and there is room for 500" in hangar(
        group.gm, carrier, "commission", design=mule, count=1
    )
    encounter = start_encounter(group, "Raid", carrier)
    assert "Launched 3 craft. Each bay passes one ship a turn" in hangar(group.gm, carrier, "launch")
    group.gm.post(f"{encounter.get_absolute_url()}clock/turn/")
    assert "Launched 2 craft." in hangar(group.gm, carrier, "launch")


def test_a_craft_launches_and_docks_with_its_damage(group, fleet):
    hangar(group.player, fleet.liner, "launch", fleet.fighter)
    assert fleet.fighter.vessel.encounter == fleet.encounter
    assert fleet.liner.vessel.state == {"launching": True}
    assert "Red launches from Liner." in words(group.viewer.text(fleet.encounter.get_absolute_url()))
    assert "can't be done" in hangar(group.ally, fleet.liner, "launch", fleet.fighter)
    Vessel.objects.filter(pk=fleet.fighter.id).update(state={"level": "light"})
    hangar(group.player, fleet.liner, "dock", fleet.fighter)
    assert (fleet.fighter.vessel.encounter, fleet.fighter.vessel.state) == (None, {"level": "light"})
    assert "It is docked aboard Liner" in fleet.fighter.read(group.player)


def test_undo_takes_back_a_docking_and_a_launch(group, fleet):
    hangar(group.player, fleet.liner, "launch")
    hangar(group.player, fleet.liner, "dock")
    fleet.liner.undo(group.player)
    assert fleet.fighter.vessel.encounter == fleet.encounter
    fleet.liner.undo(group.player)
    assert (fleet.fighter.vessel.encounter, fleet.liner.vessel.state) == (None, {})


def test_a_docking_cannot_be_undone_into_an_encounter_that_is_over(group):
    [carrier] = stock_vessels(group, group.player, "exalted", "patient-ox", "Ox")
    [craft] = stock_vessels(group, group.player, "exalted", "jade-swift", "Swift")
    hangar(group.player, carrier, "add", craft)
    assert "in no encounter" in hangar(group.player, carrier, "launch")
    encounter = start_encounter(group, "Raid", carrier)
    hangar(group.player, carrier, "launch")
    hangar(group.player, carrier, "dock")
    group.gm.post(f"{encounter.get_absolute_url()}end/")
    assert "can't be done" in craft.undo(group.player)
    assert craft.vessel.encounter is None


def test_craft_come_home_when_the_encounter_ends(group, fleet):
    hangar(group.player, fleet.liner, "launch")
    group.gm.post(f"{fleet.encounter.get_absolute_url()}end/")
    assert "Red Docked" in fleet.liner.read(group.player, "hold/")


def test_a_destroyed_craft_frees_its_bay_and_cannot_dock(group, fleet):
    hangar(group.player, fleet.liner, "launch")
    Vessel.objects.filter(pk=fleet.fighter.id).update(state={"level": "destroyed"})
    page = hangar(group.player, fleet.liner, "dock", fleet.fighter)
    assert "Red is destroyed." in page
    assert "Transport bays 0 of 2" in fleet.liner.read(group.player, "hold/")


def test_a_retired_carrier_lets_its_craft_go(group, fleet):
    group.gm.post(f"{fleet.liner.url}retire/", on="1")
    assert "aboard Liner" not in fleet.fighter.read(group.player)


def test_what_cannot_be_taken_aboard(group, fleet):
    [enemy] = stock_vessels(group, group.gm, "d6", "kestrel", "Lurker")
    [other_system] = stock_vessels(group, group.player, "modular", "gnat", "Gnat")
    assert "no longer here" in hangar(group.player, fleet.liner, "add", enemy)
    assert "both be the players'" in hangar(group.gm, fleet.liner, "add", enemy)
    assert "takes Star Wars D6 vessels" in hangar(group.player, fleet.liner, "add", other_system)
    assert "inside itself" in hangar(group.player, fleet.fighter, "add", fleet.liner)
    assert "Transport bays 0 of 2" in hangar(group.player, fleet.liner, "remove", fleet.fighter)


def test_a_revealed_carrier_keeps_its_hidden_craft_secret(group):
    [carrier] = stock_vessels(group, group.gm, "d6", "meridian", "Liner")
    [craft] = stock_vessels(group, group.gm, "d6", "kestrel", "Lurker")
    carrier.reveal(group.gm, Visibility.EVERYTHING)

    def seen():
        return [carrier.read(group.player, path) for path in ("", "hold/", "print/")], carrier.vessel.players_version

    before = seen()
    hangar(group.gm, carrier, "add", craft)
    assert craft.vessel.carrier_id == carrier.id
    assert seen() == before

    encounter = start_encounter(group, "Ambush", carrier)
    for move in ("launch", "dock"):
        hangar(group.gm, carrier, move, craft)
    assert "Lurker docks with Liner" in carrier.read(group.gm, "log/")
    for url in (carrier.url, f"{carrier.url}log/", encounter.get_absolute_url()):
        assert "unseen vessel" not in group.player.text(url)


def test_a_revealed_modular_carrier_does_not_count_its_hidden_crafts_mass(group):
    # 240 tons docked by design, and five Small ships of 50 tons each.
    [carrier] = stock_vessels(group, group.gm, "modular", "rookery", "Rookery")
    mule = stock_ship(group, group.gm, "modular", "packmule").ship
    carrier.reveal(group.gm, Visibility.EVERYTHING)

    def seen():
        return [carrier.read(group.player, path) for path in ("", "overview/", "hold/", "print/")]

    before = seen()
    hangar(group.gm, carrier, "commission", design=mule, count=5)
    assert seen() == before
    assert "250 tons" in carrier.read(group.gm)
    assert "A ship of 1 ton docks, and takes 2 tons of space." in carrier.do(group.gm, "dock", mass="1")
    Vessel.objects.update(revealed=Visibility.EVERYTHING)
    assert "251 tons" in carrier.read(group.player)


def test_a_book_ship_with_craft_but_no_bays_says_how_to_get_a_hangar(group):
    text = "Craft: Tern Tender\nScale: Capital\nCrew: 40\nHull: 3D\nSpace: 4\nStarfighter Complement: 6 fighters"
    group.gm.post(f"{group.url}import/", text=text, save="", keep="0")
    tab = Tab(group.gm.client, Design.objects.get().get_absolute_url())
    [tender] = commission(group.gm, tab, "Tern")
    assert "Its book lists carried craft: 6 fighters" in tender.read(group.gm, "hold/")
    tab.edit({"printed.carried_craft": "None"})
    refit(group.gm, tender)
    assert "Its book lists" not in tender.read(group.gm, "hold/")
    tab.edit({"bays.starfighter": "6", "printed.carried_craft": "6 fighters"})
    refit(group.gm, tender)
    hold = tender.read(group.gm, "hold/")
    assert "Starfighter bays 0 of 6" in hold
    assert "Its book lists" not in hold


def test_a_deleted_campaign_leaves_nobodys_craft_in_anothers_hangar(group, fleet):
    campaigns.delete_campaign(group.campaign)
    assert fleet.fighter.vessel.carrier is None


def test_a_double_tap_builds_new_craft_once(group):
    [carrier] = stock_vessels(group, group.gm, "d6", "bulwark", "Carrier")
    fighter = stock_ship(group, group.gm, "d6", "kestrel").ship
    for _ in range(2):
        hangar(group.gm, carrier, "commission", design=fighter, count=2, listed=0)
    assert (Vessel.objects.count(), carrier.vessel.craft.count()) == (3, 2)
