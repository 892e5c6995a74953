"""Converts a rule table to rows of text, and an uploaded table back to validated rows."""

import re
from collections.abc import Iterator
from decimal import Decimal
from fractions import Fraction
from typing import Any

from pydantic import ValidationError

from rules.engine.custom_rules.cells import NamesCell
from rules.engine.input_errors import MAX_ERRORS_SHOWN, InputError, InvalidInput, did_you_mean, input_errors_in, quoted
from rules.engine.system import AnySystem
from rules.engine.tables import CellError, Column, Row, Setting, column_of, columns
from rules.engine.values import MAX_ROWS, one_line
from rules.house.changes import TablesContent, cell_names
from rules.house.stored_rules import RULE_TABLES, StoredRules
from rules.spreadsheets.cells import DATE_CELL, UNCALCULATED_FORMULA, TextRows
from rules.spreadsheets.headings import UploadedRow, UploadedTable, column_titles
from rules.spreadsheets.rule_names import NameReader
from rules.store.fields import NAME_TAKEN, key_slug, unused_key

StoredRow = dict[str, Any]
_YES = ("yes", "y", "true", "1", "x", "wahr", "vrai")
_NO = ("no", "n", "false", "0", "", "falsch", "faux")
_MAX_CELL_LENGTH = 300
# As a spreadsheet writes 3/12/25 to CSV, once it has taken it for a date.
_DATE = re.compile(
    r"""
    (?: \d\d?[/.-]\d\d?[/.-](?:19|20)\d\d           # 3/12/2025
      | (?:19|20)\d\d[/.-]\d\d?[/.-]\d\d?           # 2025-03-12
      | (?=(?:.*/)?0\d) \d\d?/\d\d?/\d\d            # 03/12/25: nobody pads a range with zeros
      | \d\d?\.\d\d?\.\d\d | \d\d-\d\d-\d\d         # 12.03.25
      | \d\d?[ .-]+MONTH(?:[ -]\d+)?                # 12-Mar-25
      | MONTH[ -]\d\d?(?:,\ \d{4})?                 # Mar-12
    ) (?:[ T]\d\d?:\d\d.*)?
    """.replace("MONTH", "(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)"),
    re.IGNORECASE | re.VERBOSE,
)
_FORMULA_ERROR = re.compile(r"#(?:REF!|DIV/0!|N/A|NAME\?|VALUE!|NUM!|NULL!|SPILL!|ERROR!)|Err:\d+")
_SCIENTIFIC = re.compile(r"-?\d(?:[.,]\d+)?E[+-]\d\d", re.IGNORECASE)
_CELL_ERRORS = {
    DATE_CELL: "The spreadsheet turned this into a date. Format the cell as text, and type it again.",
    UNCALCULATED_FORMULA: (
        "This formula has no saved result. Open the file in a spreadsheet and save it, or type the value."
    ),
}


def table_as_text(row_type: type[Row], rows: dict[str, StoredRow]) -> TextRows:
    titles = column_titles(row_type)
    body = [[_cell_text(row_type, row, name) for name in titles] for row in rows.values()]
    return [list(titles.values()), *body]


def _cell_text(row_type: type[Row], row: StoredRow, name: str) -> str:
    stored = row[name]
    if stored is None or isinstance(stored, bool):
        return {None: "", True: "Yes", False: "No"}[stored]
    cell = None if name in Row.model_fields else column_of(row_type, name, row["key"]).cell
    if cell is None or "/" not in str(stored):
        return str(stored)
    # Spreadsheets take 1/2 for a date. So it is written as a decimal if one is exact, and otherwise as 1 / 3.
    value = Fraction(stored.removesuffix("%"))
    if 10**6 % value.denominator == 0:
        text = f"{float(value):.6f}".removesuffix("0000")
    else:
        text = str(value).replace("/", " / ")
    return f"{text}%" if stored.endswith("%") else text


def read_table(
    upload: UploadedTable, row_type: type[Row], content: TablesContent, table: str, prefix: str
) -> dict[str, StoredRow]:
    """The file's rows, whole, by key. A new row's key starts with `prefix`. Raises InvalidInput with every error."""
    return _TableReader(row_type, content, table, prefix).read(upload)


def read_system_table(
    upload: UploadedTable, system: AnySystem, content: TablesContent, table: str, prefix: str
) -> dict[str, StoredRow]:
    """Like `read_table`, but also for effects and limits, which name the system's stats."""
    if table in RULE_TABLES:
        return _RuleTableReader(StoredRules(system, content), table, prefix).read(upload)
    return read_table(upload, system.tables_type.row_types()[table], content, table, prefix)


def _normalize_spaces(text: str) -> str:
    """Text pasted from a web page has no-break spaces."""
    return one_line(text.replace("\N{NO-BREAK SPACE}", " "))


