"""The keys by which a vessel's state names the rows of its ship file, such as its weapons."""

from collections.abc import Mapping, Sequence

from rules.engine.ship import RowT, RowWithId

# A ship's lists of rows, by the noun that their keys start with.
RowLists = Mapping[str, Sequence[RowWithId]]
# For each row that a ship still has, its key now by the key that a state may hold.
KeyMap = Mapping[str, str]


def rows_by_key(noun: str, rows: Sequence[RowT]) -> dict[str, RowT]:
    """By id, or else by place."""
    ids = {row.id for row in rows}
    keyed = {}
    for at, row in enumerate(rows):
        place = f"place-{at}" if str(at) in ids else at
        keyed[f"{noun}-{row.id or place}"] = row
    return keyed


def default_row_id(at: int) -> str:
    """What the builder calls a row that came without an id."""
    return f"row-{at + 1}"


def legacy_key_map(lists: RowLists) -> KeyMap:
    """Version 0.1.0 kept a state's keys through a refit, so a row may be there by its place or by the builder's id."""
    current = [key for noun, rows in lists.items() for key in rows_by_key(noun, rows)]
    keys = {}
    for noun, rows in lists.items():
        for at, (key, row) in enumerate(rows_by_key(noun, rows).items()):
            if row.id is None:
                keys[f"{noun}-{default_row_id(at)}"] = key
            elif (number := row.id.removeprefix("row-")) != row.id and number.isdecimal():
                keys[f"{noun}-{int(number) - 1}"] = key
    return keys | {key: key for key in current}


def rekey_counts(counts: Mapping[str, int], keys: KeyMap) -> dict[str, int]:
    """Without the rows that are gone. Of two counts for one row, the one under its present key is the newer."""
    present_last = sorted(counts, key=lambda key: keys.get(key) == key)
    return {keys[key]: counts[key] for key in present_last if key in keys}
