"""docs/python.md is true: its example runs, and its names exist."""

import pkgutil
import re
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
PAGE = (ROOT / "docs" / "python.md").read_text(encoding="utf-8")
PUBLIC_NAMES = [
    "rules.systems.SYSTEMS",
    "rules.reader.evaluate_document",
    "rules.reader.evaluate_file",
    "rules.reader.read_ship",
    "rules.shipped.shipped_tables",
    "rules.shipped.stock_ships",
    "rules.dice.Dice",
    "designs.models.Design",
    "shipyard.settings",
    "shipyard.wsgi",
]


def code_block(language):
    return re.search(rf"```{language}\n(.*?)```", PAGE, re.DOTALL)[1]


def test_the_example_prints_what_the_page_shows_without_loading_django():
    script = code_block("python") + "import sys\nassert 'django' not in sys.modules"
    result = subprocess.run([sys.executable, "-c", script], cwd=ROOT, capture_output=True, text=True, check=False)
    assert result.stderr == ""
    assert result.stdout == code_block("text")


def test_the_page_lists_the_public_names():
    assert re.findall(r"^\| `([\w.]+)` \|", PAGE, re.MULTILINE) == PUBLIC_NAMES


@pytest.mark.parametrize("name", PUBLIC_NAMES)
def test_a_public_name_can_be_imported(name):
    assert pkgutil.resolve_name(name)