def _without_exponent(text: str) -> str:
    if not _SCIENTIFIC.fullmatch(text):
        return text
    number = Decimal(text.replace(",", "."))
    # A CSV holds what the cell showed, so 1.25E+04 may have been 12,534.
    if int(number.as_tuple().exponent) > 0:
        raise ValueError("The spreadsheet may have rounded this. Format the cell as a plain number, or save as xlsx.")
    return f"{number:f}"


class _TableReader:
    def __init__(self, row_type: type[Row], content: TablesContent, table: str, prefix: str) -> None:
        self.row_type = row_type
        self.content = content
        self.existing = content[table]
        self.prefix = prefix
        self.titles = column_titles(row_type)
        self.accepted: dict[str, StoredRow] = {}

    def read(self, upload: UploadedTable) -> dict[str, StoredRow]:
        if not upload.rows:
            raise InvalidInput(InputError("", "There are no rows under the headings."))
        if self._is_another_table(upload):
            message = f"{self.row_type.plural} has no column “{quoted(upload.skipped[0])}”. Is this the right table?"
            raise InvalidInput(InputError("", message))
        errors: list[InputError] = []
        for uploaded in upload.rows:
            typed = {
                name: text if text in _CELL_ERRORS else _normalize_spaces(text) for name, text in uploaded.cells.items()
            }
            key = self._match_key(typed)
            for name, message in self._read_row(key, typed, uploaded.stray_text):
                errors.append(InputError(self._error_location(uploaded, key, name), message))
            if len(self.existing.keys() | self.accepted.keys()) > MAX_ROWS:
                raise InvalidInput(InputError(f"Row {uploaded.number}", f"A table can have at most {MAX_ROWS} rows."))
            if len(errors) >= MAX_ERRORS_SHOWN:
                break
        if errors:
            raise InvalidInput(*errors)
        return self.accepted

    def _is_another_table(self, upload: UploadedTable) -> bool:
        """It has columns that this table lacks, and neither a column nor a row in common."""
        shares_a_column = bool(upload.rows[0].cells.keys() - Row.model_fields.keys())
        if shares_a_column or not upload.skipped:
            return False
        return not any(self._match_key(uploaded.cells) in self.existing for uploaded in upload.rows)

    def _error_location(self, uploaded: UploadedRow, key: str, name: str) -> str:
        """Such as: Row 3 (Proton torpedoes), Price per die “lots”."""
        typed = {name: one_line(text) for name, text in uploaded.cells.items() if text not in _CELL_ERRORS}
        part = typed.get("name") or self.existing.get(key, {}).get("name") or typed.get("key")
        row = f"Row {uploaded.number} ({quoted(part)})" if part else f"Row {uploaded.number}"
        if name not in self.titles:
            return row
        value = f" “{quoted(typed[name])}”" if typed.get(name) else ""
        return f"{row}, {self.titles[name]}{value}"

    def _match_key(self, typed: dict[str, str]) -> str:
        """The key of the existing row with this key or name, or else a key for a new row."""
        key = typed.get("key", "").casefold()
        name = typed.get("name", "")
        if key in self.existing:
            return key
        for other, row in self.existing.items():
            if _normalize_spaces(row["name"]).casefold() == name.casefold():
                return other
        slug = key_slug(key or name).lstrip("-") or "part"
        return unused_key(self.prefix + slug, self.existing | self.accepted)

    def _read_row(self, key: str, typed: dict[str, str], stray_text: str) -> Iterator[tuple[str, str]]:
        """Yields the column and message of each error. With none, the row is accepted."""
        if stray_text:
            advice = "If it is part of the cell before, put that cell in quotes."
            yield "", f"“{quoted(stray_text)}” is under no heading. {advice}"
            return
        if typed.get("key") in _CELL_ERRORS:
            yield "key", _CELL_ERRORS[typed["key"]]
            return
        if key in self.accepted:
            yield "", f"An earlier row is also “{self.accepted[key]['name'] or key}”."
            return
        if self.row_type.fixed_keys and key not in self.existing:
            yield "", f"{self.row_type.plural} can't take a new row.{did_you_mean(typed.get('key', ''), self.existing)}"
            return
        row = dict(self.existing.get(key) or {"key": key, "origin": "house"})
        is_valid = True
        for name in (name for name in (*cell_names(self.row_type), "retired") if name in typed):
            try:
                row[name] = self._read_cell(key, name, typed[name])
            except ValueError as error:
                is_valid = False
                yield name, str(error)
        if is_valid:
            yield from self._accept_row(key, row)

    def _accept_row(self, key: str, row: StoredRow) -> Iterator[tuple[str, str]]:
        try:
            row = self.row_type.model_validate(row).stored()
        except ValidationError as invalid:
            yield from input_errors_in(invalid)
            return
        yield from self._conflicts(key, row)
        self.accepted[key] = row

    def _conflicts(self, key: str, row: StoredRow) -> Iterator[tuple[str, str]]:
        is_renamed = row["name"] != self.existing.get(key, {}).get("name")
        all_rows = (self.existing | self.accepted).values()
        names_in_use = (other["name"].casefold() for other in all_rows if other["key"] != key and not other["retired"])
        if is_renamed and not row["retired"] and row["name"].casefold() in names_in_use:
            yield "name", NAME_TAKEN

    def _read_cell(self, key: str, name: str, text: str) -> Any:
        current = str(self.existing.get(key, {}).get(name) or "")
        if text in _CELL_ERRORS:
            raise ValueError(_CELL_ERRORS[text])
        if text != current and name not in ("name", "note") and _DATE.fullmatch(text):
            raise ValueError(_CELL_ERRORS[DATE_CELL])
        if text != current and _FORMULA_ERROR.fullmatch(text):
            raise ValueError("This cell's formula failed. Correct it, or type the value.")
        if len(text) > _MAX_CELL_LENGTH:
            raise ValueError(f"This can be at most {_MAX_CELL_LENGTH} characters long.")
        # A file saved as Windows-1252 has “?” for each character outside that encoding, which is not an edit.
        if text == current.encode("cp1252", "replace").decode("cp1252") != current:
            return current
        if name in ("name", "note"):
            return current if text == _normalize_spaces(current) else text
        if name == "retired" or (column := column_of(self.row_type, name, key)).is_flag:
            if text.casefold() not in (*_YES, *_NO):
                raise ValueError("Write Yes or No.")
            return text.casefold() in _YES
        if not text and column.required:
            raise ValueError("This can't be blank.")
        stored = column.stored_from(self._canonical_text(column, text))
        return str(stored) if issubclass(self.row_type, Setting) else stored

    def _canonical_text(self, column: Column, text: str) -> str:
        return _without_exponent(text) if column.cell else self._match_choice(column, text)

    def _match_choice(self, column: Column, text: str) -> str:
        """A choice or a linked row may be given by its key or its name, in any letter case."""
        options = {choice: choice for choice in column.choices}
        options |= {label: choice for choice, label in column.wording.items()}
        for key, row in self.content.get(column.link, {}).items():
            options |= {row["name"]: key, key: key}
        folded = {name.casefold(): value for name, value in options.items()}
        return folded.get(text.casefold(), text)


