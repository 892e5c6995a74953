"""One side of a comparison: a ship under its own tables."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any, Self

from designs.models import PricedFile
from designs.ship_form.layout import FormLayout
from designs.ship_form.systems import layout_for
from rules.engine.sheet import Sheet
from rules.engine.ship import Ship
from rules.engine.system import AnySystem
from rules.engine.tables import Tables
from rules.store.editions import edition_tables
from rules.systems import SYSTEMS


@dataclass(frozen=True)
class PricedShip:
    ship: Ship
    tables: Tables

    @classmethod
    def of(cls, stored: PricedFile) -> Self:
        return cls(stored.ship, edition_tables(stored.edition_id))

    @property
    def system(self) -> AnySystem:
        return SYSTEMS[self.ship.system]

    @property
    def form_layout(self) -> FormLayout:
        return layout_for(self.system, self.tables)

    @cached_property
    def sheet(self) -> Sheet[Any]:
        return self.system.evaluate(self.ship, self.tables)

    def value(self, path: str) -> Any:
        """What the ship holds for one of the builder's fields. For a key of a list, whether it is there."""
        steps = path.split(".")
        found: Any = self.ship if steps[0] in type(self.ship).model_fields else vars(self.ship)["spec"]
        for step in steps:
            if isinstance(found, list):
                return step in found
            found = found.get(step) if isinstance(found, dict) else getattr(found, step, None)
        return found
