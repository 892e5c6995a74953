"""A ship in the builder: its fields as typed, and the sheet of its last readable version."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Any, Self

from designs.services.waivers import ErrorWithWaiver, match_waivers, unwaived_errors
from designs.sheets.edit_context import EditContext
from designs.ship_form.layout import FormLayout
from designs.ship_form.parsing import ParsedForm, form_values
from designs.ship_form.systems import layout_for
from rules.engine.sheet import Problem, Sheet
from rules.engine.ship import Ship
from rules.engine.system import AnySystem
from rules.engine.tables import Tables
from rules.engine.values import MAX_TEXT_LENGTH


@dataclass(frozen=True)
class BuilderState:
    system: AnySystem
    form_layout: FormLayout
    typed: ParsedForm
    # The fields of the ship that the sheet prices: `typed`, unless one of those can't be read.
    priced: ParsedForm
    ship: Ship
    sheet: Sheet[Any]
    waivers: list[dict[str, Any]]

    @classmethod
    def from_form(
        cls,
        system: AnySystem,
        tables: Tables,
        values: Mapping[str, str],
        edit_context: EditContext,
        *,
        last_valid_ship: Callable[[], Ship],
    ) -> Self:
        form_layout = layout_for(system, tables, with_rulings=not edit_context.campaign_id)
        if edit_context.budget_is_locked:
            values = {**values, "budget": ""}
        typed = ParsedForm(system.key, form_layout, values)
        priced = typed
        ship = typed.ship
        if ship is None:
            ship = last_valid_ship()
            # The name is saved even now, so that the ship can be found in a list.
            name = values.get("name", "")
            if len(name) <= MAX_TEXT_LENGTH:
                ship = ship.model_copy(update={"name": name})
            priced = ParsedForm(system.key, form_layout, form_values(ship, form_layout))
        ship = edit_context.apply_campaign_rules(ship)
        sheet = system.evaluate(ship, tables)
        return cls(system, form_layout, typed, priced, ship, sheet, edit_context.waivers)

    @classmethod
    def for_stored_ship(cls, system: AnySystem, tables: Tables, ship: Ship, waivers: list[dict[str, Any]]) -> Self:
        """A stored ship, for a page that only shows it."""
        form_layout = layout_for(system, tables)
        fields = ParsedForm(system.key, form_layout, form_values(ship, form_layout))
        # Show the ship even if no field could hold one of its values, such as a long decimal sent through the API.
        fields.ship = ship
        fields.faults = {}
        return cls(system, form_layout, fields, fields, ship, system.evaluate(ship, tables), waivers)

    @property
    def stale(self) -> bool:
        """A field can't be read, so the sheet is that of an earlier version."""
        return self.typed.ship is None

    @cached_property
    def errors(self) -> list[Problem]:
        return unwaived_errors(self.ship, self.sheet, self.waivers)

    @cached_property
    def errors_with_waiver(self) -> list[ErrorWithWaiver]:
        """The errors that a waiver covers, or did until they grew."""
        if not self.waivers:
            return []
        return [error for error in match_waivers(self.ship, self.sheet, self.waivers) if error.reason]

    @property
    def draft(self) -> list[list[str]] | None:
        """The fields' text, stored beside the ship while some of it can't be read, so that no typing is lost."""
        if not self.stale:
            return None
        return [[name, self.typed.values.get(name, "")] for name in self.typed.builder_fields]
