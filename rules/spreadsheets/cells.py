"""A spreadsheet's cells as text, whichever kind of file they came from."""

import re
from typing import NamedTuple

# Markers for xlsx cells that hold no text to read.
DATE_CELL = "\0date"
UNCALCULATED_FORMULA = "\0formula"

_FORMULA = re.compile(r"'*\s*[=+@-]")
_PLAIN_NUMBER = re.compile(r"[+-]?[0-9]+(\.[0-9]+)?")

TextRows = list[list[str]]


class WorksheetCell(NamedTuple):
    """Rows and columns count from 1."""

    row: int
    column: int
    text: str


def escape_formula(text: str) -> str:
    """Puts an apostrophe before anything that a spreadsheet would run as a formula."""
    return f"'{text}" if _FORMULA.match(text) and not _PLAIN_NUMBER.fullmatch(text) else text


def unescape_formula(text: str) -> str:
    return text[1:] if text.startswith("'") and _FORMULA.match(text) else text
