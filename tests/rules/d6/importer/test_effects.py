"""Our own text, read back, buys no effect twice."""

import pytest
from bs4 import BeautifulSoup
from django.template.loader import render_to_string

from designs.exchange.export_text import chat_messages, plain_text
from designs.sheets.builder_state import BuilderState
from rules.d6.system import D6
from rules.engine.text_import import read_stat_blocks
from rules.shipped import shipped_tables
from tests.rules.d6.ships_with_effects import EVERY_EFFECT, gunboat, transport, with_plating
from tests.rules.shorthands import d6, evaluated, weapon


def state_of(file):
    calculation = evaluated(file).calculation
    return BuilderState.for_stored_ship(D6, calculation.tables, calculation.ship, [])


def discord_text(state):
    return "\n".join(chat_messages(state))


def copied_from_a_page(state):
    stats = [*D6.stat_block(state.sheet.calculation), *D6.exchange.own_lines(state.sheet.calculation)]
    return "\n".join(f"{stat.label}{': ' if stat.label else ''}{stat.value}\n{stat.working}" for stat in stats)


def copied_with_badges(state):
    """As a browser copies the stat block: a line for each paragraph, working and note."""
    html = render_to_string("sheet/stat_block.html", {"stats": D6.stat_block(state.sheet.calculation)})
    page = BeautifulSoup(" ".join(html.split()), "html.parser")
    for block in page.select("p, small"):
        block.insert_before("\n")
    return page.text


def design(ship):
    return ship.spec.model_dump(exclude={"role"})


SHIPS = {
    "worked example": with_plating(transport(2)),
    "every effect": with_plating(gunboat(2), EVERY_EFFECT),
    "all multiplied to nothing": with_plating(gunboat(), [(each[0], "0", "multiply") for each in EVERY_EFFECT]),
    "nothing bought": with_plating(transport(hull="0D", cargo_tons=0), [("hull", "2D"), ("cargo_tons", "5")]),
    "slowed to a stop": with_plating(transport(5)),
    "drop-ship": with_plating(transport(space=2, drop_ship=True)),
    "three decimals": with_plating(transport(cargo_tons=1.125), [("cargo_tons", "1/3")]),
    "three decimals unchanged": with_plating(transport(cargo_tons=1.125)),
    "drop tanks": with_plating(
        gunboat(ship_class="starfighter", consumables_days=4, drop_tanks=1, drop_tank_days=3), EVERY_EFFECT
    ),
    "gravity well": with_plating(
        gunboat(ship_class="capital", weapons=[weapon("gravity-well", "1D", "3D")]), EVERY_EFFECT
    ),
    "many weapons": with_plating(
        gunboat(weapons=[weapon(kind, "1D", "7D", count=2) for kind in ("laser", "torpedo", "ion", "tractor")]),
        EVERY_EFFECT,
    ),
    "a note with figures": with_plating(gunboat(), note="Shrugs off a laser. Hull: 9D, Damage: 2D"),
    "a droid with no socket": with_plating(d6(hull="2D", space=1, crew={"seated": 1, "droids": 1})),
    **{
        name: with_plating(gunboat(2), EVERY_EFFECT, name=name)
        for name in ("Plating, heavy (Mk 2)", "Gun booster", "Mk² *plating* [x]", "Refit: heavy")
    },
}


@pytest.mark.parametrize("export", [plain_text, discord_text, copied_from_a_page])
@pytest.mark.parametrize("name", SHIPS)
def test_it_comes_back_as_the_same_design_at_the_same_price(name, export):
    state = state_of(SHIPS[name])
    tables = state.sheet.calculation.tables
    (result,) = read_stat_blocks(export(state), tables)
    assert design(result.ship) == design(state.ship)
    assert D6.evaluate(result.ship, tables).total == state.sheet.total
    assert not [note for note in result.assumed if "these rules" in note.lower() or "Took one" in note]


def test_rules_without_the_part_say_so_and_keep_the_rest():
    state = state_of(with_plating(transport(accessories={"house--plating": 2, "comm": 1})))
    (result,) = read_stat_blocks(plain_text(state), shipped_tables(D6))
    spec = result.ship.spec
    assert (str(spec.hull), spec.space, spec.accessories) == ("4D", 5, {"comm": 1})
    assert "Left out, as these rules have no such accessory: “Armor plating × 2”." in result.assumed
    assert any(note.startswith("Hull is read as 4D bought") for note in result.assumed)


def test_a_value_with_no_working_counts_as_bought():
    tables = state_of(with_plating(transport())).sheet.calculation.tables
    (result,) = read_stat_blocks("Craft: Tug\nSpace: 5\nHull: 4D\nAccessories: Armor plating", tables)
    assert str(result.ship.spec.hull) == "4D"
    assert "Under these rules, Hull is 4D bought + 1D Armor plating." in result.assumed


@pytest.mark.parametrize("name", ["Armor plating", "Green house"])
def test_a_badge_copied_from_the_page_is_not_part_of_a_name(name):
    state = state_of(with_plating(transport(2), name=name))
    text = copied_with_badges(state)
    assert f"{name} × 2 house" in " ".join(text.split())
    (result,) = read_stat_blocks(text, state.sheet.calculation.tables)
    assert D6.evaluate(result.ship, state.sheet.calculation.tables).total == 27_475


@pytest.mark.parametrize("mark", ["", " house", " (house)", " placeholder", " reconstructed"])
def test_any_line_may_have_a_badge_and_a_name_may_end_in_its_word(mark):
    tables = state_of(with_plating(transport(), name="Green house")).sheet.calculation.tables
    marked = ["Hull: 4D", "Ion cannons × 2", "Damage: 3D", "Accessories: Comm, Green house"]
    lines = ["Craft: Safe house", "Type: Flying house", "Space: 5", *(line + mark for line in marked)]
    (result,) = read_stat_blocks("\n".join(lines), tables)
    spec = result.ship.spec
    assert (result.ship.name, spec.role) == ("Safe house", "Flying house")
    assert spec.accessories == {"comm": 1, "house--plating": 1}
    assert [(each.type, each.count, each.label) for each in spec.weapons] == [("ion", 2, "")]
