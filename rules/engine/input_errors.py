"""Why a ship file or a set of tables can't be read, in plain words."""

from collections.abc import Iterable, Iterator
from difflib import SequenceMatcher, get_close_matches
from heapq import nlargest
from typing import Any, NamedTuple

from pydantic import ValidationError

from rules.engine.tables import CellError

MAX_ERRORS_SHOWN = 20
_MAX_QUOTE_LENGTH = 64
_MESSAGES = {
    "missing": "This is required.",
    "extra_forbidden": "The format has no such property.",
    "model_type": "This must be an object.",
    "dict_type": "This must be an object.",
    "list_type": "This must be a list.",
    "string_type": "This must be text.",
    "string_unicode": "This is not valid Unicode text.",
    "bool_type": "This must be true or false.",
    "bool_parsing": "This must be true or false.",
    "enum": "This must be {expected}.",
    "string_too_short": "This can't be blank.",
    "string_too_long": "This can be at most {max_length} characters long.",
    "string_pattern_mismatch": "This has a character that isn't allowed, or the wrong length.",
    "too_long": "This can have at most {max_length} rows.",
    "literal_error": "This must be {expected}.",
}


class InputError(NamedTuple):
    field: str
    message: str

    def __str__(self) -> str:
        return f"{self.field}: {self.message}" if self.field else self.message


class InvalidInput(ValueError):
    def __init__(self, *faults: InputError) -> None:
        self.faults = faults[:MAX_ERRORS_SHOWN]
        super().__init__("\n".join(map(str, self.faults)))

    def under(self, place: str) -> "InvalidInput":
        """The same errors, for a document that was sent inside another."""
        return InvalidInput(*(InputError(f"{place}.{field}".rstrip("."), message) for field, message in self.faults))


def quoted(text: object) -> str:
    """Someone's text, cut short and made safe to print."""
    shown = "".join(char if char.isprintable() else "?" for char in str(text)[: _MAX_QUOTE_LENGTH + 1])
    return shown if len(shown) <= _MAX_QUOTE_LENGTH else f"{shown[:_MAX_QUOTE_LENGTH]}…"


def did_you_mean(word: str, known: Iterable[str]) -> str:
    typed = quoted(word).lower()
    # A full comparison is slow on long keys, so only the few with the most letters in common get one.
    likely = nlargest(5, sorted(known), key=lambda key: SequenceMatcher(None, key, typed).quick_ratio())
    close = get_close_matches(typed, likely, n=1)
    return f" Did you mean “{close[0]}”?" if close else ""


def input_errors_in(invalid: ValidationError, *, under: str = "", known: Iterable[str] = ()) -> Iterator[InputError]:
    for detail in invalid.errors(include_url=False, include_input=False)[:MAX_ERRORS_SHOWN]:
        context: dict[str, Any] = detail.get("ctx", {})
        path = [under, *(quoted(part) for part in detail["loc"] if part != "[key]")]
        if cause := context.get("error"):
            message = str(cause)
            path += (*cause.place, cause.column) if isinstance(cause, CellError) else ()
        elif template := _MESSAGES.get(detail["type"]):
            message = template.format(**context)
        else:
            message = f"{detail['msg']}."
        if detail["type"] == "extra_forbidden":
            message += did_you_mean(path[-1], set(known) - {path[-1]})
        yield InputError(".".join(filter(None, path)), message)
