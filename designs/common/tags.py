"""A ship's tags, kept in one column as ",one,two," so that a library needs no join to show or filter them."""

import re
from collections.abc import Iterable

from rules.engine.values import one_line

MAX_TAGS = 10
MAX_TAG_LENGTH = 30
_SEPARATORS = re.compile(r"[,;#，\n]")


def parse_tags(texts: Iterable[str]) -> list[str]:
    """Sorted, lower-case tags. Raises ValueError if there are too many, or one is too long."""
    typed = (tag for text in texts for tag in _SEPARATORS.split(text))
    normalized = {" ".join(one_line(tag).lower().split()) for tag in typed}
    tags = sorted(normalized - {""})
    if len(tags) > MAX_TAGS:
        raise ValueError(f"A ship can have at most {MAX_TAGS} tags.")
    if any(len(tag) > MAX_TAG_LENGTH for tag in tags):
        raise ValueError(f"A tag can be at most {MAX_TAG_LENGTH} characters long. Put commas between tags.")
    return tags


def pack_tags(tags: list[str]) -> str:
    return f",{','.join(tags)}," if tags else ""


def unpack_tags(packed: str) -> list[str]:
    return packed.split(",")[1:-1]
