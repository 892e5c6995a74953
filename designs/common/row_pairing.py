"""Matching the rows of one revision, such as its weapons, with the same rows in another."""

from collections.abc import Callable, Hashable, Sequence
from typing import Any

from rules.engine.ship import RowWithId


def _id(row: Any) -> str | None:
    return row.id if isinstance(row, RowWithId) else None


def _content(row: Any) -> Hashable:
    return tuple(value for name, value in row if name != "id") if isinstance(row, RowWithId) else (row,)


# Ways to recognise a row, the most reliable first.
_MATCH_KEYS: tuple[Callable[[int, Any], Hashable], ...] = (
    lambda index, row: _id(row),
    lambda index, row: (index, _content(row)),
    lambda index, row: _content(row),
)


def pair_rows(old: Sequence[Any], new: Sequence[Any]) -> dict[int, int]:
    """Map the index in `old` to the index in `new`, for each row that is in both."""
    pairs: dict[int, int] = {}
    for match_key in _MATCH_KEYS:
        taken = set(pairs.values())
        unpaired: dict[Hashable, list[int]] = {}
        for index, row in enumerate(new):
            if index not in taken and (key := match_key(index, row)):
                unpaired.setdefault(key, []).append(index)
        for index, row in enumerate(old):
            if index not in pairs and (matches := unpaired.get(match_key(index, row))):
                pairs[index] = matches.pop(0)
    for index, row in enumerate(old):
        if index not in pairs and _id(row) is None and (match := _find_edited_row(index, new, pairs)) is not None:
            pairs[index] = match
    for index, row in enumerate(new):
        reverse_pairs = {after: before for before, after in pairs.items()}
        if (
            index not in reverse_pairs
            and _id(row) is None
            and (match := _find_edited_row(index, old, reverse_pairs)) is not None
        ):
            pairs[match] = index
    return pairs


def _find_edited_row(index: int, others: Sequence[Any], pairs: dict[int, int]) -> int | None:
    """Find the index in `others` of a row that has no id and whose content changed.

    Stock ships and API files may have rows with no id. The builder gives such a row the id "row-N", by its position.
    """
    taken = set(pairs.values())
    unpaired_ids = {position: _id(row) for position, row in enumerate(others) if position not in taken}
    named = [position for position, row_id in unpaired_ids.items() if row_id == f"row-{index + 1}"]
    start = max((other for own, other in pairs.items() if own < index), default=-1)
    end = min((other for own, other in pairs.items() if own > index), default=len(others))
    between_its_neighbours = [
        position for position, row_id in unpaired_ids.items() if row_id is None and start < position < end
    ]
    return next(iter(named + between_its_neighbours), None)
