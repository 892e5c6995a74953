"""The five figures that sum a ship up in a list. Every system fills the same five, so a mixed list has columns."""

from typing import Generic, NamedTuple, TypeVar

from rules.engine.arithmetic import Exact


class KeyFigure(NamedTuple):
    text: str
    # Higher is better. It compares only within one system. None if the ship has no such part.
    rank: Exact | None
    detail: str = ""


NOT_FITTED = KeyFigure("None", None)

T = TypeVar("T")


class KeyFigures(NamedTuple, Generic[T]):
    hull: T
    shields: T
    speed: T
    hyperdrive: T
    guns: T


COMMON_LABELS = KeyFigures("Hull", "Shields", "Speed", "Hyperdrive", "Main guns")
