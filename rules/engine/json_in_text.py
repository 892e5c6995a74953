"""Finds the JSON in pasted text, which may hold several files and stat blocks, one after another."""

import json
import re
from collections.abc import Iterator
from typing import Any, NamedTuple

from rules.reader import read_json

# "{{" and "[[" are wiki markup, and "[b]" a forum's.
_JSON_START = re.compile(r'^[ \t\ufeff]*+((?:\[\s*+)?\{\s*+["}]|\[(?=\s*+(?:"|\]\s*+\Z|[0-9]++,)))', re.MULTILINE)
_CODE_FENCE = re.compile(r"^[ \t]*+(?:```|~~~)[A-Za-z0-9]*+|```[ \t\r]*+$", re.MULTILINE)
_EMBEDDED_IMAGE = re.compile(r'"data:image/[A-Za-z0-9+/=;,.-]*+"')


class JsonDocument(NamedTuple):
    value: Any


def without_embedded_images(text: str) -> str:
    """A portrait or token is most of another program's file, and is not imported."""
    return _EMBEDDED_IMAGE.sub('""', text)


def split_json(text: str) -> Iterator[str | JsonDocument]:
    """The documents and the text between them. A list gives each of its items. Raises InvalidInput."""
    unfenced = _CODE_FENCE.sub("", text)
    position = 0
    while start := _JSON_START.search(unfenced, position):
        before = unfenced[position : start.start()]
        try:
            value, end = json.JSONDecoder().raw_decode(unfenced, start.start(1))
        except (ValueError, RecursionError):
            if before.strip() or "{" not in start[1]:
                # Only a line of prose that looks like JSON.
                break
            # Raises the message that says what is wrong, and where.
            value, end = read_json(unfenced[start.start(1) :].encode(errors="replace"), "file"), len(unfenced)
        if before.strip():
            yield before
        yield from map(JsonDocument, value if isinstance(value, list) and value else [value])
        position = end
    rest = unfenced[position:] if position else text
    if rest.strip():
        yield rest
