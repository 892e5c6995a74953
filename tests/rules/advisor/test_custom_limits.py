"""The advisor under a limit on each stat of each system."""

import pytest

from rules.advisor.candidates import Candidate, Evaluator
from rules.advisor.fixes import find_fixes
from rules.advisor.goals import advisor_config
from rules.advisor.moves import Move
from rules.advisor.proposals import propose
from rules.reader import read_ship
from rules.systems import SYSTEMS
from tests.rules.custom_rules import tables_with
from tests.rules.shorthands import d6, weapon
from tests.support import ship_file

SHIPS = {
    "d6": d6(hull="2D", space=4, crew={"seated": 1}, cargo_tons=10, weapons=[weapon("laser", "1D", "2D")]),
    "modular": ship_file("modular", size="small", hyperdrives=1, nav_computers=1, crew=1),
    "exalted": ship_file("exalted", frame="small", thrusters="high-yield"),
}
STATS = [(key, name) for key, system in SYSTEMS.items() for name in system.tables_type.stat_types]


@pytest.mark.parametrize(("system_key", "name"), STATS)
def test_fixes_and_proposals_cope_with_a_limit_on_any_stat(monkeypatch, system_key, name):
    system = SYSTEMS[system_key]
    config = advisor_config(system)
    # Short searches go through the same code.
    monkeypatch.setattr(config, "max_evaluations", 20)
    monkeypatch.setattr("rules.advisor.fixes._MAX_EVALUATIONS", 40)
    monkeypatch.setattr("rules.advisor.rebuilds._MAX_EVALUATIONS", 20)
    amount = "50D" if system.tables_type.stat_types[name].is_dice else "900000"
    tables = tables_with(system_key, limits=[(name, "at-most", "0"), (name, "at-least", amount)])
    ship = read_ship(SHIPS[system_key] | {"budget": 1})
    errors = Candidate(system, tables, ship).errors
    for fix in find_fixes(system, tables, ship):
        assert len(Candidate(system, tables, fix.ship).errors) < len(errors)
    (closest,) = propose(system, tables, ship, dict.fromkeys(config.goals, 1), Move("", {}))
    assert closest.falls_short


def demanding_evaluator(ship, *limits):
    evaluator = Evaluator(SYSTEMS["d6"], tables_with("d6", limits=limits), read_ship(ship), 100)
    evaluator.demanded_part_paths = ["accessories"]
    return evaluator


def test_a_demanded_part_brings_the_part_that_it_demands():
    evaluator = demanding_evaluator(
        d6(),
        ("accessories.sensor-jammer", "at-least", "1"),
        ("accessories.military-comm", "at-least", "1", "", "accessories.sensor-jammer"),
    )
    assert evaluator.completed(evaluator.start.ship).ship.spec.accessories == {"sensor-jammer": 1, "military-comm": 1}


def test_pods_go_when_their_passengers_do():
    evaluator = demanding_evaluator(d6(), ("accessories.escape-pod", "at-least", "1/6", "people"))
    crowded = evaluator.after(evaluator.start, Move("", {"passengers.seat": 18}))
    emptier = evaluator.after(crowded, Move("", {"passengers.seat": 6}))
    assert emptier.ship.spec.accessories == {"escape-pod": 3}
    assert evaluator.without_spare_parts(emptier, ["passengers"]).ship.spec.accessories == {"escape-pod": 1}
