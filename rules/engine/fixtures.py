"""Reads the tables that come with Shipyard, in rules/fixtures/."""

import csv
from pathlib import Path

from rules.engine.tables import Tables

FIXTURES = Path(__file__).parent.parent / "fixtures"


def read_fixture_tables(system_key: str, tables_type: type[Tables]) -> Tables:
    files = (FIXTURES / system_key).glob("*.csv")
    return tables_type.model_validate({file.stem: _read_rows(file) for file in files})


def _read_rows(path: Path) -> list[dict[str, str]]:
    with path.open(encoding="utf-8", newline="") as file:
        return [{name: cell for name, cell in row.items() if cell} for row in csv.DictReader(file)]
