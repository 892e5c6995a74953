from fractions import Fraction

import pytest

from rules.engine.rolling import NotAllowed
from rules.play.action_context import Visibility
from tests.support import ship_file
from tests.vessel_in_play import VesselInPlay

PATROL = {
    "frame": "medium",
    "artifact": 3,
    "warp_drive": "standard",
    "thrusters": "military",
    "shields": "combat",
    "battery": "large",
    "pilot_pool": 7,
    "gunner_pool": 7,
}


def patrol(*weapons, state=(), **spec):
    return VesselInPlay(
        ship_file("exalted", **PATROL | spec, weapons=[{"type": each} for each in weapons]), **dict(state)
    )


def dice_from(ship, raw, kind="L", least=1):
    ship.do("hit", raw=raw, kind=kind, least=least, by_hand="on")
    return ship.state.blows.pop().dice if ship.state.blows else 0


def test_the_worked_fight():
    ship = patrol()
    assert ship["dodge_dv"] == 5
    assert [dice_from(ship, 20) for _ in range(3)] == [3, 4, 5]
    ship.do("shields-off")
    assert dice_from(ship, 20) == 12
    ship.do("shields-on")
    ship.do("levels", levels=10)
    assert ship["condition", "shields_up"] == ("undamaged", True)
    ship.do("damage")
    assert ship["condition", "shields_up", "thrust_per_tick"] == ("undamaged", False, 5_600)
    ship.do("damage")
    assert ship["condition", "thrust_per_tick", "maneuver", "dodge_dv", "brynns"] == ("minor", 3_500, 1, 4, 2.5)
    for levels, condition, thrust in ((17, "minor", 3_500), (18, "critical", 2_750), (19, "critical", 2_750)):
        assert patrol(state={"damage": levels})["condition", "thrust_per_tick"] == (condition, thrust)
    assert [patrol(state={"damage": levels})["condition"] for levels in (20, 21, 22)] == [
        *("inoperative", "inoperative", "destroyed")
    ]


def test_hardness_stops_what_does_not_beat_it_and_essence_sets_the_least_dice():
    assert [dice_from(patrol(), raw, least=3) for raw in (7, 8)] == [0, 3]
    assert dice_from(patrol(shields=None), 2, least=5) == 2


def test_onslaught_wears_only_the_shields_and_resets_each_tick():
    ship = patrol(state={"onslaught": 30})
    assert dice_from(ship, 20) == 12
    ship.do("tick")
    assert dice_from(ship, 20) == 3


def test_shields_are_paid_once_a_scene_and_need_their_motes():
    ship = patrol()
    dice_from(ship, 20), dice_from(ship, 20)
    assert ship["motes"] == 96
    ship.do("scene")
    dice_from(ship, 20)
    assert ship["motes"] == 92
    assert not patrol(state={"motes": 3})["shields_up"]


def test_damage_never_improves_a_negative_maneuver_and_thrust_takes_the_frames_penalty_first():
    # 3,200 less 750 is 2,450, and two thirds of that is 1,633.
    ship = patrol(frame="massive", thrusters="low-power", state={"damage": 23})
    assert ship["maneuver", "thrust_per_tick"] == (-2, 1_500)


def test_boost_costs_two_motes_a_tick_and_comes_after_damage():
    ship = patrol(state={"damage": 12, "motes": 5})
    ship.do("boost-on")
    assert ship["thrust_per_tick", "dodge_dv", "motes"] == (4_500, 5, 3)
    ship.do("tick")
    assert "can't keep up" in ship.do("tick")
    assert ship["thrust_per_tick", "motes"] == (3_500, 1)
    ship.refuses("boost-on", "It takes 2 motes")


def test_an_atmosphere_takes_four_off_the_halved_dv_and_stops_the_warp_drive():
    ship = patrol()
    ship.do("atmosphere-on")
    assert ship["dodge_dv", "brynns", "motes_per_day"] == (1, 0, 7)


def test_daily_costs_accrue_by_the_hour_for_what_is_running():
    ship = patrol()
    ship.do("hours", hours=6)
    assert ship["motes"] == Fraction(195, 2)
    ship.do("warp_drive-off")
    ship.do("hours", hours=24)
    assert ship["motes"] == Fraction(181, 2)


def test_a_hearthstone_and_personal_essence_never_overfill_the_battery():
    ship = patrol(hearthstone=1, state={"motes": 50})
    ship.do("recharge", essence=7)
    ship.do("hours", hours="1 day")
    assert ship["motes"] == 67
    ship.do("hours", hours=500)
    assert ship["motes"] == 100
    ship.refuses("recharge", "full", essence=2)


