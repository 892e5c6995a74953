import pytest

from tests.rules.shorthands import custom, d6, reports, with_edition
from tests.support import sheet_of

DIFFICULTIES = (5, 10, 15, 20, 25, 31, 41, 51, 61)
BOUNDS = {
    "design": (25_000, 100_000, 250_000, 10**6, 10**7, 10**8, 10**9, 10**10),
    "prototype": (10_000, 25_000, 100_000, 250_000, 2_500_000, 25 * 10**6, 25 * 10**7, 25 * 10**8),
}


def figures(cost):
    return sheet_of(d6(custom=custom(cost)))["figures"]


@pytest.mark.parametrize("step", BOUNDS)
@pytest.mark.parametrize("band", range(8))
def test_difficulty_bands_at_both_edges(step, band):
    bound = BOUNDS[step][band]
    name = f"{step}_difficulty"
    assert figures(bound)[name] == figures(bound + 0.4)[name] == DIFFICULTIES[band]
    assert figures(bound + 1)[name] == DIFFICULTIES[band + 1]


@pytest.mark.parametrize(
    ("cost", "design", "prototype"),
    [
        (0, (0, 1), (0, 1)),
        (9980, (999, 9), (300, 6)),  # √9,980 = 99.8999…
        (10_000, (10 * 100, 10), (3 * 100, 6)),  # 6³ = 216 and 7³ = 343
        (10_000.4, (1000, 10), (300, 6)),
        (10_001, (1001, 10), (301, 6)),
        (10**10, (10**6, 100), (300_000, 66)),  # 67³ = 300,763
    ],
)
def test_hours_and_teams(cost, design, prototype):
    found = figures(cost)
    assert (found["design_hours"], found["design_team"]) == design
    assert (found["prototype_hours"], found["prototype_team"]) == prototype


def test_production():
    found = reports(d6(custom=custom(10_000)))
    assert found["Making one ship"] == {
        "Hours": ("300", "50", "15"),
        "Parts": ("10,000", "2,000", "2,000"),
        "Hired labour": ("50,000", "8,000", "3,000"),
        "Total": ("60,000", "10,000", "5,000"),
    }
    assert list(found["Mass production"].values()) == [("200,000",), ("40 ships",), ("25 ships",)]


def test_a_production_total_is_rounded_once():
    # 20% of 10,001 is 2,000.2 and 30% is 3,000.3, but 50% is 5,000.5. Hours are 301 ÷ 20, rounded up.
    making = reports(d6(custom=custom(10_001)))["Making one ship"]
    assert [mass for _, _, mass in making.values()] == ["16", "2,000", "3,000", "1", "5,001"]


def test_a_factory_with_no_margin_never_breaks_even():
    ship = with_edition(d6(), constants={"mass_labour": {"value": "80%"}})
    assert reports(ship)["Mass production"]["Breaks even with hired labour"] == ("never",)
