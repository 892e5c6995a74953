"""Which row of one revision is which row of another."""

from collections.abc import Callable, Hashable, Sequence
from typing import Any

from rules.engine.ship import RowWithId


def _id(row: Any) -> str | None:
    return row.id if isinstance(row, RowWithId) else None


def _content(row: Any) -> Hashable:
    return tuple(value for name, value in row if name != "id") if isinstance(row, RowWithId) else (row,)


# The surest sign first.
_MATCH_KEYS: tuple[Callable[[int, Any], Hashable], ...] = (
    lambda index, row: _id(row),
    lambda index, row: (index, _content(row)),
    lambda index, row: _content(row),
)


def pair_rows(old: Sequence[Any], new: Sequence[Any]) -> dict[int, int]:
    """For each row that stayed, its index in `new` by its index in `old`."""
    pairs: dict[int, int] = {}
    for sign in _MATCH_KEYS:
        taken = set(pairs.values())
        waiting: dict[Hashable, list[int]] = {}
        for index, row in enumerate(new):
            if index not in taken and (mark := sign(index, row)):
                waiting.setdefault(mark, []).append(index)
        for index, row in enumerate(old):
            if index not in pairs and (matches := waiting.get(sign(index, row))):
                pairs[index] = matches.pop(0)
    for index, row in enumerate(old):
        if index not in pairs and _id(row) is None and (match := _edited_row(index, new, pairs)) is not None:
            pairs[index] = match
    for index, row in enumerate(new):
        earlier = {after: before for before, after in pairs.items()}
        if index not in earlier and _id(row) is None and (match := _edited_row(index, old, earlier)) is not None:
            pairs[match] = index
    return pairs


def _edited_row(index: int, others: Sequence[Any], pairs: dict[int, int]) -> int | None:
    """Stock ships and files from programs may have rows with no id. The builder names such a row by its place."""
    taken = set(pairs.values())
    free = {at: _id(row) for at, row in enumerate(others) if at not in taken}
    named = [at for at, row_id in free.items() if row_id == f"row-{index + 1}"]
    start = max((other for own, other in pairs.items() if own < index), default=-1)
    end = min((other for own, other in pairs.items() if own > index), default=len(others))
    between_its_neighbours = [at for at, row_id in free.items() if row_id is None and start < at < end]
    return next(iter(named + between_its_neighbours), None)
