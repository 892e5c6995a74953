"""A block's length, cargo and consumables, each from whatever unit it is given in."""

import re
from collections.abc import Callable
from fractions import Fraction
from functools import partial
from typing import NamedTuple

from rules.d6.importer import values
from rules.d6.importer.blocks import ShipBlock
from rules.d6.importer.extra_lines import is_shipyard_text
from rules.d6.importer.tracker import ImportTracker
from rules.d6.importer.values import Figure
from rules.d6.performance import days_per_unit
from rules.d6.tables import D6Tables
from rules.engine.arithmetic import Exact, round_half_up
from rules.engine.display import counted, number, tons

# Each maps a pattern for a unit's name to its size.
Units = dict[str, Exact]
_TONS: Units = {
    "kgs?|kilo(?!ton).*": Fraction(1, 1000),
    "kilotonn?e?s?|kt": 1000,
    "megatonn?e?s?": 10**6,
    "(?:metric)?to[nm]n?e?s?|tns?|mt|t": 1,
    "pounds?|lbs?": Fraction(45, 100_000),
}
_METRES: Units = {
    "kms?|kilomet.*": 1000,
    "m|met.*|mtr?s?": 1,
    "cm|centimet.*": Fraction(1, 100),
    "feet|foot|ft": Fraction("0.3048"),
    "yards?|yds?": Fraction("0.9144"),
    "miles?": Fraction("1609.344"),
}
_PLAIN_AMOUNT = re.compile(
    rf"(?=[0-9]){values.PLAIN_COUNT}(?:\.[0-9]+)* ?(?:[mb]illions? )?(?:metric |standard )?[a-z]*\.?|none\.?|n/?a|\W*"
)
_RANGE_WORDS = ("-", "–", "to", "or")
# With no unit, a figure is tons only if it doesn't count something else.
_NO_NOUN = re.compile(r"$|[^a-z]|met[er][a-z]*$|max|total|to$|or$|with|when|if\b")
_MAX_UNIT_WORDS = 3
# "1.600 meters" is a real capital ship, but "120.125 meters" is not one of 120 km.
_LONGEST_LIKELY_KM = 20


class _Amount(NamedTuple):
    value: Fraction
    # Whether that took a guess, a conversion or a sum, which the user should see.
    is_worked_out: bool = False


def _unit(figures: list[Figure], index: int, units: Units) -> Exact | None:
    """The size of the unit after a figure. In "10-20 tons" both figures have it."""
    after = figures[index].after
    if after in _RANGE_WORDS and index + 1 < len(figures):
        after = figures[index + 1].after
    words = re.findall(r"[a-z]+", re.split("[,;]", after)[0])[:_MAX_UNIT_WORDS]
    return next((size for word in words for unit, size in units.items() if re.fullmatch(unit, word)), None)


def _first_with_unit(figures: list[Figure], units: Units) -> tuple[int, Exact] | None:
    return next(((index, size) for index in range(len(figures)) if (size := _unit(figures, index, units))), None)


def _figures(text: str) -> list[Figure]:
    return values.figures(re.sub(r"(?i)^an? (?!half|dozen|hundred)", "1 ", text))


def _take(
    block: ShipBlock,
    label: str,
    tracker: ImportTracker,
    read: Callable[[str], _Amount],
    describe: Callable[[Exact], str],
) -> Fraction:
    """Says how it read anything but one plain number and its unit."""
    found = tracker.take_token(
        block, label, lambda text: _Amount(Fraction(0)) if values.means_none(text) else read(text)
    )
    if not found:
        return Fraction(0)
    token, amount = found
    is_plain = _PLAIN_AMOUNT.fullmatch(values.in_digits(token.value)) or is_shipyard_text(block)
    if amount.is_worked_out or not is_plain:
        tracker.assumed.append(f"Read “{token.text}” as {describe(amount.value)}.")
    return amount.value


def read_length(block: ShipBlock, tracker: ImportTracker, *, is_capital: bool) -> Fraction:
    read = partial(_length, is_capital=is_capital, is_ours=is_shipyard_text(block))
    return _take(block, "length", tracker, read, lambda metres: f"{number(metres)} meters")


def _length(text: str, *, is_capital: bool, is_ours: bool) -> _Amount:
    figures = _figures(text)
    first = figures[0]
    unit = _unit(figures, 0, _METRES)
    size = unit or 1
    is_doubtful = first.is_ambiguous and size == 1 and not is_ours
    is_thousands = is_doubtful and is_capital and (first.value < _LONGEST_LIKELY_KM or first.value.denominator == 1)
    return _Amount(round(first.value * size * (1000 if is_thousands else 1), 6), is_doubtful or not unit)


