"""A Small hull has 20 slots, 140 HP, life support for 60, 1½ for each engine and 2 tons for each empty slot."""

import json

import pytest

from rules.advisor.api_requests import answer_fixes, answer_optimize
from rules.shipped import shipped_tables
from rules.systems import SYSTEMS
from tests.rules.modular.house_tables import CLOAK, house_ship, in_play, stat_block
from tests.rules.shorthands import evaluated, message, reports
from tests.support import codes, sheet_of

ONE = {"house--cloak": 1}
FLYING = {"boosters": 3, "thrusters": 1, "hyperdrives": 1, "nav_computers": 1, "crew": 2}
DEFENSE = ("defense_bonus", "add", "4")


def stats(*effects, **spec):
    return sheet_of(house_ship(*effects, **{"equipment": ONE} | FLYING | spec))["stats"]


def test_without_effects_the_stats_are_the_rules_own():
    assert stats() == {
        "hull_hp": 140, "speed": 4.5, "turning": 1.5, "attack_bonus": 4, "defense_bonus": 1, "cargo_tons": 26,
        "slots_total": 20, "life_support": 60, "jump_turns": 4, "total": 76_000, "people": 2,
    }  # fmt: skip


@pytest.mark.parametrize(
    ("effects", "expected"),
    [
        ([("hull_hp", "multiply", "1/3"), ("hull_hp", "add", "20")], {"hull_hp": 53}),
        ([("speed", "add", "1/2")], {"speed": 5, "attack_bonus": 5}),
        ([("attack_bonus", "multiply", "2"), ("speed", "add", "1")], {"speed": 5.5, "attack_bonus": 10}),
        ([("turning", "multiply", "2"), DEFENSE], {"turning": 3, "defense_bonus": 7}),
        ([("speed", "add", "-9")], {"speed": 0, "attack_bonus": 0}),
        ([("slots_total", "add", "2")], {"slots_total": 22, "cargo_tons": 30}),
        ([("cargo_tons", "add", "5"), ("slots_total", "add", "10")], {"slots_total": 30, "cargo_tons": 41}),
        ([("life_support", "multiply", "1/2")], {"life_support": 30}),
        ([("jump_turns", "add", "-9")], {"jump_turns": 0}),
    ],
)
def test_an_effect_changes_its_stat_and_what_follows_from_it_and_no_price(effects, expected):
    assert stats(*effects) == stats() | expected


def test_additions_count_each_part_and_multipliers_only_once():
    effects = [("hull_hp", "add", "10"), ("hull_hp", "multiply", "2")]
    assert stats(*effects, equipment={"house--cloak": 3})["hull_hp"] == (140 + 30) * 2
    assert stats(*effects, equipment={"house--cloak": 0})["hull_hp"] == 140


def test_an_effect_gives_no_hyperdrive_and_no_cap_on_life_support():
    effects = [("jump_turns", "add", "1"), ("life_support", "add", "1")]
    document = house_ship(*effects, size="colossal", equipment=ONE)
    found = sheet_of(document)["stats"]
    assert (found["jump_turns"], found["life_support"]) == (None, None)
    assert stat_block(document)["Life support"].value == "No limit"
    assert reports(document)


@pytest.mark.parametrize(("step", "errors"), [(0, []), (1, ["life_support.max", "slots.max"])])
def test_the_limits_use_the_changed_slots_and_life_support(step, errors):
    effects = [("slots_total", "add", "5"), ("life_support", "add", "10")]
    document = house_ship(*effects, equipment=ONE, cargo_bays=23 + step, crew=70 + step)
    assert codes(sheet_of(document)) == errors
    if errors:
        assert "with these parts has 25 slots; this ship fills 26." in message(document, "slots.max")


def test_the_advisor_may_use_the_added_slots_and_life_support():
    effects = [("slots_total", "add", "5"), ("life_support", "add", "10")]
    calculation = evaluated(house_ship(*effects, equipment=ONE)).calculation
    options = {each.path: each for each in SYSTEMS["modular"].moves.options(calculation.ship, calculation.tables)}
    assert (options["cargo_bays"].maximum, options["crew"].maximum) == (25, 70)
    assert options[CLOAK].label == "Cloak"


@pytest.mark.parametrize(
    ("stat", "label", "base"),
    [
        ("hull_hp", "Hull", "140 bought"),
        ("speed", "Speed", "4½ from boosters"),
        ("turning", "Turning", "1½ from thrusters"),
        ("attack_bonus", "Attack bonus", "4 from speed"),
        ("defense_bonus", "Defense bonus", "1 from turning"),
        ("cargo_tons", "Cargo", "26 tons of hold"),
        ("slots_total", "Slots", "20 for its size"),
        ("life_support", "Life support", "60 for its size"),
        ("jump_turns", "Hyperdrive", "4 for its size"),
    ],
)
def test_the_stat_block_and_the_report_show_each_working(stat, label, base):
    document = house_ship((stat, "add", "4"), equipment=ONE, **FLYING)
    working = f"{base} + 4 Cloak"
    assert {name: line.working for name, line in stat_block(document).items() if line.working} == {label: working}
    assert working in str(list(SYSTEMS["modular"].reports["Figures"](evaluated(document).calculation)))


