import io
import json

import pytest

from rules.d6.system import D6
from rules.engine.snapshots import snapshot
from rules.shipped import shipped_tables
from shipyard.cli import main
from tests.designs.house_rules.armor_plating import ROWS, TRANSPORT, TRANSPORT_TOTAL, effect, rules_file
from tests.support import EXAMPLES, ship_file

X_WING = json.dumps(EXAMPLES["d6-x-wing"]["ship"])
DOUBLE_THE_LASER_PRICE = """
from rules.store.editions import publish
from rules.store.rows import table_models
from rules.systems import SYSTEMS
table_models(SYSTEMS["d6"])["weapons"].objects.filter(key="laser").update(price=2000)
publish(SYSTEMS["d6"])
"""


@pytest.fixture
def evaluate(db, tmp_path, capsys):
    def run(text, *options):
        path = tmp_path / "ship.json"
        path.write_text(text)
        return main(["evaluate", str(path), *options]), *capsys.readouterr()

    return run


def test_a_legal_ship_prints_its_total_and_exits_0(evaluate):
    status, out, err = evaluate(X_WING)
    assert (status, err) == (0, "")
    assert "193,957  credits, legal" in out


def test_an_illegal_ship_prints_its_problems_and_exits_1(evaluate):
    status, out, _ = evaluate(json.dumps(EXAMPLES["d6-breaks-hull-max"]["ship"]))
    assert status == 1
    assert "not legal" in out
    assert "(hull.max)" in out


@pytest.mark.parametrize(
    ("text", "named"),
    [("{", "JSON"), (json.dumps(ship_file("d6", ship_class="starfighter", hul="2D")), "spec.hul"), (" " * 2**21, "MB")],
    ids=["broken", "misspelt", "huge"],
)
def test_an_unreadable_file_names_the_cause_and_exits_2(evaluate, text, named):
    status, out, err = evaluate(text, "--json")
    assert (status, out) == (2, "")
    assert named in err


def test_a_missing_file_is_named_and_exits_2(tmp_path, capsys):
    assert main(["evaluate", str(tmp_path / "absent.json")]) == 2
    assert "absent.json: No such file" in capsys.readouterr().err


def test_a_dash_reads_standard_input(db, monkeypatch, capsys):
    monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(X_WING.encode())))
    assert main(["evaluate", "-"]) == 0
    assert "193,957" in capsys.readouterr().out


@pytest.mark.parametrize("name", ["d6-x-wing", "modular-breaks-budget", "exalted-courier"])
def test_json_is_the_answer_of_the_api(evaluate, client, name):
    text = json.dumps(EXAMPLES[name]["ship"])
    answer = client.post("/api/v1/evaluate", text, content_type="application/json")
    assert json.loads(evaluate(text, "--json")[1]) == answer.json()


def test_without_a_site_it_uses_the_shipped_tables_and_creates_nothing(shipyard, bare_environment, tmp_path):
    done = shipyard("evaluate", "-", "--json", env=bare_environment, stdin=X_WING)
    assert json.loads(done.stdout)["total"] == 193_957
    assert list(tmp_path.iterdir()) == []


def test_with_a_site_it_uses_the_edited_tables(shipyard, site_environment):
    for command in (["migrate"], ["shell", "-c", DOUBLE_THE_LASER_PRICE]):
        done = shipyard("manage", *command, env=site_environment)
        assert (done.returncode, done.stderr) == (0, "")
    sheet = json.loads(shipyard("evaluate", "-", "--json", env=site_environment, stdin=X_WING).stdout)
    assert sheet["total"] > 193_957
    assert any("2,000 ×" in line["working"] for line in sheet["lines"])


@pytest.fixture
def evaluate_under(evaluate, tmp_path):
    def run(house_rules, ship=TRANSPORT):
        path = tmp_path / "rules.json"
        path.write_bytes(house_rules)
        return evaluate(json.dumps(ship), "--json", "--house-rules", str(path))

    return run


@pytest.mark.parametrize("edition", [{}, {"edition": snapshot(D6, shipped_tables(D6))}], ids=["core", "own edition"])
def test_a_ship_is_priced_under_a_house_rules_file(evaluate_under, edition):
    status, out, err = evaluate_under(rules_file(*ROWS), TRANSPORT | edition)
    sheet = json.loads(out)
    assert (status, err) == (1, "")
    assert (sheet["total"], sheet["stats"]["hull"], sheet["stats"]["space"]) == (TRANSPORT_TOTAL, "6D", 3)


@pytest.mark.parametrize(
    ("house_rules", "named"),
    [
        (rules_file(*ROWS, effect("bad", "space", "1D")), "rules.json: effects.house--bad.amount: Space is a number"),
        (rules_file(*ROWS[1:]), "rules.json: effects.house--plating-hull.part: There is no part"),
        (rules_file(system="modular"), "rules.json: These house rules are for"),
        (X_WING.encode(), "rules.json: This is a ship, not a house rules file."),
        (b"{", "rules.json: This is not valid JSON"),
        (rules_file(), "spec.accessories.house--plating"),
    ],
    ids=["dice", "part", "system", "ship", "broken", "a part that only the ship has"],
)
def test_bad_house_rules_name_the_file_and_the_cell(evaluate_under, house_rules, named):
    status, out, err = evaluate_under(house_rules)
    assert (status, out) == (2, "")
    assert named in err


def test_a_house_rule_for_a_row_that_the_tables_lack_is_reported(evaluate_under):
    _, out, err = evaluate_under(rules_file(*ROWS, {"table": "weapons", "key": "phaser", "cells": {"price": 1}}))
    assert json.loads(out)["total"] == TRANSPORT_TOTAL
    assert "Skipped “phaser” in weapons" in err
