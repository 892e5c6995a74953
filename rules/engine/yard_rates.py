"""What yards and ports charge and pay, in any system that is priced in credits."""

from fractions import Fraction

from rules.engine.cells import Price, Share
from rules.engine.tables import CellGroup, Tables


class YardRates(CellGroup):
    """Part of a system's constants. The defaults serve editions that were stored without these rows."""

    installation_labour: Share = Fraction(20, 100)
    repair_labour: Share = Fraction(1)
    part_resale: Share = Fraction(25, 100)
    damaged_part_resale: Share = Fraction(5, 100)
    vessel_resale: Share = Fraction(50, 100)
    docking_fee: Price = Fraction(50)
    repair_bay_fee: Price = Fraction(100)


def yard_rates(tables: Tables) -> YardRates | None:
    """None for a system that is not priced in money."""
    constants = getattr(tables, "numbers", None)
    return constants if isinstance(constants, YardRates) else None
