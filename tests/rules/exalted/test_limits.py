import pytest

from tests.rules.shorthands import exalted, message
from tests.support import codes, sheet_of

BASE = 2 + 1  # Medium frame, Shuttle battery


def spending(points, **spec):
    return exalted(weapons=[{"type": "mass-driver", "count": points - BASE}], **spec)


@pytest.mark.parametrize(("artifact", "points"), [(1, 11), (2, 16), (3, 25), (4, 35), (5, 48)])
@pytest.mark.parametrize("step", [-1, 0, 1])
def test_artifact_points(artifact, points, step):
    sheet = sheet_of(spending(points + step, artifact=artifact))
    assert (sheet["total"], sheet["figures"]["points_budget"]) == (points + step, points)
    assert codes(sheet) == ["points.max"] * (step > 0)


@pytest.mark.parametrize(("budget", "expected"), [(None, []), (100, []), (99, ["budget"])])
def test_only_its_own_budget_limits_artifact_na(budget, expected):
    sheet = sheet_of(spending(100, budget=budget))
    assert (codes(sheet), sheet["figures"]["points_budget"]) == (expected, None)


def test_a_battery_is_needed():
    assert codes(sheet_of(exalted(battery=None))) == ["battery.missing"]


@pytest.mark.parametrize(
    ("spec", "expected"),
    [
        ({}, []),
        ({"thrusters": None}, ["thrusters.missing"]),
        ({"crew": 3}, []),
        ({"crew": 2}, ["crew.short"]),
        ({"systems": ["active-defense"]}, ["system.no_warp_drive"]),
        ({"systems": ["active-defense"], "warp_drive": "advanced"}, []),
        ({"warp_drive": "frigate"}, ["part.academy"]),
        ({"warp_drive": "intrepid"}, ["part.academy"]),
        ({"battery": "colossal"}, ["part.academy"]),
        ({"pilot_pool": 0}, ["pilot.no_dice"]),
        ({"pilot_pool": 0, "thrusters": None}, ["pilot.no_dice", "thrusters.missing"]),
        ({"weapons": [{"type": "mass-driver"}]}, ["gunner.no_dice"]),
        ({"weapons": [{"type": "mass-driver"}], "gunner_pool": 1}, []),
        ({"weapons": [{"type": "mass-driver", "count": 0}]}, []),
        ({"weapons": [{"type": "mass-driver"}], "systems": ["targeting"]}, []),
        (
            {"weapons": [{"type": "mass-driver"}], "systems": ["targeting"], "pilot_pool": 0},
            ["gunner.no_dice", "pilot.no_dice"],
        ),
    ],
)
def test_advice_never_makes_a_ship_illegal(spec, expected):
    sheet = sheet_of(exalted(**{"thrusters": "standard", "pilot_pool": 6} | spec))
    assert codes(sheet, "advice") == expected
    assert sheet["legal"]


def test_one_die_is_singular():
    assert message(exalted(crew=2), "crew.short").endswith("every action is at −1 die.")
