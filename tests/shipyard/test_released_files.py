"""The ship files and house rules files of every release still open, and mean what they did."""

import json
from pathlib import Path

import pytest

from rules.engine.snapshots import read_snapshot
from rules.house.changes import house_tables
from rules.house.file import read_house_rules
from rules.reader import read_json, read_ship
from rules.systems import SYSTEMS
from tests.designs.house_rules.armor_plating import TRANSPORT, TRANSPORT_TOTAL
from tests.support import EXAMPLES, codes, sheet_of

RELEASES = Path(__file__).parents[1] / "releases"


def every_release(pattern):
    paths = sorted(RELEASES.glob(f"*/{pattern}"))
    return pytest.mark.parametrize("path", paths, ids=[f"{path.parent.name}/{path.name}" for path in paths])


@every_release("*.ship.json")
def test_a_ship_file_prices_the_same(path):
    expected = EXAMPLES[path.name.partition(".")[0]]["expected"]["total"]
    assert sheet_of(json.loads(path.read_bytes()))["total"] == expected


@every_release("d6-x-wing.optional-keys.ship.json")
def test_a_ship_file_keeps_its_optional_keys(path):
    file = json.loads(path.read_bytes())
    ship = read_ship(read_json(path.read_bytes()))
    assert (ship.notes, ship.tags) == (file["notes"], file["tags"])
    kept = ship.as_file()
    assert kept["appearance"].items() >= file["appearance"].items()
    assert kept["spec"]["printed"] == file["spec"]["printed"]
    assert kept["spec"]["weapons"][0].items() >= file["spec"]["weapons"][0].items()


@every_release("d6.house-rules.json")
def test_a_house_rules_file_keeps_its_effects_and_limits(path):
    system = SYSTEMS["d6"]
    core = read_snapshot(system, json.loads(path.with_name("d6-x-wing.ship.json").read_bytes())["edition"])
    loaded = read_house_rules(path.read_bytes(), system, core)
    assert not loaded.skipped
    sheet = system.evaluate(read_ship(TRANSPORT), house_tables(system, core, loaded.changes)).as_json()
    assert (sheet["total"], sheet["stats"]["hull"], sheet["stats"]["space"]) == (TRANSPORT_TOTAL, "6D", 3)
    assert codes(sheet) == ["limit.house--one-plating"]
