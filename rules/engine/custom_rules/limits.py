"""The rows of the limits table that a ship breaks."""

from collections.abc import Iterator, Mapping
from math import ceil, floor

from rules.dice import Dice
from rules.engine import display
from rules.engine.arithmetic import Exact
from rules.engine.custom_rules.rows import Limit
from rules.engine.custom_rules.sentences import limit_sentence
from rules.engine.custom_rules.stats import StatValue, in_units
from rules.engine.sheet import Calculation, Problem


def broken_limits(calculation: Calculation, stats: Mapping[str, StatValue]) -> Iterator[Problem]:
    counts = calculation.part_counts
    for limit in calculation.tables.limits_in_use:
        if limit.when and counts.keys().isdisjoint(limit.when.split()):
            continue
        actual = _value(limit.subject, limit, counts, stats)
        per = _value(limit.per, limit, counts, stats) if limit.per else 1
        if actual is None or per is None:
            continue
        bound = _bound(limit, actual, per)
        is_broken = in_units(actual) > bound if limit.test == "at-most" else in_units(actual) < bound
        if is_broken:
            yield _problem(limit, calculation, actual, bound)


def _value(names: str, limit: Limit, counts: Mapping[str, int], stats: Mapping[str, StatValue]) -> Exact | Dice | None:
    if names not in stats:
        return sum(counts.get(part, 0) for part in names.split())
    value = stats[names]
    if isinstance(value, tuple):
        # Every weapon or mode must keep to the limit, so the worst one decides.
        worst = max if limit.test == "at-most" else min
        return worst(value, default=None)
    return value


def _bound(limit: Limit, actual: Exact | Dice, per: Exact | Dice) -> Exact:
    """In the subject's units."""
    if not limit.per:
        return limit.amount.value
    if isinstance(per, Dice) and not isinstance(actual, Dice):
        return limit.amount.value * per.in_dice
    return limit.amount.value * in_units(per)


def _problem(limit: Limit, calculation: Calculation, actual: Exact | Dice, bound: Exact) -> Problem:
    shown_bound: Exact | Dice = bound
    if isinstance(actual, Dice):
        shown_bound = Dice(floor(bound) if limit.test == "at-most" else ceil(bound))
    brief = f"{limit.test.replace('-', ' ').capitalize()} {_text(shown_bound)}"
    sentence = limit_sentence(limit, calculation.tables)
    if limit.name:
        sentence = f"{limit.name}. {sentence}" if limit.name[-1].isalnum() else f"{limit.name} {sentence}"
    comes_to = f", where that comes to {_text(shown_bound)}" if limit.per else ""
    message = f"{sentence} This ship has {_text(actual)}{comes_to}."
    return Problem(f"limit.{limit.key}", limit.level, _field(limit, calculation), message, brief, actual, shown_bound)


def _text(value: Exact | Dice) -> str:
    return str(value) if isinstance(value, Dice) else display.number(value, 2)


def _field(limit: Limit, calculation: Calculation) -> str:
    """Where the ship has the subject, or else where it would be fitted."""
    tables = calculation.tables
    if stat := tables.stat_types.get(limit.subject):
        return stat.field
    parts = limit.subject.split()
    for part in calculation.ship.parts():
        if part.fitted and part.name in parts:
            return part.field
    row = tables.parts[parts[0]]
    return row.ship_field.format(key=row.key)
