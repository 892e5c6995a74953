"""One rule table as a grid, and the rows that an edited grid asks for."""

import re
from collections.abc import Iterator
from fractions import Fraction
from typing import Any

from pydantic import ValidationError

from rules.faults import Fault, Unreadable, faults_in, quoted, suggestion
from rules.house.changes import Content, cell_names
from rules.spreadsheets.files import A_DATE, Grid, read_grids
from rules.store.fields import NAME_TAKEN, free_key, key_slug
from rules.tables import Column, Row, Setting, column_of, columns
from rules.values import MOST_ROWS, one_line

Stored = dict[str, Any]
_YES, _NO = ("yes", "y", "true", "1", "x", "wahr", "vrai"), ("no", "n", "false", "0", "", "falsch", "faux")
_LONGEST_CELL = 300
# As a spreadsheet writes 1/3/7 to CSV, once it has taken it for a date.
_DATE = re.compile(
    r"\d\d?[/.-]\d\d?[/.-](?:20\d\d|0\d)|20\d\d-\d\d-\d\d"
    r"|\d\d?[ .-]+(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)(?:-\d+)?",
    re.IGNORECASE,
)


def _titles(row_type: type[Row]) -> dict[str, str]:
    own = {column.name: column.title for column in columns(row_type)}
    retired = {} if row_type.fixed_keys else {"retired": "Retired"}
    return {"key": "Key", "name": "Name", **own, "note": "Note", **retired, "origin": "Origin"}


def table_grid(row_type: type[Row], rows: dict[str, Stored]) -> Grid:
    titles = _titles(row_type)
    return [list(titles.values()), *([_shown(row_type, row, name) for name in titles] for row in rows.values())]


def _shown(row_type: type[Row], row: Stored, name: str) -> str:
    stored = row[name]
    if stored is None or isinstance(stored, bool):
        return {None: "", True: "Yes", False: "No"}[stored]
    cell = None if name in Row.model_fields else column_of(row_type, name, row["key"]).cell
    if cell is None or "/" not in str(stored):
        return str(stored)
    # Spreadsheets take 1/2 for a date. So it goes as a decimal, or with spaces where none is exact.
    value = Fraction(stored.removesuffix("%"))
    text = (
        f"{float(value):.6f}".removesuffix("0000") if 10**6 % value.denominator == 0 else str(value).replace("/", " / ")
    )
    return f"{text}%" if stored.endswith("%") else text


def _plain(text: str) -> str:
    return re.sub(r"[^\w×+]|_", "", re.sub(r" [x*]$", "×", one_line(text).casefold()))


def _header(grid: Grid, row_type: type[Row]) -> tuple[int, list[str]] | None:
    """Its place, and each column's name. Rows above it, such as a title, are passed over."""
    known = {_plain(text): name for name, title in _titles(row_type).items() for text in (name, title)}
    for at, row in enumerate(grid):
        names = [known.get(_plain(cell), "") for cell in row]
        if {"key", "name"} & set(names) and sum(map(bool, names)) > 1:
            for cell, name in zip(row, names, strict=True):
                if cell.strip() and not name:
                    hint = suggestion(cell, _titles(row_type).values()) or " Is this the right table?"
                    raise Unreadable(Fault(f"Row {at + 1}", f"{row_type.plural} has no column “{quoted(cell)}”.{hint}"))
                if name and names.count(name) > 1:
                    raise Unreadable(Fault(f"Row {at + 1}", f"The column “{quoted(cell)}” is there twice."))
            return at, names
    return None


def read_table(raw: bytes, row_type: type[Row], content: Content, table: str, prefix: str) -> dict[str, Stored]:
    """The file's rows, whole, by key. A new row's key starts with `prefix`. Raises Unreadable with every fault."""
    for grid in read_grids(raw):
        if header := _header(grid, row_type):
            return _Reader(row_type, content, table, prefix).read(grid, *header)
    wanted = ", ".join(list(_titles(row_type).values())[:4])
    raise Unreadable(Fault("", f"No row of headings was found. Start from the download, which has {wanted} and so on."))


