"""The refit bill. Each example's figures are worked by hand from the shipped tables."""

from copy import deepcopy

from hypothesis import given, settings
from hypothesis import strategies as st

from designs.history.changes import find_changes
from designs.history.comparison import comparison_context
from designs.history.pairing import FieldPairing
from designs.history.refit_bill import refit_bill, subtotal
from tests.designs.history.example_ships import LASER, priced, tables_with, x_wing
from tests.rules.test_properties import SHIPS
from tests.support import ship_file


def bill_of(old, new):
    pairing = FieldPairing(old, new)
    return refit_bill(old, new, pairing, find_changes(old, new, pairing))


def amounts(items):
    return {(item.after or item.before).label: item.amount for item in items}


def test_a_laser_costs_the_x_wing_its_price_and_the_drives_that_carry_it():
    # 6,000 × 2 for a starfighter. That adds 12,000 ÷ 50,000 × ½ = 0.12 of each drive's list price,
    # and consumables are 1/120 of it all: 20,790 ÷ 120 = 173.25. So 193,957.29 becomes 214,920.54.
    old = priced(x_wing())
    new = priced(x_wing(LASER))
    bill = bill_of(old, new)
    assert (amounts(bill.fitted), bill.removed, bill.altered, bill.parts) == ({"Laser cannons": 12_000}, [], [], 12_000)
    assert amounts(bill.knock_on) == {
        "Hyperdrive ×1": 2_400,
        "Hull 4D": 1_920,
        "Shields 1D": 720,
        "Maneuverability 3D": 1_350,
        "Sublight engines, Space 8": 2_400,
        "Consumables, 5 days": 173,
    }
    assert (bill.repriced, bill.rounding, comparison_context(old, new, [])["change"]) == ([], 1, "+20,964")
    assert amounts(bill_of(new, old).removed) == {"Laser cannons": -12_000}


def test_a_pip_of_hull_is_an_altered_part():
    # 16,000 and 17,333⅓, each × 2.208997 × ½: 17,672 and 19,145. Consumables go from 1,603 to 1,615.
    bill = bill_of(priced(x_wing()), priced(x_wing(hull="4D+1")))
    assert (amounts(bill.altered), amounts(bill.knock_on)) == ({"Hull 4D+1": 1_473}, {"Consumables, 5 days": 12})


def test_an_altered_part_is_priced_apart_from_the_mass_that_others_add():
    # The pip is 1,473 as above. The laser then adds 0.12 of the new hull's 17,333⅓.
    bill = bill_of(priced(x_wing()), priced(x_wing(LASER, hull="4D+1")))
    assert (amounts(bill.altered), amounts(bill.knock_on)["Hull 4D+1"], bill.parts) == (
        {"Hull 4D+1": 1_473},
        2_080,
        13_473,
    )


def test_reordering_and_renaming_cost_nothing():
    ship = x_wing(LASER)
    turned = deepcopy(ship)
    turned["spec"]["weapons"].reverse()
    turned["spec"]["weapons"][0]["label"] = "Stinger"
    bill = bill_of(priced(ship), priced(turned))
    assert [bill.fitted, bill.removed, bill.altered, bill.knock_on, bill.rounding] == [[], [], [], [], 0]


def test_a_larger_modular_hull_makes_its_engines_more_expensive():
    old, new = (priced(ship_file("modular", size=size, boosters=2)) for size in ("tiny", "small"))
    bill = bill_of(old, new)
    assert (amounts(bill.altered), amounts(bill.knock_on)) == ({"Small hull": 20_000}, {"Booster × 2": 4_000})


def test_an_exalted_system_is_followed_by_its_key_and_not_its_place():
    old = priced(ship_file("exalted", frame="small", systems=["communications", "targeting"]))
    bill = bill_of(old, priced(ship_file("exalted", frame="small", systems=["targeting", "ablative-armor"])))
    assert (amounts(bill.removed), amounts(bill.fitted)) == ({"Communications array": -1}, {"Ablative armor": 3})
    assert bill.altered == bill.knock_on == []


