"""Imports pasted or uploaded stat blocks, for the Import page, the API and the command line."""

from collections.abc import Callable
from itertools import islice
from typing import Any

from rules.engine.file_formats import decode_text, is_zip, refuse_unread_format
from rules.engine.input_errors import InputError, InvalidInput
from rules.engine.json_in_text import without_embedded_images
from rules.engine.other_tools import read_text_and_files, starts_with_other_tools_file
from rules.engine.reports import ImportResult
from rules.engine.system import AnySystem
from rules.engine.tables import Tables
from rules.systems import SYSTEMS

MAX_TEXT_BYTES = 800_000
MAX_SHIPS = 1000
TOO_LONG = InputError("", f"Stat blocks can come to {MAX_TEXT_BYTES // 1000} KB at once. Send them in parts.")
NO_SHIP = InputError(
    "",
    "No ship was found. A Star Wars D6 stat block has lines like “Craft: X-wing”, “Hull: 4D” and “Space: 8”. "
    "At least two of Hull, Shields, Space, Maneuverability, Hyperdrive, Cargo Capacity and Consumables are needed.",
)
STAT_BLOCK_SYSTEM = next(system for system in SYSTEMS.values() if system.exchange.read_stat_blocks)


def is_other_tools_file(text: str) -> bool:
    """Such a file gets a preview, as stat blocks do."""
    text = without_embedded_images(text)
    return len(text) <= MAX_TEXT_BYTES and starts_with_other_tools_file(text, STAT_BLOCK_SYSTEM.exchange)


def read_stat_blocks(text: str, tables: Tables) -> list[ImportResult]:
    """Also reads other programs' files that stand in the text."""
    text = without_embedded_images(text)
    if len(text) > MAX_TEXT_BYTES:
        raise InvalidInput(TOO_LONG)
    found = list(islice(read_text_and_files(text, STAT_BLOCK_SYSTEM.exchange, tables), MAX_SHIPS + 1))
    if len(found) > MAX_SHIPS:
        raise InvalidInput(InputError("", f"There are over {MAX_SHIPS:,} ships here. Send them in parts."))
    if not found:
        raise InvalidInput(NO_SHIP)
    return found


def import_text(raw: bytes, core_tables: Callable[[AnySystem], Tables]) -> dict[str, Any]:
    refuse_unread_format(raw)
    if is_zip(raw):
        raise InvalidInput(InputError("", "This is a zip. Load it on the Import page, or send the text inside it."))
    text = decode_text(raw)
    if len(raw) > MAX_TEXT_BYTES and not is_other_tools_file(text):
        raise InvalidInput(TOO_LONG)
    found = read_stat_blocks(text, core_tables(STAT_BLOCK_SYSTEM))
    return {"ships": [{"ship": each.ship.as_file(), "assumed": each.assumed, "unread": each.unread} for each in found]}
