"""One invented block for each kind of misreading that was found among real ships."""

import json
from pathlib import Path

import pytest

from rules.engine.text_import import import_text
from rules.shipped import shipped_tables
from tests.rules.d6.importer.readings import differences
from tests.rules.d6.importer.test_stat_blocks import TABLES

CASES = Path(__file__).with_name("misreads")
STILL_MISREAD = [
    # Names and labels
    "crew-skill-colons",
    "label-word-inside",
    "name-closing-quote",
    "name-ends-in-craft",
    "own-name-in-title",
    "sheet-no-colons",
    # Weapons
    "phantom-weapon",
]


def cases():
    for path in sorted(CASES.glob("*.json")):
        marks = [pytest.mark.xfail(strict=True)] if path.stem in STILL_MISREAD else []
        yield pytest.param(path, id=path.stem, marks=marks)


@pytest.mark.parametrize("path", list(cases()))
def test_a_block_reads_as_it_is_written(path):
    [found] = import_text(path.with_suffix(".txt").read_bytes(), shipped_tables)["ships"]
    assert differences(found["ship"], json.loads(path.read_text(encoding="utf-8")), TABLES) == []
