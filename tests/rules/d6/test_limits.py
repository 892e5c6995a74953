import pytest

from rules.dice import Dice
from tests.rules.shorthands import custom, d6, message, sensors, weapon
from tests.support import codes, sheet_of

# Hull, shields, Maneuverability, Space, days of consumables
CAPS = {
    "starfighter": ("4D+1", "2D+2", "4D", 12, 5),
    "transport": ("7D", "4D", "3D", 10, 6 * 35),
    "capital-transport": ("5D+2", "3D", "3D", 10, 6 * 35),
    "capital": ("10D", "8D", "3D", 9, 6 * 368),
}
# Least and most fire control, least and most damage, most together
WEAPONS = {
    "blaster": ("0D", "3D", "1D", "6D", None),
    "laser": ("0D", "3D", "1D", "7D", "9D"),
    "capital-laser": ("0D", "4D", "2D", "10D", "10D"),
    "ion": ("0D", "4D", "3D+1", "4D", None),
    "capital-ion": ("2D+2", "4D", "3D", "4D", None),
    "torpedo": ("0D", "3D", "7D", "9D", None),
    "capital-torpedo": ("2D", "3D+1", "6D+2", "9D", "11D"),
    "missile": ("1D", "3D+2", "7D", "9D", None),
    "capital-missile": ("1D", "5D", "4D", "9D", "12D"),
    "tractor": ("2D", "3D", "2D", "5D", None),
    "capital-tractor": ("0D", "4D", "4D", "9D", None),
    "gravity-well": ("0D", "6D", "1D", "6D", None),
}


def errors(*args, **spec):
    return codes(sheet_of(d6(*args, **spec)))


def moved(value, step):
    return value + step if isinstance(value, int) else str(Dice(Dice.parse(value).pips + step))


@pytest.mark.parametrize("ship_class", CAPS)
@pytest.mark.parametrize("step", [-1, 0, 1])
def test_class_caps(ship_class, step):
    fields = ("hull", "shields", "maneuverability", "space", "consumables_days")
    for field, cap in zip(fields, CAPS[ship_class], strict=True):
        code = f"{field.removesuffix('_days')}.max"
        assert errors(ship_class, **{field: moved(cap, step)}) == [code] * (step > 0)


@pytest.mark.parametrize("kind", WEAPONS)
def test_weapon_dice_at_both_ends(kind):
    low_control, high_control, low_damage, high_damage, total = WEAPONS[kind]

    def found(control, damage):
        return errors("capital", weapons=[weapon(kind, control, damage)])

    assert found(low_control, low_damage) == found(high_control, low_damage) == found(low_control, high_damage) == []
    assert found(moved(high_control, 1), low_damage) == ["weapon.fire_control"]
    assert found(low_control, moved(low_damage, -1)) == ["weapon.damage"]
    assert "weapon.damage" in found(low_control, moved(high_damage, 1))
    if low_control != "0D":
        assert found(moved(low_control, -1), low_damage) == ["weapon.fire_control"]
    if total:
        rest = str(Dice.parse(total) - Dice.parse(high_control))
        assert found(high_control, moved(rest, -1)) == found(high_control, rest) == []
        assert found(high_control, moved(rest, 1)) == ["weapon.total_dice"]
    else:
        assert found(high_control, high_damage) == []


@pytest.mark.parametrize(
    ("ship_class", "spec", "expected"),
    [
        ("transport", {"hyperdrive": 1.01, "backup_hyperdrive": 1}, []),
        ("transport", {"hyperdrive": 0.99}, ["hyperdrive.min"]),
        ("transport", {"hyperdrive": 1, "backup_hyperdrive": 0.99}, ["hyperdrive.min"]),
        *(("transport", {"baffled_space": n}, ["baffled.max"] * (n > 2)) for n in (1, 2, 3)),
        *(("transport", {"drop_ship": True, "space": n}, ["drop_ship.space"] * (n in (0, 3))) for n in range(4)),
        *(("starfighter", {"crew": {"seated": 2, "droids": n}}, ["crew.max"] * (n > 1)) for n in range(3)),
        ("starfighter", {"bays": {"speeder": 1}}, ["bays.forbidden"]),
        ("starfighter", {"passengers": {"steerage": 1}}, ["passengers.seats_only"]),
        ("starfighter", {"bays": {"speeder": 0}, "passengers": {"seat": 9, "cozy": 0}}, []),
        ("transport", {"weapons": [weapon("gravity-well", "1D", "2D")]}, ["weapon.scale"]),
        ("capital-transport", {"weapons": [weapon("gravity-well", "1D", "2D")]}, []),
        ("capital", {"weapons": [weapon("gravity-well", "1D", "2D+1")]}, ["weapon.damage"]),
        ("transport", {"weapons": [weapon("laser", "1D", "2D", ammo_loaded=9)]}, []),
        ("transport", {"drop_tanks": 9, "drop_tank_days": 9, "consumables_days": 1}, ["drop_tanks.class"]),
        ("transport", {"drop_tanks": 9}, []),
    ],
)
def test_other_limits(ship_class, spec, expected):
    assert errors(ship_class, **spec) == expected


