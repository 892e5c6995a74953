"""The filled cells of an xlsx workbook, at a bounded cost.

openpyxl's loader makes an object of every style and empty cell, so a 16 KB file can cost it 700 MB. It also reads a
formula with no saved result as blank.
"""

import io
import posixpath
import re
from collections.abc import Iterator
from decimal import Decimal
from functools import lru_cache
from xml.etree.ElementTree import Element, fromstring
from xml.parsers import expat
from zipfile import ZIP_DEFLATED, ZIP_STORED, ZipFile

from openpyxl.styles.numbers import BUILTIN_FORMATS, is_date_format
from openpyxl.utils import coordinate_to_tuple
from openpyxl.utils.escape import unescape

from rules.engine.input_errors import InputError, InvalidInput
from rules.spreadsheets.cells import DATE_CELL, UNCALCULATED_FORMULA, WorksheetCell

MAX_UNPACKED_MB = 10
# Tags and attributes, over all the parts that are read. The widest table, when full, has about 50,000.
MAX_MARKUP = 200_000
MAX_SHEETS = 20
_MAX_NAMESPACE_LENGTH = 200
_MAX_FORMAT_LENGTH = 255
# Longer than any cell that a table takes. Many cells can share one huge string.
_MAX_TEXT_LENGTH = 400
_FORMAT_LITERAL = re.compile(r'"[^"]*"|\\.')
_FORMAT_PADDING = re.compile(r"[_*].")
_ADVICE = "Copy the table's cells into a new workbook, or save the sheet as CSV."


def read_sheets(raw: bytes) -> Iterator[list[WorksheetCell]]:
    """The active sheet comes first, and each is unpacked only when it is asked for."""
    try:
        yield from _Workbook(raw).sheets()
    except InvalidInput:
        raise
    except Exception as error:  # A damaged file fails in zipfile, zlib, expat or any lookup.
        message = "This isn't an xlsx workbook that can be opened. Save it as .xlsx or CSV."
        raise InvalidInput(InputError("", message)) from error


class _Archive:
    """Parses XML parts until their total passes the limits."""

    def __init__(self, raw: bytes) -> None:
        self.zip = ZipFile(io.BytesIO(raw))
        self.bytes_left = MAX_UNPACKED_MB * 2**20
        self.markup_left = MAX_MARKUP

    def parse(self, path: str) -> Element:
        # zipfile can't limit how much the other methods unpack at once.
        if self.zip.getinfo(path).compress_type not in (ZIP_STORED, ZIP_DEFLATED):
            raise ValueError("An xlsx part is stored or deflated.")
        with self.zip.open(path) as part:
            xml = part.read(self.bytes_left + 1)
        self.bytes_left -= len(xml)
        self.markup_left -= xml.count(b"<") + xml.count(b"=")
        if self.bytes_left < 0:
            raise InvalidInput(InputError("", f"A workbook can unpack to at most {MAX_UNPACKED_MB} MB. {_ADVICE}"))
        if self.markup_left < 0:
            raise InvalidInput(
                InputError("", f"This workbook has too many cells or styles, counting empty ones. {_ADVICE}")
            )
        _refuse_expansion(xml)
        return fromstring(xml)

    def relationships(self, path: str) -> list[tuple[str, str, str]]:
        """The id, kind and path of each part that this one refers to."""
        folder, name = posixpath.split(path)
        return [
            (
                link.attrib["Id"],
                posixpath.basename(link.attrib["Type"]),
                posixpath.normpath(posixpath.join(folder, link.attrib["Target"])).lstrip("/"),
            )
            for link in self.parse(posixpath.join(folder, "_rels", f"{name}.rels"))
        ]


def _refuse_expansion(xml: bytes) -> None:
    """A DTD or a huge namespace makes a parser repeat text for every element."""

    def refuse_doctype(*declaration: object) -> None:
        raise ValueError("An xlsx part has no DTD.")

    def check_namespace(prefix: str | None, uri: str | None) -> None:
        if len(uri or "") > _MAX_NAMESPACE_LENGTH:
            raise ValueError("No xlsx namespace is this long.")

    parser = expat.ParserCreate(namespace_separator=" ")
    parser.StartDoctypeDeclHandler = refuse_doctype
    parser.StartNamespaceDeclHandler = check_namespace
    parser.Parse(xml, True)


