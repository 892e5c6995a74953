from copy import deepcopy

import pytest

from rules.dice import Dice
from tests.support import EXAMPLES
from tests.vessel_in_play import VesselInPlay

D = Dice.parse


def example(name="d6-x-wing", state=(), **spec):
    file = deepcopy(EXAMPLES[name]["ship"])
    file["spec"] |= spec
    return VesselInPlay(file, **dict(state))


def hit(ship, margin, **more):
    return ship.do("hit", dice="5D", rolled=15 + margin, resisted=15, **more)


@pytest.mark.parametrize(
    ("margin", "condition", "shields"),
    [
        *((-1, "none", "1D"), (0, "none", "0D"), (3, "none", "0D"), (4, "light", "1D"), (8, "light", "1D")),
        *((9, "heavy", "1D"), (12, "heavy", "1D"), (13, "severe", "1D"), (15, "severe", "1D"), (16, "destroyed", "0D")),
    ],
)
def test_the_damage_chart(margin, condition, shields):
    ship = example()
    hit(ship, margin)
    assert ship["condition", "shields"] == (condition, D(shields))


@pytest.mark.parametrize(
    ("was", "margin", "becomes"),
    [
        ("light", 4, "light"),
        ("light", 9, "heavy"),
        ("heavy", 4, "severe"),
        ("heavy", 9, "severe"),
        ("severe", 4, "destroyed"),
    ],
)
def test_damage_builds_up(was, margin, becomes):
    ship = example(state={"level": was})
    hit(ship, margin)
    assert ship["condition"] == becomes


def test_with_no_shields_left_the_controls_are_ionized_for_this_round_and_the_next():
    ship = example()
    seen = []
    hit(ship, 0), hit(ship, 0)
    for _ in range(3):
        seen.append(str(ship["maneuverability"]))
        ship.do("round")
    assert seen == ["2D", "2D", "3D"]


@pytest.mark.parametrize(("margin", "results"), [(0, 1), (4, 2), (9, 3), (15, 4)])
def test_an_ion_cannon_ionizes_in_place_of_damage(margin, results):
    ship = example()
    hit(ship, margin, kind="ion")
    assert ship["condition", "ionized"] == ("none", results)
    assert f"Damage is {6 - results}D" in ship.controls["fire-weapon-0"].note


def test_an_ion_hit_of_sixteen_kills_the_controls():
    ship = example()
    hit(ship, 16, kind="ion")
    ship.refuses("fire-weapon-0", "controls are dead")


def test_each_lost_move_takes_the_top_pace_and_a_fifth_destroys():
    ship = example()
    paces = []
    for _ in range(5):
        hit(ship, 4, face=6)
        paces.append(ship["top_pace", "condition"])
    assert paces == [*((pace, "light") for pace in ("high", "cruising", "cautious", None)), (None, "destroyed")]


def test_a_system_that_the_ship_lacks_is_rolled_again():
    ship = example(hyperdrive=None)
    assert "Maneuverability −1D" in hit(ship, 4, faces=[4, 1])


def test_a_generator_explodes_when_its_rounds_are_up():
    ship = example()
    hit(ship, 13, faces=[2, 2])
    ship.do("round")
    assert ship["condition"] == "severe"
    ship.do("round")
    assert ship["condition"] == "destroyed"


def test_a_lost_weapon_cannot_fire_until_it_is_repaired():
    ship = example()
    hit(ship, 4, faces=[2, 1])
    ship.refuses("fire-weapon-0", "Out of action")
    ship.do("repair", level="none")
    assert "fires" in ship.do("fire-weapon-0", hit="on")


def test_repairing_every_result_leaves_the_ship_undamaged_unless_a_condition_is_chosen():
    for answers, condition in (({"harm": "all"}, "none"), ({}, "severe"), ({"harm": "all", "level": "light"}, "light")):
        ship = example()
        ship.do("result", band="light", face=1)
        ship.do("result", band="severe", face=1)
        ship.do("repair", **answers)
        assert ship["condition"] == condition


def test_a_ship_with_no_hyperdrive_can_leave_a_gravity_well():
    ship = example(hyperdrive=None)
    ship.state.well_constant = 4
    assert "clear of any gravity well" in ship.do("well", constant=0)


def test_heavy_damage_takes_the_guns_of_one_arc():
    ship = example(weapons=[{"type": "laser", "count": 10, "damage": "4D", "fire_arc": "4 front, 3 left, 3 right"}])
    assert "Laser cannons, left" in hit(ship, 9, faces=[3, 1, 5])
    assert ship.state.harms[0].weapons == {"weapon-0": 3}


def test_scale_helps_the_larger_side_and_shields_count_only_against_energy():
    fighter = example()
    destroyer = fighter.meet(example("d6-star-destroyer", hull="7D", shields="3D"))
    assert "hull 7D + shields 3D + scale 6D" in fighter.do("fire-weapon-0", target=destroyer, hit="on", resisted=50)
    assert "hull 7D + scale 6D" in fighter.do("fire-weapon-1", target=destroyer, hit="on", resisted=50)
    assert "Damage 5D + scale 6D" in example().do("hit", dice="5D", scale="capital")


def test_launching_lowers_the_particle_shields_for_the_round_and_a_reload_has_its_price():
    ship = example()
    for _ in range(6):
        ship.do("spend-weapon-1")
    assert ship["hull"] == D("2D")
    ship.refuses("spend-weapon-1", "Out of ammunition")
    ship.do("round")
    assert ship["hull"] == D("4D")
    # 25% of 500 × 11 dice, × 2 for a starfighter.
    assert "2 rounds loaded, for 5,500 credits" in ship.do("reload-weapon-1", rounds=2)
    ship.refuses("reload-weapon-1", "room for 4 more", rounds=5)


def test_drop_tanks_slow_the_ship_until_they_are_dropped_and_are_emptied_first():
    ship = example(drop_tanks=1, drop_tank_days=3)
    assert ship["space", "maneuverability", "consumables_days"] == (6, D("1D+2"), 8)
    ship.do("days", days=2)
    ship.do("tanks-off")
    assert ship["space", "maneuverability", "consumables_days"] == (8, D("3D"), 5)
    ship.refuses("days", "last 5 more days", days=6)


def test_the_baffled_drive_burns_its_fuel_and_a_drop_ship_dives_at_five_times_its_space():
    ship = example(space=2, drop_ship=True, baffled_space=1, baffled_spare_tanks=1)
    ship.do("descent-on")
    assert ship["space"] == 10
    ship.refuses("creep", "Switch the baffled drive on")
    assert "+5 difficulty to detect" in ship.do("baffled-on")
    assert "leaving fuel for 50" in ship.do("creep", units=150)
    assert ship["space", "baffled_fuel"] == (1, 50)
    ship.refuses("creep", "fuel for 50 units", units=51)


@pytest.mark.parametrize(
    ("distance", "added"), [(3, None), (4, 30), (6, 30), (7, 20), (12, 15), (18, 10), (24, 5), (25, 0)]
)
def test_a_gravity_well_at_a_distance(distance, added):
    ship = example()
    ship.do("well", constant=3, distance=distance)
    assert ship["astrogation_added"] == added


def test_a_flaw_lowers_its_figure_only_while_it_is_in_effect():
    ship = example()
    ship.vessel.hidden_flaws = [{"name": "Keel", "severity": "major", "effect": "", "weakens": "hull", "amount": 2}]
    assert ship["hull"] == D("4D")
    ship.do("trigger-0")
    assert ship["hull"] == D("2D")
    ship.do("flaw-0-off")
    assert ship["hull"] == D("4D")
