import json

import pytest

from designs.ship_form.d6.hints import form_hints
from rules.advisor.fixes import find_fixes
from rules.d6.project.variants import allowances
from rules.d6.system import D6
from rules.dice import Dice
from tests.rules.d6.ships_with_effects import EVERY_EFFECT, PLATING, gunboat, transport, with_plating
from tests.rules.shorthands import evaluated, message
from tests.support import codes, sheet_of

ONE_LAYER = {"house--one-plating": {"name": "One layer", "subject": PLATING, "test": "at-most", "amount": "1"}}


def calculated(ship, effects=EVERY_EFFECT):
    return evaluated(with_plating(ship, effects)).calculation


def test_the_worked_example():
    sheet = sheet_of(with_plating(transport(2), limits=ONE_LAYER))
    figures = sheet["figures"]
    assert (figures["independent"], figures["mass_modifier"], figures["dependent"]) == (17_500, 0.35, 9_975)
    assert sheet["total"] == 27_475
    assert (sheet["stats"]["hull"], sheet["stats"]["space"]) == ("6D", 3)
    assert (figures["atmosphere_kmh"], figures["hull_unshielded"]) == (750, "4D")
    assert codes(sheet) == ["limit.house--one-plating"]


def test_effects_change_no_price():
    assert calculated(gunboat()).total == calculated(gunboat(), []).total


def test_every_stat_is_given_and_people_leave_out_droids():
    calculation = calculated(gunboat(crew={"berthed": 2, "seated": 1, "droids": 4}, passengers={"seat": 6}))
    assert D6.stats(calculation).keys() == calculation.tables.stat_types.keys()
    assert D6.stats(calculation)["people"] == 9


def test_the_stat_block_gives_each_changed_stat_with_its_working():
    lines = {stat.label: (stat.value, stat.working) for stat in D6.stat_block(calculated(gunboat())) if stat.working}
    assert lines == {
        "Cargo Capacity": ("45 tons (22.5 m³)", "(100 tons bought − 10 Armor plating) × ½ Armor plating"),
        "Consumables": ("1 month", "30 days bought + 5 Armor plating"),
        "Maneuverability": ("1D", "2D bought − 1D Armor plating"),
        "Space": ("4", "5 bought − 1 Armor plating"),
        "Hull": ("5D (3D with particle shields down)", "4D bought + 1D Armor plating"),
        "Shields": ("1D+2", "1D bought + 2 pips Armor plating"),
        "Passive": ("15/0D+1", "0D bought + 1 pip Armor plating"),
        "Scan": ("30/1D+1", "1D bought + 1 pip Armor plating"),
        "Fire Control": ("3D", "2D bought + 1D Armor plating"),
        "Damage": ("5D+1", "4D bought + 1D+1 Armor plating"),
    }


def test_a_cap_is_checked_against_what_was_bought():
    assert codes(sheet_of(with_plating(transport(hull="7D")))) == []
    assert codes(sheet_of(with_plating(transport(space=11)))) == ["space.max"]


@pytest.mark.parametrize(
    ("stat", "amount", "cap", "beyond", "level"),
    [
        ("hull", "1D", "8D", "8D+1", 24),
        ("shields", "1D", "5D", "5D+1", 15),
        ("maneuverability", "-1D", "2D", "2D+1", 6),
        ("space", "2", 12, 13, 12),
    ],
)
def test_an_effect_moves_a_cap_with_its_hint_and_the_advisors_range(stat, amount, cap, beyond, level):
    effects = [(f"max_{stat}", amount)]
    assert codes(sheet_of(with_plating(transport(**{stat: cap}), effects))) == []
    assert f"can be at most {cap};" in message(with_plating(transport(**{stat: beyond}), effects), f"{stat}.max")
    calculation = calculated(transport(), effects)
    assert form_hints(calculation).hints[stat].startswith(f"Max {cap} (")
    options = {option.path: option for option in D6.moves.options(calculation.ship, calculation.tables)}
    assert options[stat].maximum == level


def test_drop_tanks_follow_the_stats_after_effects():
    fighter = gunboat(ship_class="starfighter", consumables_days=1, drop_tanks=1, drop_tank_days=3)
    sheet = sheet_of(with_plating(fighter, EVERY_EFFECT))
    # 3 days on 6 are one step: 1 Space and 2 pips.
    assert (sheet["figures"]["space_with_tanks"], sheet["figures"]["maneuverability_with_tanks"]) == (3, "0D+1")
    assert codes(sheet) == []


def test_spare_baffled_tanks_need_the_hold_that_is_left():
    ship = transport(baffled_space=1, baffled_spare_tanks=1)
    assert codes(sheet_of(with_plating(ship))) == []
    assert codes(sheet_of(with_plating(ship, [("cargo_tons", "-100")]))) == ["baffled.cargo"]


def test_the_record_sheet():
    boxes = {row.label: len(row.marks) for row in D6.exchange.boxes(calculated(gunboat(consumables_days=10)))}
    assert (boxes["Shield dice lost"], boxes["Maneuver dice lost"], boxes["Days of supply"]) == (2, 1, 15)


def test_the_foundry_actor():
    actor = json.loads(json.dumps(D6.exchange.foundry_actor(calculated(gunboat()))))
    ship = actor["system"]
    laser, gear = (item["system"] for item in actor["items"])
    assert (ship["toughness"]["score"], ship["shields"]["value"], ship["maneuverability"]["score"]) == (15, 5, 3)
    assert (ship["move"]["value"], ship["atmospheric"]["kph"]["value"]) == (4, 800)
    assert (ship["cargo_capacity"]["value"], ship["sensors"]["types"]["scan"]["score"]) == (45, 4)
    assert (laser["fire_control"]["score"], laser["damage"]["score"]) == (9, 16)
    assert "4D bought + 1D Armor plating" in gear["description"]


@pytest.mark.parametrize(("rating", "text"), [("firepower", "2 × 5D+1"), ("sensing", "2 modes, up to 1D+1")])
def test_the_advisors_ratings(rating, text):
    rate = D6.moves.ratings[rating]
    assert rate(calculated(gunboat())) > rate(calculated(gunboat(0)))
    assert D6.moves.descriptions[rating](calculated(gunboat())).text == text


@pytest.mark.parametrize(
    ("part", "test", "amount", "count"),
    [
        (PLATING, "at-most", "0", 0),
        (PLATING, "at-least", "3", 3),
        ("bays.starfighter", "at-least", "1", 1),
        ("passengers.seat", "at-least", "2", 2),
        ("weapons.torpedo", "at-least", "1", 1),
        ("weapons.laser", "at-most", "1", 1),
        ("weapons.laser", "at-most", "0", 0),
        ("classes.transport", "at-most", "0", 0),
    ],
)
def test_a_fix_can_add_or_drop_any_part(part, test, amount, count):
    limits = {"house--rule": {"subject": part, "test": test, "amount": amount}}
    calculation = evaluated(with_plating(gunboat(), limits=limits)).calculation
    sheets = [D6.evaluate(fix.ship, calculation.tables) for fix in find_fixes(D6, calculation.tables, calculation.ship)]
    assert any(sheet.legal and sheet.calculation.part_counts.get(part, 0) == count for sheet in sheets)


def test_a_variant_is_compared_after_effects():
    used = {each.label: each for each in allowances(calculated(gunboat(0)), calculated(gunboat(1)))}
    assert (used["Hull"].parent, used["Hull"].variant, used["Hull"].is_within_limit) == ("4D", "5D", False)
    assert used["Space"].is_within_limit
    assert Dice.parse(used["Laser cannons: damage"].variant) == Dice.parse("5D+1")
