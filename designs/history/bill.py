"""The refit bill: the change in a ship's total, told line by line.

The old ship is first repriced under the new tables, and then refitted under them. Every figure is a difference of
amounts that a sheet shows, so the parts, the knock-on, the repricing and the rounding add up exactly.
"""

from collections.abc import Callable, Iterable
from dataclasses import dataclass

from pydantic import ValidationError

from designs.history.changes import Change
from designs.history.pairing import Pairing
from designs.history.state import State
from rules.sheet import Line
from rules.tables import Tables


@dataclass(frozen=True)
class Item:
    """A line of the breakdown, before and after. It is None where the ship doesn't have it."""

    before: Line | None
    after: Line | None

    @property
    def amount(self) -> int:
        return _amount(self.after) - _amount(self.before)


def _amount(line: Line | None) -> int:
    return (line.amount or 0) if line else 0


def subtotal(items: Iterable[Item]) -> int:
    return sum(item.amount for item in items)


@dataclass(frozen=True)
class Bill:
    fitted: list[Item]
    removed: list[Item]
    altered: list[Item]
    # Lines that nobody touched, whose price follows from the rest of the ship.
    knock_on: list[Item]
    repriced: list[Item]
    rounding: int

    @property
    def parts(self) -> int:
        return subtotal((*self.fitted, *self.removed, *self.altered))


def refit_bill(old: State, new: State, pairing: Pairing, changes: list[Change]) -> Bill:
    bridge = old if old.tables is new.tables else _repriced(old, new.tables)
    first, before = _lines(old, pairing.old_place), _lines(bridge, pairing.old_place)
    after = _lines(new, pairing.new_place)
    altered, knock_on = [], []
    for place, line in after.items():
        if (was := before.get(place)) is None:
            continue
        # A row's label also changes with its name, or with its place in the list.
        relabelled = was.label != line.label and place.partition(".")[0] not in pairing.rows
        touched = relabelled or any(f"{change.place}.".startswith(f"{place}.") for change in changes)
        if touched and (was.label, was.working) != (line.label, line.working):
            altered.append(Item(was, line))
        elif _amount(was) != _amount(line):
            knock_on.append(Item(was, line))
    repricings = (Item(first.get(place), before.get(place)) for place in first | before)
    return Bill(
        fitted=[Item(None, line) for place, line in after.items() if place not in before],
        removed=[Item(line, None) for place, line in before.items() if place not in after],
        altered=altered,
        knock_on=knock_on,
        repriced=[item for item in repricings if item.amount],
        rounding=_rounding(new) - _rounding(old),
    )


def _lines(state: State, place_of: Callable[[str], str]) -> dict[str, Line]:
    return {place_of(line.field): line for line in state.sheet.workings.lines}


def _rounding(state: State) -> int:
    return state.sheet.total - sum(map(_amount, state.sheet.workings.lines))


def _repriced(old: State, tables: Tables) -> State:
    """The old ship under other tables. A part that they lack keeps the price that it had."""
    if all(use.key in tables.table(use.table) for use in old.ship.parts()):
        return State(old.ship, tables)
    content = tables.model_dump(mode="json")
    for name, rows in old.tables.model_dump(mode="json").items():
        content[name] += [row | {"retired": True} for row in rows if row["key"] not in tables.table(name)]
    try:
        return State(old.ship, type(tables).model_validate(content))
    except ValidationError:
        # The two can't be joined. The bill still adds up, with the repricing counted as knock-on.
        return old
