"""The builder's form, sent for advice and not to be saved."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Self

from django.http import HttpRequest

from designs.access import system_or_404, visitor
from designs.api.builder_fit import with_distinct_rows
from designs.builder.edit import Edit, tables_of
from designs.builder.layout import Blueprint
from designs.builder.reading import Reading, values_of
from designs.builder.seat import Seat
from designs.builder.systems import blueprint_for
from designs.waivers import standing_errors
from rules.sheet import Problem
from rules.ship import Ship
from rules.system import AnySystem
from rules.tables import Tables


@dataclass(frozen=True)
class Draft:
    system: AnySystem
    tables: Tables
    blueprint: Blueprint
    seat: Seat
    values: dict[str, str]

    @classmethod
    def from_request(cls, request: HttpRequest, system_key: str) -> Self:
        system, sent, user = system_or_404(system_key), Edit.from_request(request), visitor(request)
        seat = Seat.for_edit(user, sent, system.key)
        tables = tables_of(system, seat.edition_id or sent.edition_id)
        return cls(system, tables, blueprint_for(system, tables, with_rulings=not seat.campaign_id), seat, sent.values)

    def ship(self, changes: Mapping[str, str] | None = None) -> Ship | None:
        """As an edit would read it. None if a field can't be read."""
        ship = Reading(self.system.key, self.blueprint, {**self.values, **(changes or {})}).ship
        return ship and self.seat.on_its_terms(ship)

    def errors(self, ship: Ship) -> list[Problem]:
        return standing_errors(ship, self.system.evaluate(ship, self.tables), self.seat.waivers)

    def fields_of(self, ship: Ship) -> list[tuple[str, str]]:
        return list(values_of(with_distinct_rows(ship), self.blueprint).items())
