"""What each system's state of play does to a vessel's drawing."""

import pytest

from rules.drawing.draw import draw_ship
from rules.drawing.options import DrawingOptions
from rules.shipped import shipped_tables, stock_ships
from rules.systems import SYSTEMS
from tests.support import ship_file
from tests.vessel_in_play import VesselInPlay

LASERS = {"type": "laser", "damage": "4D", "count": 2}
D6 = ship_file(
    "d6",
    ship_class="transport",
    hull="4D",
    shields="1D",
    space=4,
    hyperdrive=2,
    drop_tanks=2,
    weapons=[LASERS | {"id": "a", "count": 0}, LASERS | {"id": "b"}],
)


def stock(system, key, **spec):
    document = stock_ships(SYSTEMS[system])[key].ship.model_dump(mode="json", exclude_defaults=True)
    return ship_file(system, **document["spec"] | spec)


def drawn(file, **state):
    ship = VesselInPlay(file, **state)
    sheet = ship.system.evaluate(ship.vessel.ship.ship, shipped_tables(ship.system))
    return draw_ship(ship.system, sheet, DrawingOptions(damage=ship.play.drawn_damage(ship.vessel)))


def changed(file, **state):
    """The groups that this state changes, by their first field: whether each is stopped, weakened or just redrawn."""
    groups = set(drawn(file, **state).groups) - set(drawn(file).groups)
    return {(*group.fields, group.id)[0]: mark(group) for group in groups}


def mark(group):
    if group.damaged:
        return "stopped"
    return "weakened" if "partly damaged" in group.label or " lost" in group.label else "redrawn"


@pytest.mark.parametrize("system", SYSTEMS)
def test_a_new_vessel_shows_no_damage(system):
    for key in stock_ships(SYSTEMS[system]):
        description = drawn(stock(system, key)).description.lower()
        assert not any(word in description for word in ("damaged", " lost", "shields down", "destroyed")), key


@pytest.mark.parametrize(
    ("harm", "expected"),
    [
        ({"effect": "one weapon", "weapons": {"weapon-b": 1}}, {"weapons.1": "weakened"}),
        ({"effect": "one arc", "weapons": {"weapon-b": 2}}, {"weapons.1": "stopped"}),
        ({"effect": "no weapons"}, {"weapons.1": "stopped"}),
        ({"effect": "no hyperdrive"}, {"hyperdrive": "stopped"}),
        ({"effect": "no drives"}, {"space": "stopped", "hyperdrive": "stopped"}),
        ({"effect": "moves", "amount": 1}, {"space": "weakened"}),
        ({"effect": "moves", "amount": 4}, {"space": "stopped"}),
        ({"effect": "shields", "amount": 1}, {"shields": "redrawn"}),
    ],
)
def test_a_d6_result_marks_its_own_part(harm, expected):
    assert changed(D6, harms=[harm]) == expected


def test_d6_supplies_and_ion_hits():
    assert "Drop tanks" in drawn(D6).description
    assert "Drop tanks" not in drawn(D6, tanks_dropped=True).description
    assert changed(D6, tanks_dropped=True) == {"drop_tanks": "redrawn"}
    assert drawn(D6, ionized=1).description.endswith("Shields down.")
    launcher = {"id": "t", "type": "torpedo", "damage": "9D", "ammo_capacity": 6, "ammo_loaded": 6}
    bomber = ship_file("d6", ship_class="starfighter", weapons=[launcher])
    assert changed(bomber, rounds={"weapon-t": 5}) == {"weapons.0": "redrawn"}


@pytest.mark.parametrize(
    ("damaged", "expected"),
    [
        ({"boosters": 1}, {"boosters": "weakened"}),
        ({"boosters": 2}, {"boosters": "stopped"}),
        ({"shield-1": 1}, {"shields.1": "stopped", "shields": "redrawn"}),
        ({"bomb_slots": 1}, {"bomb_slots": "stopped"}),
        ({"weapon-0": 1}, {"weapons.0": "weakened"}),
        ({"custom-0": 1}, {"custom.0": "stopped"}),
        ({"sensors": 1}, {}),
        ({"sensors": 2}, {"backups.sensors": "stopped"}),
    ],
)
def test_a_damaged_module_marks_its_own_blocks(damaged, expected):
    weapons = [{"type": stock("modular", "packmule")["spec"]["weapons"][0]["type"], "count": 2}]
    extras = {"bomb_slots": 1, "backups": {"sensors": 1}, "custom": [{"label": "Galley"}]}
    file = stock("modular", "packmule", boosters=2, shields=[100, 100], weapons=weapons, **extras)
    assert changed(file, damaged=damaged) == expected


def test_modular_facings_are_drawn_each_at_its_own_strength():
    file = stock("modular", "packmule", shields=[100, 100])
    assert changed(file, shields=[100, 0]) == {"shields": "redrawn"}
    assert drawn(file, shields=[100, 0]).description.endswith("Shields down: aft.")
    assert "Destroyed" not in drawn(file, hull_damage=10**5).description


def test_exalted_parts_that_are_offline_erratic_or_switched_off():
    file = stock("exalted", "vigilant-heron")
    assert changed(file, offline=["thrusters", "sensors"]) == {"thrusters": "stopped", "systems.sensors": "stopped"}
    rows = range(len(file["spec"]["weapons"]))
    assert changed(file, offline=["weapons"]) == {f"weapons.{index}": "stopped" for index in rows}
    assert changed(file, erratic=1).keys() == {"warp_drive", "thrusters", "shields"}
    assert drawn(file, switched_off=["shields"]).description.endswith("Shields down.")


@pytest.mark.parametrize(
    ("file", "hurt", "destroyed"),
    [
        (D6, {"level": "light"}, {"level": "destroyed"}),
        (stock("modular", "packmule"), {"hull_damage": 1}, {"destroyed": True}),
        (stock("exalted", "vigilant-heron"), {"damage": 1}, {"damage": 22}),
    ],
)
def test_the_least_damage_shows_and_a_wreck_has_no_shields(file, hurt, destroyed):
    assert changed(file, **hurt) == {"damage": "redrawn"}
    assert drawn(file, **destroyed).description.endswith("Destroyed. Shields down.")
