"""Finding a rule table in an uploaded file, by its row of headings."""

import re
from typing import NamedTuple

from rules.engine.input_errors import InputError, InvalidInput, did_you_mean, quoted
from rules.engine.tables import Row, columns
from rules.engine.values import one_line
from rules.spreadsheets.files import MAX_SHEET_COLUMNS, MAX_SHEET_ROWS, Worksheet, candidate_worksheets

# Headings are looked for in this many filled rows of a sheet.
_MAX_ROWS_SEARCHED = 100


class UploadedRow(NamedTuple):
    """One row under the headings."""

    number: int
    # By column name. A blank cell is "".
    cells: dict[str, str]
    # The first cell that is under no heading, or "".
    stray_text: str


class UploadedTable(NamedTuple):
    rows: list[UploadedRow]
    # The headings that the table has no column for.
    skipped: list[str]

    @property
    def skipped_notice(self) -> str:
        named = ", ".join(f"“{quoted(heading)}”" for heading in self.skipped)
        return f"Skipped, because this table has no such column: {named}." if named else ""


def column_titles(row_type: type[Row]) -> dict[str, str]:
    declared = {column.name: column.title for column in columns(row_type)}
    retired = {} if row_type.fixed_keys else {"retired": "Retired"}
    return {"key": "Key", "name": "Name", **declared, "note": "Note", **retired, "origin": "Origin"}


def read_upload(raw: bytes, row_type: type[Row]) -> UploadedTable:
    """Rows above the headings, such as a title, are ignored. Raises InvalidInput."""
    titles = column_titles(row_type)
    known = {_normalize_heading(text): name for name, title in titles.items() for text in (name, title)}
    for sheet in candidate_worksheets(raw):
        for number in sorted(sheet.rows)[:_MAX_ROWS_SEARCHED]:
            names = {column: known.get(_normalize_heading(text), "") for column, text in sheet.rows[number].items()}
            found = set(names.values()) - {""}
            names_rows = found & {"key", "name"} or not row_type.needs_a_name
            if names_rows and len(found) > 1:
                _check_size(sheet)
                _check_headings(row_type, number, sheet.rows[number], names)
                return _read_rows(sheet, number, names)
    wanted = ", ".join(list(titles.values())[:4])
    raise InvalidInput(
        InputError("", f"No row of headings was found. Start from the download, which has {wanted} and so on.")
    )


def _normalize_heading(text: str) -> str:
    """Ignores case, spaces and punctuation, and reads a final " x" or " *" as "×"."""
    text = one_line(text).casefold()
    text = re.sub(r" [x*]$", "×", text)
    return re.sub(r"[^\w×+]|_", "", text)


def _check_size(sheet: Worksheet) -> None:
    if cell := sheet.overflow:
        limit = f"{MAX_SHEET_ROWS:,} rows" if cell.row > MAX_SHEET_ROWS else f"{MAX_SHEET_COLUMNS} columns"
        message = f"“{quoted(cell.text)}” is too far out. A table's file can have at most {limit}."
        raise InvalidInput(InputError(f"Row {cell.row:,}", message))


def _check_headings(row_type: type[Row], number: int, headings: dict[int, str], names: dict[int, str]) -> None:
    present = list(names.values())
    absent = [title for name, title in column_titles(row_type).items() if name not in present]
    for column, name in names.items():
        heading = quoted(headings[column])
        if name and present.count(name) > 1:
            raise InvalidInput(InputError(f"Row {number}", f"The column “{heading}” is there twice."))
        # Skipping a misspelt column would drop the edits in it.
        if not name and (hint := did_you_mean(heading, absent)):
            message = f"{row_type.plural} has no column “{heading}”.{hint} If not, delete that column."
            raise InvalidInput(InputError(f"Row {number}", message))


def _read_rows(sheet: Worksheet, headings_row: int, names: dict[int, str]) -> UploadedTable:
    headings = sheet.rows[headings_row]
    rows = []
    for number, row in sorted(sheet.rows.items()):
        cells = {name: row.get(column, "") for column, name in names.items() if name}
        stray_text = next((text for column, text in row.items() if column not in names), "")
        if number > headings_row and row != headings and (stray_text or any(cells.values())):
            rows.append(UploadedRow(number, cells, stray_text))
    skipped = [headings[column] for column, name in names.items() if not name]
    return UploadedTable(rows, skipped)
