"""What a shipyard charges for a refit: History's bill, with the rule tables' rates for labour and resale."""

from fractions import Fraction
from math import ceil, floor

from designs.history.changes import find_changes
from designs.history.pairing import FieldPairing
from designs.history.priced_ship import PricedShip
from designs.history.refit_bill import refit_bill, subtotal
from rules.engine.display import number
from rules.engine.yard_rates import yard_rates
from rules.play.charges import Charge


def _percent(share: Fraction) -> str:
    return f"{number(share * 100)}%"


def yard_charges(old: PricedShip, new: PricedShip) -> list[Charge]:
    """An altered part counts by its change in price. What comes only from the rules having changed is left out."""
    if (rates := yard_rates(new.tables)) is None:
        return []
    pairing = FieldPairing(old, new)
    bill = refit_bill(old, new, pairing, find_changes(old, new, pairing))
    amounts = [item.amount for item in (*bill.fitted, *bill.removed, *bill.altered)]
    bought = sum(amount for amount in amounts if amount > 0)
    sold = -sum(amount for amount in amounts if amount < 0)
    charges = (
        Charge("New parts", bought),
        Charge(f"Labour, {_percent(rates.installation_labour)} of those", ceil(bought * rates.installation_labour)),
        Charge(f"Old parts, sold at {_percent(rates.part_resale)}", -floor(sold * rates.part_resale)),
        Charge("Knock-on and rounding", subtotal(bill.knock_on) + bill.rounding),
    )
    return [charge for charge in charges if charge.amount]
