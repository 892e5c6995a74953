"""The last step of reading a block: whatever the ship doesn't hold is named, so that no reader can lose it."""

import re
from collections.abc import Iterator
from typing import Any

from rules.d6.importer.blocks import ShipBlock
from rules.d6.importer.tokens import Token
from rules.d6.importer.tracker import ImportTracker
from rules.d6.importer.vocabulary import WORDS, closest_label, exact_label
from rules.d6.spec import D6Ship
from rules.d6.tables import D6Tables

_WORD = re.compile(r"[^\W\d_]{2,}")
_QUOTED = re.compile(r"“([^“”]*)”")
_MAX_NAMES_SHOWN = 10
_PLAIN_WORDS = {*WORDS["plain"], *WORDS["numbers"], *WORDS["tens"]}
# A ship keeps only a figure of these, so a word in one isn't kept just because the ship has it elsewhere.
_FIGURE_LABELS = {
    *("hull", "shields", "maneuverability", "space", "hyperdrive", "backup_hyperdrive", "backup", "length", "cost"),
    *("cargo", "consumables", "passive", "scan", "search", "focus", "fire_control", "damage", "nav_computer"),
}
# What Shipyard's own text adds to a value follows from the rest of the ship.
_SHIPYARD_WORDS = set(WORDS["shipyard"])


def _words(text: str) -> set[str]:
    return set(_WORD.findall(text.casefold()))


def _texts_in(value: Any, tables: D6Tables) -> Iterator[str]:
    """The text in a ship file, and the names of the table rows that it refers to."""
    if isinstance(value, dict):
        value = [*value, *value.values()]
    if isinstance(value, list):
        for each in value:
            yield from _texts_in(each, tables)
    elif isinstance(value, str):
        yield value
        for table in (tables.classes, tables.weapons, tables.bays, tables.accessories, tables.passengers):
            if value in table:
                yield table[value].name


def _has_more_than(known_words: set[str], token: Token) -> bool:
    has_stray_figure = token.label in ("scale", "skill") and any(map(str.isdigit, token.value))
    return has_stray_figure or not _words(token.value) <= known_words


def unread_lines(block: ShipBlock, ship: D6Ship, tables: D6Tables, tracker: ImportTracker) -> list[str]:
    """The lines of which nothing was used. Those that were used in part are added to the assumptions."""
    # Weapons' names are in none of these, having been read already.
    placed = {id(token) for token in block.unplaced}
    for part in (block, *block.weapons):
        for tokens in part.values.values():
            placed.update(map(id, tokens))
    said = "\n".join(tracker.assumed)
    quoted = set(_QUOTED.findall(said))
    is_own_text = bool(block.text("design_class"))
    plain_words = _PLAIN_WORDS | (_SHIPYARD_WORDS if is_own_text else set())
    kept_words = plain_words | _words(" ".join(_texts_in(ship.as_file(), tables))) | _words(" ".join(quoted))
    unread = []
    for token in block.tokens:
        if id(token) in placed and not tracker.is_used(token):
            unread.append(token.text)
            continue
        if not quoted & {token.text, token.value}:
            known = plain_words if token.label in _FIGURE_LABELS else kept_words
            if _has_more_than(known, token):
                tracker.assumed.append(f"Not all of “{token.text}” is kept.")
        written, colon, _ = token.text.partition(":")
        if token.label and colon and not exact_label(written.rstrip("; ")) and closest_label(written) == token.label:
            tracker.assumed.append(f"Read the label “{written.strip()}” as {token.label.replace('_', ' ')}.")
    for name in block.incomplete_neighbours[:_MAX_NAMES_SHOWN]:
        tracker.assumed.append(f"“{name[:100]}” has too few figures to be a ship, so its lines are in these notes.")
    return unread
