"""Marks what rests on a house value. Each system lists the cells behind its lines, problems and figures."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass, replace
from typing import Any

from rules.engine.reports import Fact, ReportSection, Stat
from rules.engine.sheet import PriceLine, Problem
from rules.engine.tables import Origin

_IN_WORDS = " (House rule)"


@dataclass(frozen=True, eq=False)
class Reliance:
    """Each value lists cells: "classes.max_hull", a constant such as "constants.cargo_price", or a whole "posts"."""

    # By section or by rule, beyond the rows that a line takes its origin from.
    lines: Mapping[str, str]
    # By code.
    problems: Mapping[str, str]
    # By label.
    stats: Mapping[str, str]
    # By label, or else by the block's title.
    facts: Mapping[str, str]
    # The notes over blocks of facts, by the block's title.
    notes: Mapping[str, str]
    # The keys of the rows that apply to a ship, for tables that it doesn't name in its file. By default, all do.
    looked_up: Callable[[Any], Mapping[str, Iterable[str]]] = lambda calculation: {}

    def is_house(self, calculation: Any, cells: str | None, field: str = "") -> bool:
        """`field` narrows a list of parts to the one that it is about, as in "weapons.2.damage"."""
        changed = calculation.tables.house_cells
        return any(
            self._applies(calculation, cell.partition(".")[0], changed[cell], field)
            for cell in (cells.split() if cells and changed else ())
            if cell in changed
        )

    def _applies(self, calculation: Any, table: str, keys: set[str], field: str) -> bool:
        if calculation.tables.row_types()[table].is_part:
            uses = [use for use in calculation.ship.parts() if use.table == table and use.fitted]
            named = [use for use in uses if use.field.split(".")[:2] == field.split(".")[:2]]
            return any(use.key in keys for use in named or uses)
        return not keys.isdisjoint(self.looked_up(calculation).get(table, keys))

    def mark_sheet(self, calculation: Any, problems: list[Problem]) -> None:
        if not calculation.tables.house_cells:
            return
        line: PriceLine
        for line in calculation.lines:
            if any(self.is_house(calculation, self.lines.get(name)) for name in (line.section, line.rule)):
                line.origin = Origin.HOUSE
        for problem in problems:
            problem.house |= self.is_house(calculation, self.problems.get(problem.code), problem.field)
            if problem.house:
                # In the message, so that it shows wherever the problem does.
                problem.message += _IN_WORDS

    def stat_block(self, stats: Callable[[Any], Iterable[Stat]]) -> Callable[[Any], Iterator[Stat]]:
        def marked(calculation: Any) -> Iterator[Stat]:
            for stat in stats(calculation):
                cells = self.stats.get(stat.label)
                yield stat._replace(origin=Origin.HOUSE) if self.is_house(calculation, cells) else stat

        return marked

    def report(self, blocks: Callable[[Any], Iterable[ReportSection]]) -> Callable[[Any], Iterator[ReportSection]]:
        def marked(calculation: Any) -> Iterator[ReportSection]:
            for block in blocks(calculation):
                mark = _IN_WORDS if block.note and self.is_house(calculation, self.notes.get(block.title)) else ""
                yield replace(
                    block, note=block.note + mark, facts=[self._fact(calculation, block, fact) for fact in block.facts]
                )

        return marked

    def _fact(self, calculation: Any, block: ReportSection, fact: Fact) -> Fact:
        names = (fact.label, block.title)
        cells = next((self.facts[name] for name in names if name in self.facts), None)
        return fact._replace(origin=Origin.HOUSE) if self.is_house(calculation, cells) else fact
