"""What other tables would do to saved ships."""

from collections.abc import Callable
from dataclasses import dataclass, field
from functools import cache
from typing import NamedTuple

from django.db.models import QuerySet

from designs.models import Design, Review
from designs.waivers import standing_errors
from designs.wording import short_amount
from rules.display import signed
from rules.faults import Unreadable
from rules.house.changes import Clashes, changes_in, house_tables
from rules.reader import check_parts
from rules.store.editions import edition_tables
from rules.system import AnySystem
from rules.tables import Tables

MOST_SHIPS_CHECKED = 2000
_COLUMNS = (
    *("name", "system", "file", "edition_id", "total", "error_count", "waivers", "review", "hidden", "campaign_id"),
    *("owner__username", "owner__guest_key"),
)


class Effect(NamedTuple):
    design: Design
    total: int
    # The messages of the errors that no waiver covers.
    errors: list[str]

    @property
    def price(self) -> str:
        return short_amount(self.total, self.design.rule_system)

    @property
    def rise(self) -> int:
        return self.total - int(self.design.total)

    @property
    def change(self) -> str:
        return signed(self.rise)

    @property
    def becomes_illegal(self) -> bool:
        return bool(self.errors) and not self.design.error_count

    @property
    def becomes_legal(self) -> bool:
        return bool(self.design.error_count) and not self.errors

    @property
    def loses_approval(self) -> bool:
        return self.design.review == Review.APPROVED


@dataclass
class Impact:
    checked: int = 0
    # Of the ships whose price or errors would change, the most affected first.
    effects: list[Effect] = field(default_factory=list)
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
    def unchanged(self) -> int:
        return self.checked - len(self.effects) - self.stuck


def impact_on(designs: QuerySet[Design], tables_for: Callable[[Design], Tables | None]) -> Impact:
    """Each ship is priced once: how it stands now, under whichever edition it has, is stored with it."""
    impact = Impact()
    for design in designs.select_related("owner").only(*_COLUMNS):
        impact.checked += 1
        if (effect := _effect(design, tables_for(design))) is None:
            impact.stuck += 1
        elif effect.rise or len(effect.errors) != design.error_count:
            impact.effects.append(effect)
    impact.effects.sort(key=lambda each: (not each.becomes_illegal, not each.becomes_legal, -abs(each.rise)))
    return impact


def impact_of_core(system: AnySystem, core: Tables) -> Impact:
    """Each ship keeps the house rules that it has, so that only the core's part in a change shows."""

    @cache
    def in_place_of(edition_id: str) -> Tables | None:
        changes = changes_in(edition_tables(edition_id))
        # A ship that came as a file may have house rules on rows that this site lacks.
        if not all(change.adds or change.key in core.table(change.table) for change in changes):
            return None
        try:
            return house_tables(system, core, changes) if changes else core
        except Clashes:
            return None

    designs = Design.objects.filter(system=system.key, trashed=None)[:MOST_SHIPS_CHECKED]
    return impact_on(designs, lambda design: in_place_of(design.edition_id))


def _effect(design: Design, tables: Tables | None) -> Effect | None:
    if tables is None:
        return None
    ship = design.ship
    try:
        check_parts(ship, tables)
    except Unreadable:
        return None
    sheet = design.rule_system.evaluate(ship, tables)
    return Effect(design, sheet.total, [error.message for error in standing_errors(ship, sheet, design.waivers)])
