"""The keys by which a vessel's state names the rows of its ship file, such as its weapons."""

from collections.abc import Mapping, Sequence

from rules.engine.ship import RowT, RowWithId

# A ship's lists of rows, by the noun that their keys start with.
RowLists = Mapping[str, Sequence[RowWithId]]
# Maps a key in a stored state to the row's current key. Removed rows are left out.
KeyMap = Mapping[str, str]


def rows_by_key(noun: str, rows: Sequence[RowT]) -> dict[str, RowT]:
    """A row's key is made from its id, or from its position if it has none."""
    ids = {row.id for row in rows}
    keyed = {}
    for index, row in enumerate(rows):
        place = f"place-{index}" if str(index) in ids else index
        keyed[f"{noun}-{row.id or place}"] = row
    return keyed


def default_row_id(index: int) -> str:
    """What the builder calls a row that came without an id."""
    return f"row-{index + 1}"


def legacy_key_map(lists: RowLists) -> KeyMap:
    """Version 0.1.0 kept a state's keys through a refit, so a row may be there by its place or by the builder's id."""
    current = [key for noun, rows in lists.items() for key in rows_by_key(noun, rows)]
    keys = {}
    for noun, rows in lists.items():
        for index, (key, row) in enumerate(rows_by_key(noun, rows).items()):
            if row.id is None:
                keys[f"{noun}-{default_row_id(index)}"] = key
            elif (number := row.id.removeprefix("row-")) != row.id and number.isdecimal():
                keys[f"{noun}-{int(number) - 1}"] = key
    return keys | {key: key for key in current}


def rekey_counts(counts: Mapping[str, int], keys: KeyMap) -> dict[str, int]:
    """Drops removed rows. If a row has two counts, the one under its current key is newer, and wins."""
    current_last = sorted(counts, key=lambda key: keys.get(key) == key)
    return {keys[key]: counts[key] for key in current_last if key in keys}
