"""A whole shot. The X-wing has hull 4D, shields 1D, Maneuverability 3D, Space 8, and lasers of 3D and 6D."""

import pytest

from rules.d6.play.shot_rules import combined_bonus
from rules.d6.play.state import Harm
from rules.play.action_context import Visibility
from tests.rules.d6.test_play import D, example

LASERS = "fire-weapon-0"
TORPEDOES = "fire-weapon-1"
BEAM = {"type": "tractor", "fire_control": "2D", "damage": "5D"}
NO_EFFECT = {"rolled": 12, "resisted": 25}


def duel(**spec):
    ship = example(**spec)
    return ship, ship.meet(example())


def capital(**spec):
    weapons = [{"type": "capital-laser", "count": 20, "fire_control": "3D", "damage": "4D"}]
    return example("d6-star-destroyer", **{"weapons": weapons, "hull": "7D", "shields": "3D"} | spec)


def shoot(ship, target, control=LASERS, **typed):
    return ship.do(control, target=target, **{"range": "medium", "gunnery": "4D"} | typed)


@pytest.mark.parametrize(("band", "needed"), [("point-blank", 5), ("short", 10), ("medium", 15), ("long", 20)])
def test_a_tie_with_the_ranges_difficulty_hits(band, needed):
    ship, target = duel()
    assert "It misses." in shoot(ship, target, range=band, gunnery="1D", attack=needed - 1)
    assert "It hits." in shoot(ship, target, range=band, gunnery="1D", attack=needed)


def test_the_app_rolls_a_shot_from_end_to_end():
    ship, target = duel()
    log = shoot(ship, target, faces=[3] * 7 + [4] * 6 + [3] * 5 + [1])
    assert "To hit, gunnery 4D + fire control 3D: 21." in log
    assert "The difference is +9." in log
    assert target["condition"] == "heavy"


def test_a_shot_needs_a_range_and_a_gunner_unless_it_hit():
    ship, target = duel()
    ship.refuses(LASERS, "Choose the range", target=target, gunnery="4D")
    ship.refuses(LASERS, "gunner's dice", target=target, range="short")
    assert "To hit" not in ship.do(LASERS, target=target, hit="on", rolled=20, resisted=16)
    assert target["condition"] == "light"


def test_typed_gunnery_is_offered_for_the_next_shot():
    ship, target = duel()
    shoot(ship, target, gunnery="5d+1")
    assert "gunnery 5D+1" in ship.do(LASERS, target=target, range="long")


def test_a_gm_types_a_squadrons_gunnery_once():
    ship, target = duel()
    wingman, ace, players, lurker = (ship.meet(example()) for _ in range(4))
    bomber = ship.meet(example(hull="3D"))
    ace.state.typed_skills["gunnery"] = D("7D")
    players.vessel.player_controlled = True
    lurker.vessel.is_hidden = True
    shoot(ship, target, gunnery="5D")
    gunnery = [each.state.typed_skills.get("gunnery") for each in (wingman, ace, players, lurker, bomber)]
    assert gunnery == [D("5D"), D("7D"), None, None, None]


def test_real_dice_to_hit_wait_for_real_damage_dice():
    ship, target = duel()
    assert "Now roll 6D for damage." in shoot(ship, target, attack=20)
    ship.refuses(LASERS, "last hit first", hit="on")
    ship.do("roll-damage", rolled=25, resisted=16)
    assert target["condition"] == "heavy"
    assert "roll-damage" not in ship.controls


def test_waiting_damage_is_dropped_if_its_target_has_left():
    ship, target = duel()
    shoot(ship, target, attack=20)
    ship.others.clear()
    assert "nothing left" in ship.do("roll-damage")


def test_a_reaction_dodge_replaces_the_range_for_the_round_even_when_lower():
    ship, target = duel()
    log = shoot(ship, target, dodge="on", piloting="4D+1", dodged=9, attack=9, **NO_EFFECT)
    assert "dodges with piloting 4D+1 + maneuverability 3D: 9." in log
    assert "It needed 9 (dodge 9). It hits." in log
    assert "It needed 9 " in shoot(ship, target, range="long")
    ship.do("round")
    assert "It needed 20 " in shoot(ship, target, range="long")


