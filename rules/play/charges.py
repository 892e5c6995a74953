"""What an action costs, line by line, in whole credits."""

from collections.abc import Iterable, Sequence
from fractions import Fraction
from math import ceil
from typing import NamedTuple

from rules.engine.arithmetic import Exact
from rules.engine.display import counted, number, percent
from rules.engine.tables import Origin, Tables
from rules.engine.yard_rates import yard_rates
from rules.play import action_fields

HIRED_LABOUR = action_fields.checkbox("hired", "Hire a yard to do the work")


class Charge(NamedTuple):
    label: str
    amount: int
    working: str = ""
    origin: Origin = Origin.SOURCE


def total_of(charges: Iterable[Charge]) -> int:
    return sum(charge.amount for charge in charges)


def rate_origin(tables: Tables, key: str) -> Origin:
    """An older edition lacks the rate's row, and its default stands in."""
    row = tables.table("constants").get(key)
    return row.origin if row else Origin.PLACEHOLDER


def share_of(label: str, price: Exact, tables: Tables, key: str) -> Charge:
    """The share of a price that the constant `key` gives, rounded up."""
    share: Fraction = getattr(yard_rates(tables), key)
    return Charge(label, ceil(price * share), f"{percent(share)} of {number(price)}", rate_origin(tables, key))


def with_labour(parts: Sequence[Charge], tables: Tables, *, hired: bool) -> list[Charge]:
    if hired and (price := total_of(parts)):
        return [*parts, share_of("Hired labour", price, tables, "repair_labour")]
    return list(parts)


def repair_cost_text(charges: Sequence[Charge], *, hired: bool) -> str:
    return f"{'Parts and labour' if hired else 'The parts'} cost {counted(total_of(charges), 'credit')}."
