import pytest

from tests.rules.shorthands import modular
from tests.support import sheet_of

HULL, ENGINE = 40_000, 4000  # Small


@pytest.mark.parametrize(
    ("size", "hull", "engine", "hp", "hp_gained"),
    [
        ("diminutive", 10_000, 1000, 100, 25),
        ("tiny", 20_000, 2000, 120, 30),
        ("small", 40_000, 4000, 140, 40),
        ("medium", 100_000, 8000, 200, 55),
        ("large", 400_000, 20_000, 250, 90),
        ("huge", 10**6, 40_000, 380, 120),
        ("gargantuan", 10**7, 40_000, 630, 160),
        ("colossal", 10**8, 40_000, 1050, 200),
    ],
)
def test_sizes(size, hull, engine, hp, hp_gained):
    sheet = sheet_of(modular(size, boosters=1, armor=2))
    assert sheet["total"] == hull + engine + 50 * 2 * hp_gained
    assert sheet["figures"]["hull_hp"] == hp + 2 * hp_gained


@pytest.mark.parametrize(
    ("spec", "price", "slots"),
    [
        ({"weapons": [{"type": "w0", "count": 2}]}, 2 * 500, 0),
        *(({"weapons": [{"type": f"w{size}"}]}, 2000 * size, size) for size in (1, 2, 3, 6, 12, 30)),
        ({"shields": [150, 120]}, 50 * (150 + 120), 2),
        *(({"armor": n}, 50 * 40 * n, sum((1, 2, 4, 16, 64)[:n])) for n in range(6)),
        ({"boosters": 2, "thrusters": 1}, 3 * ENGINE, 3),
        ({"hyperdrives": 2}, 2 * 3 * ENGINE, 2),
        ({"nav_computers": 1}, 1000, 1),
        ({"nav_computers": 4}, 1000 + 5000 + 25_000 + 125_000, 4),
        ({"nav_computers": 100}, 1000 * (5**100 - 1) // 4, 100),
        ({"astromech_ports": 2}, 2 * 500, 2),
        ({"cargo_bays": 3}, 0, 3),
        ({"docking_bays": 2}, 2 * ENGINE, 2),
        ({"bomb_slots": 2, "mine_slots": 1}, 3 * ENGINE // 2, 3),
        ({"backups": {"stabilizers": 1, "sensors": 2}}, 3 * ENGINE // 2, 3),
        ({"backups": {"power-core": 1, "life-support": 3, "safety": 1}}, 2 * ENGINE + 3 * ENGINE + ENGINE // 4, 5),
        ({"custom": [{"label": "Lab", "cost": 10.5, "slots": 2}]}, 11, 2),
    ],
)
def test_modules(spec, price, slots):
    sheet = sheet_of(modular(**spec))
    assert (sheet["total"], sheet["figures"]["slots_used"]) == (HULL + price, slots)
