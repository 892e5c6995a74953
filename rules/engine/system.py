"""`System`, the interface of a rule system. `System.evaluate` turns a ship and its tables into a sheet."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass, replace
from functools import cached_property, partial
from typing import Any, Generic, TypeVar, cast

from rules.advisor.moves import SystemMoves
from rules.engine import display
from rules.engine.custom_rules.limits import broken_limits
from rules.engine.custom_rules.stats import StatValue
from rules.engine.custom_rules.tables import TablesWithRules
from rules.engine.fixtures import read_fixture_tables
from rules.engine.glossary import Term
from rules.engine.key_figures import KeyFigure, KeyFigures
from rules.engine.part_notes import with_part_notes
from rules.engine.reports import ImportExport, ReportSection, Stat
from rules.engine.sheet import ROUNDING, CalculationT, Figure, PriceLine, Problem, Sheet, advice, error
from rules.engine.ship import Ship
from rules.engine.tables import Origin, Tables
from rules.house import marks
from rules.house.baseline import without_house_values
from rules.odds.odds_rules import OddsRules
from rules.play.action_context import VesselState
from rules.play.controls import PlayPanel, PlayRules
from rules.play.hold import HoldRules

ShipT = TypeVar("ShipT", bound=Ship)
TablesT = TypeVar("TablesT", bound=Tables)


@dataclass(frozen=True, eq=False)
class System(Generic[ShipT, TablesT, CalculationT]):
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
    # Prices a ship. Each system's is in its pricing.py.
    calculate: Callable[[ShipT, TablesT], CalculationT]
    # The class, size or frame, by name.
    kind: Callable[[CalculationT], str]
    figures: Callable[[CalculationT], dict[str, Figure]]
    # Each of the tables' `stat_types`, after effects.
    stats: Callable[[CalculationT], dict[str, StatValue]]
    problems: Callable[[CalculationT], Iterable[Problem]]
    unmarked_stat_block: Callable[[CalculationT], Iterable[Stat]]
    # The labels of the few stat block lines that sum a ship up.
    headline: tuple[str, ...]
    # What a list of ships shows, and sorts by.
    key_figures: Callable[[CalculationT], KeyFigures[KeyFigure]]
    key_figure_labels: KeyFigures[str]
    # By title.
    unmarked_reports: Mapping[str, Callable[[CalculationT], Iterable[ReportSection]]]
    play: PlayRules[CalculationT, Any]
    odds: OddsRules[CalculationT]
    hold: HoldRules[CalculationT, Any]
    exchange: ImportExport
    moves: SystemMoves
    glossary: Callable[[TablesT], list[Term]]

    def check(self, ship: ShipT, tables: TablesT) -> tuple[CalculationT, list[Problem]]:
        """The price and the problems of `evaluate`, for a search that has no use for the rest of the sheet."""
        calculation = self.calculate(ship, tables)
        problems = list(self.problems(calculation))
        if calculation.tables.limits_in_use:
            problems += broken_limits(calculation, self.stats(calculation))
        problems += self._over_budget(ship, calculation.total)
        problems += _banned_and_retired_parts(ship, tables)
        return calculation, problems

    def evaluate(self, ship: ShipT, tables: TablesT) -> Sheet[CalculationT]:
        """Price a ship whose parts are all in `tables`. Pure: no database, no clock, no floats."""
        calculation = self.calculate(ship, tables)
        stats = self.stats(calculation)
        problems = list(self.problems(calculation))
        self._mark_house_values(calculation, problems)
        if calculation.tables.limits_in_use:
            problems += marks.marked_limits(broken_limits(calculation, stats))
        problems += self._over_budget(ship, calculation.total)
        problems += _banned_and_retired_parts(ship, tables)
        problems += _unpriced_items(calculation.lines)
        return Sheet(
            system=self.key,
            total=calculation.total,
            lines=[*calculation.lines, *_rounding_line(calculation.lines, calculation.total)],
            figures=self.figures(calculation),
            problems=problems,
            calculation=calculation,
            stats={name: value for name, value in stats.items() if not isinstance(value, tuple)},
        )

    def _mark_house_values(self, calculation: CalculationT, problems: list[Problem]) -> None:
        # Effects change no price, so with no other house values there is nothing but problems to mark.
        if not (problems or calculation.tables.has_house_numbers):
            return
        if baseline := self.baseline(calculation):
            if baseline.lines is not calculation.lines:
                marks.mark_lines(calculation.lines, baseline.lines)
            marks.mark_problems(problems, self.problems(baseline))

    @cached_property
    def shipped_tables(self) -> Tables:
        return read_fixture_tables(self.key, self.tables_type)

    def baseline(self, calculation: CalculationT) -> CalculationT | None:
        """The same ship under its tables without their house values, or None if that would change nothing."""
        has_house_numbers = calculation.tables.has_house_numbers
        if not (has_house_numbers or (calculation.tables.has_house_values and calculation.effects.changed_stats)):
            return None
        tables = without_house_values(calculation.tables, self.shipped_tables)
        if not has_house_numbers:
            return replace(calculation, tables=cast(TablesWithRules, tables))
        return self.calculate(cast(ShipT, calculation.ship), cast(TablesT, tables))

    def stat_block(self, calculation: CalculationT) -> Iterable[Stat]:
        stats = self.unmarked_stat_block(calculation)
        if baseline := self.baseline(calculation):
            stats = marks.marked_stats(stats, self.unmarked_stat_block(baseline))
        return with_part_notes(stats, calculation)

    @property
    def reports(self) -> Mapping[str, Callable[[CalculationT], Iterable[ReportSection]]]:
        return {title: partial(self._report, title) for title in self.unmarked_reports}

    def _report(self, title: str, calculation: CalculationT) -> Iterable[ReportSection]:
        report = self.unmarked_reports[title]
        if baseline := self.baseline(calculation):
            return marks.marked_report(report(calculation), report(baseline))
        return report(calculation)

    def play_panels(self, vessel: VesselState[CalculationT, Any]) -> list[PlayPanel]:
        panels = self.play.sheet(vessel)
        if baseline := self.baseline(vessel.ship):
            baseline_panels = self.play.sheet(replace(vessel, ship=baseline))
            return list(marks.marked_panels(panels, baseline_panels))
        return panels

    def _over_budget(self, ship: Ship, total: int) -> Iterator[Problem]:
        if ship.budget is not None and total > ship.budget:
            places = display.places_to_distinguish(total, ship.budget)
            over = display.number(total - ship.budget, places)
            unit = self.unit.removesuffix("s") if over == "1" else self.unit
            message = f"This ship is {over} {unit} over its budget of {display.number(ship.budget, places)}."
            yield error("budget", "budget", message, f"Over by {over}", total, ship.budget)


AnySystem = System[Any, Any, Any]


def _rounding_line(lines: list[PriceLine], total: int) -> Iterator[PriceLine]:
    if gap := total - sum(line.amount or 0 for line in lines):
        working = "Lines are shown rounded, but the total is rounded only once, from their exact values."
        yield PriceLine(ROUNDING, ROUNDING, gap, working, Origin.SOURCE, "", "rounding")


def _banned_and_retired_parts(ship: Ship, tables: Tables) -> Iterator[Problem]:
    if not tables.has_retired_rows:
        return
    for part in ship.parts():
        if not part.fitted:
            continue
        row = tables.table(part.table)[part.key]
        if row.banned:
            message = f"{row.name}: banned by the house rules."
            yield Problem("part.banned", "error", part.field, message, "Banned", house=True)
        elif row.retired:
            message = f"{row.name} is retired: it keeps its price, but is no longer offered."
            yield advice("part.retired", part.field, message, "Retired")


def _unpriced_items(lines: list[PriceLine]) -> Iterator[Problem]:
    for line in lines:
        if line.exact is None and line.field.startswith("custom."):
            message = f"{line.label} has no price yet, so the total leaves it out."
            yield advice("custom.unpriced", f"{line.field}.cost", message, "No price yet")
