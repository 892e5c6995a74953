import pytest

from tests.rules.shorthands import custom, d6, sensors, weapon
from tests.support import codes, sheet_of

UNIT_MASS = {"mass_floor": 1}
FOUR_MODES = sensors(passive=(30, "0D"), scan=(60, "1D"), search=(100, "2D"), focus=(6, "3D"))


def figure(name, *args, **spec):
    return sheet_of(d6(*args, **spec))["figures"][name]


@pytest.mark.parametrize(
    ("table", "prices"),
    [
        ("bays", {"speeder": 1000, "walker": 10_000, "starfighter": 2500, "transport": 25_000}),
        ("passengers", {"seat": 1000, "steerage": 2500, "cell-1d": 2 * 2500, "cell-2d": 3 * 2500, "standard": 5000}),
        ("passengers", {"cozy": 7500, "comfortable": 10_000, "affluent": 20_000, "luxurious": 50_000}),
        ("accessories", {"comm": 500, "subspace-radio": 5000, "hypertransceiver": 50_000, "military-comm": 2 * 500}),
        ("accessories", {"military-subspace-radio": 2 * 5000, "military-hypertransceiver": 2 * 50_000}),
        ("accessories", {"nav-computer": 2000, "astromech-socket": 1000, "ejection-seat": 1000, "escape-pod": 1200}),
        ("accessories", {"sensor-jammer": 1500, "sensor-decoy": 1000, "medical-bay": 3000}),
        ("accessories", {"clinic": 25_000, "hospital": 125_000}),
    ],
)
def test_counted_parts(table, prices):
    for key, price in prices.items():
        assert figure("independent", **{table: {key: 3}}) == 3 * price


@pytest.mark.parametrize(
    ("kind", "per_die", "with_ammunition"),
    [
        ("blaster", 750, 1),
        ("laser", 1000, 1),
        ("capital-laser", 8000, 1),
        ("ion", 1000, 1),
        ("capital-ion", 8000, 1),
        ("torpedo", 500, 1 + 10 * 0.10 + 4 * 0.25),
        ("capital-torpedo", 4000, 1 + 10 * 0.10 + 4 * 0.25),
        ("missile", 375, 1 + 10 * 0.15 + 4 * 0.50),
        ("capital-missile", 3000, 1 + 10 * 0.15 + 4 * 0.50),
        ("tractor", 2000, 1),
        ("capital-tractor", 16_000, 1),
        ("gravity-well", 100_000, 1),
    ],
)
def test_weapons_are_paid_by_the_mount_and_not_by_the_barrel(kind, per_die, with_ammunition):
    mounts = weapon(kind, "2D+1", "3D+2", count=2, linked=4, ammo_capacity=10, ammo_loaded=4)
    assert figure("independent", weapons=[mounts]) == per_die * 6 * with_ammunition * 2


@pytest.mark.parametrize(
    ("modes", "switch", "price"),
    [
        (FOUR_MODES, "sum", 1000 * (0 + 1 + 2 + 3) * 2 * 2 * 2 * 2),
        (FOUR_MODES, "highest", 1000 * 3 * 2 * 2 * 2 * 2),
        (sensors(passive=(45, "0D+1")), "sum", 1000 * 1 / 3 * 45 / 15),
        (sensors(passive=(45, "0D"), scan=(90, "0D")), "sum", 0),
    ],
)
def test_sensors(modes, switch, price):
    assert figure("independent", sensors=modes, rulings={"sensor_dice": switch}) == pytest.approx(price)


