"""Takes values out of another program's JSON, and lists those that nobody took."""

import re
from collections.abc import Collection, Iterator
from decimal import Decimal
from html import unescape
from typing import Any

from rules.dice import MAX_DICE, PIPS_PER_DIE, Dice
from rules.engine.input_errors import InputError, InvalidInput
from rules.engine.values import MAX_CREDITS, one_line

_PLAIN_NUMBER = re.compile(r"[0-9]{1,18}")
_LINE_END = re.compile(r"<br ?/?>|</(?:p|li|div|tr|h[1-6])>", re.IGNORECASE)
_TAG = re.compile(r"</?[a-zA-Z][^<>]{0,500}>|\u200b")
_MAX_PATH_LENGTH = 100
_MAX_LIST_LENGTH = 1000


def html_lines(html: str) -> list[str]:
    text = unescape(_TAG.sub("", _LINE_END.sub("\n", html)))
    return [line for line in map(one_line, text.splitlines()) if line]


def _is_blank(value: object) -> bool:
    return value in (None, "", 0)


def _storable(text: str) -> str:
    """JSON can spell half of a surrogate pair, which UTF-8 can't."""
    return text.encode(errors="replace").decode()


class JsonFields:
    """A path is keys joined by dots. A value of the wrong type reads as absent, and stays among the unread."""

    def __init__(self, root: object) -> None:
        self._root = root if isinstance(root, dict) else {"": root}
        self._taken: set[tuple[int, str]] = set()

    def peek(self, path: str) -> Any:
        value: Any = self._root
        for key in filter(None, path.split(".")):
            value = value.get(key) if isinstance(value, dict) else None
        return value

    def skip(self, *paths: str) -> None:
        for path in paths:
            parent, _, key = path.rpartition(".")
            self._taken.add((id(self.peek(parent)), key))

    def skip_defaults(self, defaults: dict[str, object]) -> None:
        self.skip(*(path for path, default in defaults.items() if self.peek(path) == default))

    def raw_text(self, path: str) -> str:
        value = self.peek(path)
        if not isinstance(value, str):
            return ""
        self.skip(path)
        return _storable(value)

    def text(self, path: str) -> str:
        """Text or a number, as a stat block would print it."""
        value = self.peek(path)
        if isinstance(value, str):
            return one_line(self.raw_text(path))
        if isinstance(value, bool) or not isinstance(value, int | float | Decimal):
            return ""
        number = Decimal(str(value))
        if not number.is_finite() or not 0 <= number <= MAX_CREDITS:
            return ""
        self.skip(path)
        # With exactly three places, 1.125 could be taken for 1,125.
        return re.sub(r"\.[0-9]{3}$", r"\g<0>0", f"{number:.6f}".rstrip("0").rstrip("."))

    def nonzero(self, path: str) -> str:
        text = self.text(path)
        return "" if text == "0" else text

    def dice(self, path: str) -> str:
        """A number is pips."""
        if not _PLAIN_NUMBER.fullmatch(str(self.peek(path))):
            return one_line(self.raw_text(path))
        pips = int(self.peek(path))
        if pips > MAX_DICE * PIPS_PER_DIE:
            return ""
        self.skip(path)
        return str(Dice(pips))

    def flag(self, path: str) -> bool | None:
        value = self.peek(path)
        if not isinstance(value, bool):
            return None
        self.skip(path)
        return value

    def rows(self, path: str) -> list["JsonFields"]:
        """The caller answers for what is unread in each."""
        value = self.peek(path)
        if not isinstance(value, list):
            return []
        if len(value) > _MAX_LIST_LENGTH:
            raise InvalidInput(InputError(path, f"A ship can have at most {_MAX_LIST_LENGTH:,} of these."))
        self.skip(path)
        return [JsonFields(each) for each in value]

    def unread(self, ignored_keys: Collection[str] = ()) -> Iterator[str]:
        """A line for each value that is neither taken nor blank, in the file's order."""
        stack: list[tuple[str, Any]] = [("", self._root)]
        while stack:
            path, value = stack.pop()
            if isinstance(value, list):
                stack += [(path, each) for each in reversed(value)]
            elif isinstance(value, dict):
                keys = [key for key in value if key not in ignored_keys and (id(value), key) not in self._taken]
                stack += [(f"{path} {key}"[:_MAX_PATH_LENGTH], value[key]) for key in reversed(keys)]
            elif not _is_blank(value):
                yield one_line(_storable(f"{path}: {value}" if path.strip() else str(value)))
