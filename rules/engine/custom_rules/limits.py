"""The rows of the limits table that a ship breaks."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import lru_cache
from math import ceil, floor

from rules.dice import PIPS_PER_DIE, Dice
from rules.engine import display
from rules.engine.arithmetic import Exact
from rules.engine.custom_rules.rows import Limit
from rules.engine.custom_rules.sentences import limit_sentence
from rules.engine.custom_rules.stats import StatValue, in_units
from rules.engine.custom_rules.tables import TablesWithRules
from rules.engine.sheet import Calculation, Problem
from rules.engine.tables import Origin


@dataclass(frozen=True, slots=True)
class _ParsedLimit:
    """A limit's cells, read once for each edition."""

    row: Limit
    # Parts, or one stat.
    subject: list[str]
    per: list[str]
    when: frozenset[str]
    # The ship can break the limit only if it has one of these. Empty if any ship can.
    needs_one_of: frozenset[str]
    is_maximum: bool
    amount: Exact
    # The amount again, as whole numbers, which compare far faster than fractions.
    numerator: int
    denominator: int
    sentence: str
    # Where the stat is set, or where one of the parts would be fitted.
    field: str


def broken_limits(calculation: Calculation, stats: Mapping[str, StatValue]) -> Iterator[Problem]:
    fitted = set(calculation.part_counts)
    values: dict[str, Exact] = {**calculation.part_counts}
    for name, value in stats.items():
        if value is not None and not isinstance(value, tuple):
            values[name] = in_units(value)
    for limit in _parsed_limits(calculation.tables):
        if limit.needs_one_of and fitted.isdisjoint(limit.needs_one_of):
            continue
        if limit.when and fitted.isdisjoint(limit.when):
            continue
        per = _sum_of(limit.per, values, stats) if limit.per else 1
        actual = _sum_of(limit.subject, values, stats)
        if actual is None:
            actual = _worst_value(limit, stats)
        if actual is None or per is None:
            continue
        scaled_actual = actual.numerator * per.denominator * limit.denominator
        scaled_bound = per.numerator * actual.denominator * limit.numerator
        if scaled_actual > scaled_bound if limit.is_maximum else scaled_actual < scaled_bound:
            bound = per * limit.amount if limit.per else limit.amount
            yield _problem(limit, calculation, stats, actual, bound)


@lru_cache(maxsize=64)
def _parsed_limits(tables: TablesWithRules) -> list[_ParsedLimit]:
    return [_parse(limit, tables) for limit in sorted(tables.limits_in_use, key=lambda limit: limit.key)]


def _parse(limit: Limit, tables: TablesWithRules) -> _ParsedLimit:
    subject_stat = tables.stat_types.get(limit.subject)
    per_stat = tables.stat_types.get(limit.per)
    amount = limit.amount.value
    # Dice are held as pips, but "1 for every 2D" counts whole dice.
    if per_stat and per_stat.is_dice and not (subject_stat and subject_stat.is_dice):
        amount /= PIPS_PER_DIE
    is_maximum = limit.test == "at-most"
    caps_parts = is_maximum and not subject_stat
    sentence = limit_sentence(limit, tables)
    if limit.name:
        sentence = f"{limit.name} {sentence}" if limit.name[-1] in ".!?:" else f"{limit.name}. {sentence}"
    return _ParsedLimit(
        row=limit,
        subject=limit.subject.split(),
        per=limit.per.split(),
        when=frozenset(limit.when.split()),
        needs_one_of=frozenset(limit.subject.split() if caps_parts else ()),
        is_maximum=is_maximum,
        amount=amount.numerator if amount.denominator == 1 else amount,
        numerator=amount.numerator,
        denominator=amount.denominator,
        sentence=sentence,
        field=subject_stat.field if subject_stat else _field_to_fit(limit, tables),
    )


def _field_to_fit(limit: Limit, tables: TablesWithRules) -> str:
    rows = [tables.parts[name] for name in limit.subject.split()]
    row = min(rows, key=lambda row: row.retired)
    return row.ship_field.format(key=row.key)


def _sum_of(names: list[str], values: Mapping[str, Exact], stats: Mapping[str, StatValue]) -> Exact | None:
    """A stat's value, or the parts' count. None for a stat that isn't one value on this ship."""
    if names[0] in stats:
        return values.get(names[0])
    total: Exact = 0
    for name in names:
        total += values.get(name, 0)
    return total


def _worst_value(limit: _ParsedLimit, stats: Mapping[str, StatValue]) -> int | None:
    """Every weapon or sensor mode must keep to the limit, so the worst one decides."""
    worst = max if limit.is_maximum else min
    return worst(_each_in_pips(limit, stats), default=None)


def _each_in_pips(limit: _ParsedLimit, stats: Mapping[str, StatValue]) -> list[int]:
    value = stats.get(limit.row.subject)
    return [dice.pips for dice in value] if isinstance(value, tuple) else []


def _problem(
    limit: _ParsedLimit, calculation: Calculation, stats: Mapping[str, StatValue], actual: Exact, bound: Exact
) -> Problem:
    row = limit.row
    stat = calculation.tables.stat_types.get(row.subject)
    # Parts and pips come whole, so this is what the ship may really have.
    whole_bound = max(floor(bound) if limit.is_maximum else ceil(bound), 0)
    shown_actual: Exact | Dice = actual
    shown_bound: Exact | Dice = bound
    places = display.places_to_distinguish(actual, bound, 2) if stat else 0
    actual_text = display.number(actual, places)
    bound_text = display.number(bound, places) if stat else display.number(whole_bound)
    if stat and stat.is_dice:
        shown_actual = Dice(int(actual))
        shown_bound = Dice(whole_bound)
        actual_text = str(shown_actual)
        bound_text = str(shown_bound)
    message = f"{limit.sentence} This ship has {actual_text}"
    if limit.per:
        message += f", and {'may have' if limit.is_maximum else 'needs'} {bound_text}"
    brief = f"At most {bound_text}" if limit.is_maximum else f"At least {bound_text}"
    is_forbidden = limit.is_maximum and not stat and not whole_bound
    return Problem(
        code=f"limit.{row.key}",
        level=row.level,
        field=_field(limit, calculation, is_forbidden=is_forbidden),
        message=f"{message}.",
        brief="Not allowed on this ship" if is_forbidden else brief,
        actual=shown_actual,
        limit=shown_bound,
        house=row.origin is Origin.HOUSE,
        subject=row.subject,
        excess_pips=_excess_pips(limit, stats, whole_bound) if stat else 0,
    )


def _excess_pips(limit: _ParsedLimit, stats: Mapping[str, StatValue], bound: int) -> int:
    direction = 1 if limit.is_maximum else -1
    return sum(max(direction * (pips - bound), 0) for pips in _each_in_pips(limit, stats))


def _field(limit: _ParsedLimit, calculation: Calculation, *, is_forbidden: bool) -> str:
    """Where the ship has one of the parts, if it does."""
    if not calculation.part_counts.keys().isdisjoint(limit.subject):
        for part in calculation.ship.parts():
            if part.fitted and part.name in limit.subject:
                return part.field if is_forbidden else part.count_field
    return limit.field
