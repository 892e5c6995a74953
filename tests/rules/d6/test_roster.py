import pytest

from tests.rules.shorthands import custom, d6, reports, weapon
from tests.support import sheet_of


def roster(**spec):
    return reports(d6("capital-transport", **spec))["Advised roster"]


def test_the_smallest_roster():
    # Five bridge posts of 3 or 6, and one each in the five "per people aboard" posts.
    found = roster()
    assert found["Command"] == (str(1 + (15 + 5) // 5), str(3 + (30 + 5) // 5))
    assert found["Total"] == (str(20 + 5), str(35 + 10))


@pytest.mark.parametrize(
    ("seats", "total"),
    [
        (25, 15 + 4 * 1 + 1 + 5),  # 50 aboard
        (26, 15 + 4 * 2 + 1 + 5),  # the crew themselves bring it past 50
        (10_000, 15 + 4 * 225 + 113 + (1 + 1028 // 5)),  # 11,234 aboard
    ],
)
def test_posts_count_themselves(seats, total):
    assert roster(passengers={"seat": seats})["Total"][0] == f"{total:,}"


@pytest.mark.parametrize(
    ("spec", "post", "count"),
    [
        ({"passengers": {"steerage": 48, "cell-1d": 1, "cell-2d": 1, "seat": 99}}, "Passenger service", 1),
        ({"passengers": {"steerage": 50, "cell-1d": 1}}, "Passenger service", 2),
        ({"passengers": {"standard": 20, "cozy": 15, "comfortable": 10}}, "Passenger service", 1 + 1 + 1),
        ({"passengers": {"standard": 21, "cozy": 16, "comfortable": 11}}, "Passenger service", 2 + 2 + 2),
        ({"passengers": {"affluent": 5, "luxurious": 3}}, "Passenger service", 1 + 2),
        ({"bays": {"starfighter": 12}}, "Hangar crew and pilots", 3 * 12),
        ({"bays": {"walker": 2}, "carried_crew": 10}, "Hangar crew and pilots", 3 * 10),
        ({"weapons": [weapon("laser", "1D", "3D", count=3, linked=2)]}, "Gunners", 3 * 1),
        ({"weapons": [weapon("capital-ion", "3D", "3D"), weapon("gravity-well", "1D", "1D")]}, "Gunners", 2 + 2),
        ({"weapons": [weapon("tractor", "2D", "4D"), weapon("capital-tractor", "2D", "4D")]}, "Gunners", 4 + 4),
    ],
)
def test_specialists(spec, post, count):
    assert roster(**spec)[post] == (str(count), str(count))


@pytest.mark.parametrize(("independent", "engineers"), [(0, 0), (149_999, 1), (150_000, 1), (150_001, 2)])
def test_engineers(independent, engineers):
    # 20,000 × 150,000 ÷ 50,000 = 60,000
    assert sheet_of(d6(custom=custom(independent), hyperdrive=1))["figures"]["engineers"] == engineers
