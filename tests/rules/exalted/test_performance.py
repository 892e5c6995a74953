import pytest

from tests.rules.shorthands import exalted, reports, stat_lines
from tests.support import EXAMPLES, sheet_of

BASE, FRAME_MOTES = 2 + 1, 4  # Medium frame, Shuttle battery


def figures(names, *args, **spec):
    sheet = sheet_of(exalted(*args, **spec))
    return [(sheet["figures"] | {"total": sheet["total"]})[name] for name in names.split()]


@pytest.mark.parametrize(
    ("frame", "expected"),
    [
        ("small", [1 + 11, 5600, 2, 2 + 5 + 3, 4, 6, 1]),
        ("medium", [2 + 11, 5600, 2, 4 + 5 + 3, 4, 11, 1]),
        ("large", [4 + 11, 5600 - 500, 2 - 1, 6 + 5 + 3, 4, 16, 2]),
        ("massive", [5 + 11, 5600 - 750, 2 - 2, 8 + 7 + 3, 6, 22, 3]),  # 5 × 1⅓ = 6⅔ and 4 × 1⅓ = 5⅓, each rounded up
        ("incredible", [7 + 11, 5600 - 1250, 2 - 2, 10 + 9 + 3, 7, 27, 5]),  # 8⅓ and 6⅔
    ],
)
def test_frames(frame, expected):
    names = "total thrust_per_tick maneuver motes_per_day shield_motes_per_scene undamaged_levels repair_time_factor"
    assert figures(names, frame, warp_drive="advanced", thrusters="military", shields="combat") == expected


@pytest.mark.parametrize(
    ("key", "points", "brynns", "motes"),
    [
        (None, 0, 0, 0),
        ("low-power", 1, 1.5, 1),
        ("sub-par", 2, 3, 2),
        ("standard", 3, 5, 3),
        ("advanced", 4, 6.5, 5),
        ("frigate", 5, 8, 6),
        ("intrepid", 6, 9.5, 8),
    ],
)
def test_warp_drives(key, points, brynns, motes):
    assert figures("total brynns motes_per_day", warp_drive=key) == [BASE + points, brynns, FRAME_MOTES + motes]


@pytest.mark.parametrize(
    ("key", "points", "kmh", "maneuver", "motes"),
    [
        (None, 0, 0, 0, 0),
        ("low-power", 1, 11_520, 0, 1),
        ("standard", 2, 15_480, 1, 2),
        ("military", 3, 20_160, 2, 3),
        ("courier", 3, 23_040, 1, 5),
        ("vectoring", 4, 17_280, 3, 6),
        ("high-yield", 5, 28_800, 3, 7),
    ],
)
def test_thrusters(key, points, kmh, maneuver, motes):
    found = figures("total thrust_kmh maneuver motes_per_day", thrusters=key)
    assert found == [BASE + points, kmh, maneuver, FRAME_MOTES + motes]


def test_other_parts():
    shields = {"weak": (1, 2), "standard": (2, 3), "combat": (3, 4), "advanced-military": (4, 6), "top-grade": (5, 8)}
    for key, (points, motes) in shields.items():
        assert figures("total shield_motes_per_scene", shields=key) == [BASE + points, motes]
    batteries = {"shuttle": (1, 50), "merchant": (2, 75), "large": (3, 100), "military": (5, 130), "colossal": (6, 180)}
    for key, (points, motes) in batteries.items():
        assert figures("total endurance_days", battery=key) == [2 + points, motes / FRAME_MOTES]
    for key, points in {
        "communications": 1,
        "targeting": 2,
        "active-defense": 3,
        "escape-pods": 2,
        "sensors": 2,
    }.items():
        assert figures("total", systems=[key]) == [BASE + points]
    for key, points in {
        "essence-beam": 2,
        "torpedo": 2,
        "disruptor": 3,
        "enhanced-beam": 4,
        "spread-torpedo": 4,
    }.items():
        assert figures("total", weapons=[{"type": key, "count": 2}]) == [BASE + 2 * points]


def test_ablative_armor():
    found = figures("total undamaged_levels repair_time_factor", "massive", systems=["ablative-armor"])
    assert found == [5 + 1 + 3, 22 + 2, 3 * 1.5]


@pytest.mark.parametrize(("thrusters", "days"), [(None, None), ("low-power", 50 / 1), ("standard", 50 / 2)])
def test_endurance_is_unlimited_with_no_net_drain(thrusters, days):
    # The frame's 10 and the drive's 14 use up one dot's 24 motes exactly.
    assert figures("endurance_days", "incredible", warp_drive="intrepid", thrusters=thrusters, hearthstone=1) == [days]


@pytest.mark.parametrize(
    ("crew", "penalty"), [(None, 0), (21, 0), (20, 0), (19, -1), (10, -1), (9, -3), (5, -3), (4, -6), (0, -6)]
)
def test_crew_penalty(crew, penalty):
    assert figures("crew_penalty", "massive", crew=crew) == [penalty]


@pytest.mark.parametrize(("crew", "pods"), [(None, 2), (1, 2), (8, 4), (9, 5)])
def test_escape_pods(crew, pods):
    assert figures("escape_pods", systems=["escape-pods"], crew=crew) == [pods]


@pytest.mark.parametrize(
    ("artifact", "repair", "level"), [(1, 2, 1), (2, 2, 2), (3, 3, 3), (4, 3, 4), (5, 4, 5), (None, 4, 5)]
)
def test_repair_and_maintenance(artifact, repair, level):
    assert figures("repair_rating maintenance_level", artifact=artifact) == [repair, level]


def test_defense_values():
    weapons = [{"type": "essence-beam"}, {"type": "torpedo"}]
    spec = {"thrusters": "vectoring", "warp_drive": "standard", "systems": ["active-defense"], "weapons": weapons}
    assert reports(exalted(pilot_pool=8, gunner_pool=7, **spec))["Defense values"] == {
        "Dodge DV": ("6",),  # (8 + 3) ÷ 2, up
        "Dodge DV with Boost": ("7",),  # 3 ÷ 2, down
        "Dodge DV in atmosphere": ("2",),
        "Parry DV, Essence beam": ("5",),  # (7 + 2) ÷ 2, up
        "Parry DV against ballistic attacks": ("+4",),
    }


def test_nothing_goes_below_zero_or_works_without_its_drive():
    ship = exalted("incredible", systems=["active-defense"])
    assert set(reports(ship)["Defense values"].values()) == {("0",)}
    assert sheet_of(ship)["figures"]["thrust_per_tick"] == 0


def test_stat_block():
    ship = EXAMPLES["exalted-patrol-ship"]["ship"]
    assert {
        "Artifact: ●●● (25 of 25 points)",
        "Thrust: 20,160 km/h / 5,600 m a tick (Boost +1,000)",
        "Speed: 5 Brynns",
        "Endurance: 13 days at 10 motes a day",
        "Armor: 6B/8L/6A",
        "Shields: soak 4B/9L/10A, hardness 3B/7L/7A, 4 motes a scene",
        "Health Levels: Ux11/Mx6/Cx2/Ix2/D",
        "Speed 6, Accuracy +0, Damage 22L, Defense none, Rate 1, Range 60,000 m, 3 motes a shot",
    } <= set(stat_lines(ship))
    assert reports(ship)["Soak"]["Both together"] == (str(6 + 4), str(8 + 9), str(6 + 10))


def test_the_stat_block_says_what_the_hearthstone_gives():
    assert "Endurance: unlimited at 4 motes a day, less 24 from the hearthstone" in stat_lines(exalted(hearthstone=1))
