import pytest

from tests.rules.shorthands import custom, d6, message, weapon
from tests.support import codes, sheet_of

TURBOLASER = [weapon("capital-laser", "1D", "2D")]


@pytest.mark.parametrize(
    ("ship", "code", "advised"),
    [
        (d6(custom=custom(4999)), "mass.low", True),
        (d6(custom=custom(5000)), "mass.low", False),  # 5,000 ÷ 50,000 is on the bound
        (d6(rulings={"mass_floor": 1}), "mass.low", False),
        (d6(weapons=TURBOLASER), "weapon.oversized", True),
        (d6("capital-transport", weapons=TURBOLASER), "weapon.oversized", False),
        (d6(baffled_spare_tanks=1), "baffled.no_drive", True),
        (d6("starfighter", drop_tanks=1), "drop_tanks.empty", True),
        (d6("capital", crew={"berthed": 24}), "crew.short", True),  # the least roster is 25
        (d6("capital", crew={"berthed": 20, "droids": 5}), "crew.short", False),
        (d6(), "crew.short", False),
        (d6(crew={"berthed": 5000}), "medical.facility", False),
        (d6("capital", crew={"berthed": 4 * 50, "droids": 9}), "medical.facility", False),
        (d6("capital", crew={"berthed": 4 * 50 + 1}), "medical.facility", True),
        (d6("capital", crew={"berthed": 4 * 50 + 1}, accessories={"hospital": 1}), "medical.facility", False),
        (d6("capital", crew={"berthed": 24 * 50}, accessories={"clinic": 1}), "medical.facility", False),
        (d6("capital", crew={"berthed": 24 * 50 + 1}, accessories={"clinic": 1}), "medical.facility", True),
    ],
)
def test_advice_never_makes_a_ship_illegal(ship, code, advised):
    sheet = sheet_of(ship)
    assert (code in codes(sheet, "advice")) == advised
    assert sheet["legal"]


def test_the_largest_facility_needed_is_the_one_advised():
    found = message(d6("capital", crew={"berthed": 25 * 50}), "medical.facility")
    assert found == "A ship that needs 25 medics should have a hospital."
