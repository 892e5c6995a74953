"""Taking a block's values, while keeping note of what was used and what was assumed."""

import re
from collections.abc import Callable
from typing import TypeVar

from rules.d6.importer.blocks import LabelledValues
from rules.d6.importer.tokens import Token

ValueT = TypeVar("ValueT")
# Far longer than any value, which keeps the time to read one bounded.
_MAX_VALUE_LENGTH = 300
_SINGLE_VALUE_LABELS = {
    *("hull", "shields", "maneuverability", "space", "damage", "fire_control", "hyperdrive", "backup_hyperdrive"),
    *("cost", "passengers", "crew", "cargo", "consumables", "length"),
}
_MANY_WORDS = 6
_FIGURES = re.compile(r"[0-9](?:[0-9.]|,[0-9])*(?: ?[Dd](?: ?\+ ?[0-9])?)?")
# Asides of our own stat block, which follow from the rest.
_SHIPYARD_REMARKS = re.compile("with drop tanks|particle shields down|toward a planet| × ")


class ImportTracker:
    def __init__(self) -> None:
        self.assumed: list[str] = []
        self._used: set[int] = set()

    def take(self, fields: LabelledValues, label: str, read: Callable[[str], ValueT]) -> ValueT | None:
        """The first of that label's values that can be read. One that reads like prose comes last."""
        for item in sorted(
            fields.values.get(label, ()), key=lambda item: item.value.endswith(".") and item.value[0].islower()
        ):
            try:
                value = read(item.value[:_MAX_VALUE_LENGTH]) if item.value else None
            except ValueError:
                continue
            self.use(item)
            if item.value:
                self._note_the_rest(item)
                return value
        return None

    def _note_the_rest(self, item: Token) -> None:
        has_more = len(_FIGURES.findall(item.value[:_MAX_VALUE_LENGTH])) > 1 or len(item.value.split()) > _MANY_WORDS
        if item.label in _SINGLE_VALUE_LABELS and has_more and not _SHIPYARD_REMARKS.search(item.value):
            self.assumed.append(f"Took one value from “{item.text}”.")

    def use(self, *items: Token) -> None:
        self._used |= set(map(id, items))

    def skip(self, fields: LabelledValues, *labels: str) -> None:
        """Lines that the rules work out for themselves."""
        self.use(*(item for label in labels for item in fields.values.get(label, ())))

    def is_used(self, item: Token) -> bool:
        return id(item) in self._used
