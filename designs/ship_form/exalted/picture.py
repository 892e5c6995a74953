"""The battery running down, day by day."""

from designs.ship_form.systems import Picture
from rules.exalted import performance
from rules.exalted.pricing import ExaltedCalculation
from rules.exalted.stat_block import endurance_text

# The chart's plot, and the spans of days that it may cover.
_WIDTH = 400
_HEIGHT = 48
_SPANS = (30, 90, 360)


def picture(calculation: ExaltedCalculation) -> Picture:
    cap = performance.points_budget(calculation)
    days = performance.endurance_days(calculation)
    motes = performance.capacity(calculation)
    span = _SPANS[0] if days is None else next((span for span in _SPANS if days <= span), _SPANS[-1])
    if days is None or days > span:
        left = _HEIGHT * span / float(days) if days else 0
        charge = f"M0 0L{_WIDTH} {left:.1f}V{_HEIGHT}H0z"
    else:
        charge = f"M0 0L{float(days * _WIDTH / span):.1f} {_HEIGHT}H0z"
    hearthstone = performance.hearthstone_motes(calculation)
    drain = f"{motes:,} motes, using {performance.motes_per_day(calculation):,} a day"
    if hearthstone:
        drain += f" and gaining {hearthstone:,}"
    drawing = {
        "charge": charge if motes else "",
        "endurance": endurance_text(days) if motes else "no battery",
        "drain": drain,
        "middle": f"day {span // 2}",
        "end": f"day {span}",
    }
    return Picture(drawing, "" if cap is None else f"{calculation.total:,} of {cap:,} points", cap)
