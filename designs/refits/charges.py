"""What a shipyard charges for a refit: History's bill, with the rule tables' rates for labour and resale."""

from collections.abc import Mapping
from fractions import Fraction
from math import ceil, floor

from designs.history.changes import find_changes
from designs.history.pairing import FieldPairing
from designs.history.priced_ship import PricedShip
from designs.history.refit_bill import BillItem, refit_bill, subtotal
from rules.engine.display import number
from rules.engine.yard_rates import yard_rates
from rules.play.charges import Charge


def _percent(share: Fraction) -> str:
    return f"{number(share * 100)}%"


def _damaged_value_sold(item: BillItem, damaged_shares: Mapping[str, Fraction]) -> Fraction:
    """Damage stays on as much of a line as the vessel keeps, so its sound parts are sold first."""
    if item.before is None or item.amount >= 0:
        return Fraction(0)
    price = item.before.amount or 0
    kept = price + item.amount
    return max(Fraction(0), price * damaged_shares.get(item.before.field, Fraction(0)) - kept)


def yard_charges(old: PricedShip, new: PricedShip, damaged_shares: Mapping[str, Fraction]) -> list[Charge]:
    """An altered part counts by its change in price. What comes only from the rules having changed is left out."""
    if (rates := yard_rates(new.tables)) is None:
        return []
    pairing = FieldPairing(old, new)
    bill = refit_bill(old, new, pairing, find_changes(old, new, pairing))
    items = (*bill.fitted, *bill.removed, *bill.altered)
    amounts = [item.amount for item in items]
    bought = sum(amount for amount in amounts if amount > 0)
    damaged = sum(_damaged_value_sold(item, damaged_shares) for item in items)
    sound = -sum(amount for amount in amounts if amount < 0) - damaged
    damaged_rate = rates.damaged_part_resale
    charges = (
        Charge("New parts", bought),
        Charge(f"Labour, {_percent(rates.installation_labour)} of those", ceil(bought * rates.installation_labour)),
        Charge(f"Old parts, sold at {_percent(rates.part_resale)}", -floor(sound * rates.part_resale)),
        Charge(f"Damaged parts, sold at {_percent(damaged_rate)}", -floor(damaged * damaged_rate)),
        Charge("Knock-on and rounding", subtotal(bill.knock_on) + bill.rounding),
    )
    return [charge for charge in charges if charge.amount]
