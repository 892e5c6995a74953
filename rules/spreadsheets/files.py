"""Grids of text as CSV and xlsx files. No cell that is written can be taken for a formula."""

import csv
import io
import re
from collections.abc import Iterable, Iterator, Sequence
from datetime import date, time, timedelta
from decimal import Decimal
from typing import Any
from zipfile import ZipFile

from openpyxl import Workbook, load_workbook
from openpyxl.styles import Font
from openpyxl.utils import get_column_letter

from rules.faults import Fault, Unreadable
from rules.importing import text_of
from rules.values import MOST_BYTES

MOST_UNPACKED = 10 * MOST_BYTES
MOST_ROWS_READ, MOST_COLUMNS_READ = 2000, 60
# Stands for a cell that a spreadsheet has turned into a date.
A_DATE = "\0date"
_FORMULA = re.compile(r"'*\s*[=+@-]")
_PLAIN_NUMBER = re.compile(r"[+-]?[0-9]+(\.[0-9]+)?")
Grid = list[list[str]]


def _guarded(cell: object) -> str:
    text = str(cell)
    return f"'{text}" if _FORMULA.match(text) and not _PLAIN_NUMBER.fullmatch(text) else text


def write_csv(rows: Iterable[Sequence[object]]) -> bytes:
    out = io.StringIO()
    # All quoted, or a program that splits on semicolons would find a new cell inside one.
    csv.writer(out, quoting=csv.QUOTE_ALL).writerows([_guarded(cell) for cell in row] for row in rows)
    # Excel needs the byte-order mark to read UTF-8.
    return out.getvalue().encode("utf-8-sig")


def write_xlsx(title: str, rows: Sequence[Sequence[str]]) -> bytes:
    book, out = Workbook(), io.BytesIO()
    sheet = book.worksheets[0]
    sheet.title, sheet.freeze_panes = title[:31], "C2"
    for column, cells in enumerate(zip(*rows, strict=True), start=1):
        # Formatted as text, so that a typed 1/3 doesn't become a date.
        dimensions = sheet.column_dimensions[get_column_letter(column)]
        dimensions.width, dimensions.number_format = min(50, 3 + max(map(len, cells))), "@"
        for row, text in enumerate(cells, start=1):
            cell = sheet.cell(row, column, text)
            cell.data_type, cell.number_format, cell.font = "s", "@", Font(bold=row == 1)
    book.save(out)
    return out.getvalue()


def read_grids(raw: bytes) -> Iterator[Grid]:
    """The ways to read it: each sheet of a workbook, the open one first, or a text file with each separator."""
    if len(raw) > MOST_BYTES:
        raise Unreadable(Fault("", "A table's file can be at most 1 MB."))
    if raw.startswith(b"\xd0\xcf\x11\xe0"):
        raise Unreadable(Fault("", "This is an old .xls file. Save it as .xlsx or CSV."))
    for grid in _sheets(raw) if raw.startswith(b"PK") else _separated(text_of(raw)):
        if any(cell.strip() for row in grid[MOST_ROWS_READ:] for cell in row):
            raise Unreadable(Fault("", f"A table's file can have at most {MOST_ROWS_READ:,} rows."))
        yield grid


def _separated(text: str) -> Iterator[Grid]:
    for separator in ",;\t|":
        try:
            rows = list(csv.reader(io.StringIO(text, newline=""), delimiter=separator, skipinitialspace=True))
        except csv.Error as fault:
            raise Unreadable(Fault("", f"This can't be read as CSV: {fault}.")) from None
        yield [
            [cell[1:] if cell[:1] == "'" and _FORMULA.match(cell) else cell for cell in row[:MOST_COLUMNS_READ]]
            for at, row in enumerate(rows)
            if row or at < MOST_ROWS_READ
        ]


def _sheets(raw: bytes) -> list[Grid]:
    try:
        if sum(member.file_size for member in ZipFile(io.BytesIO(raw)).infolist()) > MOST_UNPACKED:
            raise Unreadable(Fault("", f"A workbook can unpack to at most {MOST_UNPACKED // MOST_BYTES} MB."))
        book = load_workbook(io.BytesIO(raw), read_only=True, data_only=True)
        bounds = {"min_row": 1, "max_row": 2 * MOST_ROWS_READ, "min_col": 1, "max_col": MOST_COLUMNS_READ}
        sheets = sorted(book.worksheets[:20], key=lambda sheet: sheet is not book.active)
        return [[[_text(cell) for cell in row] for row in sheet.iter_rows(**bounds)] for sheet in sheets]  # type: ignore[call-overload]
    except Unreadable:
        raise
    except Exception as fault:  # openpyxl raises whatever a damaged part leads to.
        raise Unreadable(
            Fault("", "This isn't an xlsx workbook that can be opened. Save it as .xlsx or CSV.")
        ) from fault


def _text(cell: Any) -> str:
    value = cell.value
    if isinstance(value, date | time | timedelta):
        return A_DATE
    if isinstance(value, bool) or not isinstance(value, int | float):
        return "" if value is None else str(value)
    number = Decimal(f"{value:.15g}")
    if "%" in cell.number_format:
        return f"{(number * 100).normalize():f}%"
    # A trailing 0 keeps 1.125 from looking like dotted thousands.
    return f"{number:f}0" if re.fullmatch(r"[0-9]+\.[0-9]{3}", f"{number:f}") else f"{number:f}"
