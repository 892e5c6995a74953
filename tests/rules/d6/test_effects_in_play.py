from dataclasses import replace

from rules.d6.play.carry_over import fit_state_to_ship
from rules.dice import Dice
from tests.rules.d6.ships_with_effects import EVERY_EFFECT, PLATING, gunboat, transport, with_plating
from tests.rules.shorthands import evaluated
from tests.vessel_in_play import VesselInPlay

D = Dice.parse


def in_play(ship, *effects):
    vessel = VesselInPlay(transport(accessories={}))
    vessel.vessel = replace(vessel.vessel, ship=evaluated(with_plating(ship, *effects)).calculation)
    return vessel


def facts(ship):
    panels = ship.system.play_panels(ship.vessel)
    return {fact.label: (fact.values[0], fact.working) for panel in panels for fact in panel.facts}


def test_a_damaged_parts_effects_stop_until_it_is_repaired():
    ship = in_play(transport(2))
    assert ship["hull", "space", "atmosphere_kmh"] == (D("6D"), 3, 750)
    ship.refuses("damage-part", "only 2 working", count=3)
    ship.do("damage-part", key=PLATING)
    assert ship["hull", "space", "atmosphere_kmh"] == (D("5D"), 4, 800)
    assert facts(ship)["Hull"] == ("5D", "4D bought + 1D Armor plating, 1 of 2 Armor plating out of action")
    ship.do("damage-part", key=PLATING)
    assert ship["hull", "space"] == (D("4D"), 5)
    assert "damage-part" not in ship.controls
    ship.do("repair")
    assert ship["hull"] == D("5D")
    ship.do("repair", harm="all")
    assert ship["hull", "space"] == (D("6D"), 3)


def test_hits_are_dealt_and_resisted_after_effects():
    ship = in_play(gunboat(), EVERY_EFFECT)
    target = ship.meet(in_play(gunboat(), EVERY_EFFECT))
    fire = next(key for key in ship.controls if key.startswith("fire-"))
    log = ship.do(fire, target=target, hit="on", rolled=10, resisted=20)
    assert "Damage 5D+1" in log
    assert "hull 5D + shields 1D+2" in log
    assert facts(ship)["Scan sensors"][0] == "1D+1"
    assert facts(ship)["Cargo capacity"][0] == "45 tons"


def test_a_mount_lost_to_the_damage_chart_or_marked_by_hand_stops_its_effects():
    ship = in_play(gunboat(), [("shields", "1D", "add", "weapons.laser")])
    assert ship["shields"] == D("3D")
    ship.do("result", band="light", face=2)
    assert ship["shields"] == D("2D")
    ship.do("damage-part")
    assert ship["shields"] == D("1D")


def test_shields_that_a_part_gives_can_be_blown():
    ship = in_play(transport(), [("shields", "1D")])
    ship.do("result", band="shields")
    assert ship["shields", "ionized"] == (D("0D"), 0)


def test_extra_days_can_be_used_and_taken_on_again():
    ship = in_play(gunboat(), EVERY_EFFECT)
    ship.do("days", days=33)
    assert ship["consumables_days"] == 2
    assert "33 days" in ship.do("resupply")


def test_a_class_has_effects_but_cannot_be_damaged():
    ship = in_play(transport(0), [("hull", "1D", "add", "classes.transport")])
    assert ship["hull"] == D("5D")
    assert "damage-part" not in ship.controls


def test_a_part_that_a_refit_takes_off_takes_its_damage_with_it():
    ship = in_play(transport())
    ship.do("damage-part")
    refitted = replace(ship.vessel, ship=in_play(transport(0)).vessel.ship)
    fit_state_to_ship(refitted, {})
    assert refitted.state.harms == []
