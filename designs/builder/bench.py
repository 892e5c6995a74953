"""A ship on the bench: the fields as typed, and the last sheet that could be made of them."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any, Self

from designs.builder.layout import Blueprint
from designs.builder.reading import Reading, values_of
from designs.builder.systems import blueprint_for
from rules.sheet import Sheet
from rules.ship import Ship
from rules.system import AnySystem
from rules.tables import Tables


@dataclass(frozen=True)
class Bench:
    system: AnySystem
    blueprint: Blueprint
    typed: Reading
    # The fields of the ship that the sheet prices: `typed`, unless one of those can't be read.
    priced: Reading
    ship: Ship
    sheet: Sheet[Any]

    @classmethod
    def of(cls, system: AnySystem, tables: Tables, values: Mapping[str, str], last_good: Callable[[], Ship]) -> Self:
        blueprint = blueprint_for(system, tables)
        typed = priced = Reading(system.key, blueprint, values)
        ship = typed.ship
        if ship is None:
            ship = last_good()
            priced = Reading(system.key, blueprint, values_of(ship, blueprint))
        return cls(system, blueprint, typed, priced, ship, system.evaluate(ship, tables))

    @property
    def stale(self) -> bool:
        return self.typed.ship is None

    @property
    def draft(self) -> list[list[str]] | None:
        """What must be stored beside the ship, so that no typing is lost."""
        if not self.stale:
            return None
        return [[name, self.typed.values.get(name, "")] for name in self.typed.entries]
