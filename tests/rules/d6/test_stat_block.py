import pytest

from tests.rules.shorthands import d6, stat_lines, weapon
from tests.support import EXAMPLES, sheet_of


def test_the_x_wing():
    assert (
        "\n".join(stat_lines(EXAMPLES["d6-x-wing"]["ship"]))
        == """\
Craft: X Wing
Type: Starfighter
Scale: Starfighter
Skill: Starfighter piloting
Crew: 1
Cargo Capacity: 110 kg
Consumables: 1 week
Base Cost: 193,957
Hyperdrive Multiplier: x1
Nav Computer: No
Maneuverability: 3D
Space: 8
Atmosphere: 365; 1,050 kmh
Hull: 4D (2D with particle shields down)
Shields: 1D
Sensors
Passive: 25/0D
Scan: 50/1D
Search: 75/2D
Focus: 3/4D
Weapons
Laser cannons
Skill: Starship gunnery
Fire Control: 3D
Space Range: 1-3/12/25
Damage: 6D
Proton torpedoes
Skill: Starship gunnery
Fire Control: 2D
Space Range: 1/3/7
Damage: 9D
Ammo: 6 of 6"""
    )


TANKS = {"consumables_days": 4, "drop_tanks": 1, "drop_tank_days": 3, "maneuverability": "3D", "space": 8}
WELL = [weapon("gravity-well", "1D", "3D")]


@pytest.mark.parametrize(
    ("ship", "lines"),
    [
        (d6(), ["Passive: 5/0D (by eye)", "Weapons: None"]),
        (d6(cargo_tons=100, consumables_days=70), ["Cargo Capacity: 100 tons (50 m³)", "Consumables: 2 months"]),
        # +75% is two steps: 4 pips and 2 Space.
        (d6("starfighter", **TANKS), ["Maneuverability: 3D (1D+2 with drop tanks)", "Space: 8 (6 with drop tanks)"]),
        (d6(space=2, drop_ship=True), ["Space: 2 (10 toward a planet, within 100 units of its atmosphere)"]),
        (
            d6(baffled_space=1, baffled_spare_tanks=2),
            ["Baffled Drive: Space 1, fuel for 300 units, +5 difficulty to detect"],
        ),
        (d6("capital", weapons=WELL), ["Within 3 units: no jump", "Within 24 units: astrogation +5"]),
        (d6("capital", weapons=WELL, crew={"berthed": 9}), ["Crew: 9, including 2 gunners"]),
        (d6("capital", weapons=WELL, crew={"berthed": 1}), ["Crew: 1, but the weapons need 2 gunners"]),
        (d6(custom=[{"cost": 1}]), ["Other Systems: Custom system"]),
    ],
)
def test_lines(ship, lines):
    assert set(lines) <= set(stat_lines(ship))


@pytest.mark.parametrize(
    ("hull", "left"), [("0D", "0D"), ("0D+1", "0D+1"), ("3D", "1D+2"), ("3D+2", "2D"), ("4D", "2D"), ("4D+2", "2D+2")]
)
def test_particle_shields(hull, left):
    assert sheet_of(d6(hull=hull))["figures"]["hull_unshielded"] == left


def test_atmosphere():
    speeds = [sheet_of(d6(space=space))["figures"]["atmosphere_kmh"] for space in range(14)]
    assert speeds == [None, 600, 650, 750, 800, 850, 950, 1000, 1050, 1150, 1200, 1250, 1300, 1300]
    assert sheet_of(d6(space=5, atmospheric=False))["figures"]["atmosphere_kmh"] is None
