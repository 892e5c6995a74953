import re

import pytest

from designs.ship_form.parsing import form_values
from designs.ship_form.systems import layout_for
from rules.reader import read_ship
from rules.shipped import shipped_tables
from rules.systems import SYSTEMS
from tests.builder_tab import Tab
from tests.support import EXAMPLES


def typed_in(client, name):
    ship = read_ship(EXAMPLES[name]["ship"])
    system = SYSTEMS[ship.system]
    tab = Tab(client, f"/build/{system.key}/")
    tab.edit(form_values(ship, layout_for(system, shipped_tables(system))))
    return Tab(client, tab.url)


@pytest.mark.parametrize("name", EXAMPLES)
def test_an_example_shows_its_total_and_marks_each_error_on_a_field(client, name):
    expected = EXAMPLES[name]["expected"]
    tab = typed_in(client, name)
    page = tab.opened
    assert page.total == expected["total"]
    marked = {field for field, mark in page.state["fields"].items() if mark.get("level") == "error"}
    assert bool(marked) == bool(expected["errors"])
    linked = set(re.findall(r'data-go="([^"]+)"', page.html))
    assert marked <= linked <= set(re.findall(r'data-name="([^"]+)"', page.html))
    for view in re.findall(r'data-view="([^"]+)"', page.html):
        assert f'role="tabpanel" aria-label="{view}"' in tab.view(view).html


def test_a_line_opens_to_its_working_and_links_to_its_rule(x_wing):
    answer = x_wing.edit()
    assert "Laser cannons 18,000 1,000 × (3D + 6D) × 2 for a starfighter" in answer.text
    assert 'href="/rules/d6/#weapons"' in answer.html


def test_the_shown_lines_add_up_to_the_shown_total(x_wing):
    amounts = re.findall(r'id="line-.*?<span>(−?[\d,]+)</span>\s*</summary>', x_wing.edit().html, re.S)
    assert sum(int(amount.replace(",", "").replace("−", "-")) for amount in amounts) == 193_957


def test_sections_and_rows_show_their_own_prices(x_wing):
    amounts = x_wing.edit().state["amounts"]
    # 500 × 11D × (1 + 6 × 10% + 6 × 25%) × 2 for the torpedoes
    assert (amounts["weapons.guns"], amounts["weapons.tubes"], amounts["weapons"]) == (
        "18,000 cr",
        "34,100 cr",
        "52,100 cr",
    )


@pytest.mark.parametrize(("budget", "remainder", "legal"), [("193,957", "0 left", True), ("193,956", "1 over", False)])
def test_the_budget_shows_what_is_left(x_wing, budget, remainder, legal):
    answer = x_wing.edit(budget=budget)
    assert f"Budget {budget} {remainder}" in answer.text
    assert ("Broken limits" not in answer.text) == legal


def test_errors_stand_apart_from_advice(x_wing):
    text = x_wing.edit({"weapons.guns.type": "capital-laser", "space": "13"}).text
    assert re.search("Broken limits .*Space can be at most 12.* Advice .*capital-scale", text)


def test_a_weapon_with_no_type_is_unpriced_not_free(x_wing):
    assert x_wing.edit({"weapons.guns.type": ""}).state["amounts"]["weapons.guns"] == "unpriced"


def test_what_does_not_apply_to_the_class_is_folded(x_wing):
    assert x_wing.edit().state["folds"].items() >= {"bays": "not on a starfighter", "tanks": "none fitted"}.items()
    assert (
        x_wing.edit(ship_class="capital").state["folds"].items()
        >= {"bays": "", "tanks": "not on a capital ship"}.items()
    )


def test_a_placeholder_is_marked_at_its_field_and_its_line(client):
    answer = Tab(client, "/build/modular/").edit({"weapons.a.type": "w1"})
    assert answer.mark("weapons.a.type")["origin"] == "placeholder"
    assert "w1 weapon placeholder 2,000" in answer.text


def test_the_slot_grid_draws_every_slot_and_the_excess(client):
    html = typed_in(client, "modular-breaks-slots-max").opened.html
    squares = re.findall(r'<path class="([\w-]+)" d="([^"]*)"', html)
    assert sum(path.count("M") for style, path in squares if style.startswith("series")) == 13
    assert [path.count("M") for style, path in squares if style == "excess-slot"] == [1]


def test_users_text_stays_text(x_wing):
    hostile = '"><script>alert(1)</script>'
    x_wing.edit({"name": hostile, "weapons.guns.label": hostile, "weapons.guns.damage": "9D", "role": hostile})
    x_wing.edit({"hull": hostile, "weapons.x-y.type": hostile})
    pages = [x_wing.client.get(url).content.decode() for url in ("/", "/ships/", x_wing.url)]
    for html in (*pages, x_wing.edit().html, x_wing.view("Stat block").html):
        assert "&lt;script&gt;alert" in html
        assert "<script>alert" not in html


@pytest.mark.parametrize("url", ["/build/traveller/", "/build/d6/?from=nothing"])
def test_an_unknown_system_or_stock_ship_is_a_404(client, url):
    assert client.get(url).status_code == 404


def test_rounding_is_charged_to_no_section_of_the_form(x_wing):
    assert "rulings" not in x_wing.edit().state["amounts"]


def test_an_unreadable_field_in_a_row_names_its_row(x_wing):
    assert "Weapon 2, Damage: Write dice" in x_wing.edit({"weapons.tubes.damage": "y"}).text


def test_a_slot_grid_too_large_to_draw_is_scaled(client):
    # 594 cargo bays in 6 slots: 4 slots a square makes 149 squares, and the second is where the room runs out.
    answer = Tab(client, "/build/modular/").edit(cargo_bays="594")
    assert "Each square is 4 slots" in answer.text
    assert re.search(r'class="excess-slot" d="([^"]+)"', answer.html)[1].count("M") == 148
