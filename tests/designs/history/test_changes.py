"""The difference between two ships, in the game's terms."""

import pytest

from designs.history.changes import find_changes
from designs.history.effects import error_changes, stat_changes
from designs.history.pairing import FieldPairing
from tests.designs.history.example_ships import LASER, priced, tables_with, x_wing
from tests.support import ship_file


def described(old, new):
    old, new = (side if not isinstance(side, dict) else priced(side) for side in (old, new))
    return [str(change) for change in find_changes(old, new, FieldPairing(old, new))]


@pytest.mark.parametrize(
    ("spec", "expected"),
    [
        ({"hull": "4D+1"}, "Hull 4D → 4D+1"),
        ({"shields": "0D"}, "Shields 1D → 0D"),
        ({"hyperdrive": None}, "Hyperdrive ×1 → None"),
        ({"cargo_tons": 2}, "Cargo 110 kg → 2 tons"),
        ({"consumables_days": 3}, "Consumables 1 week → 3 days"),
        ({"atmospheric": False}, "Flies in atmosphere Yes → No"),
        ({"ship_class": "transport"}, "Class Starfighter → Space transport"),
        ({"role": "Escort"}, "Role None → “Escort”"),
        ({"carried_crew": 0}, "Crews of carried craft 1 a bay → 0"),
        ({"custom": [{"label": "Cloak", "cost": 5}]}, "Added Cloak"),
    ],
)
def test_a_field_reads_as_the_builder_shows_it(spec, expected):
    assert described(x_wing(), x_wing(**spec)) == [expected]


def test_a_count_of_zero_is_no_change_from_a_blank():
    assert described(x_wing(), x_wing(accessories={"comm": 0})) == []


def test_a_row_is_followed_by_its_id_through_reordering():
    new = x_wing({"id": "ion", "type": "ion", "count": 2})
    new["spec"]["weapons"].reverse()
    new["spec"]["weapons"][2]["damage"] = "5D"
    assert described(x_wing(), new) == [
        "Added Ion cannons × 2",
        "Laser cannons: Damage 6D → 5D",
        "Reordered the weapons",
    ]


def test_rows_without_ids_are_followed_by_what_they_hold():
    old, new = (ship_file("modular", size="tiny", shields=shields) for shields in ([50, 60, 70], [60, 80]))
    assert described(old, new) == [
        "Removed shield generator",
        "Shield generator: Shield HP 70 → 80",
    ]


def test_the_ids_that_the_builder_gives_a_stock_ship_are_no_change():
    stock = x_wing()
    edited = x_wing()
    for index in (0, 1):
        del stock["spec"]["weapons"][index]["id"]
        edited["spec"]["weapons"][index]["id"] = f"row-{index + 1}"
    assert described(stock, edited) == []
    del edited["spec"]["weapons"][0]
    edited["spec"]["weapons"][0]["ammo_loaded"] = 2
    assert described(stock, edited) == ["Removed Laser cannons", "Proton torpedoes: Ammo loaded 6 → 2"]


def test_exalted_parts_are_named_without_their_prices():
    old = ship_file("exalted", frame="small", artifact=1, systems=["sensors"])
    new = ship_file("exalted", frame="medium", warp_drive="standard")
    assert described(old, new) == [
        "Artifact rating Artifact 1 → Artifact N/A",
        "Frame Small frame → Medium frame",
        "Warp drive None → Standard engine",
        "Removed Sensor array",
    ]


def test_a_counted_part_that_only_one_edition_has_is_named_in_both_directions():
    house = priced(
        x_wing(accessories={"house-bar": 2}), tables_with("d6", "accessories", {"house-bar": {"name": "Bar"}})
    )
    assert (described(x_wing(), house), described(house, x_wing())) == (["Bar 0 → 2"], ["Bar 2 → 0"])


def test_the_stat_block_shows_what_follows_from_a_change():
    found = list(stat_changes(priced(x_wing()), priced(x_wing(LASER, space=9))))
    assert ("Atmosphere", "365; 1,050 kmh", "400; 1,150 kmh") in found
    assert [stat.label for stat in found] == ["Base Cost", "Space", "Atmosphere"]


def test_an_error_stays_with_its_row_when_the_row_moves():
    old = x_wing(LASER | {"fire_control": "4D"}, space=13)
    new = x_wing(LASER | {"fire_control": "4D"}, hull="5D")
    new["spec"]["weapons"].reverse()
    old = priced(old)
    new = priced(new)
    found = [[error.problem.code for error in errors] for errors in error_changes(old, new, FieldPairing(old, new), [])]
    assert found == [["hull.max"], ["space.max"], ["weapon.fire_control"]]
