import json

import pytest

from rules.dice import Dice
from rules.models import Edition
from rules.reader import evaluate_file
from rules.store.editions import core_edition_id, core_edition_ids, core_tables, edition_tables
from rules.systems import SYSTEMS
from tests.rules.store.editing import TABLES, add, edit, row_url, rows, submit
from tests.support import EXAMPLES, ship_file

D6 = SYSTEMS["d6"]
X_WING = EXAMPLES["d6-x-wing"]["ship"]
OPEN_TABLES = [pair for pair in TABLES if not SYSTEMS[pair[0]].tables_type.row_types()[pair[1]].fixed_keys]
# What a copy of the table's last row must change to be allowed beside it.
DISTINCT = {
    "gravity_bands": {"within": "10"},
    "atmosphere": {"space": "13"},
    "difficulties": {"number": "40", "design_up_to": "900,000,000", "prototype_up_to": "900,000,000"},
    "weapon_positions": {"size": "house-titanic"},
    "shield_layouts": {"size": "house-titanic"},
    "early_jumps": {"turns_left": "7"},
    "warp_speeds": {"brynns": "13"},
    "crew_penalties": {"from_share": "10%"},
}
RULES = {"effects": {"amount": "1"}, "limits": {"test": "at-most", "amount": "1"}}


def priced(document, tables=None):
    return evaluate_file(json.dumps(document).encode(), (lambda system: tables) if tables else core_tables)[1]


def copy_last_row(client, system, table, **typed):
    return edit(client, system, table, rows(system, table).last().key, _saveasnew="1", **typed)


@pytest.mark.slow
@pytest.mark.parametrize(("system", "table"), TABLES)
def test_saving_any_shipped_row_unchanged_keeps_its_origin_and_the_edition(admin_client, system, table):
    editions = core_edition_ids()
    origins = dict(rows(system, table).values_list("key", "origin"))
    for key in origins:
        assert edit(admin_client, system, table, key) == {}, key
        assert core_edition_ids() == editions, key
    assert dict(rows(system, table).values_list("key", "origin")) == origins


@pytest.mark.slow
@pytest.mark.parametrize(("system", "table"), OPEN_TABLES)
def test_a_row_can_be_added_and_retired(admin_client, system, table):
    if table in ("weapon_positions", "shield_layouts"):
        copy_last_row(admin_client, system, "sizes", name="Titanic")
        edit(admin_client, system, table, "house-titanic", retired="on")
    if table in RULES:
        part = next(iter(core_tables(SYSTEMS[system]).parts))
        stat = next(iter(core_tables(SYSTEMS[system]).stat_types))
        cells = RULES[table] | {"part": part, "stat": stat, "subject": part}
        assert add(admin_client, system, table, name="New part", **cells) == {}
    else:
        typed = DISTINCT.get(table, {}) | {"retired": ""}
        assert copy_last_row(admin_client, system, table, name="New part", **typed) == {}
    added = core_tables(SYSTEMS[system]).table(table)["house-new-part"]
    assert (added.origin, added.retired) == ("house", False)
    assert edit(admin_client, system, table, "house-new-part", retired="on") == {}
    assert core_tables(SYSTEMS[system]).table(table)["house-new-part"].retired


def test_an_edit_makes_a_house_row_and_prices_new_ships_at_once(admin_client):
    assert edit(admin_client, "d6", "weapons", "laser", price="1,250", max_damage="6d + 4") == {}
    laser = core_tables(D6).weapons["laser"]
    assert (laser.origin, laser.max_damage) == ("house", Dice.parse("7D+1"))
    line = next(line for line in priced(X_WING).lines if line.field == "weapons.0")
    # Nine dice, doubled for a starfighter.
    assert (line.amount, line.origin) == (1250 * 9 * 2, "house")


def test_an_old_edition_is_unchanged_by_an_edit(admin_client):
    old = core_edition_id(D6)
    content = Edition.objects.get(pk=old).content
    edit(admin_client, "d6", "weapons", "laser", price="1,250")
    edition_tables.cache_clear()
    assert core_edition_id(D6) != old
    assert Edition.objects.get(pk=old).content == content
    assert priced(X_WING, edition_tables(old)).total == 193_957


def test_typing_the_shipped_value_back_restores_the_origin_and_the_edition(admin_client):
    shipped = core_edition_id(D6)
    edit(admin_client, "d6", "constants", "cargo_price", value="80")
    assert core_tables(D6).constants["cargo_price"].origin == "house"
    edit(admin_client, "d6", "constants", "cargo_price", value="75 cr")
    assert core_edition_id(D6) == shipped


