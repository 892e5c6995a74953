"""What comes with Shipyard: the tables and the stock ships in rules/fixtures/."""

import csv
import json
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from rules.engine.ship import FORMAT, Ship
from rules.engine.system import AnySystem
from rules.engine.tables import Tables
from rules.reader import read_ship

FIXTURES = Path(__file__).parent / "fixtures"


@cache
def shipped_tables(system: AnySystem) -> Tables:
    rows = {name: _rows(FIXTURES / system.key / f"{name}.csv") for name in system.tables_type.row_types()}
    tables: Tables = system.tables_type.model_validate(rows)
    return tables


def _rows(path: Path) -> list[dict[str, str]]:
    with path.open(encoding="utf-8", newline="") as file:
        return [{name: cell for name, cell in row.items() if cell} for row in csv.DictReader(file)]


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
