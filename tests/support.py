"""Shorthands shared by the tests."""

import json
from pathlib import Path

from rules.reader import evaluate_file
from rules.shipped import shipped_tables

EXAMPLES = {path.stem: json.loads(path.read_bytes()) for path in sorted(Path(__file__).parent.glob("examples/*.json"))}


def ship_file(system, *, budget=None, rulings=None, **spec):
    return {"format": 1, "system": system, "name": "Test", "budget": budget, "rulings": rulings, "spec": spec}


def sheet_of(document):
    """The sheet as the API gives it, under the shipped tables."""
    return evaluate_file(json.dumps(document).encode(), shipped_tables)[1].as_json()


def codes(sheet, level="error"):
    return sorted({problem["code"] for problem in sheet["problems"] if problem["level"] == level})
