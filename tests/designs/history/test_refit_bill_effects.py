"""A refit that fits a part with effects."""

from tests.designs.history.example_ships import priced
from tests.designs.history.test_refit_bill import amounts, bill_of
from tests.rules.d6.ships_with_effects import transport, with_plating
from tests.rules.shorthands import evaluated


def test_plating_is_billed_as_a_part_and_its_mass_but_not_as_more_hull():
    # Two platings add 10,000 ÷ 50,000 = 0.2 of the list prices of what was bought: 16,000 and 12,500.
    tables = evaluated(with_plating(transport())).calculation.tables
    old = priced(transport(accessories={}), tables)
    new = priced(transport(2), tables)
    bill = bill_of(old, new)
    assert (list(amounts(bill.fitted).values()), bill.altered) == ([10_000], [])
    assert amounts(bill.knock_on) == {"Hull 4D": 3_200, "Sublight engines, Space 5": 2_500}
    assert (old.sheet.total, new.sheet.total) == (11_775, 27_475)