def test_an_inoperative_ship_loses_its_hearthstone_and_pays_double_for_life_support():
    ship = patrol(
        "torpedo", hearthstone=3, systems=["communications", "escape-pods"], state={"damage": 20, "motes": 18}
    )
    ship.refuses("attack-torpedo", "inoperative")
    assert "reaches 1 light year" in ship.do("transmit")
    assert ship["endurance_days"] == 2
    assert "After 48 hours nothing is left" in ship.do("hours", hours=49)
    ship.do("pods-escape-pods", pods=2)
    ship.refuses("pods-escape-pods", "0 pods left", pods=1)


def test_each_two_extra_motes_carry_a_message_five_times_as_far():
    ship = patrol(systems=["communications"])
    assert "25 light years" in ship.do("transmit", extra=5)
    assert ship["motes"] == 94


def test_an_attack_shows_its_ten_steps():
    ship = patrol("torpedo")
    target = ship.meet(patrol())
    # 7 dice give 8 successes, 3 over DV 5. So 25L, less 17, is 8 dice, on which a 10 counts once.
    text = ship.do("attack-torpedo", target=target, faces=[10, 10, 7, 8, 9, 9, 6, *[10, 7, 6, 1, 1, 1, 1, 1]])
    assert all(f"{step}. " in text for step in range(1, 11))
    assert (target.state.damage, ship["motes"], ship.state.wait, ship["dodge_dv"]) == (2, 97, 6, 4)


def blows(ship, weapon, target, successes, **more):
    ship.do(f"attack-{weapon}", target=target, rolled=successes, **more)
    return [blow.dice for blow in ship.state.blows]


@pytest.mark.parametrize(("successes", "dice"), [(5, []), (6, [6])])
def test_a_hit_needs_more_successes_than_the_dv(successes, dice):
    ship = patrol("torpedo")
    assert blows(ship, "torpedo", ship.meet(patrol()), successes) == dice


def test_a_continuous_weapon_makes_one_attack_of_its_shots():
    ship = patrol("essence-beam")
    target = ship.meet(patrol())
    # 14, 1 over, and 4 for each of two further shots, less 16 soak.
    assert blows(ship, "essence-beam", target, 6, shots=3) == [7]
    assert (ship["motes"], target.state.onslaught) == (97, 1)


def test_a_splash_deals_half_to_ships_nearby():
    ship = patrol("spread-torpedo")
    target = ship.meet(patrol())
    near = ship.meet(patrol(shields=None))
    assert blows(ship, "spread-torpedo", target, 7, nearby=[near]) == [33 - 17, 16 - 8]


def test_a_disruptor_costs_its_target_and_neighbours_four_dice_for_one_action():
    ship = patrol("disruptor")
    target = ship.meet(patrol("torpedo"))
    near = ship.meet(patrol())
    blows(ship, "disruptor", target, 6, nearby=[near])
    assert near.state.disrupted
    assert "It rolls 3 dice" in target.do("attack-torpedo")
    assert not target.state.disrupted


@pytest.mark.parametrize(
    ("weapon", "defender", "expected"),
    [
        ("enhanced-beam", {"gunner_pool": 13}, "dodges, with DV 5"),
        ("torpedo", {"gunner_pool": 13}, "parries with Mass driver, for DV 7"),
        ("torpedo", {"systems": ["active-defense"]}, "for DV 8"),
        ("torpedo", {"systems": ["active-defense"], "state": {"offline": ["warp_drive"]}}, "dodges"),
        ("torpedo", {"systems": ["active-defense"], "state": {"switched_off": ["warp_drive"]}}, "dodges"),
        ("torpedo", {"systems": ["active-defense"], "state": {"motes": 2}}, "dodges"),
    ],
)
def test_the_defender_parries_only_what_it_can(weapon, defender, expected):
    ship = patrol(weapon)
    assert expected in ship.do(f"attack-{weapon}", target=ship.meet(patrol("mass-driver", **defender)))


def test_lock_gathers_a_die_a_tick_up_to_three_and_a_short_crew_loses_dice():
    ship = patrol("torpedo", crew=2)
    ship.do("lock")
    for _ in range(4):
        ship.do("tick")
    assert "9 dice (Wits + Archery +7, Lock +3, short crew −1)" in ship.do("attack-torpedo")


