import json

import pytest
from hypothesis import given, settings

from rules.advisor.api_requests import answer_fixes
from rules.shipped import shipped_tables, stock_ships
from rules.systems import SYSTEMS
from tests.rules.random_ships import SHIPS
from tests.support import EXAMPLES, codes, sheet_of

X_WING = EXAMPLES["d6-x-wing"]["ship"]


def fixes_of(ship):
    return answer_fixes(json.dumps(ship).encode(), shipped_tables)["fixes"]


def x_wing(budget=None, **spec):
    return X_WING | {"budget": budget, "spec": X_WING["spec"] | spec}


def errors(sheet):
    return [problem for problem in sheet["problems"] if problem["level"] == "error"]


def assert_each_clears_its_error_and_adds_none(ship, fixes):
    before = sheet_of(ship)
    for fix in fixes:
        after = sheet_of(fix["ship"])
        was, left = ([each["code"] for each in errors(sheet)] for sheet in (before, after))
        assert left.count(fix["code"]) < was.count(fix["code"]), fix["label"]
        assert all(left.count(code) <= was.count(code) for code in left), fix["label"]
        assert fix["delta"] == after["total"] - before["total"]


@pytest.mark.parametrize("name", [name for name in EXAMPLES if "-breaks-" in name])
def test_every_worked_example_of_an_error_has_one_to_three_fixes(name):
    ship = EXAMPLES[name]["ship"]
    fixes = fixes_of(ship)
    assert sorted({fix["code"] for fix in fixes}) == sorted(EXAMPLES[name]["expected"]["errors"])
    places = [(fix["code"], fix["field"]) for fix in fixes]
    assert max(map(places.count, places)) <= 3
    assert_each_clears_its_error_and_adds_none(ship, fixes)


@settings(max_examples=12)
@given(SHIPS)
def test_a_fix_clears_its_error_and_adds_none(ship):
    assert_each_clears_its_error_and_adds_none(ship, fixes_of(ship))


def test_a_legal_ship_needs_no_fix():
    assert fixes_of(X_WING) == []


def test_a_value_comes_down_to_its_limit_or_the_class_goes_up():
    lowered, moved, *_ = fixes_of(x_wing(hull="5D"))
    assert lowered["ship"]["spec"]["hull"] == "4D+1"
    assert (moved["ship"]["spec"]["ship_class"], moved["ship"]["spec"]["hull"]) == ("transport", "5D")


def test_a_missing_part_is_added():
    assert fixes_of(EXAMPLES["exalted-breaks-battery-missing"]["ship"])[0]["ship"]["spec"]["battery"]


@pytest.mark.parametrize("budget", [193_000, 150_000, 90_000])
def test_over_budget_is_cut_and_the_budget_stays(budget):
    fixes = fixes_of(x_wing(budget))
    assert fixes
    for fix in fixes:
        assert fix["ship"]["budget"] == budget
        assert not codes(sheet_of(fix["ship"]))


def test_a_deep_cut_moves_to_a_smaller_size():
    ship = EXAMPLES["modular-carrier"]["ship"]
    ship = ship | {"budget": EXAMPLES["modular-carrier"]["expected"]["total"] // 4}
    fixes = fixes_of(ship)
    assert any(fix["ship"]["spec"]["size"] != ship["spec"]["size"] for fix in fixes)
    assert_each_clears_its_error_and_adds_none(ship, fixes)


def stock(system, key, budget):
    return stock_ships(SYSTEMS[system])[key].ship.as_file() | {"budget": budget}


@pytest.mark.parametrize("budget", [2_000_000, 8_000_000])
def test_a_frigate_cut_to_its_budget_is_still_a_working_frigate(budget):
    fixes = fixes_of(stock("d6", "bulwark", budget))
    assert fixes
    for fix in fixes:
        spec = fix["ship"]["spec"]
        sheet = sheet_of(fix["ship"])
        assert budget / 2 <= sheet["total"] <= budget
        assert spec["ship_class"] == "capital"
        assert {"hull", "space", "crew", "weapons"} <= spec.keys()
        assert spec["accessories"]["nav-computer"]
        assert "crew.short" not in [problem["code"] for problem in sheet["problems"]]


def test_a_rebuild_spends_at_least_half_the_budget():
    (fix,) = fixes_of(stock("modular", "rookery", 200_000))
    assert 100_000 <= sheet_of(fix["ship"])["total"] <= 200_000
    assert {"boosters", "thrusters", "crew"} <= fix["ship"]["spec"].keys()


def test_a_budget_that_no_working_ship_meets_has_no_fix():
    assert fixes_of(x_wing(100)) == []