def test_a_retired_part_keeps_its_origin_and_its_price(admin_client):
    edit(admin_client, "d6", "weapons", "laser", retired="on")
    sheet = priced(X_WING)
    assert (sheet.total, sheet.legal) == (193_957, True)
    assert "part.retired" in [problem.code for problem in sheet.advice]
    assert core_tables(D6).weapons["laser"].origin == "source"


def test_a_renamed_part_keeps_its_key_and_its_price(admin_client):
    edit(admin_client, "d6", "weapons", "laser", name="Beam guns", key="beam")
    sheet = priced(X_WING)
    assert sheet.total == 193_957
    assert "Beam guns" in [line.label for line in sheet.lines]


def test_an_added_part_can_be_bought(admin_client):
    assert add(admin_client, "d6", "accessories", name="Cloaking device", price="1,250") == {}
    ship = ship_file("d6", ship_class="transport", accessories={"house-cloaking-device": 2})
    assert priced(ship).total == 2500


@pytest.mark.parametrize(
    ("system", "table", "key", "field", "typed", "message"),
    [
        ("d6", "weapons", "laser", "price", "lots", "Write it like 200,000"),
        ("d6", "weapons", "laser", "price", "-5", "negative"),
        ("d6", "weapons", "laser", "price", "1e999999", "Write a number"),
        ("d6", "weapons", "laser", "price", "", "required"),
        ("d6", "weapons", "laser", "name", "", "required"),
        ("d6", "weapons", "laser", "name", "blasters", "has this name"),
        ("d6", "weapons", "laser", "max_damage", "4x", "Write dice"),
        ("d6", "weapons", "laser", "max_damage", "0D", "can't be below"),
        ("d6", "weapons", "torpedo", "round_share", "", "both ammunition shares"),
        ("d6", "classes", "capital", "consumables_divisor", "0", "more than 0"),
        ("d6", "constants", "mass_divisor", "value", "0", "more than 0"),
        ("d6", "constants", "drop_ship_min_space", "value", "3", "above its most"),
        ("d6", "switches", "sensor_dice", "value", "lowest", "valid choice"),
        ("d6", "passengers", "cell-1d", "counts_as", "cell-2d", "price of its own"),
        ("d6", "posts", "medical", "one_per", "1", "never stop growing"),
        ("d6", "difficulties", "easy", "design_up_to", "10", "higher cost"),
        ("d6", "atmosphere", "space-1", "space", "2", "can't share"),
        ("modular", "early_jumps", "1", "destroyed", "6%", "add up to 100%"),
        ("modular", "sizes", "tiny", "slots", "9" * 30, "must be from"),
        ("exalted", "frames", "small", "min_crew", "0", "must be from"),
    ],
)
def test_a_row_that_would_break_costing_is_refused_at_the_field(
    admin_client, system, table, key, field, typed, message
):
    editions = core_edition_ids()
    stored = rows(system, table).get(key=key).cells()
    errors = edit(admin_client, system, table, key, **{field: typed})
    assert list(errors) == [field]
    assert message in errors[field][0]
    assert (core_edition_ids(), rows(system, table).get(key=key).cells()) == (editions, stored)


def test_the_last_class_cannot_be_retired(admin_client):
    *others, last = rows("d6", "classes").values_list("key", flat=True)
    for key in others:
        assert edit(admin_client, "d6", "classes", key, retired="on") == {}
    assert list(edit(admin_client, "d6", "classes", last, retired="on")) == ["retired"]


def test_names_with_no_latin_letters_get_keys_of_their_own(admin_client):
    for name in ("Ангар", "格納庫"):
        assert add(admin_client, "d6", "bays", name=name, price="1") == {}
    bays = core_tables(D6).bays
    assert (bays["house-part"].name, bays["house-part-2"].name) == ("Ангар", "格納庫")


def test_a_name_is_free_again_only_while_its_row_is_retired(admin_client):
    assert list(add(admin_client, "d6", "bays", name="Speeder bay", price="1")) == ["name"]
    edit(admin_client, "d6", "bays", "speeder", retired="on")
    assert add(admin_client, "d6", "bays", name="Speeder bay", price="1") == {}
    assert list(submit(admin_client, row_url("d6", "bays", "speeder"), retired="")) == ["name"]


@pytest.mark.parametrize("key", ["dock", "house-dock", "Ангар"])
def test_a_typed_key_that_is_taken_or_unusable_is_refused(admin_client, key):
    add(admin_client, "d6", "bays", name="First", key="Dock", price="1")
    assert list(add(admin_client, "d6", "bays", name="Second", key=key, price="1")) == ["key"]
