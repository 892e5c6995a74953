"""The builder's form, sent for advice and not to be saved."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Self

from django.http import HttpRequest

from designs.access import current_user_or_guest, system_or_404
from designs.services.waivers import unwaived_errors
from designs.sheets.edit_context import EditContext
from designs.sheets.edit_request import EditRequest, tables_or_400
from designs.ship_form.layout import FormLayout
from designs.ship_form.normalizing import with_unique_row_ids
from designs.ship_form.parsing import ParsedForm, form_values
from designs.ship_form.systems import layout_for
from rules.advisor.candidates import Candidate
from rules.engine.sheet import Problem
from rules.engine.ship import Ship
from rules.engine.system import AnySystem
from rules.engine.tables import Tables


@dataclass(frozen=True)
class UnsavedShip:
    system: AnySystem
    tables: Tables
    form_layout: FormLayout
    edit_context: EditContext
    values: dict[str, str]

    @classmethod
    def from_request(cls, request: HttpRequest, system_key: str) -> Self:
        system = system_or_404(system_key)
        sent = EditRequest.from_request(request)
        user = current_user_or_guest(request)
        edit_context = EditContext.for_edit(user, sent, system.key)
        tables = tables_or_400(system, edit_context.edition_id or sent.edition_id)
        return cls(
            system,
            tables,
            layout_for(system, tables, with_rulings=not edit_context.campaign_id),
            edit_context,
            sent.values,
        )

    @cached_property
    def _parsed(self) -> ParsedForm:
        return ParsedForm(self.system.key, self.form_layout, self.values)

    def ship(self, changes: Mapping[str, str] | None = None) -> Ship | None:
        """As an edit would read it. None if a field can't be read."""
        ship = self._parsed.ship_with(changes) if changes else self._parsed.ship
        return ship and self.edit_context.apply_campaign_rules(ship)

    def errors(self, ship: Ship) -> list[Problem]:
        return unwaived_errors(ship, self.system.evaluate(ship, self.tables), self.edit_context.waivers)

    def candidate(self, ship: Ship) -> Candidate:
        """Evaluated, with the errors that the GM has waived left out."""
        candidate = Candidate(self.system, self.tables, ship)
        if candidate.errors and self.edit_context.waivers:
            candidate.keep_errors(self.errors(ship))
        return candidate

    def fields_of(self, ship: Ship) -> list[tuple[str, str]]:
        return list(form_values(with_unique_row_ids(ship), self.form_layout).items())
