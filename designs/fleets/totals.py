"""A fleet's totals, as one person may see them. They outgrow 64 bits, so Python adds them, not the database."""

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property, reduce
from operator import or_
from typing import Self

from django.db.models import Exists, OuterRef, Q, QuerySet

from designs.access import FleetAccess, ShipAccess
from designs.common.amounts import format_price
from designs.models import Fleet, FleetShip, Review, Role, Ruleset
from rules.engine.display import counted, nonzero, number

_DEFERRED_FIELDS = ("draft", "notes", "search_text", "waivers")


def budget_of(fleet: Fleet) -> Fraction | None:
    return Fraction(fleet.budget) if fleet.budget else None


def visible_fleet_ships(*accesses: FleetAccess) -> QuerySet[FleetShip]:
    visible = (Q(Exists(access.ships.filter(pk=OuterRef("design_id"))), fleet=access.fleet) for access in accesses)
    return FleetShip.objects.filter(reduce(or_, visible, Q(pk__in=[])))


@dataclass(frozen=True)
class FleetLine:
    fleet: Fleet
    fleet_ship: FleetShip
    # The ship is on older rules than its campaign's.
    has_old_rules: bool

    @property
    def total(self) -> int:
        return self.fleet_ship.quantity * int(self.fleet_ship.design.total)

    @property
    def price(self) -> str:
        return format_price(self.total, self.fleet.rule_system)

    @property
    def quantity(self) -> str:
        return number(self.fleet_ship.quantity)

    @property
    def unapproved(self) -> bool:
        """A hidden ship belongs to a GM, so it needs no approval."""
        design = self.fleet_ship.design
        return bool(self.fleet.campaign_id) and not design.hidden and design.review != Review.APPROVED


@dataclass(frozen=True)
class FleetTotals:
    fleet: Fleet
    lines: list[FleetLine]

    @classmethod
    def for_fleets(cls, accesses: Sequence[FleetAccess], *, with_files: bool = False) -> list[Self]:
        """In one query. A ship's picture needs its file."""
        deferred = _DEFERRED_FIELDS if with_files else ("file", *_DEFERRED_FIELDS)
        by_fleet = {access.fleet.pk: cls(access.fleet, []) for access in accesses}
        fleet_ships = (
            visible_fleet_ships(*accesses).select_related("design").defer(*(f"design__{name}" for name in deferred))
        )
        current = Ruleset.objects.filter(campaign=OuterRef("fleet__campaign"), system=OuterRef("fleet__system"))
        for fleet_ship in fleet_ships.annotate(
            has_old_rules=Exists(current.exclude(edition=OuterRef("design__edition")))
        ):
            totals = by_fleet[fleet_ship.fleet_id]
            totals.lines.append(FleetLine(totals.fleet, fleet_ship, fleet_ship.has_old_rules))
        return list(by_fleet.values())

    @classmethod
    def of(cls, access: FleetAccess) -> Self:
        return cls.for_fleets([access], with_files=True)[0]

    def for_players(self) -> Self:
        visible = [line for line in self.lines if ShipAccess(None, line.fleet_ship.design, Role.VIEWER).can_view]
        return type(self)(self.fleet, visible)

    @cached_property
    def total(self) -> int:
        return sum(line.total for line in self.lines)

    @property
    def formatted_total(self) -> str:
        return number(self.total)

    @property
    def price(self) -> str:
        return format_price(self.total, self.fleet.rule_system)

    @property
    def size(self) -> str:
        return counted(sum(line.fleet_ship.quantity for line in self.lines), "ship")

    @property
    def problems(self) -> list[str]:
        counts = {
            "illegal": sum(line.fleet_ship.quantity for line in self.lines if line.fleet_ship.design.error_count),
            "not approved": sum(line.fleet_ship.quantity for line in self.lines if line.unapproved),
            "on older rules": sum(line.fleet_ship.quantity for line in self.lines if line.has_old_rules),
        }
        return [f"{count:,} {problem}" for problem, count in counts.items() if count]

    @property
    def budget(self) -> dict[str, str] | None:
        if (budget := budget_of(self.fleet)) is None:
            return None
        total = Fraction(self.total)
        is_over = total > budget
        whole = max(total, budget)
        gap = nonzero(abs(total - budget))
        return {
            "amount": number(budget),
            "left": f"Over by {gap}" if is_over else f"{gap} left",
            "spent": _percent(min(total, budget), whole),
            "overrun": _percent(total - budget, whole) if is_over else "",
        }


def _percent(part: Fraction, whole: Fraction) -> str:
    return f"{float(part / (whole or 1)):.2%}"
