import json
import re
from html import unescape
from typing import NamedTuple

import pytest

from designs.common.builder_fields import BuilderChoice
from designs.ship_form.parsing import ParsedForm
from designs.ship_form.systems import layout_for
from rules.systems import SYSTEMS
from tests.builder_tab import Tab
from tests.designs.builder.test_custom_rules import add_rules
from tests.designs.ships.test_review import waive
from tests.html_forms import words

pytestmark = pytest.mark.django_db


class Option(NamedTuple):
    text: str
    fit: dict[str, str] | None


def ask(tab, choices):
    return tab.client.post(tab.edit_url.replace("/edit/", "/options/"), tab.prepare() | {"_choices": choices})


def options(tab, *choices):
    html = ask(tab, json.dumps(choices)).content.decode()
    found = []
    for row in re.findall(r'<tbody class="option[ "].*?</tbody>', html, flags=re.S):
        fit = re.search(r'data-fit="(.*?)"', row)
        text = words(re.sub(r"<svg.*?</svg>", "", row, flags=re.S))
        found.append(Option(text, fit and dict(json.loads(unescape(fit[1])))))
    return found


def amount(text):
    return int(text.replace(",", "").replace("−", "-").replace("±", ""))


def test_thrusters_of_one_price_are_told_apart(client):
    tab = Tab(client, "/build/exalted/")
    tab.edit(thrusters="standard")
    standard, military, courier = options(tab, *({"thrusters": key} for key in ("standard", "military", "courier")))
    assert "Chosen" in standard.text
    assert "Military thrusters 5,600 m 1,000 m +2 3 3 +1 pt " in military.text
    assert "Courier thrusters 6,400 m 1,500 m +1 5 3 +1 pt " in courier.text
    assert "4,300 → 6,400" in courier.text


def test_advice_shows_only_where_it_tells_options_apart(client):
    tab = Tab(client, "/build/exalted/")
    tab.edit({"weapons.gun.type": "essence-beam", "systems.targeting": "on", "pilot_pool": "6"})
    # The pilot can shoot only with the targeting system.
    without_targeting = [{"thrusters": key, "systems.targeting": ""} for key in ("standard", "military", "courier")]
    assert [option.text for option in options(tab, *without_targeting) if "Wits + Archery" in option.text] == []
    assert "Wits + Archery" in options(tab, without_targeting[0])[0].text


def test_a_weapon_out_of_its_range_is_offered_at_the_nearest_dice(x_wing):
    before = x_wing.edit().total
    blasters, ion = options(x_wing, {"weapons.guns.type": "blaster"}, {"weapons.guns.type": "ion"})
    assert blasters.fit is None
    assert "Damage must be from 3D+1 to 4D; it is 6D." in ion.text
    promised = re.search(r"Fit with Damage 4D (\S+) cr", ion.text)[1]
    x_wing.fields = ion.fit
    assert x_wing.edit().total - before == amount(promised)
    assert (ion.fit["weapons.guns.type"], ion.fit["weapons.guns.damage"]) == ("ion", "4D")


def test_a_limit_on_two_settings_together_is_met_too(x_wing):
    # Lasers take at most 7D of damage, and 9D with their fire control.
    x_wing.edit({"weapons.tubes.fire_control": "3D"})
    (lasers,) = options(x_wing, {"weapons.tubes.type": "laser"})
    assert "Fit with Damage 6D" in lasers.text


def test_a_part_that_the_class_forbids_is_offered_on_the_nearest_class(x_wing):
    (bay,) = options(x_wing, {"bays.speeder": "1"})
    assert "A starfighter can't have a speeder bay." in bay.text
    assert "Fit with Space transport" in bay.text


def test_a_part_past_the_budget_says_only_why(x_wing):
    x_wing.edit(budget="200,000")
    (radio,) = options(x_wing, {"accessories.hypertransceiver": "1"})
    assert "over its budget of 200,000" in radio.text
    assert radio.fit is None


def test_a_part_past_the_points_is_offered_with_the_next_rating(client):
    tab = Tab(client, "/build/exalted/?from=ember-wasp")
    (frame,) = options(tab, {"frame": "incredible"})
    assert "Artifact 1 gives 11 points; this ship spends 17." in frame.text
    assert "Fit with Artifact 3" in frame.text


def test_a_hull_is_offered_with_the_shield_generators_that_it_takes(client):
    (huge,) = options(Tab(client, "/build/modular/?from=lancet"), {"size": "huge"})
    assert "Fit with 4 shield generators" in huge.text


def test_a_fit_names_the_other_row_that_it_changes(client):
    (huge,) = options(Tab(client, "/build/modular/?from=warden"), {"size": "huge"})
    assert "Fit with w1 weapon (weapon 3)" in huge.text


