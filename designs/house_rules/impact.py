"""What other tables would do to saved ships."""

from collections.abc import Callable
from dataclasses import dataclass, field
from functools import cache
from typing import NamedTuple

from django.db.models import QuerySet

from designs.common.amounts import format_price
from designs.models import Design, Review
from designs.services.waivers import unwaived_errors
from rules.engine.display import signed
from rules.engine.input_errors import InvalidInput
from rules.engine.sheet import Problem
from rules.engine.system import AnySystem
from rules.engine.tables import Tables
from rules.house.changes import InvalidTables, changes_in, house_tables
from rules.reader import check_parts
from rules.store.editions import edition_tables

MAX_SHIPS_CHECKED = 2000
_COLUMNS = (
    *("name", "system", "file", "edition_id", "total", "error_count", "waivers", "review", "hidden", "campaign_id"),
    *("owner__username", "owner__guest_key"),
)


TablesFor = Callable[[Design], Tables | None]


class PriceAndErrors(NamedTuple):
    """A ship under one set of tables."""

    total: int
    # Those that no waiver covers.
    errors: list[Problem]

    @property
    def broken_limits(self) -> list[tuple[object, ...]]:
        """Without their wording, which changes when a part is renamed."""
        return [(error.code, error.field, error.actual, error.limit) for error in self.errors]


class ShipImpact(NamedTuple):
    design: Design
    before: PriceAndErrors
    after: PriceAndErrors

    @property
    def price_before(self) -> str:
        return format_price(self.before.total, self.design.rule_system)

    @property
    def price_after(self) -> str:
        return format_price(self.after.total, self.design.rule_system)

    @property
    def rise(self) -> int:
        return self.after.total - self.before.total

    @property
    def change(self) -> str:
        return signed(self.rise)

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
    # Of the ships whose price or errors would change, the most affected first.
    effects: list[ShipImpact] = field(default_factory=list)
    # Those that the tables can't price.
    stuck: int = 0

    @property
    def repriced(self) -> int:
        return sum(bool(effect.rise) for effect in self.effects)

    @property
    def become_illegal(self) -> int:
        return sum(effect.becomes_illegal for effect in self.effects)

    @property
    def become_legal(self) -> int:
        return sum(effect.becomes_legal for effect in self.effects)

    @property
    def get_other_errors(self) -> int:
        return sum(effect.gets_other_errors for effect in self.effects)

    @property
    def unchanged(self) -> int:
        return self.checked - len(self.effects) - self.stuck


def impact_on(designs: QuerySet[Design], tables_for: TablesFor, baseline_for: TablesFor | None = None) -> Impact:
    """Against each ship as it stands, or as it would under `baseline_for`."""
    impact = Impact()
    for design in designs.select_related("owner").only(*_COLUMNS):
        impact.checked += 1
        after = _evaluate(design, tables_for(design))
        before = _evaluate(design, baseline_for(design)) if baseline_for else _current_price_and_errors(design)
        if after is None:
            impact.stuck += before is not None
            continue
        effect = ShipImpact(design, before or _current_price_and_errors(design), after)
        if effect.rise or effect.errors_change:
            impact.effects.append(effect)
    impact.effects.sort(key=lambda each: (not each.becomes_illegal, not each.becomes_legal, -abs(each.rise)))
    return impact


def impact_of_core(system: AnySystem, core: Tables, *, compared_with: Tables | None = None) -> Impact:
    """`compared_with` is the core before the change, which leaves out what earlier changes would do to a ship."""
    designs = Design.objects.filter(system=system.key, trashed=None)[:MAX_SHIPS_CHECKED]
    baseline_for = _with_own_house_rules(system, compared_with) if compared_with else None
    return impact_on(designs, _with_own_house_rules(system, core), baseline_for)


def _with_own_house_rules(system: AnySystem, core: Tables) -> TablesFor:
    """Each ship's own house rules over `core`, so that only the core's part in a change shows."""

    @cache
    def in_place_of(edition_id: str) -> Tables | None:
        changes = changes_in(edition_tables(edition_id))
        # A ship that came as a file may have house rules on rows that this site lacks.
        if not all(change.adds or change.key in core.table(change.table) for change in changes):
            return None
        try:
            return house_tables(system, core, changes) if changes else core
        except InvalidTables:
            return None

    return lambda design: in_place_of(design.edition_id)


def _current_price_and_errors(design: Design) -> PriceAndErrors:
    """A legal ship isn't priced again: its total is stored with it."""
    calculation = _evaluate(design, edition_tables(design.edition_id)) if design.error_count else None
    return PriceAndErrors(int(design.total), calculation.errors if calculation else [])


def _evaluate(design: Design, tables: Tables | None) -> PriceAndErrors | None:
    if tables is None:
        return None
    ship = design.ship
    try:
        check_parts(ship, tables)
    except InvalidInput:
        return None
    sheet = design.rule_system.evaluate(ship, tables)
    return PriceAndErrors(sheet.total, unwaived_errors(ship, sheet, design.waivers))