def test_a_full_dodge_adds_to_the_range_and_a_torpedo_adds_the_targets_speed():
    ship, target = duel()
    target.do("dodge", kind="full", piloting="4D", rolled=22)
    assert "It needed 37 " in shoot(ship, target)
    assert "It needed 57 " in shoot(ship, target, TORPEDOES)


@pytest.mark.parametrize(("space", "needed"), [(2, 15), (3, 20), (4, 25), (5, 30), (6, 35), (12, 35)])
def test_a_torpedo_is_spent_on_a_miss_and_is_harder_against_speed(space, needed):
    ship, target = duel()
    assert f"It needed {needed} " in shoot(ship, target, TORPEDOES, space=space)
    assert ship.state.rounds == {"weapon-1": 5}


def test_scale_helps_the_smaller_side_to_hit_and_to_dodge():
    fighter = example()
    destroyer = fighter.meet(capital())
    assert "gunnery 4D + fire control 3D + scale 6D: 13." in shoot(fighter, destroyer)
    fighter.do("dodge", piloting="5D", rolled=20)
    log = shoot(destroyer, fighter)
    assert "piloting 5D + maneuverability 3D + scale 6D: 14." in log
    assert "To hit, gunnery 4D + fire control 3D: 7." in log


def test_further_actions_cost_a_die_each():
    ship, target = duel()
    assert "− actions 2D: 5. It needed 18 " in shoot(ship, target, actions=3, added=3)


def test_a_player_cannot_set_or_probe_an_enemys_dodge():
    ship, target = duel()
    target.vessel.visibility = Visibility.SYSTEMS
    assert "piloting 4D" in shoot(ship, target, dodge="on", piloting="1D")
    ship.do("round")
    target.state.typed_skills["piloting"] = D("6D")
    assert "piloting 6D" in shoot(ship, target, dodge="on", piloting="1D")
    ship.do("round")
    ship.refuses(LASERS, "leave its dodge to the app", target=target, range="long", dodged=3)


def test_a_ship_with_dead_controls_cannot_dodge():
    ship, target = duel()
    target.do("result", band="dead controls")
    assert "It needed 15 " in shoot(ship, target, dodge="on", piloting="4D")


def test_only_the_struck_arcs_shields_resist():
    ship = example()
    target = ship.meet(example(shields="3D"))
    target.do("angle", front="2D", back="1D", shields="4D", rolled=15)
    for arc, pool in (("front", "hull 4D + shields 2D:"), ("back", "hull 4D + shields 1D:"), ("left", "hull 4D:")):
        assert pool in ship.do(LASERS, target=target, hit="on", arc=arc, **NO_EFFECT)
    target.refuses("angle", "4D in all", front="2D", back="2D")
    assert "no arc is covered" in target.do("angle", rolled=14)
    target.do("level")
    assert "shields 3D" in ship.do(LASERS, target=target, hit="on", **NO_EFFECT)


def test_shields_cover_only_the_front_until_they_are_angled():
    ship, target = duel()
    assert "resists with hull 4D + shields 1D:" in ship.do(LASERS, target=target, hit="on", **NO_EFFECT)
    assert "on the back arc with hull 4D:" in ship.do(LASERS, target=target, hit="on", arc="back", **NO_EFFECT)
    assert "on the back arc with hull 4D:" in target.do("hit", dice="6D", arc="back", **NO_EFFECT)
    target.do("angle", back="1D", shields="4D", rolled=10)
    assert "hull 4D + shields 1D:" in ship.do(LASERS, target=target, hit="on", arc="back", **NO_EFFECT)


@pytest.mark.parametrize(("roll", "bonus"), [(15, "2D+2"), (14, "1D+2"), (13, "0D+2"), (12, "0D")])
def test_eight_guns_give_eight_pips_less_a_die_for_each_point_of_failure(roll, bonus):
    assert combined_bonus(8, roll, 15) == D(bonus)