def test_an_error_that_the_ship_already_has_marks_no_option(x_wing):
    x_wing.edit(hull="6D")
    blasters, transport = options(x_wing, {"weapons.guns.type": "blaster"}, {"ship_class": "transport"})
    assert "at most" not in blasters.text
    assert "Clears" in transport.text


def test_a_ship_already_over_its_slots_is_not_told_so_by_every_option(client):
    tab = Tab(client, "/build/modular/?from=lancet")
    more_cargo = {"cargo_bays": "60"}
    assert "this ship fills" in options(tab, more_cargo)[0].text
    tab.edit(cargo_bays="59")
    (bay,) = options(tab, more_cargo)
    assert "+1 slot" in bay.text
    assert "this ship fills" not in bay.text


def test_a_ship_already_over_its_points_is_not_told_so_by_every_option(client):
    tab = Tab(client, "/build/exalted/?from=ember-wasp")
    tab.edit(frame="incredible")
    (armor,) = options(tab, {"systems.ablative-armor": "on"})
    assert "this ship spends" not in armor.text


def test_a_part_shows_its_house_rules_and_how_many_are_fitted(client):
    add_rules()
    tab = Tab(client, "/build/d6/")
    tab.edit({"hull": "2D", "accessories.military-comm": "1"})
    (comm,) = options(tab, {"accessories.military-comm": "2"})
    assert "1 fitted" in comm.text
    assert "Encrypted. Talks to ships and ports nearby." in comm.text
    assert "Each adds 1D to Hull. At most 1 Military comm. This ship: Hull 3D → 4D" in comm.text


def test_every_d6_accessory_says_what_it_does(client):
    keys = SYSTEMS["d6"].shipped_tables.accessories
    html = ask(Tab(client, "/build/d6/"), json.dumps([{f"accessories.{key}": "1"} for key in keys])).content.decode()
    descriptions = re.findall(r'class="option-words"[^>]*>\s*<p>(?!This ship)', html)
    assert len(descriptions) == len(keys)


def test_exalted_systems_show_their_figures(client):
    tab = Tab(client, "/build/exalted/")
    defense, armor = options(tab, {"systems.active-defense": "on"}, {"systems.ablative-armor": "on"})
    assert "Active defense 3 a use 3 +3 pts" in defense.text
    assert "+4 Parry DV against ballistic attacks." in defense.text
    assert "Adds 2 Undamaged health levels. Repairs take 1.5 times as long." in armor.text


def test_an_option_is_judged_with_the_gms_waiver(group):
    tab = group.x_wing(group.player, {"weapons.guns.type": "ion"})
    waive(group, tab, "weapon.damage:weapons.guns.damage")
    (lasers,) = options(tab, {"weapons.guns.type": "laser"})
    assert "Clears" not in lasers.text

    tab.edit({"weapons.guns.type": "laser"})
    (ion,) = options(tab, {"weapons.guns.type": "ion"})
    assert "Damage must be" not in ion.text


def test_figures_show_while_a_field_is_unreadable(x_wing):
    x_wing.edit(hull="?")
    (ion,) = options(x_wing, {"weapons.guns.type": "ion"})
    assert "3D+1–4D" in ion.text
    assert " cr" not in ion.text


@pytest.mark.parametrize("choices", ["{", "[{}]", '[{"nothing": "1"}]', '[{"ship_class": "moon"}]'])
def test_an_option_that_the_form_lacks_is_refused(x_wing, choices):
    assert ask(x_wing, choices).status_code == 400


@pytest.mark.parametrize(("key", "stock"), [("d6", "kestrel"), ("modular", "warden"), ("exalted", "ember-wasp")])
def test_every_fit_on_a_legal_ship_is_legal_and_costs_what_it_says(client, key, stock):
    system = SYSTEMS[key]
    tables = system.shipped_tables
    layout = layout_for(system, tables)
    tab = Tab(client, f"/build/{key}/?from={stock}")
    form = ParsedForm(key, layout, tab.fields)
    before = system.evaluate(form.ship, tables).total
    fits = 0
    for name, field in form.builder_fields.items():
        if not isinstance(field, BuilderChoice):
            continue
        values = list(field.rows)
        for value, option in zip(values, options(tab, *({name: value} for value in values)), strict=True):
            if option.fit:
                fits += 1
                sheet = system.evaluate(ParsedForm(key, layout, option.fit).ship, tables)
                assert (sheet.errors, option.fit[name]) == ([], value)
                assert sheet.total - before == amount(option.text.split()[-2])
    assert fits
