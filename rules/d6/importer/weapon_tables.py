"""Weapons given as a table: in Markdown, HTML or wiki markup, from a spreadsheet, or lined up with spaces."""

import csv
import re
from collections.abc import Iterator
from itertools import zip_longest
from typing import NamedTuple

from rules.d6.importer.lines import read_lines
from rules.d6.importer.tokens import Token, read_tokens
from rules.d6.importer.vocabulary import weapon_column

_BARS = ("|", "│")
_SEPARATORS = (*_BARS, "\t", "  ", ";", ",")
_MAX_ROW_LENGTH = 1000
# Of one weapon.
_MAX_FIGURES = 16
_RULE = re.compile(r"[\s|:+=–—\u2500-\u257f-]*")
_SPACED_CELL = re.compile(r"\S+(?: \S+)*")
_MENTIONS_DAMAGE = re.compile(r"dam|dmg", re.IGNORECASE)
_DICE = re.compile(r"[0-9] ?[Dd](?![A-Za-z])")
# Neither runs past the start of another table, so an unclosed one is passed only once.
_HTML_TABLE = re.compile(r"<table\b(?:(?!<table\b|</table>).)*</table>", re.IGNORECASE | re.DOTALL)
_WIKI_TABLE = re.compile(r"^\{\|(?:(?!\n\{\||\n\|\}).)*\n\|\}", re.MULTILINE | re.DOTALL)
# These come first, since they show the weapon's name to be one.
_LEADING_COLUMNS = ("name", "fire_arc", "fire_control", "damage")


class Table(NamedTuple):
    # The header, and then a row for each weapon.
    rows: list[list[str]]
    # The index of the line after it.
    end: int


def read_tokens_with_tables(text: str) -> Iterator[Token]:
    lines = _WIKI_TABLE.sub(_wiki_rows, _HTML_TABLE.sub(_html_rows, text)).splitlines(keepends=True)
    done = 0
    for index in range(len(lines)):
        if index >= done and (table := _weapons_in_rows(lines, index) or _weapons_in_columns(lines, index)):
            (header, *rows), end = table
            yield from read_tokens("".join(lines[done:index]))
            yield Token("weapons", "", "Weapons:")
            for row in rows:
                yield from _weapon_tokens(header, row)
            done = end
    yield from read_tokens("".join(lines[done:]))


def _html_rows(table: re.Match[str]) -> str:
    rows = re.split(r"(?i)</tr>", " ".join(table[0].split()))
    return _as_markdown([re.split(r"(?i)</t[dh]>", row)[:-1] for row in rows]) or table[0]


def _wiki_rows(table: re.Match[str]) -> str:
    rows = re.split(r"\n\|-.*", table[0].removesuffix("\n|}"))
    cells = [re.split(r"\n[|!](?!\+)|\|\||!!", row)[1:] for row in rows]
    return _as_markdown([[re.sub(r'^ ?(?:\w+="[^"]*" ?)+\|', "", cell) for cell in row] for row in cells]) or table[0]


def _as_markdown(rows: list[list[str]]) -> str:
    """Empty unless the table is one of weapons."""
    if not any(_MENTIONS_DAMAGE.search(cell) for row in rows[:3] for cell in row):
        return ""
    lines = ["|".join(["", *(_plain(cell).replace("|", "/") for cell in row), ""]) for row in rows if row]
    return "\n".join(["", *lines, ""]) if any(map(_header_separator, lines[:3])) else ""


def _plain(cell: str) -> str:
    # The brackets keep a leading minus sign from being taken for a bullet.
    return " ".join(read_lines(f"({cell})"))[1:-1].strip()


def _cells(line: str, separator: str) -> list[str]:
    line = line.strip("\r\n ")
    if separator in _BARS:
        return line.removeprefix(separator).removesuffix(separator).split(separator)
    if separator == "  ":
        return re.split(r"\s{2,}", line)
    return next(csv.reader([line], delimiter=separator, skipinitialspace=True), [])


def _header_separator(line: str) -> str | None:
    """What parts the cells, if the line heads a table of weapons."""
    if len(line) > _MAX_ROW_LENGTH or _DICE.search(line) or not _MENTIONS_DAMAGE.search(line):
        return None
    for separator in _SEPARATORS:
        columns = _columns(_cells(line, separator)) if separator in line else []
        if "name" in columns and "damage" in columns and 2 * columns.count(None) <= len(columns):
            return separator
    return None


