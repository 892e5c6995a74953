"""The one interface that every rule system gives."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass
from typing import Any, Generic, TypeVar

from rules.advisor.moves import Moves
from rules.engine import display
from rules.engine.reports import Block, Exchange, Stat
from rules.engine.sheet import ROUNDING, Figure, Line, Problem, Sheet, WorkingsT, advice, error
from rules.engine.ship import Ship
from rules.engine.tables import Origin, Tables
from rules.house.marks import Reliance
from rules.play.controls import Play

ShipT = TypeVar("ShipT", bound=Ship)
TablesT = TypeVar("TablesT", bound=Tables)


@dataclass(frozen=True, eq=False)
class System(Generic[ShipT, TablesT, WorkingsT]):
    key: str
    name: str
    summary: str
    unit: str
    short_unit: str
    ship_type: type[ShipT]
    tables_type: type[TablesT]
    # The sections of the breakdown, in order, with their headings.
    sections: Mapping[str, str]
    blank_spec: Callable[[TablesT], dict[str, Any]]
    work_out: Callable[[ShipT, TablesT], WorkingsT]
    # The class, size or frame, by name.
    kind: Callable[[WorkingsT], str]
    figures: Callable[[WorkingsT], dict[str, Figure]]
    problems: Callable[[WorkingsT], Iterable[Problem]]
    stat_block: Callable[[WorkingsT], Iterable[Stat]]
    # The labels of the few stat block lines that sum a ship up.
    headline: tuple[str, ...]
    reports: Mapping[str, Callable[[WorkingsT], Iterable[Block]]]
    reliance: Reliance
    play: Play[WorkingsT, Any]
    exchange: Exchange
    moves: Moves

    def check(self, ship: ShipT, tables: TablesT) -> tuple[WorkingsT, list[Problem]]:
        """The price and the problems of `evaluate`, for a search that has no use for the rest of the sheet."""
        workings = self.work_out(ship, tables)
        budget = self._over_budget(ship, workings.total)
        return workings, [*self.problems(workings), *budget, *_withdrawn_parts(ship, tables)]

    def evaluate(self, ship: ShipT, tables: TablesT) -> Sheet[WorkingsT]:
        """Price a ship whose parts are all in `tables`. Pure: no database, no clock, no floats."""
        workings = self.work_out(ship, tables)
        problems = [*self.problems(workings), *self._over_budget(ship, workings.total)]
        self.reliance.mark_sheet(workings, problems)
        problems += (*_withdrawn_parts(ship, tables), *_unpriced_items(workings.lines))
        return Sheet(
            system=self.key,
            total=workings.total,
            lines=[*workings.lines, *_rounding(workings.lines, workings.total)],
            figures=self.figures(workings),
            problems=problems,
            workings=workings,
        )

    def _over_budget(self, ship: Ship, total: int) -> Iterator[Problem]:
        if ship.budget is not None and total > ship.budget:
            places = display.places_apart(total, ship.budget)
            over = display.number(total - ship.budget, places)
            unit = self.unit.removesuffix("s") if over == "1" else self.unit
            message = f"This ship is {over} {unit} over its budget of {display.number(ship.budget, places)}."
            yield error("budget", "budget", message, f"Over by {over}", total, ship.budget)


AnySystem = System[Any, Any, Any]


def _rounding(lines: list[Line], total: int) -> Iterator[Line]:
    if gap := total - sum(line.amount or 0 for line in lines):
        working = "Lines are shown rounded, but the total is rounded only once, from their exact values."
        yield Line(ROUNDING, ROUNDING, gap, working, Origin.SOURCE, "", "rounding")


def _withdrawn_parts(ship: Ship, tables: Tables) -> Iterator[Problem]:
    for use in ship.parts():
        if not use.fitted:
            continue
        if (row := tables.table(use.table)[use.key]).banned:
            message = f"{row.name}: banned by the house rules."
            yield Problem("part.banned", "error", use.field, message, "Banned", house=True)
        elif row.retired:
            message = f"{row.name} is retired: it keeps its price, but is no longer offered."
            yield advice("part.retired", use.field, message, "Retired")


def _unpriced_items(lines: list[Line]) -> Iterator[Problem]:
    for line in lines:
        if line.exact is None and line.field.startswith("custom."):
            message = f"{line.label} has no price yet, so the total leaves it out."
            yield advice("custom.unpriced", f"{line.field}.cost", message, "No price yet")
