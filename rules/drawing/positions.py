"""Gives parts numbered places, such as weapon berths or module slots, and keeps them there."""

from collections.abc import Mapping
from itertools import count, islice

from rules.engine.ship import RowWithId

# Weapon rows that the hull has no room for are lined up along the top of the frame, clear of the builder's toggle.
OVERFLOW_PLACES = tuple((x, -141) for x in range(-132, 140, 54))


def row_key(list_name: str, index: int, row: RowWithId) -> str:
    """A row's group id and its key in `appearance.positions`. With an id, it outlasts the rows above it."""
    return f"{list_name}-id-{row.id}" if row.id else f"{list_name}-row-{index}"


def assign_positions(needed: Mapping[str, int], saved: Mapping[str, list[int]]) -> dict[str, list[int]]:
    """`needed` is how many places each key takes. Each keeps those saved for it, then takes the lowest free."""
    taken: set[int] = set()
    positions: dict[str, list[int]] = {key: [] for key in needed}
    for key, places in positions.items():
        for place in saved.get(key, []):
            if place not in taken and len(places) < needed[key]:
                places.append(place)
                taken.add(place)
    free = (place for place in count() if place not in taken)
    for key, places in positions.items():
        places.extend(islice(free, needed[key] - len(places)))
    return positions