def _columns(header: list[str]) -> list[str | None]:
    columns = [weapon_column(cell) for cell in header]
    if "name" not in columns and "type" in columns:
        columns[columns.index("type")] = "name"
    elif "name" not in columns and not header[0].strip():
        columns[0] = "name"
    return columns


def _weapons_in_rows(lines: list[str], start: int) -> Table | None:
    if not (separator := _header_separator(lines[start])):
        return None
    header = _cells(lines[start], separator)
    width = len(header)
    rows: list[list[str]] = []
    end = start
    for index in range(start + 1, len(lines)):
        line = lines[index]
        if _RULE.fullmatch(line):
            continue
        cells = _cells(line, separator) if len(line) <= _MAX_ROW_LENGTH else []
        # After a gap, or with cells missing, only dice show a line to be a weapon.
        is_sure = len(cells) == width and (index == end or not rows) and separator in (*_BARS, "\t")
        has_dice = len(cells) > max(1, width // 2) and _DICE.search(line) and ":" not in cells[0]
        if not (is_sure or has_dice) or _header_separator(line):
            break
        if separator == "  " and len(cells) < width:
            cells = _cells_by_position(line, lines[start])
        rows.append([_plain(cell) for cell in cells])
        end = index + 1
    return Table([header, *rows], end) if rows else None


def _cells_by_position(line: str, header: str) -> list[str]:
    """Where spaces line a table up, an empty cell shows only in where the others stand."""
    starts = [title.start() for title in _SPACED_CELL.finditer(header)]
    cells = [""] * len(starts)
    for cell in _SPACED_CELL.finditer(line):
        distances = [abs(start - cell.start()) for start in starts]
        nearest = distances.index(min(distances))
        cells[nearest] = f"{cells[nearest]} {cell[0]}".strip()
    return cells


def _weapons_in_columns(lines: list[str], start: int) -> Table | None:
    """The names are along the top, and the labels down the side."""
    separator = next((each for each in (*_BARS, "\t") if each in lines[start]), None)
    if not separator or len(lines[start]) > _MAX_ROW_LENGTH:
        return None
    corner, *names = _cells(lines[start], separator)
    if len(names) < 2 or (corner.strip() and weapon_column(corner) != "name") or not all(map(str.strip, names)):
        return None
    rows = [["Name", *names]]
    end = start
    for index in range(start + 1, min(len(lines), start + _MAX_FIGURES)):
        if _RULE.fullmatch(lines[index]):
            continue
        cells = _cells(lines[index], separator) if len(lines[index]) <= _MAX_ROW_LENGTH else []
        if len(cells) != len(rows[0]) or weapon_column(cells[0]) == "name":
            break
        rows.append(cells)
        end = index + 1
    if not any(weapon_column(row[0]) == "damage" for row in rows):
        return None
    return Table([[_plain(cell) for cell in column] for column in zip(*rows, strict=True)], end)


def _weapon_tokens(header: list[str], row: list[str]) -> Iterator[Token]:
    columns = _columns(header)
    cells: dict[str, tuple[str, str]] = {}
    others = []
    for column, title, value in zip_longest(columns, header, row):
        if column and column not in cells:
            cells[column] = (_plain(title), value or "")
        elif value:
            others.append((_plain(title or "") or "Also", value))
    name = cells.pop("name")[1] or "Weapon"
    title, count = cells.pop("count", ("", ""))
    if re.fullmatch(r"[x×]? ?[0-9]{1,6} ?[x×]?", count) and not re.match(r"[0-9]+ ", name):
        name = f"{count.strip('x× ')} {name}"
    elif count.strip("-–—"):
        others.append((title, count))
    yield Token("name", name, name)
    for column in sorted(cells, key=lambda column: column not in _LEADING_COLUMNS):
        title, value = cells[column]
        value = value if value.strip("-–—") else ""
        # An empty Damage still shows the row to be a weapon.
        if value or column == "damage":
            yield Token(column, value, f"{name}, {title}: {value}")
    for title, value in others:
        yield Token("weapon_detail", value, f"{name}, {title}: {value}")
