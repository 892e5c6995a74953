import pytest

from tests.rules.shorthands import message, modular
from tests.support import codes, sheet_of

# Slots, engines in all, engines of one kind, life support, w0, positions, shield layouts
SIZES = {
    "diminutive": (6, 3, 2, 4, 0, {1: 4}, {1: 120}),
    "tiny": (12, 4, 3, 8, 1, {1: 5}, {1: 150, 2: 120}),
    "small": (20, 5, 3, 60, 2, {1: 3, 2: 3}, {1: 190, 2: 150, 4: 120}),
    "medium": (30, 6, 4, 350, 4, {1: 1, 2: 4, 3: 2}, {1: 250, 2: 190, 4: 150}),
    "large": (40, 8, 5, 2500, 0, {2: 4, 3: 3, 6: 1}, {2: 250, 4: 190}),
    "huge": (50, 10, 8, 25_000, 0, {2: 3, 3: 3, 6: 4}, {4: 250}),
    "gargantuan": (75, 16, 10, 100_000, 0, {2: 3, 3: 4, 6: 4, 12: 2}, {4: 300}),
    "colossal": (100, 20, 12, None, 0, {3: 5, 6: 6, 12: 4, 30: 1}, {4: 300}),
}


def errors(*args, **spec):
    return codes(sheet_of(modular(*args, **spec)))


def guns(counts):
    return [{"type": f"w{size}", "count": max(count, 0)} for size, count in counts.items()]


@pytest.mark.parametrize("size", SIZES)
@pytest.mark.parametrize("step", [-1, 0, 1])
def test_caps(size, step):
    slots, engines, of_a_kind, people, w0, _, layouts = SIZES[size]
    over = step > 0
    assert errors(size, cargo_bays=slots + step) == ["slots.max"] * over
    assert errors(size, boosters=of_a_kind, thrusters=engines - of_a_kind + step) == ["engines.total"] * over
    for kind in ("boosters", "thrusters"):
        assert errors(size, **{kind: of_a_kind + step}) == ["engines.type"] * over
    assert errors(size, crew=step + 1, passengers=(people or 10**7) - 1) == ["life_support.max"] * bool(over and people)
    assert errors(size, weapons=guns({0: w0 + step})) == ["weapons.w0"] * over
    for generators, hp in layouts.items():
        assert errors(size, shields=[1] * (generators - 1) + [hp + step]) == ["shields.max"] * over


@pytest.mark.parametrize("size", SIZES)
def test_a_missing_layout_has_no_cap_to_break(size):
    for generators in {1, 2, 3, 4, 5} - set(SIZES[size][-1]):
        assert errors(size, shields=[999] * generators) == ["shields.layout"]


@pytest.mark.parametrize("size", SIZES)
def test_a_weapon_takes_a_position_of_its_size_or_larger(size):
    positions = SIZES[size][-2]
    assert "weapons.positions" not in errors(size, weapons=guns(positions))
    for width in (1, 2, 3, 6, 12, 30):
        room = sum(count for position, count in positions.items() if position >= width)
        assert "weapons.positions" not in errors(size, weapons=guns({width: room}))
        assert "weapons.positions" in errors(size, weapons=guns({width: room + 1}))


@pytest.mark.parametrize(
    ("spec", "expected"),
    [
        ({"weapons": guns({1: 4, 2: 2, 0: 2})}, []),
        ({"weapons": guns({1: 4, 2: 3})}, ["weapons.positions"]),
        ({"hyperdrives": 1}, ["hyperdrive.navigation"]),
        ({"hyperdrives": 1, "nav_computers": 1}, []),
        ({"hyperdrives": 1, "astromech_ports": 1}, []),
        ({"docked_tons": 1}, ["docking.no_bay"]),
        # The hold is at its cap of 36 tons, and a docked ship takes twice its mass.
        ({"docking_bays": 1, "docked_tons": 17.999}, []),
        ({"docking_bays": 1, "docked_tons": 18}, []),
        ({"docking_bays": 1, "docked_tons": 18.001}, ["cargo.overused"]),
        ({"docking_bays": 1, "docked_tons": 18, "custom": [{"cost": 0, "tons": 0.001}]}, ["cargo.overused"]),
        ({"budget": 40_000}, []),
        ({"budget": 39_999}, ["budget"]),
    ],
)
def test_other_limits(spec, expected):
    assert errors(**spec) == expected


def test_decimal_tons_add_up_exactly():
    # 100 kg × (1 + 2 bays) holds 0.1 + 0.2 tons, which as floats would be a hair too much.
    modules = [{"cost": 0, "tons": 0.1}, {"cost": 0, "tons": 0.2}]
    assert errors("tiny", cargo_bays=2, custom=modules, rulings={"empty_slots": "unused"}) == []


def test_a_hold_a_hair_too_full_says_by_how_much():
    found = message(modular(custom=[{"tons": 36.0000001}]), "cargo.overused")
    assert found == "Custom modules take 36.0000001 tons of cargo space; the ship has 36 tons."


@pytest.mark.parametrize(
    ("ship", "code", "advised"),
    [
        *((modular(length=n), "length.range", n in (15, 101)) for n in (15, 16, 100, 101)),
        *((modular(mass_tons=n), "mass.range", n in (49, 201)) for n in (49, 50, 200, 201)),
        (modular("colossal", length=10**6), "length.range", False),
        (modular("medium", privately_owned=True), "ownership.private", False),
        (modular("large", privately_owned=True), "ownership.private", True),
        (modular(crew=1), "crew.short", True),
        (modular(crew=2), "crew.short", False),
        (modular(automation=True), "crew.short", False),
        (modular(boosters=1), "engines.station", True),
        (modular(boosters=1, thrusters=1), "engines.station", False),
    ],
)
def test_advice_never_makes_a_ship_illegal(ship, code, advised):
    sheet = sheet_of(ship)
    assert (code in codes(sheet, "advice")) == advised
    assert sheet["legal"]
