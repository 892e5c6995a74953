"""What comes with Shipyard: the tables and the stock ships in rules/fixtures/."""

import json
from dataclasses import dataclass
from functools import cache

from rules.engine.fixtures import FIXTURES
from rules.engine.ship import FORMAT, Ship
from rules.engine.system import AnySystem
from rules.engine.tables import Tables
from rules.reader import read_ship


def shipped_tables(system: AnySystem) -> Tables:
    return system.shipped_tables


@dataclass(frozen=True)
class StockShip:
    key: str
    summary: str
    ship: Ship


@cache
def stock_ships(system: AnySystem) -> dict[str, StockShip]:
    entries = json.loads((FIXTURES / system.key / "stock-ships.json").read_bytes())
    return {entry["key"]: StockShip(entry["key"], entry["summary"], read_ship(entry["ship"])) for entry in entries}


def blank_ship(system: AnySystem, tables: Tables) -> Ship:
    return read_ship({"format": FORMAT, "system": system.key, "spec": system.blank_spec(tables)})