def read_cargo(block: ShipBlock, tables: D6Tables, tracker: ImportTracker, *, is_fighter: bool) -> Fraction:
    read = partial(_cargo, tables=tables, is_fighter=is_fighter, is_ours=is_shipyard_text(block))
    return _take(block, "cargo", tracker, read, tons)


def _cargo(text: str, tables: D6Tables, *, is_fighter: bool, is_ours: bool) -> _Amount:
    text = re.sub(r"(?<![a-z])(?:m\^?3\b|cu\.? ?m\b)", " cubic meters", values.in_digits(text))
    text = re.sub(r"(?<=[0-9])m (?=metric|ton)", " million ", text)
    # Or "4 500-ton pods" would be 4,500 of them.
    text = re.sub(r"([0-9]) ([0-9][0-9,.]*)-(?=metric|ton|kilo|kg)", r"\1 x \2 ", text)
    figures = _figures(text)
    # A volume is only an estimate of the tons, so it gives way to a weight beside it.
    weight = _first_with_unit(figures, _TONS)
    volume = _first_with_unit(figures, {"cubic": tables.numbers.tons_per_cubic_metre})
    if not (weight or volume or _NO_NOUN.match(figures[0].after)):
        raise ValueError
    index, size = weight or volume or (0, 1)
    is_doubtful = figures[index].is_ambiguous and not is_ours
    is_thousands = is_doubtful and (size < 1 or not is_fighter)
    value = figures[index].value * size * (1000 if is_thousands else 1)
    if holds := _count_before(figures, index):
        value = value * holds + _further_holds(figures, index)
    else:
        value *= _count_after(figures, index) or 1
    return _Amount(round(value, 6), is_doubtful or not weight)


def _counts_things(figures: list[Figure], index: int) -> bool:
    return 0 <= index < len(figures) and not _unit(figures, index, _TONS | {"cubic": 1})


def _count_before(figures: list[Figure], index: int) -> Fraction | None:
    """The 4 of "4 containers of 2,000 tons" or "4 pods (50 tons each)"."""
    after = figures[index].after
    if not _counts_things(figures, index - 1) or re.search("total|combined|in all", after):
        return None
    is_each = re.search(r"\b(?:each|apiece)(?! [a-z])|\bper\b", after)
    joins_them = re.search(r"(?:^|[ (])(?:[x×*@]|of|at)$|\beach\b", figures[index - 1].after)
    return figures[index - 1].value if is_each or joins_them else None


def _count_after(figures: list[Figure], index: int) -> Fraction | None:
    """The 3 of "50 tons in each of 3 holds" or "50 tons per pod (3 pods)"."""
    joins_them = re.search(r"\b(?:each|apiece|per [a-z])|[ (][x×]$", figures[index].after)
    return figures[index + 1].value if joins_them and _counts_things(figures, index + 1) else None


def _further_holds(figures: list[Figure], first: int) -> Fraction:
    """The tons of the rest of a list like "2 holds of 50 tons, 1 hold of 20 tons"."""
    total = Fraction(0)
    for index in range(first + 2, len(figures), 2):
        holds = _count_before(figures, index)
        size = _unit(figures, index, _TONS)
        if not (holds and size and re.search(r"(?:[,;+]|\band|\bplus)$", figures[index - 2].after)):
            break
        total += holds * figures[index].value * size
    return total


def read_consumables(block: ShipBlock, tables: D6Tables, tracker: ImportTracker) -> int:
    return int(_take(block, "consumables", tracker, partial(_days, tables=tables), partial(counted, singular="day")))


def _days(text: str, tables: D6Tables) -> _Amount:
    # Each unit in full or shortened, as in "months", "mo" or "wks".
    units: dict[str, Exact] = {
        f"{unit[:2]}(?:{unit[2:]})?s?|{unit[0]}{unit[-1]}s?|{unit[:3]}[a-z]*": days
        for unit, days in days_per_unit(tables).items()
    }
    units |= {
        "hours?|hrs?|h": Fraction(1, 24),
        "minutes?|mins?": Fraction(1, 24 * 60),
        "decades?": 10 * tables.numbers.year_days,
    }
    figures = _figures(text)
    if not (found := _first_with_unit(figures, units)):
        raise ValueError
    first, size = found
    days = figures[first].value * size
    # Ever smaller units add up, as in "1 year, 6 months".
    for index in range(first + 1, len(figures)):
        smaller = _unit(figures, index, units)
        is_listed = re.fullmatch(r"[a-z]+\.?,?(?: and| \+)?", figures[index - 1].after)
        is_bare = re.fullmatch(r"[a-z]+\W*(?:and)?", figures[index].after)
        if not (smaller and smaller < size and is_listed and is_bare):
            break
        days += figures[index].value * smaller
        size = smaller
    # A ship file holds whole days, and some supplies are more than none.
    whole_days = max(round_half_up(days), 1 if days else 0)
    return _Amount(Fraction(whole_days), whole_days != days)
