"""The refit bill: the change in a ship's total, line by line.

The old ship is first repriced under the new tables, and then refitted under them. Every figure is a difference of
amounts that a sheet shows, so the parts, the knock-on, the repricing and the rounding add up exactly.
"""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import cache

from pydantic import ValidationError

from designs.history.changes import ShipDifference
from designs.history.pairing import FieldPairing
from designs.history.priced_ship import PricedShip
from rules.engine.sheet import PriceLine
from rules.engine.ship import Ship
from rules.engine.tables import Tables

# Fields that have no line of their own, by the field whose line they price.
_FIELDS_PRICED_WITH = {"space": ("atmospheric", "drop_ship"), "drop_tanks": ("drop_tank_days",)}


@dataclass(frozen=True)
class BillItem:
    """A line of the breakdown, before and after. It is None where the ship doesn't have it."""

    before: PriceLine | None
    after: PriceLine | None

    @property
    def amount(self) -> int:
        return _amount(self.after) - _amount(self.before)


def _amount(line: PriceLine | None) -> int:
    return (line.amount or 0) if line else 0


def subtotal(items: Iterable[BillItem]) -> int:
    return sum(item.amount for item in items)


@dataclass(frozen=True)
class RefitBill:
    fitted: list[BillItem]
    removed: list[BillItem]
    altered: list[BillItem]
    # Changes in a line's price that come from changes elsewhere in the ship.
    knock_on: list[BillItem]
    repriced: list[BillItem]
    rounding: int

    @property
    def parts(self) -> int:
        return subtotal((*self.fitted, *self.removed, *self.altered))


def refit_bill(old: PricedShip, new: PricedShip, pairing: FieldPairing, changes: list[ShipDifference]) -> RefitBill:
    tables = _with_old_parts(old, new.tables)
    ship = _with_rulings_of(new.ship, old.ship)
    repriced_old = PricedShip(ship, tables) if tables else old
    original = _lines(old, pairing.old_path)
    before = _lines(repriced_old, pairing.old_path)
    after = _lines(new, pairing.new_path)
    altered = []
    knock_on = []

    @cache
    def refitted_alone(key: str) -> dict[str, PriceLine]:
        """The old ship's lines with only this part changed: a hull's own price, before added mass moves it."""
        changed = {name: new.value(name) for name in (key, *_FIELDS_PRICED_WITH.get(key, ()))}
        spec = vars(ship)["spec"].model_copy(update=changed)
        alone = PricedShip(ship.model_copy(update={"spec": spec}), tables) if tables else new
        lines = (line for line in alone.sheet.lines if line.field.partition(".")[0] == key)
        return {pairing.new_path(line.field): line for line in lines}

    for path, line in after.items():
        if (old_line := before.get(path)) is None:
            continue
        # A row's label also changes with its name, or with its place in the list.
        relabelled = old_line.label != line.label and path.partition(".")[0] not in pairing.rows
        if any(_alters(change, path) for change in changes):
            refitted = refitted_alone(path.partition(".")[0]).get(path, line)
        else:
            refitted = line if relabelled else old_line
        if (old_line.label, old_line.working, old_line.amount) != (refitted.label, refitted.working, refitted.amount):
            altered.append(BillItem(old_line, refitted))
        if _amount(refitted) != _amount(line):
            knock_on.append(BillItem(refitted, line))
    repricings = (BillItem(original.get(path), before.get(path)) for path in original | before)
    return RefitBill(
        fitted=[BillItem(None, line) for path, line in after.items() if path not in before],
        removed=[BillItem(line, None) for path, line in before.items() if path not in after],
        altered=altered,
        knock_on=knock_on,
        repriced=[item for item in repricings if item.amount],
        rounding=_rounding(new) - _rounding(old),
    )


def _alters(change: ShipDifference, path: str) -> bool:
    return f"{change.path}.".startswith(f"{path}.") or change.path in _FIELDS_PRICED_WITH.get(path, ())


def _with_rulings_of(new: Ship, old: Ship) -> Ship:
    """Other rulings reprice a ship, as other tables do."""
    return old.model_copy(update={"rulings": vars(new)["rulings"]}) if "rulings" in vars(new) else old


def _lines(side: PricedShip, path_of: Callable[[str], str]) -> dict[str, PriceLine]:
    return {path_of(line.field): line for line in side.sheet.calculation.lines}


def _rounding(side: PricedShip) -> int:
    return side.sheet.total - sum(map(_amount, side.sheet.calculation.lines))


def _with_old_parts(old: PricedShip, tables: Tables) -> Tables | None:
    """Tables that price both ships. A part that the newer tables lack keeps its old price."""
    if old.tables is tables or all(use.key in tables.table(use.table) for use in old.ship.parts()):
        return tables
    content = tables.model_dump(mode="json")
    for name, rows in old.tables.model_dump(mode="json").items():
        content[name] += [row | {"retired": True} for row in rows if row["key"] not in tables.table(name)]
    try:
        return type(tables).model_validate(content)
    except ValidationError:
        # The two can't be joined. The bill still adds up, with the repricing counted as knock-on.
        return None
