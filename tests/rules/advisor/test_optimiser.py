import json
from itertools import product

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from rules.advisor.api_requests import answer_optimize
from rules.advisor.goals import advisor_config
from rules.advisor.proposals import propose
from rules.dice import Dice
from rules.engine.input_errors import InvalidInput
from rules.reader import read_ship
from rules.shipped import blank_ship, shipped_tables
from rules.systems import SYSTEMS
from tests.rules.random_ships import SHIPS
from tests.support import EXAMPLES, sheet_of

X_WING = EXAMPLES["d6-x-wing"]["ship"]
FIGHTER = EXAMPLES["modular-fighter"]["ship"]
BUDGETS = {"d6": 30_000_000, "modular": 3_000_000, "exalted": None}


def optimize(ship, goals, free):
    return answer_optimize(json.dumps({"ship": ship, "goals": goals, "free": free}).encode(), shipped_tables)


def changed(ship, **spec):
    return ship | {"spec": ship["spec"] | spec}


def legal(ships):
    return [(ship, sheet) for ship in ships if (sheet := sheet_of(ship))["legal"]]


@settings(max_examples=4)
@given(st.integers(165_000, 210_000), st.integers(1, 5), st.integers(1, 5))
def test_few_combinations_give_the_true_optimum(budget, for_space, for_pips):
    ship = X_WING | {"budget": budget}
    pips = {str(Dice(pips)): pips for pips in range(16)}

    def score(ship):
        return for_space * ship["spec"].get("space", 0) + for_pips * pips[ship["spec"].get("hull", "0D")]

    every = legal(changed(ship, space=space, hull=hull) for space, hull in product(range(14), pips))
    found = optimize(ship, {"space": for_space, "hull": 3 * for_pips}, ["space", "hull"])["ships"]
    assert list(map(score, found)) == sorted((score(each) for each, _ in every), reverse=True)[:3]


def test_beyond_that_no_single_step_is_better():
    ship = changed(FIGHTER, size="medium") | {"budget": 400_000}
    goals = {"speed": 40, "turning": 30, "hull_hp": 1, "cargo_tons": 0.01, "bombs": 2}
    free = ["boosters", "thrusters", "armor", "cargo_bays", "bomb_slots"]

    def score(sheet):
        return sum(weight * sheet["figures"][key] for key, weight in goals.items())

    best = optimize(ship, goals, free)["ships"][0]
    steps = [changed(best, **{key: max(0, best["spec"].get(key, 0) + by)}) for key in free for by in (-1, 1)]
    assert max(score(sheet) for _, sheet in legal([best, *steps])) == score(sheet_of(best))
    assert optimize(ship, goals, free)["ships"][0] == best


@settings(max_examples=10)
@given(SHIPS, st.data())
def test_a_proposal_is_legal_within_budget_and_keeps_what_was_locked(ship, data):
    before = read_ship(ship := ship | {"budget": data.draw(st.integers(1, 10**8))}).as_file()
    locked = data.draw(st.sets(st.sampled_from(sorted(before["spec"])), max_size=3))
    answer = optimize(ship, {"total": 1}, sorted(before["spec"].keys() - locked))
    assert bool(answer["ships"]) != bool(answer["obstacles"])
    for found in answer["ships"]:
        assert sheet_of(found)["legal"]
        assert sheet_of(found)["total"] <= ship["budget"] == found["budget"]
        assert all(found["spec"].get(key) == before["spec"][key] for key in locked)


def test_an_impossible_ship_says_what_stands_in_the_way():
    answer = optimize(changed(X_WING, hull="9D"), {"space": 1}, ["space"])
    assert answer["ships"] == []
    assert "4D+1" in answer["obstacles"][0]


@pytest.mark.parametrize(
    ("goals", "free", "field"),
    [({"spase": 1}, [], "goals.spase"), ({"space": 1}, ["hul"], "free.0"), ({}, [], "goals")],
)
def test_a_bad_request_names_its_fault(goals, free, field):
    with pytest.raises(InvalidInput) as refused:
        optimize(X_WING, goals, free)
    assert [fault.field for fault in refused.value.faults] == [field]


@pytest.mark.slow
@pytest.mark.parametrize(
    ("key", "role"), [(key, role) for key in SYSTEMS for role in advisor_config(SYSTEMS[key]).roles]
)
def test_every_role_gives_distinct_legal_ships_with_what_it_wants_most(key, role):
    system = SYSTEMS[key]
    config = advisor_config(SYSTEMS[key])
    tables = shipped_tables(system)
    wanted = config.roles[role]
    ship = read_ship(blank_ship(system, tables).as_file() | {"budget": BUDGETS[key]})
    kind = next(iter(system.moves.options(ship, tables)))
    chosen = kind.move_to(ship, wanted.kind) if wanted.kind else None
    found = propose(system, tables, ship, dict.fromkeys(config.goals, 0) | wanted.priorities, chosen)
    files = [each.candidate.ship.as_file() for each in found]
    assert 1 <= len(legal(files)) == len({json.dumps(file) for file in files}) == len(files) <= 3
    assert all(
        config.goals[goal].value_text(found[0].candidate) != "none"
        for goal, rank in wanted.priorities.items()
        if rank == 3
    )


def test_every_whole_hyperdrive_is_tried():
    ship = changed(X_WING, hyperdrive=7)
    ship["budget"] = sheet_of(ship)["total"]
    best = optimize(changed(ship, hyperdrive=1), {"hyperdrive": -1}, ["hyperdrive"])["ships"][0]
    assert best["spec"]["hyperdrive"] == 7
