import pytest

from tests.rules.shorthands import modular, reports, stat_lines
from tests.support import sheet_of


def figures(names, *args, **spec):
    found = sheet_of(modular(*args, **spec))["figures"]
    return [found[name] for name in names.split()]


@pytest.mark.parametrize(
    ("size", "speed", "turning", "bonuses", "cargo", "by_slots", "by_size"),
    [
        ("diminutive", 3, 2, [9, 2], (0.025, 0.125), 1, 3),
        ("tiny", 2, 2, [6, 2], (0.1, 1), 2, 3),
        ("small", 1.5, 1.5, [4, 1], (2, 36), 4, 4),
        ("medium", 3 / 4, 3 / 4, [0, 0], (5, 100), 5, 5),
        ("large", 1 / 2, 1 / 2, [0, 0], (50, 1000), 7, 6),
        ("huge", 1 / 4, 1 / 4, [0, 0], (500, 10_000), 9, 7),
        ("gargantuan", 1 / 8, 1 / 8, [0, 0], (2000, 150_000), 13, 8),
        ("colossal", 1 / 16, 1 / 16, [0, 0], (4000, 4000 * (1 + 100)), 17, 8),
    ],
)
def test_sizes(size, speed, turning, bonuses, cargo, by_slots, by_size):
    flight = figures("speed turning attack_bonus defense_bonus", size, boosters=3, thrusters=1)
    assert flight == [3 * speed, turning, *bonuses]
    assert figures("cargo_tons", size, astromech_ports=101) == [cargo[0]]
    assert figures("cargo_tons jump_turns", size) == [cargo[1], None]
    assert figures("jump_turns", size, hyperdrives=1) == [by_slots]
    assert figures("jump_turns", size, hyperdrives=1, rulings={"jump_turns": "by-size"}) == [by_size]


@pytest.mark.parametrize("engines", [{}, {"boosters": 2}, {"thrusters": 2}])
def test_a_station_does_not_move(engines):
    assert figures("station speed turning attack_bonus defense_bonus", **engines) == [True, 0, 0, 0, 0]


@pytest.mark.parametrize(("switch", "tons"), [("cargo", 2 * (1 + 3 + 10)), ("unused", 2 * (1 + 3))])
def test_empty_slots(switch, tons):
    spec = {"cargo_bays": 3, "armor": 3, "docked_tons": 1.5, "rulings": {"empty_slots": switch}}
    assert figures("cargo_tons cargo_free_tons", **spec) == [tons, tons - 2 * 1.5]


@pytest.mark.parametrize(("slots", "held"), [(0, 0), (1, 20), (3, 20 + 2 * 40)])
def test_bombs_and_mines(slots, held):
    assert figures("bombs mines", bomb_slots=slots) == figures("mines bombs", mine_slots=slots) == [held, 0]


@pytest.mark.parametrize(
    ("size", "length", "crew"),
    [
        *(("small", length, 2) for length in (None, 5, 16)),
        ("small", 58, 2 + 10 * (58 - 16) // (100 - 16)),
        ("small", 58.1, 7 + 1),
        *(("small", length, 12) for length in (100, 500)),
        ("colossal", 160_000, 2000),
    ],
)
def test_crew_needed(size, length, crew):
    assert figures("crew_needed", size, length=length) == [crew]


def test_early_jumps_go_as_far_as_the_plotting_takes():
    assert reports(modular("tiny", hyperdrives=1))["Jumping early"] == {
        "1 turn left": ("33%", "30%", "15%", "5%"),
        "2 turns left": ("50%", "40%", "20%", "10%"),
    }


@pytest.mark.parametrize(
    ("spec", "line"),
    [
        ({}, "Size: Small station"),
        ({"boosters": 3, "thrusters": 1}, "Speed: 4½ (3 boosters)"),
        ({"boosters": 3, "thrusters": 1}, "Attack bonus: +4 with fixed guns"),
        ({"shields": [150, 120]}, "Aft: 120 HP"),
        ({"armor": 2}, f"Hull: {140 + 2 * 40} HP (2 armor upgrades)"),
        ({"weapons": [{"type": "w1", "count": 2}]}, "w1 weapon × 2"),
        (
            {"weapons": [{"type": "w2", "label": "Quad", "mount": "turret", "damage": "4d8"}]},
            "Quad: w2, turret, damage 4d8",
        ),
        ({"docked_tons": 3}, "Cargo: 36 tons (30 tons free)"),
        ({"docked_tons": 20}, "Cargo: 36 tons (overfilled by 4 tons)"),
    ],
)
def test_stat_block(spec, line):
    assert line in stat_lines(modular(**spec))
