import pytest

from tests.support import ship_file
from tests.vessel_in_play import VesselInPlay


def freighter(state=(), **spec):
    usual = {
        "size": "small",
        "boosters": 1,
        "thrusters": 3,
        "shields": [150, 100],
        "hyperdrives": 1,
        "nav_computers": 1,
    }
    return VesselInPlay(ship_file("modular", **usual | spec), **dict(state))


def test_fractions_of_movement_carry_over_exactly():
    ship = freighter()
    slow = freighter(size="colossal", shields=[])
    moves = []
    ship.meet(slow)
    for _ in range(16):
        moves.append((*ship["moves", "turns"], slow["moves"]))
        ship.do("turn")
    assert moves[:4] == [(1, 4, 0), (2, 5, 0), (1, 4, 0), (2, 5, 0)]
    assert [each[2] for each in moves] == [0] * 15 + [1]


def test_what_a_facing_cannot_stop_hits_the_hull():
    ship = freighter()
    ship.do("hit", amount="130", side="1")
    assert (ship.state.shields, ship["hull_hp"]) == ([150, 0], 110)
    ship.do("regenerate", amount="500")
    assert ship.state.shields == [150, 100]


def test_angling_keeps_the_sum_and_stops_at_twice_the_generator():
    ship = freighter()
    ship.refuses("angle", "can hold 200 HP", amount=101, source="0", side="1")
    ship.do("angle", amount=100, source="0", side="1")
    assert ship.state.shields == [50, 200]
    ship.refuses("angle", "has 50 HP to give", amount=51, source="0", side="1")
    ship.refuses("regenerate", "nothing to regain", amount=10)


def test_a_damaged_generator_takes_only_the_hp_on_its_own_facing():
    ship = freighter(size="large", shields=[180] * 4)
    ship.do("angle", amount=180, source="1", side="0")
    ship.do("break", key="shield-1")
    assert [gauge.left for gauge in ship.play.vitals(ship.vessel).gauges[1:]] == [360, 0, 180, 180]
    ship.do("fix", key="shield-1")
    ship.refuses("regenerate", "nothing to regain", amount=10)


def test_hp_that_outlasted_its_generator_does_not_stop_the_others_regenerating():
    ship = freighter(size="large", shields=[180] * 4)
    ship.do("angle", amount=180, source="1", side="0")
    ship.do("break", key="shield-1")
    ship.do("hit", amount=100, side="2")
    ship.do("regenerate", amount=500, side="2")
    assert ship.state.shields == [360, 0, 180, 180]


@pytest.mark.parametrize("was_angled_and_spent", [False, True])
def test_angling_and_regenerating_do_not_win_back_a_damaged_generators_hp(was_angled_and_spent):
    ship = freighter(size="large", shields=[180] * 4)
    if was_angled_and_spent:
        ship.do("angle", amount=180, source="1", side="0")
    ship.do("break", key="shield-1")
    if was_angled_and_spent:
        ship.do("hit", amount=180, side="0")
    ship.do("angle", amount=100, source="2", side="0")
    ship.refuses("regenerate", "nothing to regain", amount=100, side="2")


def test_smaller_generators_cost_angled_hp_before_any_other():
    ship = freighter(size="large", shields=[100] * 4, state={"shields": [360, 0, 180, 180]})
    assert [gauge.left for gauge in ship.play.vitals(ship.vessel).gauges[1:]] == [100, 0, 120, 180]


def test_a_damaged_engine_lowers_speed_and_its_bonus():
    ship = freighter(boosters=3, thrusters=1)
    assert ship["attack_bonus", "defense_bonus"] == (4, 1)
    ship.do("break", key="boosters")
    assert ship["speed", "attack_bonus"] == (3, 3)
    ship.do("fix", key="boosters")
    assert ship["attack_bonus"] == 4


def test_a_backup_takes_over_once():
    ship = freighter(backups={"sensors": 1})
    assert "A backup takes over" in ship.do("break", key="sensors")
    assert "no backup" in ship.do("break", key="sensors")


def test_a_jump_counts_down_and_is_then_safe():
    ship = freighter()
    ship.do("plot")
    for left in (4, 3, 2, 1):
        assert ship["jump_in"] == left
        ship.do("turn")
    assert "lost" not in ship.do("jump")
    ship.do("break", key="nav_computers")
    ship.refuses("plot", "nav computer")


@pytest.mark.parametrize(
    ("lost", "harm", "expected"),
    [
        *((50, 30, ("it is lost", "undamaged")), (51, 31, ("on course", "moderate")), (51, 70, ("moderate",))),
        *((51, 71, ("heavy",)), (51, 90, ("heavy",)), (51, 91, ("destroyed",))),
    ],
)
def test_a_jump_two_turns_early_is_two_percentile_rolls(lost, harm, expected):
    for dice in ({"lost": lost, "harm": harm}, {"faces": [lost, harm]}):
        ship = freighter(state={"jump_in": 2})
        text = ship.do("jump-early", **dice)
        assert all(words in text for words in expected)
        assert ship.state.destroyed == (harm > 90)


def test_each_docking_bay_passes_one_ship_a_turn_within_the_hold():
    # 20 slots less 9 leave 11 empty, so the hold is 12 × 2 tons.
    ship = freighter(docking_bays=1)
    ship.refuses("dock", "needs 26 tons of space, and 24 tons is free", mass="13 tons")
    ship.do("dock", mass="12")
    ship.refuses("launch", "one ship a turn", mass="12")
    ship.do("turn")
    ship.do("break", key="docking_bays")
    ship.refuses("launch", "no working docking bay", mass="12")


def test_bombs_run_out():
    ship = freighter(bomb_slots=2)
    ship.do("bombs-many", count=59)
    ship.do("bombs-one")
    ship.refuses("bombs-one", "No bombs are left")
    ship.do("bombs-load", count=5)
    assert ship["bombs"] == 5
