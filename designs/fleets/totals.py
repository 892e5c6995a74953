"""What a fleet comes to for one reader. Totals outgrow 64 bits, so they are added here and not by the database."""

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

_DEFERRED_FIELDS = ("file", "draft", "notes", "search_text", "waivers")


def budget_of(fleet: Fleet) -> Fraction | None:
    return Fraction(fleet.budget) if fleet.budget else None


def visible_fleet_ships(*accesses: FleetAccess) -> QuerySet[FleetShip]:
    seen = (Q(Exists(access.ships.filter(pk=OuterRef("design_id"))), fleet=access.fleet) for access in accesses)
    return FleetShip.objects.filter(reduce(or_, seen, Q(pk__in=[])))


@dataclass(frozen=True)
class FleetLine:
    fleet: Fleet
    place: FleetShip
    # The ship is on older rules than its campaign's.
    is_behind: bool

    @property
    def total(self) -> int:
        return self.place.quantity * int(self.place.design.total)

    @property
    def price(self) -> str:
        return format_price(self.total, self.fleet.rule_system)

    @property
    def quantity(self) -> str:
        return number(self.place.quantity)

    @property
    def unapproved(self) -> bool:
        """A hidden ship is the GM's own, and waits on nobody."""
        design = self.place.design
        return bool(self.fleet.campaign_id) and not design.hidden and design.review != Review.APPROVED


@dataclass(frozen=True)
class FleetTotals:
    fleet: Fleet
    lines: list[FleetLine]

    @classmethod
    def of_each(cls, accesses: Sequence[FleetAccess]) -> list[Self]:
        """In one query."""
        tallies = {access.fleet.pk: cls(access.fleet, []) for access in accesses}
        places = (
            visible_fleet_ships(*accesses)
            .select_related("design")
            .defer(*(f"design__{name}" for name in _DEFERRED_FIELDS))
        )
        current = Ruleset.objects.filter(campaign=OuterRef("fleet__campaign"), system=OuterRef("fleet__system"))
        for place in places.annotate(is_behind=Exists(current.exclude(edition=OuterRef("design__edition")))):
            tally = tallies[place.fleet_id]
            tally.lines.append(FleetLine(tally.fleet, place, place.is_behind))
        return list(tallies.values())

    @classmethod
    def of(cls, access: FleetAccess) -> Self:
        return cls.of_each([access])[0]

    def for_players(self) -> Self:
        seen = [line for line in self.lines if ShipAccess(None, line.place.design, Role.VIEWER).can_view]
        return type(self)(self.fleet, seen)

    @cached_property
    def total(self) -> int:
        return sum(line.total for line in self.lines)

    @property
    def figure(self) -> str:
        return number(self.total)

    @property
    def price(self) -> str:
        return format_price(self.total, self.fleet.rule_system)

    @property
    def size(self) -> str:
        return counted(sum(line.place.quantity for line in self.lines), "ship")

    @property
    def flaws(self) -> list[str]:
        counts = {
            "illegal": sum(line.place.quantity for line in self.lines if line.place.design.error_count),
            "not approved": sum(line.place.quantity for line in self.lines if line.unapproved),
            "on older rules": sum(line.place.quantity for line in self.lines if line.is_behind),
        }
        return [f"{count:,} {flaw}" for flaw, count in counts.items() if count]

    @property
    def budget(self) -> dict[str, str] | None:
        if (budget := budget_of(self.fleet)) is None:
            return None
        total = Fraction(self.total)
        over = total > budget
        whole = max(total, budget)
        gap = nonzero(abs(total - budget))
        return {
            "amount": number(budget),
            "left": f"Over by {gap}" if over else f"{gap} left",
            "spent": _percent(min(total, budget), whole),
            "overrun": _percent(total - budget, whole) if over else "",
        }


def _percent(part: Fraction, whole: Fraction) -> str:
    return f"{float(part / (whole or 1)):.2%}"
