"""How long a journey takes, from the table of speeds by Brynn."""

from fractions import Fraction
from typing import NamedTuple

from rules.engine.arithmetic import Exact
from rules.engine.display import counted, nonzero
from rules.engine.tables import Origin, in_use, origin_of
from rules.exalted.tables import ExaltedTables

HOURS_A_DAY = 24


class TravelSpeed(NamedTuple):
    light_years_a_day: Fraction
    origin: Origin

    def days_for(self, light_years: Exact) -> Fraction:
        return light_years / self.light_years_a_day


def travel_speed(tables: ExaltedTables, brynns: Exact) -> TravelSpeed | None:
    """In proportion between the rows on either side. None at 0 Brynns, or if the tables have no speeds."""
    rows = sorted(in_use(tables.warp_speeds), key=lambda row: row.brynns)
    if not rows or not brynns:
        return None
    upper = next((row for row in rows if row.brynns >= brynns), rows[-1])
    if upper.brynns <= brynns:
        return TravelSpeed(upper.light_years_a_day, upper.origin)
    lower = next((row for row in reversed(rows) if row.brynns < brynns), None)
    if lower is None:
        return TravelSpeed(upper.light_years_a_day * brynns / upper.brynns, upper.origin)
    share = (brynns - lower.brynns) / (upper.brynns - lower.brynns)
    speed = lower.light_years_a_day + share * (upper.light_years_a_day - lower.light_years_a_day)
    return TravelSpeed(speed, origin_of(lower, upper))


def format_light_years(distance: Exact) -> str:
    if 0 < distance < Fraction(1, 10):
        return f"{nonzero(distance)} light years"
    return counted(distance, "light year")


def format_duration(days: Fraction | None) -> str:
    if days is None:
        return "Unlimited"
    return counted(days, "day") if days >= 2 else counted(days * HOURS_A_DAY, "hour")
