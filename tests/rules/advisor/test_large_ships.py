"""A search's work is bounded, however large or broken the ship."""

import json
from dataclasses import replace
from unittest.mock import Mock

import pytest

from rules.advisor.api_requests import answer_fixes
from rules.advisor.candidates import Evaluator
from rules.advisor.optimiser import MAX_EVALUATIONS, Optimiser
from rules.reader import read_ship
from rules.shipped import shipped_tables
from rules.systems import SYSTEMS
from tests.rules.advisor.large_ships import with_full_weapon_list, with_many_errors


@pytest.mark.parametrize(("weapon", "column"), [({"type": "laser", "fire_control": "2D"}, "damage"), ({}, "type")])
def test_each_of_many_errors_gets_a_fix(weapon, column):
    ship = with_many_errors(22)
    ship["spec"]["weapons"] = [weapon] * 22
    fixes = answer_fixes(json.dumps(ship).encode(), shipped_tables)["fixes"]
    assert {fix["field"] for fix in fixes} == {f"weapons.{index}.{column}" for index in range(22)}


def test_the_optimiser_stops_listing_options_when_its_evaluations_run_out():
    exalted = SYSTEMS["exalted"]
    options = Mock(wraps=exalted.moves.options)
    system = replace(exalted, moves=replace(exalted.moves, options=options))
    ship = read_ship(with_full_weapon_list("exalted"))
    evaluator = Evaluator(system, shipped_tables(exalted), ship, MAX_EVALUATIONS)
    allowed = evaluator.remaining
    Optimiser(evaluator, lambda candidate: -candidate.total, list(dict(ship.spec))).best(ship)
    assert options.call_count <= allowed