@pytest.mark.parametrize("loaded", [5, 6, 7])
def test_a_launcher_holds_its_capacity(loaded):
    launcher = weapon("torpedo", "1D", "7D", ammo_capacity=6, ammo_loaded=loaded)
    assert errors(weapons=[launcher]) == ["weapon.ammo"] * (loaded > 6)


@pytest.mark.parametrize("tons", [2.001, 2, 1.999])
def test_spare_tanks_fit_the_hold(tons):
    # Each takes 50,000 × 7% ÷ 3,500 = 1 ton.
    found = errors(baffled_space=1, baffled_spare_tanks=2, cargo_tons=tons, rulings={"mass_floor": 1})
    assert found == ["baffled.cargo"] * (tons < 2)


@pytest.mark.parametrize(
    ("modes", "expected"),
    [
        (sensors(passive=(4, "0D"), scan=(5, "0D+1"), search=(6, "0D+2"), focus=(3, "1D")), []),
        (sensors(passive=(4, "0D"), scan=(5, "0D+1"), search=(6, "0D+2"), focus=(4, "1D")), ["sensors.range_order"]),
        (sensors(passive=(4, "1D"), scan=(4, "2D")), ["sensors.range_order"]),
        (sensors(passive=(4, "1D"), scan=(5, "1D")), ["sensors.dice_order"]),
        (sensors(scan=(5, "1D")), ["sensors.gap"]),
        (sensors(passive=(4, "2D"), search=(9, "1D")), ["sensors.dice_order", "sensors.gap"]),
        (sensors(scan=(5, "0D"), focus=(9, "0D")), []),
    ],
)
def test_sensors(modes, expected):
    assert errors(sensors=modes) == expected


@pytest.mark.parametrize(
    ("days", "tanks", "each", "agility", "space", "expected"),
    [
        (5, 1, 5, "4D", 12, []),
        (5, 1, 6, "4D", 12, ["size"]),
        (0, 9, 1, "0D", 0, ["size"]),
        (4, 1, 2, "1D", 2, []),  # +50% is one step: 0D+1 and Space 1 are left
        (4, 1, 2, "0D+2", 2, ["crippled"]),
        (4, 1, 2, "1D", 1, ["crippled"]),
        (4, 1, 3, "1D", 9, ["crippled"]),  # +75% starts a second step
        (4, 5, 2, "4D", 12, []),  # +250% is 10 pips
        (4, 3, 4, "4D", 12, ["crippled"]),  # +300% is allowed, but its 12 pips are all that the class can have
        (4, 13, 1, "4D", 12, ["crippled", "max"]),
    ],
)
def test_drop_tanks(days, tanks, each, agility, space, expected):
    spec = {"consumables_days": days, "drop_tanks": tanks, "drop_tank_days": each}
    found = errors("starfighter", maneuverability=agility, space=space, **spec)
    assert found == [f"drop_tanks.{code}" for code in expected]


@pytest.mark.parametrize("budget", [101, 100, 99, 0])
def test_the_budget_is_held_against_the_rounded_total(budget):
    assert errors(custom=custom(100.4), budget=budget) == ["budget"] * (budget < 100)


def test_a_problem_says_what_is_wrong_and_where():
    assert sheet_of(d6("starfighter", hull="5D"))["problems"][0] == {
        "code": "hull.max",
        "level": "error",
        "field": "hull",
        "actual": "5D",
        "limit": "4D+1",
        "message": "A starfighter's hull can be at most 4D+1; this one is 5D.",
        "house": False,
    }


@pytest.mark.parametrize(
    ("spec", "code", "words"),
    [
        ({"hyperdrive": 0.99999999}, "hyperdrive.min", "this one is ×0.99999999."),
        ({"hyperdrive": 1e-9}, "hyperdrive.min", "this one is ×0.000000001."),
        ({"custom": custom(10), "budget": 9.99999999}, "budget", "0.00000001 credits over its budget of 9.99999999"),
        ({"custom": custom(4999.99)}, "mass.low", "only 0.0999998,"),
        (
            {"baffled_space": 1, "baffled_spare_tanks": 2, "cargo_tons": 1.9999999, "rulings": {"mass_floor": 1}},
            "baffled.cargo",
            "take 2 tons, but the hold carries only 1.9999999 tons",
        ),
    ],
)
def test_a_value_a_hair_past_its_limit_is_not_shown_as_equal_to_it(spec, code, words):
    assert words in message(d6(**spec), code)