class _Workbook:
    def __init__(self, raw: bytes) -> None:
        self.archive = _Archive(raw)
        book_path = next(path for _, kind, path in self.archive.relationships("") if kind == "officeDocument")
        self.book = self.archive.parse(book_path)
        parts = self.archive.relationships(book_path)
        self.sheet_paths = {part_id: path for part_id, kind, path in parts if kind == "worksheet"}
        paths = {kind: path for _, kind, path in parts}
        shared = self.archive.parse(paths["sharedStrings"]) if "sharedStrings" in paths else ()
        self.strings = [_string(item) for item in shared]
        self.formats = _number_formats(self.archive.parse(paths["styles"])) if "styles" in paths else {}

    def sheets(self) -> Iterator[list[WorksheetCell]]:
        view = self.book.find("{*}bookViews/{*}workbookView")
        active_tab = 0 if view is None else int(view.get("activeTab", 0))
        tabs = sorted(enumerate(self.book.iterfind("{*}sheets/{*}sheet")), key=lambda tab: tab[0] != active_tab)
        for _, tab in tabs[:MAX_SHEETS]:
            part_id = next(value for name, value in tab.items() if name.endswith("}id"))
            if path := self.sheet_paths.get(part_id):
                yield list(self._cells(self.archive.parse(path)))

    def _cells(self, sheet: Element) -> Iterator[WorksheetCell]:
        """A row or cell with no address follows the one before it."""
        row_number = 0
        for row in sheet.iterfind("{*}sheetData/{*}row"):
            row_number = int(row.get("r", row_number + 1))
            column = 0
            for cell in row:
                address = cell.get("r")
                column = coordinate_to_tuple(address)[1] if address else column + 1
                if len(cell) and (text := self._text(cell)).strip():
                    yield WorksheetCell(row_number, column, text)

    def _text(self, cell: Element) -> str:
        children = {_local_name(child): child for child in cell}
        value = (children["v"].text if "v" in children else "") or ""
        kind = cell.get("t", "n")
        if "is" in children:
            return _string(children["is"])
        if not value:
            gave_empty_text = kind == "str" and "v" in children
            return UNCALCULATED_FORMULA if "f" in children and not gave_empty_text else ""
        match kind:
            case "s":
                return self.strings[int(value)]
            case "n":
                return _number(float(value), self.formats.get(int(cell.get("s", 0)), ""))
            case "b":
                return "Yes" if value in ("1", "true") else "No"
            case "d":
                return DATE_CELL
            case _:
                return _unescaped(value)


def _local_name(element: Element) -> str:
    return element.tag.rpartition("}")[2]


def _string(item: Element) -> str:
    """Plain text, or runs of formatted text, without any phonetic guide."""
    runs = (run for run in item if _local_name(run) != "rPh")
    return _unescaped("".join(part.text or "" for run in runs for part in run.iter() if _local_name(part) == "t"))


def _unescaped(text: str) -> str:
    max_escaped_length = _MAX_TEXT_LENGTH * len("_x0000_")
    text = text.strip()[:max_escaped_length]
    text = unescape(text)[:_MAX_TEXT_LENGTH]
    # Joins the halves of a character that was escaped as a surrogate pair.
    return text.encode("utf-16", "surrogatepass").decode("utf-16", "replace")


def _number_formats(styles: Element) -> dict[int, str]:
    """By the index of a cell's style."""
    codes = dict(BUILTIN_FORMATS)
    for custom in styles.iterfind("{*}numFmts/{*}numFmt"):
        codes[int(custom.attrib["numFmtId"])] = custom.get("formatCode", "")[:_MAX_FORMAT_LENGTH]
    cell_styles = styles.iterfind("{*}cellXfs/{*}xf")
    return {index: codes.get(int(style.get("numFmtId", 0)), "") for index, style in enumerate(cell_styles)}


_is_date_format = lru_cache(maxsize=256)(is_date_format)


def _number(value: float, number_format: str) -> str:
    if _is_date_format(number_format):
        return DATE_CELL
    number = Decimal(f"{value:.15g}")
    shown = _FORMAT_PADDING.sub("", number_format) if "%" in number_format else ""
    if "%" in shown:
        # A quoted sign, as in 0"%", is only a label: 10 shows as 10%.
        scale = 100 if "%" in _FORMAT_LITERAL.sub("", shown) else 1
        return f"{(number * scale).normalize():f}%"
    # A trailing 0 keeps 1.125 from looking like dotted thousands.
    return f"{number:f}0" if re.fullmatch(r"[0-9]+\.[0-9]{3}", f"{number:f}") else f"{number:f}"
