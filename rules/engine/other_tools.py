"""Reads text in which other programs' files may stand among the stat blocks."""

import re
from collections.abc import Iterator
from typing import Any

from rules.engine.input_errors import InputError, InvalidInput
from rules.engine.json_in_text import split_json
from rules.engine.reports import ImportExport, ImportResult
from rules.engine.tables import Tables
from rules.engine.values import one_line
from rules.reader import UNKNOWN_JSON, looks_like_ship_file

_OWN_FILE = InputError("", "This is a Shipyard ship file. Load it on the Import page, apart from any stat blocks.")
_SHIP_KIND = re.compile(r'"(?:type|kind)"\s*+:\s*+"(?:star)?ship"')


def starts_with_other_tools_file(text: str, exchange: ImportExport) -> bool:
    # Searched first, so that a thousand ship files aren't each parsed twice.
    if not _SHIP_KIND.search(text):
        return False
    try:
        first = next(split_json(text), "")
    except InvalidInput:
        return False
    return not isinstance(first, str) and any(reader.recognizes(first.value) for reader in exchange.file_readers)


def read_text_and_files(text: str, exchange: ImportExport, tables: Tables) -> Iterator[ImportResult]:
    """Text that holds no ship goes with the file before it, or else the one after it."""
    previous = None
    stray: list[str] = []
    for piece in split_json(text):
        if isinstance(piece, str):
            found = exchange.read_stat_blocks(piece, tables) if exchange.read_stat_blocks else iter(())
            if first := next(found, None):
                yield first
                yield from found
            else:
                (previous.unread if previous else stray).extend(filter(None, map(one_line, piece.splitlines())))
        else:
            previous = _read_file(piece.value, exchange, tables)
            previous.unread[:0] = stray
            stray = []
            yield previous


def _read_file(document: Any, exchange: ImportExport, tables: Tables) -> ImportResult:
    for reader in exchange.file_readers:
        if reader.recognizes(document):
            return reader.read(document, tables)
    raise InvalidInput(_OWN_FILE if looks_like_ship_file(document) else UNKNOWN_JSON)
