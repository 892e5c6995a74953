"""What followed from a change: the stat block's figures, and the limits broken or mended."""

from collections import Counter
from collections.abc import Iterator
from typing import Any, NamedTuple

from designs.history.pairing import Pairing
from designs.history.state import State
from designs.services.waivers import Judged, judge

Path = tuple[str, ...]


class StatChange(NamedTuple):
    label: str
    before: str
    after: str


def _stats(state: State) -> Iterator[tuple[Path, str]]:
    """Each line under the names of its headings. A heading with no label, such as a weapon's, is named by its text."""
    path: Path = ()
    for stat in state.system.stat_block(state.sheet.calculation):
        is_heading = not stat.label and stat.depth < 2
        path = (*path[: stat.depth], stat.value if is_heading else stat.label)
        yield path, "" if is_heading else stat.value


def stat_changes(old: State, new: State) -> Iterator[StatChange]:
    sides = list(_stats(old)), list(_stats(new))
    # Two weapons of one name can't be told apart here. The list of changes follows them by id.
    repeated = {path for side in sides for path, count in Counter(path for path, _ in side).items() if count > 1}
    before, after = map(dict, sides)
    for path in after | before:
        was, now = before.get(path, "None"), after.get(path, "None")
        on_both = len(path) == 1 or (path[:-1] in before and path[:-1] in after)
        if was and now and was != now and on_both and not repeated & {path, path[:-1]}:
            yield StatChange(": ".join(filter(None, path[-2:])), was, now)


class ErrorChanges(NamedTuple):
    gained: list[Judged]
    cleared: list[Judged]
    # Broken on both sides, as they stand after.
    standing: list[Judged]


def error_changes(old: State, new: State, pairing: Pairing, waivers: list[dict[str, Any]]) -> ErrorChanges:
    before, after = (
        [((error.problem.code, place(error.problem.field)), error) for error in judge(side.ship, side.sheet, waivers)]
        for side, place in ((old, pairing.old_place), (new, pairing.new_place))
    )
    were, are = dict(before), dict(after)
    return ErrorChanges(
        gained=[error for key, error in after if key not in were],
        cleared=[error for key, error in before if key not in are],
        standing=[error for key, error in after if key in were],
    )