def test_a_battery_combines_as_many_guns_as_its_leader_can_direct():
    destroyer = capital()
    other = destroyer.meet(capital())
    log = shoot(destroyer, other, "combine", command="8D", commanded=20, attack=20)
    assert "8 guns combine" in log
    assert "Now roll 6D+2 for damage." in log
    other.refuses("combine", "can direct 4 guns", command="4D", guns=5)


def test_a_squadron_combines_under_its_best_gunner_and_each_spends_a_torpedo():
    leader, target = duel()
    wing = [leader.meet(example()), leader.meet(example())]
    wing[0].state.typed_skills["gunnery"] = D("6D")
    answers = {"key": "weapon-1", "command": "4D", "commanded": 15, "bonus_to": "attack"}
    log = shoot(leader, target, "combine", allies=wing, **answers)
    assert "gunnery 6D + fire control 2D + combined fire 1D:" in log
    assert [(each.state.rounds, each.state.acted) for each in (leader, *wing)] == [({"weapon-1": 5}, True)] * 3
    wing[1].vessel.player_controlled = True
    leader.refuses("combine", "other side", allies=wing, **answers)


def captured():
    tug, captive = duel(weapons=[BEAM])
    tug.do(LASERS, target=captive, hit="on", rolled=15, resisted=15)
    return tug, captive


def test_a_tractor_beam_captures_on_a_tie_and_reels_in_a_passive_captive():
    tug, free = duel(weapons=[BEAM])
    assert "can't hold it" in tug.do(LASERS, target=free, hit="on", rolled=14, resisted=15)
    tug, captive = captured()
    captive.refuses("jump", "tractor beam holds it")
    assert "5 units closer" in tug.do("round")
    assert captive["condition"] == "none"


def test_each_tractor_beam_holds_one_ship():
    tug = example(weapons=[BEAM | {"count": 2}])
    first, second, third = (tug.meet(example()) for _ in range(3))
    for captive in (first, second, first):
        tug.do(LASERS, target=captive, hit="on", rolled=15, resisted=15)
    tug.refuses(LASERS, "none is free", target=third, hit="on")
    tug.state.harms.append(Harm(effect="one weapon", weapons={"weapon-0": 1}))
    tug.do("round")
    assert [bool(each.state.held_by) for each in (first, second, third)] == [True, False, False]


@pytest.mark.parametrize(("hull", "pace"), [(20, "all-out"), (17, "all-out"), (16, "high"), (11, "cruising")])
def test_a_captive_that_loses_the_struggle_loses_moves(hull, pace):
    tug, captive = captured()
    assert "still held" in captive.do("break-free", faces=[4] * 5, resisted=hull)
    assert captive["top_pace"] == pace
    assert "closer" not in tug.do("round")


@pytest.mark.parametrize(
    "end",
    [
        lambda tug, captive: captive.do("break-free", faces=[4] * 5, resisted=21),
        lambda tug, captive: tug.do("release"),
        lambda tug, captive: tug.do("result", band="destroyed"),
        lambda tug, captive: (tug.play.reset_for_encounter(tug.vessel), captive.do("round")),
    ],
)
def test_a_hold_ends(end):
    tug, captive = captured()
    end(tug, captive)
    assert (tug.state.holding, captive.state.held_by) == ({}, [])
    assert "It may jump" in captive.do("jump")


def test_firing_counts_as_acting_until_the_next_round():
    ship, target = duel()
    shoot(ship, target)
    assert [each.play.vitals(each.vessel).has_acted for each in (ship, target)] == [True, False]
    ship.do("round")
    assert not ship.play.vitals(ship.vessel).has_acted


def test_the_sheet_shows_each_sensor_mode():
    ship = example(sensors={"scan": {"range": 50, "dice": "1D"}})
    [sensors] = [panel for panel in ship.play.sheet(ship.vessel) if panel.title == "Sensors"]
    assert [(label, values[0], working) for label, values, working, _ in sensors.facts] == [
        ("Scan sensors", "1D", "range 50")
    ]
