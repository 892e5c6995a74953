"""A row of labels over rows of values, as in a spreadsheet of ships or the boxes of a record sheet."""

import re
from collections.abc import Iterator

from rules.d6.importer.sheets import fits
from rules.d6.importer.vocabulary import exact_label

_SEPARATORS = [re.compile(pattern) for pattern in (r"\|", r"\t", r" {2,}", r" ")]
_RULE = re.compile(r"[\s|:=-]+")
_MAX_ROW_LENGTH = 1000
# Each row repeats the labels, so this bounds how much longer the text gets.
_MAX_LABEL_LENGTH = 24
_MIN_COLUMNS = 3


def _cells(line: str, separator: re.Pattern[str]) -> list[str]:
    return [cell.strip() for cell in separator.split(line.strip(" ").removeprefix("|").removesuffix("|"))]


def _header_separator(line: str) -> re.Pattern[str] | None:
    if ":" in line or len(line) > _MAX_ROW_LENGTH:
        return None
    for separator in _SEPARATORS:
        cells = _cells(line, separator)
        if len(cells) >= _MIN_COLUMNS and all(0 < len(cell) <= _MAX_LABEL_LENGTH for cell in cells):
            return separator if 3 * sum(bool(exact_label(cell)) for cell in cells) > 2 * len(cells) else None
    return None


def _rows(lines: list[str], header_at: int, separator: re.Pattern[str]) -> Iterator[tuple[int, list[str]]]:
    """Where each row is, and a line for each of its values."""
    labels = _cells(lines[header_at], separator)
    for index in range(header_at + 1, len(lines)):
        if index == header_at + 1 and _RULE.fullmatch(lines[index]):
            continue
        values = _cells(lines[index], separator)
        if len(values) != len(labels) or sum(map(fits, labels, values)) < 2 or any(map(exact_label, values[:2])):
            return
        yield index, [f"{label}: {value}" for label, value in zip(labels, values, strict=True) if value]


def with_a_line_for_each_value(lines: list[str]) -> Iterator[str]:
    done = 0
    for index, line in enumerate(lines):
        if index < done:
            continue
        separator = _header_separator(line)
        rows = list(_rows(lines, index, separator)) if separator else []
        if not rows:
            yield line
        for number, (row_at, row) in enumerate(rows):
            yield from ["", *row] if number else row
            done = row_at + 1