@pytest.mark.parametrize(
    ("ship_class", "independent", "dependent", "divisor"),
    [
        ("starfighter", 2 * 75_000, (4000 + 6000) * 3 * 0.5, 600),
        ("transport", 75_000, (4000 + 6000) * 1.5, 1200),
        ("capital-transport", 75_000, (32_000 + 48_000) * 1.5, 1200),
        ("capital", 75_000 / 2, (32_000 + 48_000) * 0.75 * 2, 2400),
    ],
)
def test_the_order_of_the_sum(ship_class, independent, dependent, divisor):
    crew = {"berthed": 1, "seated": 2, "droids": 5}
    sheet = sheet_of(d6(ship_class, cargo_tons=1000, hull="1D", shields="1D", crew=crew, consumables_days=24))
    rest = independent + dependent + 5000 + 2 * 1000
    assert (sheet["figures"]["independent"], sheet["figures"]["dependent"]) == (independent, dependent)
    assert sheet["total"] == rest + rest * 24 / divisor


@pytest.mark.parametrize(
    ("spec", "price"),
    [
        ({"hyperdrive": 2, "backup_hyperdrive": 10}, 20_000 / 2 + 20_000 / 10),
        ({"maneuverability": "1D+1"}, 3750 * 4 / 3),
        ({"space": 2}, 2500 * 2),
        ({"space": 2, "drop_ship": True}, 2500 * 2 * 2),
        ({"space": 2, "atmospheric": False, "baffled_space": 1}, 2500 * 2 / 2 + 50_000),
        ({"space": 2, "atmospheric": False, "drop_ship": True}, 2500 * 2 * 2 / 2),
        ({"baffled_space": 2, "baffled_spare_tanks": 3}, 100_000 + 3 * 7000),
        ({"baffled_spare_tanks": 3}, 0),
    ],
)
def test_dependent_systems(spec, price):
    assert figure("dependent", rulings=UNIT_MASS, **spec) == price


def test_a_spare_tank_is_a_share_of_the_drives_final_cost():
    drive = 50_000 * 4 * 2  # mass modifier 400,000 × ½ ÷ 50,000, doubled for the class
    spec = {"custom": custom(400_000), "baffled_space": 1, "baffled_spare_tanks": 1}
    assert figure("dependent", "capital", **spec) == drive + drive * 7 / 100


@pytest.mark.parametrize(
    ("rulings", "modifier"),
    [
        (None, 2 * 20_000 / 50_000),
        ({"mass_from": "list-price"}, 20_000 / 50_000),
        ({"mass_floor": 1}, 1),
        ({"mass_floor": 0.5}, 0.8),
        ({"mass_floor": 0.5, "mass_from": "list-price"}, 0.5),
        ({"wild_one": "always"}, 0.8),
    ],
)
def test_mass_switches(rulings, modifier):
    assert figure("mass_modifier", "starfighter", custom=custom(20_000), rulings=rulings) == modifier


def test_drop_tank_days_are_paid_as_consumables():
    spec = {"custom": custom(30_000), "consumables_days": 4, "drop_tanks": 2, "drop_tank_days": 3}
    assert figure("consumables", "starfighter", **spec) == 60_000 / 600 * (4 + 2 * 3)


@pytest.mark.parametrize(
    ("costs", "amounts"), [([0.49], [0]), ([2.5], [3]), ([0.5, 0.5], [1, 1, -1]), ([0.4, 0.1], [0, 0, 1])]
)
def test_only_the_total_is_rounded_and_halves_go_up(costs, amounts):
    sheet = sheet_of(d6(custom=[{"cost": cost} for cost in costs]))
    assert [line["amount"] for line in sheet["lines"]] == amounts
    assert sheet["total"] == sum(amounts)


def test_nothing_unpriced_is_shown_as_free():
    sheet = sheet_of(d6(weapons=[weapon(None, "1D", "4D")], custom=[{"label": "Cloak"}]))
    assert [line["amount"] for line in sheet["lines"]] == [None, None]
    assert codes(sheet) == ["weapon.type"]
    assert "custom.unpriced" in codes(sheet, "advice")


def test_a_line_names_its_origin():
    sheet = sheet_of(d6(passengers={"seat": 1, "standard": 1, "cozy": 1}, custom=custom(1)))
    assert [line["origin"] for line in sheet["lines"]] == ["reconstructed", "source", "placeholder", "house"]
