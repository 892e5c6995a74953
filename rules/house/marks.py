"""Marks as `house` whatever differs from the same ship's result under the tables without their house values.

Each function takes a result and its `baseline`. What is the same in both takes the baseline's origin, so a row with
one house cell marks only what that cell changes.
"""

from collections.abc import Iterable, Iterator
from dataclasses import replace

from rules.engine.reports import Fact, ReportSection, Stat
from rules.engine.sheet import PriceLine, Problem
from rules.engine.tables import Origin
from rules.play.controls import PlayPanel

_HOUSE_RULE_SUFFIX = " (House rule)"


def mark_lines(lines: Iterable[PriceLine], baseline: Iterable[PriceLine]) -> None:
    origins = {(line.field, line.exact, line.working): line.origin for line in baseline}
    for line in lines:
        line.origin = origins.get((line.field, line.exact, line.working), Origin.HOUSE)


def mark_problems(problems: Iterable[Problem], baseline: Iterable[Problem]) -> None:
    """A problem is a house rule unless the ship breaks the same limit without them."""
    broken_anyway = {_broken_limit(problem) for problem in baseline}
    for problem in problems:
        if _broken_limit(problem) not in broken_anyway:
            problem.house = True
            # In the message, so that it shows wherever the problem does.
            problem.message += _HOUSE_RULE_SUFFIX


def marked_limits(problems: Iterable[Problem]) -> Iterator[Problem]:
    """A row of the limits table needs no baseline: its own origin says whether it is a house rule."""
    for problem in problems:
        if problem.house:
            problem.message += _HOUSE_RULE_SUFFIX
        yield problem


def _broken_limit(problem: Problem) -> tuple[object, ...]:
    limit = problem.brief if problem.limit is None else problem.limit
    return problem.code, problem.field, limit


def marked_stats(stats: Iterable[Stat], baseline: Iterable[Stat]) -> Iterator[Stat]:
    origins = {(path, stat.value): stat.origin for path, stat in _with_paths(baseline)}
    for path, stat in _with_paths(stats):
        yield stat._replace(origin=origins.get((path, stat.value), Origin.HOUSE))


def _with_paths(stats: Iterable[Stat]) -> Iterator[tuple[tuple[str, ...], Stat]]:
    """Each line with its label and the headings above it, which tell one weapon's Crew from another's."""
    path: tuple[str, ...] = ()
    for stat in stats:
        path = (*path[: stat.depth], stat.label or stat.value)
        yield path, stat


def marked_report(sections: Iterable[ReportSection], baseline: Iterable[ReportSection]) -> Iterator[ReportSection]:
    baseline_sections = {section.title: section for section in baseline}
    for section in sections:
        missing = ReportSection(section.title, section.rule, facts=[])
        yield _marked_section(section, baseline_sections.get(section.title, missing))


def _marked_section(section: ReportSection, baseline: ReportSection) -> ReportSection:
    facts = _marked_facts(section.facts, baseline.facts)
    note = _marked_note(section.note, baseline.note)
    return replace(section, facts=facts, note=note)


def marked_panels(panels: Iterable[PlayPanel], baseline: Iterable[PlayPanel]) -> Iterator[PlayPanel]:
    baseline_panels = {panel.title: panel for panel in baseline}
    for panel in panels:
        baseline_panel = baseline_panels.get(panel.title, PlayPanel(panel.title, panel.rule))
        baseline_notes = {control.key: control.note for control in baseline_panel.controls}
        controls = [
            replace(control, note=_marked_note(control.note, baseline_notes.get(control.key, control.note)))
            for control in panel.controls
        ]
        yield replace(panel, facts=_marked_facts(panel.facts, baseline_panel.facts), controls=controls)


def _marked_note(note: str, baseline: str) -> str:
    return note + _HOUSE_RULE_SUFFIX if note and note != baseline else note


def _marked_facts(facts: Iterable[Fact], baseline: Iterable[Fact]) -> list[Fact]:
    origins = {(fact.label, fact.values, fact.working): fact.origin for fact in baseline}
    return [fact._replace(origin=origins.get((fact.label, fact.values, fact.working), Origin.HOUSE)) for fact in facts]
