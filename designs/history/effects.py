"""What followed from a change: the stat block's figures, and the limits broken or mended."""

from collections import Counter
from collections.abc import Callable, Iterator
from typing import Any, NamedTuple

from designs.history.pairing import FieldPairing
from designs.history.priced_ship import PricedShip
from designs.services.waivers import ErrorWithWaiver, match_waivers

Path = tuple[str, ...]


class StatChange(NamedTuple):
    label: str
    before: str
    after: str


def _stats(side: PricedShip) -> Iterator[tuple[Path, str]]:
    """Each line under the names of its headings. A heading with no label, such as a weapon's, is named by its text."""
    path: Path = ()
    for stat in side.system.stat_block(side.sheet.calculation):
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
    # Broken on both sides. These are the new side's errors.
    remaining: list[ErrorWithWaiver]


def _keyed_errors(
    side: PricedShip, path_of: Callable[[str], str], waivers: list[dict[str, Any]]
) -> list[tuple[tuple[str, str], ErrorWithWaiver]]:
    """Each error with its code and field, which identify it on both sides."""
    errors = match_waivers(side.ship, side.sheet, waivers)
    return [((error.problem.code, path_of(error.problem.place)), error) for error in errors]


def error_changes(
    old: PricedShip, new: PricedShip, pairing: FieldPairing, waivers: list[dict[str, Any]]
) -> ErrorChanges:
    before = _keyed_errors(old, pairing.old_path, waivers)
    after = _keyed_errors(new, pairing.new_path, waivers)
    old_keys = {key for key, _ in before}
    new_keys = {key for key, _ in after}
    return ErrorChanges(
        gained=[error for key, error in after if key not in old_keys],
        cleared=[error for key, error in before if key not in new_keys],
        remaining=[error for key, error in after if key in old_keys],
    )
