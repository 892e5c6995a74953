"""Reading and writing CSV and xlsx files. Written cells are escaped, so that none runs as a formula."""

import csv
import io
import re
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from openpyxl import Workbook
from openpyxl.styles import Font
from openpyxl.utils import get_column_letter

from rules.engine.file_formats import decode_text, is_zip
from rules.engine.input_errors import InputError, InvalidInput
from rules.engine.values import MAX_BYTES
from rules.spreadsheets.cells import WorksheetCell, escape_formula, unescape_formula
from rules.spreadsheets.xlsx_reader import read_sheets

MAX_SHEET_ROWS = 2000
MAX_SHEET_COLUMNS = 60
# What XML can't hold, and an underscore that would be read as the start of an escape.
_NEEDS_ESCAPE = re.compile(r"[\x00-\x08\x0b-\x1f\ud800-\udfff\ufffe\uffff]|_(?=x[0-9A-Fa-f]{4})")


class Worksheet(NamedTuple):
    # The filled cells, by row number and then column number.
    rows: dict[int, dict[int, str]]
    # The first filled cell past the limits, if there is one.
    overflow: WorksheetCell | None


def write_csv(rows: Iterable[Sequence[object]]) -> bytes:
    out = io.StringIO()
    # All quoted, or a program that splits on semicolons would find a new cell inside one.
    writer = csv.writer(out, quoting=csv.QUOTE_ALL)
    writer.writerows([escape_formula(str(cell)) for cell in row] for row in rows)
    # Excel needs the byte-order mark to read UTF-8.
    return out.getvalue().encode("utf-8-sig")


def write_xlsx(title: str, rows: Sequence[Sequence[str]]) -> bytes:
    book = Workbook()
    sheet = book.worksheets[0]
    sheet.title = title[:31]
    sheet.freeze_panes = "C2"
    for column, texts in enumerate(zip(*rows, strict=True), start=1):
        dimensions = sheet.column_dimensions[get_column_letter(column)]
        dimensions.width = min(50, 3 + max(map(len, texts)))
        # Formatted as text, so that a typed 1/3 doesn't become a date.
        dimensions.number_format = "@"
        for row, text in enumerate(texts, start=1):
            cell = sheet.cell(row, column, _xlsx_text(text))
            cell.data_type = "s"
            cell.number_format = "@"
            cell.font = Font(bold=row == 1)
    out = io.BytesIO()
    book.save(out)
    return out.getvalue()


def _xlsx_text(text: str) -> str:
    # A text cell never runs as a formula, but its own leading apostrophe would be removed when it is read back.
    text = escape_formula(text) if text.startswith("'") else text
    return _NEEDS_ESCAPE.sub(lambda found: f"_x{ord(found[0]):04X}_", text)


def candidate_worksheets(raw: bytes) -> Iterator[Worksheet]:
    """Each sheet of a workbook, the active one first, or a text file split by each possible separator."""
    if len(raw) > MAX_BYTES:
        raise InvalidInput(InputError("", "A table's file can be at most 1 MB."))
    if raw.startswith(b"\xd0\xcf\x11\xe0"):
        raise InvalidInput(
            InputError("", "This is an old .xls file, or has a password. Save it as plain .xlsx or CSV.")
        )
    if is_zip(raw):
        return map(_worksheet, read_sheets(raw))
    text = decode_text(raw)
    return (_worksheet(_csv_cells(text, separator)) for separator in ",;\t|")


def _csv_cells(text: str, separator: str) -> Iterator[WorksheetCell]:
    rows = csv.reader(io.StringIO(text, newline=""), delimiter=separator, skipinitialspace=True)
    try:
        for number, row in enumerate(rows, start=1):
            for column, cell in enumerate(row, start=1):
                if cell.strip():
                    yield WorksheetCell(number, column, cell)
    except csv.Error as error:
        raise InvalidInput(InputError("", f"This can't be read as CSV: {error}.")) from None


def _worksheet(cells: Iterable[WorksheetCell]) -> Worksheet:
    rows: dict[int, dict[int, str]] = {}
    for cell in cells:
        if cell.row > MAX_SHEET_ROWS or cell.column > MAX_SHEET_COLUMNS:
            return Worksheet(rows, overflow=cell)
        # A CSV download keeps its escapes when it is saved as xlsx, so both formats are unescaped here.
        rows.setdefault(cell.row, {})[cell.column] = unescape_formula(cell.text)
    return Worksheet(rows, overflow=None)
