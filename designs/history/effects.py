"""What followed from a change: the stat block's figures, and the limits broken or mended."""

from collections import Counter
from collections.abc import Iterator
from typing import Any, NamedTuple

from designs.history.pairing import FieldPairing
from designs.history.priced_ship import PricedShip
from designs.services.waivers import ErrorWithWaiver, match_waivers

Path = tuple[str, ...]


class StatChange(NamedTuple):
    label: str
    before: str
    after: str


def _stats(state: PricedShip) -> Iterator[tuple[Path, str]]:
    """Each line under the names of its headings. A heading with no label, such as a weapon's, is named by its text."""
    path: Path = ()
    for stat in state.system.stat_block(state.sheet.calculation):
        is_heading = not stat.label and stat.depth < 2
        path = (*path[: stat.depth], stat.value if is_heading else stat.label)
        yield path, "" if is_heading else stat.value


def stat_changes(old: PricedShip, new: PricedShip) -> Iterator[StatChange]:
    sides = list(_stats(old)), list(_stats(new))
    # Two weapons of one name can't be told apart here. The list of changes follows them by id.
    repeated = {path for side in sides for path, count in Counter(path for path, _ in side).items() if count > 1}
    before, after = map(dict, sides)
    for path in after | before:
        was = before.get(path, "None")
        now = after.get(path, "None")
        on_both = len(path) == 1 or (path[:-1] in before and path[:-1] in after)
        if was and now and was != now and on_both and not repeated & {path, path[:-1]}:
            yield StatChange(": ".join(filter(None, path[-2:])), was, now)


class ErrorChanges(NamedTuple):
    gained: list[ErrorWithWaiver]
    cleared: list[ErrorWithWaiver]
    # Broken on both sides, as they stand after.
    standing: list[ErrorWithWaiver]


def error_changes(
    old: PricedShip, new: PricedShip, pairing: FieldPairing, waivers: list[dict[str, Any]]
) -> ErrorChanges:
    before, after = (
        [
            ((error.problem.code, place(error.problem.field)), error)
            for error in match_waivers(side.ship, side.sheet, waivers)
        ]
        for side, place in ((old, pairing.old_place), (new, pairing.new_place))
    )
    were = dict(before)
    are = dict(after)
    return ErrorChanges(
        gained=[error for key, error in after if key not in were],
        cleared=[error for key, error in before if key not in are],
        standing=[error for key, error in after if key in were],
    )
