"""How saved ships' prices, stats and errors would change under other tables."""

from collections.abc import Callable
from dataclasses import dataclass, field
from functools import cache
from typing import NamedTuple

from django.db.models import QuerySet

from designs.common.amounts import format_price
from designs.models import Design, Review
from designs.services.waivers import unwaived_errors
from rules.dice import Dice
from rules.engine.custom_rules.stats import StatValue
from rules.engine.display import number, signed
from rules.engine.input_errors import InvalidInput
from rules.engine.sheet import Problem
from rules.engine.system import AnySystem
from rules.engine.tables import Tables
from rules.house.changes import InvalidTables, changes_in, house_tables
from rules.reader import check_parts
from rules.store.editions import edition_tables

MAX_SHIPS_CHECKED = 2000
_COLUMNS = (
    "name",
    "system",
    "file",
    "edition_id",
    "total",
    "waivers",
    "review",
    "hidden",
    "campaign_id",
    "owner__username",
    "owner__guest_key",
)


TablesFor = Callable[[Design], Tables | None]


class PricedShip(NamedTuple):
    """A ship under one set of tables."""

    total: int
    # The errors that no waiver covers.
    errors: list[Problem]
    stats: dict[str, StatValue]

    @property
    def broken_limits(self) -> list[tuple[object, ...]]:
        """The errors without their messages, since a message changes when a part is renamed."""
        return [(error.code, error.field, error.actual, error.limit) for error in self.errors]


class StatChange(NamedTuple):
    label: str
    before: str
    after: str


def _stat_text(value: StatValue) -> str:
    if isinstance(value, tuple):
        return ", ".join(map(str, value)) or "none"
    if value is None:
        return "none"
    return str(value) if isinstance(value, Dice) else number(value)


class ShipImpact(NamedTuple):
    design: Design
    before: PricedShip
    after: PricedShip

    @property
    def price_before(self) -> str:
        return format_price(self.before.total, self.design.rule_system)

    @property
    def price_after(self) -> str:
        return format_price(self.after.total, self.design.rule_system)

    @property
    def price_difference(self) -> int:
        return self.after.total - self.before.total

    @property
    def signed_difference(self) -> str:
        return signed(self.price_difference)

    @property
    def stat_changes(self) -> list[StatChange]:
        """Leaves out the total, shown as the price, and the caps, which matter only to a ship that passes them."""
        stat_types = self.design.rule_system.tables_type.stat_types
        return [
            StatChange(stat_types[name].label, _stat_text(value), _stat_text(self.after.stats[name]))
            for name, value in self.before.stats.items()
            if name != "total" and not name.startswith("max_") and value != self.after.stats[name]
        ]

    @property
    def errors_change(self) -> bool:
        return self.before.broken_limits != self.after.broken_limits

    @property
    def becomes_illegal(self) -> bool:
        return bool(self.after.errors) and not self.before.errors

    @property
    def becomes_legal(self) -> bool:
        return bool(self.before.errors) and not self.after.errors

    @property
    def gets_other_errors(self) -> bool:
        return bool(self.before.errors and self.after.errors) and self.errors_change

    @property
    def loses_approval(self) -> bool:
        return self.design.review == Review.APPROVED


@dataclass
class Impact:
    checked: int = 0
    # The ships whose price, stats or errors would change, the most affected first.
    changed_ships: list[ShipImpact] = field(default_factory=list)
    # How many ships the tables can't price.
    cannot_move: int = 0

    @property
    def repriced(self) -> int:
        return sum(bool(ship.price_difference) for ship in self.changed_ships)

    @property
    def change_stats(self) -> int:
        return sum(bool(ship.stat_changes) for ship in self.changed_ships)

    @property
    def become_illegal(self) -> int:
        return sum(ship.becomes_illegal for ship in self.changed_ships)

    @property
    def become_legal(self) -> int:
        return sum(ship.becomes_legal for ship in self.changed_ships)

    @property
    def get_other_errors(self) -> int:
        return sum(ship.gets_other_errors for ship in self.changed_ships)

    @property
    def unchanged(self) -> int:
        return self.checked - len(self.changed_ships) - self.cannot_move


def impact_on(designs: QuerySet[Design], tables_for: TablesFor, baseline_for: TablesFor | None = None) -> Impact:
    """Compares with each ship as it is now, or as it would be under the tables from `baseline_for`."""
    impact = Impact()
    for design in designs.select_related("owner").only(*_COLUMNS):
        impact.checked += 1
        after = _evaluate(design, tables_for(design))
        before = _evaluate(design, baseline_for(design)) if baseline_for else _as_saved(design)
        if after is None:
            impact.cannot_move += before is not None
            continue
        ship = ShipImpact(design, before or _as_saved(design), after)
        if ship.price_difference or ship.errors_change or ship.stat_changes:
            impact.changed_ships.append(ship)
    impact.changed_ships.sort(
        key=lambda ship: (not ship.becomes_illegal, not ship.becomes_legal, -abs(ship.price_difference))
    )
    return impact


def impact_of_core(system: AnySystem, core: Tables, *, compared_with: Tables | None = None) -> Impact:
    """Pass the core tables before the change as `compared_with` to leave out the impact of earlier changes."""
    designs = Design.objects.filter(system=system.key, trashed=None)[:MAX_SHIPS_CHECKED]
    baseline_for = _with_own_house_rules(system, compared_with) if compared_with else None
    return impact_on(designs, _with_own_house_rules(system, core), baseline_for)


def _with_own_house_rules(system: AnySystem, core: Tables) -> TablesFor:
    """Applies each ship's own house rules to `core`, so that only the change to the core tables shows."""

    @cache
    def replacement_for(edition_id: str) -> Tables | None:
        changes = changes_in(edition_tables(edition_id))
        # A ship that came as a file may have house rules on rows that this site lacks.
        if not all(change.is_added_row or change.key in core.table(change.table) for change in changes):
            return None
        try:
            return house_tables(system, core, changes) if changes else core
        except InvalidTables:
            return None

    return lambda design: replacement_for(design.edition_id)


def _as_saved(design: Design) -> PricedShip:
    return _evaluate(design, edition_tables(design.edition_id)) or PricedShip(int(design.total), errors=[], stats={})


def _evaluate(design: Design, tables: Tables | None) -> PricedShip | None:
    if tables is None:
        return None
    ship = design.ship
    try:
        check_parts(ship, tables)
    except InvalidInput:
        return None
    sheet = design.rule_system.evaluate(ship, tables)
    # The sheet's own stats leave out those with a value for each weapon or sensor mode.
    stats = design.rule_system.stats(sheet.calculation)
    return PricedShip(sheet.total, unwaived_errors(ship, sheet, design.waivers), stats)
