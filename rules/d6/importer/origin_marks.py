"""Text copied from one of our pages has each badge's word in it, as in "Armor plating × 2 house"."""

import re
from collections.abc import Iterable, Iterator

from rules.d6.importer.own_text import ExactToken
from rules.d6.importer.tokens import Token
from rules.d6.tables import D6Tables
from rules.engine.tables import Origin

_WORDS = "|".join(origin for origin in Origin if origin is not Origin.SOURCE)
# The record sheet puts the word in brackets.
_MARKED = re.compile(rf"(.+) (?:{_WORDS}|\((?:{_WORDS})\))")
# These hold a player's own words, and never have a badge.
_UNMARKED_LABELS = ("craft", "name", "custom")


def without_origin_marks(tokens: Iterable[Token], tables: D6Tables) -> Iterator[Token]:
    """Only the value loses the word, so a line that goes to the notes stays whole."""
    names = tuple(row.name for row in tables.parts.values())
    for token in tokens:
        marked = None if isinstance(token, ExactToken) else _MARKED.fullmatch(token.value)
        if marked and token.label not in _UNMARKED_LABELS and not token.value.endswith(names):
            is_role = token.label == "type" and marked[1] not in names
            token.value = token.value if is_role else marked[1]
        yield token
