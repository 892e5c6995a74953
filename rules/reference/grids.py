"""A rule table, or some of its columns, laid out for reading."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Literal, NamedTuple

from rules.engine.custom_rules.sentences import part_sentences
from rules.engine.custom_rules.tables import TablesWithRules
from rules.engine.display import capitalize_first
from rules.engine.tables import Column, Row, Tables, column_of, columns

BLANK = "–"
# Rough sizes in CSS pixels, from which a grid tells rules.css how to fit it on a phone.
_NAME_WIDTH = 96
_LETTER_WIDTH = 8.4
_TITLE_LETTER_WIDTH = 6.8
_CELL_PADDING = 12
_WRAP_AFTER_LETTERS = 15
_LONG_TEXT_LETTERS = 16
_PHONE_WIDTH = 305


class GridCell(NamedTuple):
    title: str
    text: str
    is_text: bool

    @property
    def css_class(self) -> str:
        if not self.is_text:
            return ""
        return "words long" if len(self.text) > _LONG_TEXT_LETTERS else "words"


class GridRow(NamedTuple):
    row: Row
    flags: list[str]
    cells: list[GridCell]
    # A part's effects and limits.
    sentences: list[str]


@dataclass(frozen=True)
class Grid:
    rows: list[GridRow]
    legend: list[Column]

    @property
    def headings(self) -> list[GridCell]:
        return self.rows[0].cells if self.rows else []

    @property
    def phone_layout(self) -> Literal["one-line", "two-lines", "blocks"]:
        """How a row fits a narrow screen: on one line, with its name above its figures, or as labelled blocks."""
        cells_by_column = zip(*(row.cells for row in self.rows), strict=True)
        width = sum(map(_column_width, cells_by_column))
        if _NAME_WIDTH + width <= _PHONE_WIDTH:
            return "one-line"
        return "two-lines" if width <= _PHONE_WIDTH else "blocks"

    def without_blank_rows(self) -> "Grid":
        filled = [row for row in self.rows if row.flags or any(cell.text != BLANK for cell in row.cells)]
        return Grid(filled, self.legend)


def _unbroken_letters(cell: GridCell) -> int:
    if not cell.is_text:
        return len(cell.text)
    return _WRAP_AFTER_LETTERS if len(cell.text) > _WRAP_AFTER_LETTERS else max(map(len, cell.text.split()))


def _column_width(cells: Sequence[GridCell]) -> float:
    letters = max(map(_unbroken_letters, cells))
    title_letters = max(map(len, cells[0].title.split()))
    return _CELL_PADDING + max(letters * _LETTER_WIDTH, title_letters * _TITLE_LETTER_WIDTH)


def build_grid(tables: TablesWithRules, table: str, chosen: Iterable[str] = ()) -> Grid:
    """`chosen` names columns, or pairs like "min_mass..max_mass" to show as one range. By default, all of them."""
    by_name = {column.name: column for column in columns(tables.row_types()[table])}
    rows = list(tables.table(table).values())
    spans = [[by_name[name] for name in names.split("..")] for names in chosen or by_name]
    # A flag is shown as a tag under the row's name, which saves a column of Yes and No.
    flags = [span[0] for span in spans if span[0].is_flag and any(getattr(row, span[0].name) for row in rows)]
    shown = [span for span in spans if not (span[0].is_flag or _repeats_names(tables, rows, span[0]))]
    grid_rows = []
    for row in rows:
        flag_titles = [flag.title for flag in flags if getattr(row, flag.name)]
        cells = [_grid_cell(tables, row, span) for span in shown]
        grid_rows.append(GridRow(row, flag_titles, cells, part_sentences(f"{table}.{row.key}", tables)))
    single_columns = [span[0] for span in shown if len(span) == 1]
    legend = [column for column in (*single_columns, *flags) if column.help]
    return Grid(grid_rows, legend)


def _repeats_names(tables: Tables, rows: list[Row], column: Column) -> bool:
    return bool(column.link) and all(cell_text(tables, row, column.name) == row.name for row in rows)


def _grid_cell(tables: Tables, row: Row, span: list[Column]) -> GridCell:
    first = span[0]
    texts = [cell_text(tables, row, column.name) for column in span]
    if len(span) == 1:
        return GridCell(first.title, texts[0] or BLANK, is_text=first.cell is None)
    minimum, maximum = texts
    title = capitalize_first(first.title.removeprefix("Min "))
    return GridCell(title, f"{minimum}–{maximum}" if maximum else f"{minimum} or more", is_text=False)


def cell_text(tables: Tables, row: Row, name: str) -> str:
    column = column_of(type(row), name, row.key)
    value = getattr(row, name)
    if column.link and value:
        return tables.table(column.link)[value].name
    # A setting holds its value as text, whatever its type.
    return column.show_stored(value) if isinstance(value, str) else column.show(value)
