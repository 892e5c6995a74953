"""One invented block for each kind of misreading that was found among real ships."""

import json
from pathlib import Path

import pytest

from rules.engine.text_import import import_text
from rules.shipped import shipped_tables
from tests.rules.d6.importer.readings import differences
from tests.rules.d6.importer.test_stat_blocks import TABLES

CASES = Path(__file__).with_name("misreads")


@pytest.mark.parametrize("path", sorted(CASES.glob("*.json")), ids=lambda path: path.stem)
def test_a_block_reads_as_it_is_written(path):
    [found] = import_text(path.with_suffix(".txt").read_bytes(), shipped_tables)["ships"]
    assert differences(found["ship"], json.loads(path.read_text(encoding="utf-8")), TABLES) == []
