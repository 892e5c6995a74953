"""Looks up the labels and keywords in labels.toml and weapon_words.toml."""

import re
import tomllib
from collections.abc import Iterable
from difflib import get_close_matches
from functools import lru_cache
from importlib.resources import files

MAX_LABEL_WORDS = 4
MAX_LABEL_LENGTH = 48
NAME_LABELS = ("craft", "name", "model")
_DATA = tomllib.loads(files(__package__).joinpath("labels.toml").read_text(encoding="utf-8"))
_LABELS: dict[str, str] = {alias: label for label, aliases in _DATA["labels"].items() for alias in aliases}
_WEAPON_DATA = tomllib.loads(files(__package__).joinpath("weapon_words.toml").read_text(encoding="utf-8"))
_COLUMNS = {alias: column for column, aliases in _WEAPON_DATA["columns"].items() for alias in aliases}
_COLUMN_LABELS = {*_WEAPON_DATA["columns"], "type", "scale", "skill", "fire_arc", "damage"}
WORDS: dict[str, list[str]] = _DATA["words"] | _WEAPON_DATA["words"]


def _any_of(words: Iterable[str]) -> re.Pattern[str]:
    return re.compile(rf"(?<![a-z])(?:{'|'.join(words)})", re.IGNORECASE)


_TYPES = [(_any_of(each["words"]), each["types"]) for each in _DATA["weapon_types"]]
# An "Anti-Missile Laser" is a laser.
_TARGET = re.compile(r"(?i)\banti[- ]?(?:missile|torpedo)|(?:missile|torpedo)[- ]defen[sc]e")
WEAPON_WORD = _any_of([*WORDS["weapon"], *(word for each in _DATA["weapon_types"] for word in each["words"])])


def _normalized(words: str) -> str:
    return " ".join(re.sub(r"[-_.*()]", " ", words.lower()).split())


def exact_label(words: str) -> str | None:
    return _LABELS.get(_normalized(words))


@lru_cache(maxsize=4096)
def closest_label(words: str) -> str | None:
    """Allows for a misspelling."""
    text = _normalized(words)
    if text in _LABELS or len(text) <= 3:
        return _LABELS.get(text)
    similar = [alias for alias in _LABELS if alias[0] == text[0] and abs(len(alias) - len(text)) <= 2]
    matches = get_close_matches(text, similar, n=1, cutoff=0.8)
    return _LABELS[matches[0]] if matches else None


def weapon_type(name: str, *, is_capital: bool) -> str | None:
    texts = (_TARGET.sub("", name), name)
    return next((types[is_capital] for text in texts for pattern, types in _TYPES if pattern.search(text)), None)


def weapon_column(title: str) -> str | None:
    """The label of a column in a table of weapons."""
    title = title[:MAX_LABEL_LENGTH].replace(":", "").replace("'", "")
    label = _COLUMNS.get(_normalized(title)) or closest_label(title)
    return label if label in _COLUMN_LABELS else None