class _Reader:
    def __init__(self, row_type: type[Row], content: Content, table: str, prefix: str) -> None:
        self.row_type, self.content, self.rows, self.prefix = row_type, content, content[table], prefix
        self.titles, self.found = _titles(row_type), dict[str, Stored]()

    def read(self, grid: Grid, header_at: int, names: list[str]) -> dict[str, Stored]:
        faults = []
        for number, cells in enumerate(grid[header_at + 1 :], start=header_at + 2):
            if any(cell.strip() for cell in cells) and cells != grid[header_at]:
                faults += [
                    Fault(", ".join(filter(None, (f"Row {number}", place))), why)
                    for place, why in self._row(cells, names)
                ]
            if len(self.rows.keys() | self.found.keys()) > MOST_ROWS:
                raise Unreadable(Fault(f"Row {number}", f"A table can have at most {MOST_ROWS} rows."))
        if faults or not self.found:
            raise Unreadable(*faults or [Fault("", "There are no rows under the headings.")])
        return self.found

    def _key(self, typed: dict[str, str]) -> str:
        """By its key, or else by its name. Anything else is a new row."""
        key, name = typed.get("key", "").casefold(), typed.get("name", "")
        if key in self.rows:
            return key
        for other, row in self.rows.items():
            if row["name"].casefold() == name.casefold():
                return other
        return free_key(self.prefix + (key_slug(key or name).lstrip("-") or "part"), self.rows | self.found)

    def _row(self, cells: list[str], names: list[str]) -> Iterator[tuple[str, str]]:
        """Gives its faults, and otherwise keeps it."""
        padded = [*names, *[""] * (len(cells) - len(names))]
        if stray := next((cell for cell, name in zip(cells, padded, strict=False) if cell.strip() and not name), None):
            yield (
                "",
                f"“{quoted(stray)}” is under no heading. If it is part of the cell before, put that cell in quotes.",
            )
            return
        typed = dict.fromkeys(filter(None, names), "") | {
            name: cell for cell, name in zip(cells, padded, strict=False) if name
        }
        typed = {name: text if text == A_DATE else one_line(text) for name, text in typed.items()}
        key = self._key(typed)
        if key in self.found:
            yield "", f"An earlier row is also “{self.found[key]['name']}”."
            return
        if self.row_type.fixed_keys and key not in self.rows:
            yield "", f"{self.row_type.plural} can't take a new row.{suggestion(typed.get('key', ''), self.rows)}"
            return
        row, is_sound = dict(self.rows.get(key) or {"key": key, "origin": "house"}), True
        for name in (name for name in (*cell_names(self.row_type), "retired") if name in typed):
            try:
                row[name] = self._cell(key, name, typed[name])
            except ValueError as fault:
                is_sound = False
                yield self.titles[name], str(fault)
        if is_sound:
            yield from self._keep(key, row)

    def _keep(self, key: str, row: Stored) -> Iterator[tuple[str, str]]:
        try:
            row = self.row_type.model_validate(row).stored()
        except ValidationError as invalid:
            yield from ((self.titles.get(fault.field, ""), fault.message) for fault in faults_in(invalid))
            return
        is_renamed = row["name"] != self.rows.get(key, {}).get("name")
        others = (other for other in (self.rows | self.found).values() if other["key"] != key and not other["retired"])
        if (
            is_renamed
            and not row["retired"]
            and any(other["name"].casefold() == row["name"].casefold() for other in others)
        ):
            yield "Name", NAME_TAKEN
        self.found[key] = row

    def _cell(self, key: str, name: str, text: str) -> Any:
        held = str(self.rows.get(key, {}).get(name) or "")
        if text == A_DATE or (text != held and name not in ("name", "note") and _DATE.fullmatch(text)):
            raise ValueError("The spreadsheet turned this into a date. Format the cell as text, and type it again.")
        if len(text) > _LONGEST_CELL:
            raise ValueError(f"This can be at most {_LONGEST_CELL} characters long.")
        # What is left of a cell in a file that was saved in an encoding without its characters.
        if text == held.encode("cp1252", "replace").decode("cp1252") != held:
            return held
        if name in ("name", "note"):
            return text
        if name == "retired" or (column := column_of(self.row_type, name, key)).is_flag:
            if text.casefold() not in (*_YES, *_NO):
                raise ValueError(f"Write Yes or No, not “{quoted(text)}”.")
            return text.casefold() in _YES
        if not text and column.required:
            raise ValueError("This can't be blank.")
        stored = column.stored_from(self._chosen(column, text))
        return str(stored) if issubclass(self.row_type, Setting) else stored

    def _chosen(self, column: Column, text: str) -> str:
        """A choice or a linked row may be in any case, and by its name."""
        options = {**{each: each for each in column.choices}, **{words: each for each, words in column.wording.items()}}
        for key, row in self.content.get(column.link, {}).items():
            options |= {row["name"]: key, key: key}
        return {name.casefold(): value for name, value in options.items()}.get(text.casefold(), text)