class _RuleTableReader(_TableReader):
    """For effects and limits, whose rows need no name and may share one."""

    def __init__(self, rules: StoredRules, table: str, prefix: str) -> None:
        super().__init__(RULE_TABLES[table], rules.content, table, prefix)
        self.rules = rules
        self.name_readers = {
            column.name: NameReader(column.cell, rules.tables)
            for column in columns(self.row_type)
            if isinstance(column.cell, NamesCell)
        }
        self.keys_in_file: set[str] = set()

    def read(self, upload: UploadedTable) -> dict[str, StoredRow]:
        self.keys_in_file = {_normalize_spaces(row.cells.get("key", "")).casefold() for row in upload.rows}
        return super().read(upload)

    def _match_key(self, typed: dict[str, str]) -> str:
        """A row with no known key replaces the rule about the same things, so a second upload doubles nothing."""
        key = typed.get("key", "").casefold()
        if key in self.existing:
            return key
        topic = self._topic(typed)
        taken = self.keys_in_file | self.accepted.keys()
        for other, row in self.existing.items():
            if topic and other not in taken and all(set(row[name].split()) == topic[name] for name in topic):
                return other
        words = [word.rpartition(".")[2].removeprefix(self.prefix) for cell in topic.values() for word in sorted(cell)]
        slug = key_slug(key or typed.get("name") or " ".join(words)).replace("_", "-").strip("-") or "rule"
        return unused_key(self.prefix + slug, self.existing | self.accepted)

    def _topic(self, typed: dict[str, str]) -> dict[str, set[str]]:
        """The words of each cell that says what a rule is about. Empty if one can't be read."""
        names = [column.name for column in columns(self.row_type) if column.name not in ("amount", "level")]
        try:
            return {name: set(self._read_cell("", name, typed.get(name, "")).split()) for name in names}
        except ValueError:
            return {}

    def _canonical_text(self, column: Column, text: str) -> str:
        if reader := self.name_readers.get(column.name):
            return reader.read(text)
        return super()._canonical_text(column, text)

    def _conflicts(self, key: str, row: StoredRow) -> Iterator[tuple[str, str]]:
        try:
            self.rules.check(self.row_type.model_validate(row))
        except CellError as error:
            yield error.column, str(error)
