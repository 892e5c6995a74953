"""A journey under warp, which takes its hours and motes."""

from fractions import Fraction
from math import ceil

from rules.engine.display import counted, number
from rules.engine.parsing import parse_quantity
from rules.engine.rolling import NotAllowed
from rules.engine.values import MAX_COUNT
from rules.exalted.play import power
from rules.exalted.play.state import ExaltedContext
from rules.exalted.travel import HOURS_A_DAY, format_light_years, travel_speed
from rules.play.action_fields import ActionField

_UNITS = dict.fromkeys(("ly", "light year", "lightyear"), 1)


def _parse_distance(text: str) -> Fraction:
    distance = parse_quantity(text, _UNITS, "4.5 light years")
    if not 0 < distance <= MAX_COUNT:
        raise ValueError(f"This must be more than 0, and at most {MAX_COUNT:,}.")
    return distance


DISTANCE = ActionField("light_years", "Light years", parse=_parse_distance)


def make_journey(context: ExaltedContext, light_years: Fraction) -> None:
    stats = power.require_operative(context.actor)
    speed = travel_speed(stats.built.tables, stats.brynns)
    if speed is None:
        raise NotAllowed(stats.why_no_warp or "The ship has no warp speed left.")
    hours = ceil(speed.days_for(light_years) * HOURS_A_DAY)
    if hours > MAX_COUNT:
        raise NotAllowed(f"That would take over {MAX_COUNT:,} hours.")
    needed = Fraction(stats.daily_drain * hours, HOURS_A_DAY)
    if needed > stats.motes:
        cost = f"{counted(hours, 'hour')} and {power.format_motes(needed)}"
        raise NotAllowed(f"That takes {cost}, and the battery holds {number(stats.motes, 2)}.")
    context.log(f"A journey of {format_light_years(light_years)}, at {counted(stats.brynns, 'Brynn')}.")
    power.pass_hours(context, hours)