def test_a_targeting_system_lets_sail_stand_in_for_two_motes_a_scene():
    ship = patrol("mass-driver", systems=["targeting"], gunner_pool=2)
    assert "It rolls 7 dice" in ship.do("attack-mass-driver", ability="sail")
    ship.do("attack-mass-driver", ability="sail", out_of_turn="on")
    assert (ship["motes"], ship.state.dv_penalty) == (96, 2)


def test_no_weapon_fires_past_its_rate_and_no_wait_is_shed_by_letting_hours_pass():
    ship = patrol("torpedo")
    ship.meet(patrol())
    ship.do("attack-torpedo")
    ship.refuses("attack-torpedo", "At Rate 1", out_of_turn="on")
    with pytest.raises(NotAllowed, match="middle of an action"):
        ship.do("hours", hours="2 days")


def test_an_empty_battery_drives_nothing():
    assert patrol(state={"motes": 0, "boosting": True})["thrust_per_tick", "brynns", "shields_up"] == (0, 0, False)


def test_a_ship_waits_for_its_tick():
    ship = patrol("torpedo")
    other = ship.meet(patrol())
    ship.do("attack-torpedo"), other.do("evade")
    ship.refuses("evade", "acts again in 6 ticks")
    ship.do("skip")
    assert (ship.state.wait, other.state.wait) == (3, 0)
    ship.do("skip")
    assert ship["dodge_dv"] == 5


@pytest.mark.parametrize(("levels", "brynns"), [(2, 5), (3, 0)])
def test_a_called_shot_needs_three_levels(levels, brynns):
    ship = patrol("torpedo")
    target = ship.meet(patrol())
    assert blows(ship, "torpedo", target, 8, called="warp_drive") == [6]
    ship.do("blow", rolled=levels)
    assert target["brynns"] == brynns


def test_rerouting_power():
    ship = patrol(frame="massive", state={"offline": ["shields"]})
    ship.refuses("reroute", r"needs Craft \(Magitech\) 2", intelligence=4, craft=1)
    # 1, the called shot's 3, and a dot short of Repair rating 3.
    assert "It needed 5" in ship.do("reroute", intelligence=4, craft=2, rolled=4)
    assert not ship["shields_up"]
    ship.do("reroute", intelligence=4, craft=2, rolled=5, out_of_turn="on")
    # 4 and a third is 6, and a quarter more is 7½.
    assert ship["shields_up", "shield_motes_per_scene"] == (True, 8)


@pytest.mark.parametrize(
    ("successes", "visibility"),
    [(0, None), (1, Visibility.WEAPONS), (2, Visibility.WEAPONS), (3, Visibility.SYSTEMS), (5, Visibility.EVERYTHING)],
)
def test_sensors_read_by_successes(successes, visibility):
    ship = patrol(systems=["sensors"])
    target = ship.meet(patrol())
    ship.do("scan", target=target, pool=5, essence=0, rolled=successes)
    assert (ship.sensed.get(target.vessel.id), ship["motes"]) == (visibility, 98)


@pytest.mark.parametrize(
    ("thrusters", "grades", "thrust", "maneuver"),
    [
        *(("high-yield", 1, 4_800, 3), ("vectoring", 1, 4_800, 2), ("courier", 1, 4_300, 1)),
        *(("military", 2, 3_200, 0), ("military", 3, 0, 0)),
    ],
)
def test_an_erratic_ship_slips_to_cheaper_parts_and_never_gains(thrusters, grades, thrust, maneuver):
    assert patrol(thrusters=thrusters, state={"erratic": grades})["thrust_per_tick", "maneuver"] == (thrust, maneuver)


def test_a_month_without_maintenance_makes_a_ship_erratic_until_it_is_repaired():
    ship = patrol(frame="large", hearthstone=1, crew=10)
    ship.refuses("maintain", r"Craft \(Magitech\) 4", craft=3, hours=5, under_way="on")
    assert "takes 20 hours" in ship.do("maintain", craft=4, hours=5, under_way="on")
    ship.do("hours", hours=28 * 24)
    assert ship["brynns"] == 5
    ship.do("hours", hours=1)
    assert ship["brynns"] == 3
    assert "4 dice (Intelligence + Craft +7, no Craft (Air) −3)" in ship.do("repair", hours=1, pool=7, rolled=3)
    assert ship["brynns"] == 5


def test_ablative_armor_is_not_repaired_under_way():
    ship = patrol(systems=["ablative-armor"], state={"damage": 6})
    assert "takes 6 hours" in ship.do("repair", hours=4, pool=9, rolled=3, under_way="on")
    assert ship.state.damage == 2
    ship.refuses("repair", "ablative", hours=4, pool=9, under_way="on")
