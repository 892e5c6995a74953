"""What a vessel costs to buy, and what it sells for as it stands."""

from math import ceil, floor
from typing import Any

from rules.engine.display import number, percent
from rules.engine.sheet import Calculation
from rules.engine.yard_rates import yard_rates
from rules.play.action_context import VesselState
from rules.play.charges import Charge, rate_origin, total_of
from rules.play.controls import PlayRules


def purchase_price(ship: Calculation) -> int:
    """Its market price if it has one, and otherwise its total."""
    market_price = ship.ship.market_price
    return ship.total if market_price is None else ceil(market_price)


def resale_lines(vessel: VesselState[Any, Any], play: PlayRules[Any, Any]) -> list[Charge]:
    """A used ship's price less its repairs, but never less than a wreck's. Its system must be priced in credits."""
    price = purchase_price(vessel.ship)
    tables = vessel.ship.tables

    def valued(label: str, key: str) -> Charge:
        share = getattr(yard_rates(tables), key)
        return Charge(label, floor(price * share), f"{percent(share)} of {number(price)}", rate_origin(tables, key))

    wreck = [valued("As a wreck", "damaged_part_resale")]
    if play.vitals(vessel).is_destroyed:
        return wreck
    repairs = (each._replace(amount=-each.amount) for each in play.repair_bill(vessel))
    used = [valued("As a used ship", "vessel_resale"), *repairs]
    return max(used, wreck, key=total_of)