def test_each_side_may_have_a_part_that_the_other_edition_lacks():
    def armed(weapon):
        return ship_file("modular", size="tiny", weapons=[{"id": "a", "type": "w1"}, {"id": weapon, "type": weapon}])

    first = tables_with("modular", "weapons", {"house-pike": {"name": "Pike", "price": "700"}})
    second = tables_with(
        "modular", "weapons", {"house-maul": {"name": "Maul", "price": "900"}, "w1": {"price": "2500"}}
    )
    old = priced(armed("house-pike"), first)
    new = priced(armed("house-maul"), second)
    bill = bill_of(old, new)
    assert (amounts(bill.removed), amounts(bill.fitted)) == ({"Pike": -700}, {"Maul": 900})
    assert (amounts(bill.repriced), bill.knock_on) == ({"w1 weapon": 500}, [])
    assert [str(change) for change in find_changes(old, new, FieldPairing(old, new))] == ["Added Maul", "Removed Pike"]


def test_editions_that_cannot_be_joined_still_give_a_bill_that_adds_up():
    cage = {"name": "Cage", "price": None, "counts_as": "cozy", "is_seat": False}
    first = tables_with("d6", "passengers", {"house-cage": cage})
    second = tables_with("d6", "passengers", {"cozy": {"price": None, "counts_as": "standard"}})
    old = priced(ship_file("d6", ship_class="transport", passengers={"house-cage": 1}), first)
    bill = bill_of(old, priced(ship_file("d6", ship_class="transport"), second))
    assert (amounts(bill.removed), bill.parts) == ({"Cage": -7_500}, -7_500)


HOUSE_TABLES = {
    "d6": tables_with("d6", "weapons", {"house-gun": {"name": "Gun"}, "laser": {"price": "1234.5"}}),
    "modular": tables_with("modular", "weapons", {"house-gun": {"name": "Gun"}, "w1": {"price": "1234.5"}}),
    "exalted": tables_with("exalted", "weapons", {"house-gun": {"name": "Gun"}, "torpedo": {"points": 7}}),
}


@st.composite
def refits(draw):
    first = draw(SHIPS)
    other = draw(SHIPS.filter(lambda ship: ship["system"] == first["system"]))
    changed = draw(st.sets(st.sampled_from(sorted(first["spec"]))))
    second = first | {"spec": first["spec"] | {name: other["spec"][name] for name in changed}}
    sides = []
    for ship in map(deepcopy, (first, second)):
        weapons = ship["spec"]["weapons"]
        tables = draw(st.sampled_from([None, HOUSE_TABLES[ship["system"]]]))
        if tables:
            weapons.append({"type": "house-gun"})
        if draw(st.booleans()):
            ship["spec"]["weapons"] = draw(st.permutations([row | {"id": f"w{at}"} for at, row in enumerate(weapons)]))
        sides.append(priced(ship, tables))
    return sides


@settings(max_examples=150)
@given(refits())
def test_parts_knock_on_repricing_and_rounding_make_the_change_in_total(sides):
    old, new = sides
    bill = bill_of(old, new)
    assert bill.parts + subtotal(bill.knock_on + bill.repriced) + bill.rounding == new.sheet.total - old.sheet.total
    # Rounding is no place to hide anything: half a credit a line, at most.
    assert abs(bill.rounding) <= (len(old.sheet.lines) + len(new.sheet.lines) + 2) / 2
    if old.tables is new.tables:
        assert not bill.repriced
        assert comparison_context(old, new, [])["sections"] or old.sheet.total == new.sheet.total
    assert not comparison_context(new, new, [])["sections"]


def test_an_option_of_the_engines_is_an_altered_part():
    # Space 8 lists at 20,000, and at half that with no atmospheric flight. Each is × 2.208997 × ½: 22,090 and 11,045.
    bill = bill_of(priced(x_wing()), priced(x_wing(atmospheric=False)))
    assert amounts(bill.altered) == {"Sublight engines, Space 8": -11_045}
    assert list(amounts(bill.knock_on)) == ["Consumables, 5 days"]
    assert list(amounts(bill_of(priced(x_wing()), priced(x_wing(drop_ship=True))).altered)) == [
        "Sublight engines, Space 8"
    ]


def test_another_ruling_is_a_repricing():
    old = priced(x_wing())
    bill = bill_of(old, priced(x_wing() | {"rulings": {"mass_floor": 3}}))
    assert (bill.altered, bill.knock_on) == ([], [])
    # 16,000 × 3 × ½, where it was 17,672.
    assert amounts(bill.repriced)["Hull 4D"] == 24_000 - 17_672
