"""Reads a block's values, and records which tokens were used and what was assumed."""

import re
from collections.abc import Callable
from typing import TypeVar

from rules.d6.importer.blocks import LabelledValues
from rules.d6.importer.tokens import Token

ValueT = TypeVar("ValueT")
# Far longer than any value, which keeps the time to read one bounded.
_MAX_VALUE_LENGTH = 300
_SINGLE_VALUE_LABELS = {
    "hull",
    "shields",
    "maneuverability",
    "space",
    "damage",
    "fire_control",
    "hyperdrive",
    "backup_hyperdrive",
    "cost",
}
_SENSOR_LABELS = ("passive", "scan", "search", "focus")
_FIGURES = re.compile(r"[0-9](?:[0-9.]|,[0-9])*(?: ?[Dd](?: ?\+ ?[0-9](?! ?[Dd]\b))?)?")
# Remarks in Shipyard's own stat blocks. They follow from other values, so nothing is lost with them.
_SHIPYARD_REMARKS = re.compile(r"drop tank|spare tanks|particle shields down|toward a planet| × ")


def _looks_like_prose(token: Token) -> bool:
    return token.value.endswith(".") and token.value[0].islower()


class ImportTracker:
    def __init__(self) -> None:
        self.assumed: list[str] = []
        self._used: set[int] = set()

    def take(self, fields: LabelledValues, label: str, read: Callable[[str], ValueT]) -> ValueT | None:
        """The first of that label's values that can be read, with a note if it held more."""
        if not (found := self.take_token(fields, label, read)):
            return None
        self._note_ignored_values(found[0])
        return found[1]

    def take_token(
        self, fields: LabelledValues, label: str, read: Callable[[str], ValueT]
    ) -> tuple[Token, ValueT] | None:
        """For a caller that itself notes what it left out. A value that reads like prose comes last."""
        for token in sorted(fields.values.get(label, ()), key=_looks_like_prose):
            if not token.value:
                self.use(token)
                continue
            try:
                value = read(token.value[:_MAX_VALUE_LENGTH])
            except ValueError:
                continue
            self.use(token)
            return token, value
        return None

    def _note_ignored_values(self, token: Token) -> None:
        figures = len(_FIGURES.findall(token.value[:_MAX_VALUE_LENGTH]))
        has_more = figures > 2 if token.label in _SENSOR_LABELS else figures > 1 and token.label in _SINGLE_VALUE_LABELS
        if has_more and not _SHIPYARD_REMARKS.search(token.value):
            self.assumed.append(f"Took one value from “{token.text}”.")

    def use(self, *tokens: Token) -> None:
        self._used |= set(map(id, tokens))

    def skip(self, fields: LabelledValues, *labels: str) -> None:
        """Marks as used the lines whose values the rules calculate."""
        self.use(*(token for label in labels for token in fields.values.get(label, ())))

    def is_used(self, token: Token) -> bool:
        return id(token) in self._used
