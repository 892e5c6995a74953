"""What makes a D6 ship heavy: the split of its mass modifier."""

from collections import Counter

from designs.ship_form.systems import Picture
from rules.d6.independent_prices import SECTION
from rules.d6.pricing import D6Calculation
from rules.d6.reports import mass_working
from rules.engine.display import number

_NAMES = {
    "weapons": "Weapons",
    "sensors": "Sensors",
    "cargo": "Cargo",
    "passengers": "Passengers",
    "bays": "Bays",
    "accessories": "Accessories",
    "custom": "Custom",
}
_MAX_BARS = 3


def picture(calculation: D6Calculation) -> Picture:
    price_by_kind: Counter[str] = Counter()
    for line in calculation.lines:
        if line.section == SECTION and (amount := line.amount):
            price_by_kind[_NAMES[line.rule]] += amount
    total = price_by_kind.total()
    bars = [
        {"name": name, "share": f"{amount * 100 / total:.0f}%"} for name, amount in price_by_kind.most_common(_MAX_BARS)
    ]
    modifier = number(calculation.mass_modifier, 3)
    return Picture({"modifier": modifier, "working": mass_working(calculation), "bars": bars})