def test_the_record_sheet_has_the_changed_hull():
    calculation = evaluated(house_ship(("hull_hp", "add", "60"), equipment=ONE)).calculation
    row = next(iter(SYSTEMS["modular"].exchange.boxes(calculation)))
    assert (row.label, len(row.marks)) == ("Hull 200 HP, 5 a box", 40)


@pytest.mark.parametrize(
    ("size", "defense", "errors"), [("tiny", 6, ["limit.big"]), ("small", 5, []), ("large", 4, [])]
)
def test_a_cloak_for_small_hulls_or_larger(size, defense, errors):
    document = house_ship(DEFENSE, size=size, equipment=ONE, **FLYING)
    limit = {"subject": CLOAK, "test": "at-most", "amount": "0", "when": "sizes.diminutive sizes.tiny"}
    document["edition"]["tables"]["limits"] = [{"key": "big", "origin": "house", **limit}]
    sheet = evaluated(document)
    assert [(error.code, error.field) for error in sheet.errors] == [(code, CLOAK) for code in errors]
    assert sheet.stats["defense_bonus"] == defense


def test_the_advisor_buys_equipment_for_its_effect():
    ship = house_ship(DEFENSE, **FLYING) | {"budget": 69_000 + 2 * 7000}
    request = {"ship": ship, "goals": {"defense_bonus": 1}, "free": ["equipment"]}
    best = answer_optimize(json.dumps(request).encode(), shipped_tables)["ships"][0]
    assert best["spec"]["equipment"] == {"house--cloak": 2}


def test_the_advisor_can_fix_an_overfull_hull_by_removing_equipment():
    ship = house_ship(size="diminutive", equipment={"house--cloak": 4})
    fixes = answer_fixes(json.dumps(ship).encode(), shipped_tables)["fixes"]
    assert {"house--cloak": 3} in [fix["ship"]["spec"].get("equipment") for fix in fixes]


def test_each_damaged_part_stops_its_own_effect():
    ship = in_play(house_ship(DEFENSE, size="large", equipment={"house--cloak": 2}, **FLYING))
    seen = [ship["defense_bonus"]]
    for control in ("break", "break", "fix"):
        ship.do(control, key="equipment-house--cloak")
        seen.append(ship["defense_bonus"])
    assert seen == [8, 4, 0, 4]
    facts = {fact.label: fact for panel in ship.play.sheet(ship.vessel) for fact in panel.facts}
    assert facts["Defense bonus"].working == "0 at this size + 4 Cloak"


def test_a_damaged_weapon_stops_its_effect():
    ship = in_play(house_ship((*DEFENSE, "weapons.w1"), weapons=[{"type": "w1", "id": "a"}]))
    assert ship["defense_bonus"] == 4
    ship.do("break", key="weapon-a")
    assert ship["defense_bonus"] == 0


def test_a_backup_keeps_its_effect_until_it_fails_too():
    ship = in_play(house_ship((*DEFENSE, "backups.sensors"), backups={"sensors": 1}))
    ship.do("break", key="sensors")
    assert ship["defense_bonus"] == 4
    ship.do("break", key="sensors")
    assert ship["defense_bonus"] == 0


def test_damage_is_kept_while_the_part_that_gave_the_hp_is_out():
    ship = in_play(house_ship(("hull_hp", "add", "100"), equipment=ONE))
    ship.do("hit", amount=200)
    ship.do("break", key="equipment-house--cloak")
    assert ship["hull_hp"] == 0
    ship.do("hit", amount=1)
    ship.do("fix", key="equipment-house--cloak")
    assert ship["hull_hp"] == 40


def test_a_jump_takes_the_turns_that_working_parts_give():
    ship = in_play(house_ship(("jump_turns", "add", "-3"), equipment=ONE, **FLYING))
    assert "takes 1 turn" in ship.do("plot")
    ship.do("unplot")
    ship.do("break", key="equipment-house--cloak")
    assert "takes 4 turns" in ship.do("plot")


def test_no_effect_moves_a_destroyed_ship():
    ship = in_play(house_ship(("speed", "add", "2"), equipment=ONE, **FLYING))
    ship.do("hit", amount=140)
    ship.do("destroy")
    assert ship["speed", "moves"] == (0, 0)
