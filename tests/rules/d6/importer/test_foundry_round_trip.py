"""Our own Foundry actor reads back as the same design, with whatever was changed in Foundry."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from rules.d6.spec import PrintedValues, Sensors
from rules.d6.system import D6
from rules.dice import Dice
from tests.rules.d6.importer.test_other_tools import TABLES, read
from tests.rules.d6.ships_with_effects import EVERY_EFFECT, gunboat, with_plating
from tests.rules.shorthands import d6, evaluated, weapon

TEXT = st.text(max_size=20) | st.sampled_from(["Hull: 9D", "2 Lasers (fire-linked)", "<b>@[[x]]", "```"])
DICE = st.integers(0, 30).map(lambda pips: str(Dice(pips)))
COUNT = st.integers(0, 5) | st.integers(0, 50_000)
AMOUNT = st.integers(1, 10**7).map(lambda thousandths: thousandths / 1000)


def some_of(**strategies):
    return st.fixed_dictionaries({}, optional=strategies)


def counts(keys):
    return st.dictionaries(st.sampled_from(sorted(keys)), COUNT, max_size=3)


WEAPONS = some_of(
    type=st.sampled_from(sorted(TABLES.weapons)),
    **dict.fromkeys(("count", "linked", "ammo_capacity", "ammo_loaded"), COUNT),
    **dict.fromkeys(("fire_control", "damage"), DICE),
    **dict.fromkeys(("label", "fire_arc", "space_range", "atmosphere_range", "crew"), TEXT),
)
SPECS = some_of(
    ship_class=st.sampled_from(sorted(TABLES.classes)),
    role=TEXT,
    bays=counts(TABLES.bays),
    passengers=counts(TABLES.passengers),
    accessories=counts([*TABLES.accessories, "house--plating"]),
    sensors=some_of(**dict.fromkeys(Sensors.model_fields, st.fixed_dictionaries({"range": AMOUNT, "dice": DICE}))),
    weapons=st.lists(WEAPONS, max_size=4),
    custom=st.lists(some_of(label=TEXT, cost=AMOUNT), max_size=2),
    crew=some_of(berthed=COUNT, seated=COUNT, droids=COUNT),
    printed=some_of(**dict.fromkeys(PrintedValues.model_fields, TEXT)),
    **dict.fromkeys(("length", "cargo_tons", "hyperdrive", "backup_hyperdrive"), AMOUNT),
    **dict.fromkeys(("hull", "shields", "maneuverability"), DICE),
    **dict.fromkeys(("atmospheric", "drop_ship"), st.booleans()),
    **dict.fromkeys(("space", "baffled_space", "baffled_spare_tanks", "carried_crew"), COUNT),
    **dict.fromkeys(("consumables_days", "drop_tanks", "drop_tank_days"), COUNT),
)
ARMORED = with_plating(gunboat(2), EVERY_EFFECT)
HOUSE_TABLES = evaluated(ARMORED).calculation.tables


def exported(file):
    return D6.exchange.foundry_actor(evaluated(file).calculation)


@given(SPECS, some_of(name=TEXT, market_price=AMOUNT))
def test_any_ship_reads_back_the_same(spec, heading):
    ship = D6.ship_type.model_validate(d6(**spec) | heading)
    actor = D6.exchange.foundry_actor(D6.evaluate(ship, HOUSE_TABLES).calculation)
    assert read(actor, tables=HOUSE_TABLES) == (ship, [], [])


@pytest.mark.parametrize(
    ("ship_class", "kind", "piloting", "gunnery"),
    [
        ("starfighter", "laser", "Starfighter Piloting", "Starship Gunnery"),
        ("capital", "capital-laser", "Capital Ship Piloting", "Capital Ship Gunnery"),
    ],
)
def test_skills_have_foundry_s_names(ship_class, kind, piloting, gunnery):
    actor = exported(d6(ship_class, weapons=[weapon(kind, "1D", "4D")]))
    assert (actor["system"]["skill"]["value"], actor["items"][0]["system"]["skill"]["value"]) == (piloting, gunnery)
    assert actor["system"]["shields"]["skill"] == "Starship Shields"


def test_the_actor_has_the_book_s_values():
    gun = weapon("laser", "1D", "4D", space_range="1-5/10/1,000", crew="3")
    actor = exported(d6(space=5, weapons=[gun], printed={"atmosphere": "300; 875 kmh"}))
    assert actor["system"]["atmospheric"]["kph"] == {"value": 875}
    assert actor["items"][0]["system"]["range"] == {"short": 5, "medium": 10, "long": 1000}
    assert actor["items"][0]["system"]["crew"] == {"value": 3}


def test_a_score_raised_in_foundry_raises_what_was_bought():
    # 4D bought and two platings show as 6D, which becomes 6D+2. The lasers' 4D and 2D+2 show as 6D+2.
    changes = {"name": "Bolder", "system.toughness.score": 20, "items.0.system.damage.score": 21}
    found = read(exported(ARMORED), changes, HOUSE_TABLES)
    expected = gunboat(2, hull="4D+2", weapons=[weapon("laser", "2D", "4D+1", count=2)]) | {"name": "Bolder"}
    assert found.ship == D6.ship_type.model_validate(expected)
    assert found.assumed[0] == "Changed in Foundry: Hull, from 6D to 6D+2."


def test_weapons_fired_added_and_removed_in_foundry():
    tubes = weapon("torpedo", "2D", "9D", count=2, ammo_capacity=4, ammo_loaded=4)
    actor = exported(d6(weapons=[weapon("laser", "2D", "4D"), tubes]))
    ion = {"name": "Ion Cannon", "type": "starship-weapon", "system": {"damage": {"score": 12}}}
    first, second = read(actor, {"items.0": ion, "items.1.system.ammo.value": 2}).ship.spec.weapons
    assert (first.type, first.count, first.ammo_loaded, first.ammo_capacity) == ("torpedo", 2, 1, 4)
    assert (second.type, str(second.damage)) == ("ion", "4D")


def test_a_weapon_renamed_in_foundry_keeps_its_type():
    found = read(exported(d6(weapons=[weapon("ion", "2D", "4D")])), {"items.0.name": "Old Faithful"})
    assert found.ship.as_file()["spec"]["weapons"] == [weapon("ion", "2D", "4D", label="Old Faithful")]


def test_an_empty_launcher_comes_back_empty():
    actor = exported(d6(weapons=[weapon("torpedo", "2D", "9D", ammo_capacity=4, ammo_loaded=4)]))
    [tubes] = read(actor, {"items.0.system.ammo.value": 0}).ship.spec.weapons
    assert (tubes.ammo_loaded, tubes.ammo_capacity) == (0, 4)


def test_a_house_part_that_these_rules_lack_is_named():
    found = read(exported(ARMORED))
    assert (found.ship.spec.accessories, str(found.ship.spec.hull)) == ({}, "4D")
    assert "Left out, as these rules have no such accessories: “plating”." in found.assumed
    assert "Under these rules, Hull is 4D. The actor has 6D." in found.assumed


@pytest.mark.parametrize("flags", [{}, {"shipyard": {"design": "{"}}, {"shipyard": {"design": 7}}])
def test_without_its_design_an_actor_still_buys_no_effect_twice(flags):
    spec = read(exported(ARMORED), {"flags": flags}, HOUSE_TABLES).ship.spec
    designed = evaluated(ARMORED).calculation.spec
    for field in ("hull", "shields", "space", "cargo_tons", "consumables_days", "sensors", "accessories", "weapons"):
        assert getattr(spec, field) == getattr(designed, field)
