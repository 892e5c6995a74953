"""A ship's tags, kept in one column as ",one,two," so that a library needs no join to show or filter them."""

import re
from collections.abc import Iterable

from rules.engine.values import one_line

MAX_TAGS = 10
MAX_TAG_LENGTH = 30


def parse_tags(texts: Iterable[str]) -> list[str]:
    """Raises ValueError past a limit."""
    typed = (" ".join(one_line(tag).lower().split()) for text in texts for tag in re.split(r"[,;#，\n]", text))
    tags = sorted(set(filter(None, typed)))
    if len(tags) > MAX_TAGS:
        raise ValueError(f"A ship can have at most {MAX_TAGS} tags.")
    if any(len(tag) > MAX_TAG_LENGTH for tag in tags):
        raise ValueError(f"A tag can be at most {MAX_TAG_LENGTH} characters long. Put commas between tags.")
    return tags


def pack_tags(tags: list[str]) -> str:
    return f",{','.join(tags)}," if tags else ""


def unpack_tags(packed: str) -> list[str]:
    return packed.split(",")[1:-1]
