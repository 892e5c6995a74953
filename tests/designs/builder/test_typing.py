import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from designs.models import Design
from designs.ship_form.parsing import ParsedForm, form_values
from designs.ship_form.systems import layout_for
from rules.reader import read_ship
from rules.shipped import shipped_tables, stock_ships
from rules.systems import SYSTEMS
from tests.builder_tab import Tab
from tests.support import EXAMPLES


def stored(path):
    value = Design.objects.get().file
    for step in path.split("."):
        value = value.get(step)
    return value


@pytest.mark.parametrize(
    ("field", "path", "value", "texts"),
    [
        ("hull", "spec.hull", "4D+1", ["4d+1", "4D + 1", "3D+4", "4+1", "4d6+1", "5D-2", "４Ｄ＋１"]),
        ("hull", "spec.hull", None, ["", " ", "0D", "none", "-"]),
        ("space", "spec.space", 1250, ["1,250", "1 250", "1'250", "01250", "1250.0", "1\u00a0250"]),
        ("cargo_tons", "spec.cargo_tons", 0.11, ["110 kg", "110KG", "110 kilograms", "0.11", "0,11", ".11 t"]),
        ("cargo_tons", "spec.cargo_tons", 6000, ["6,000 metric tons", "6000t", "6 kt", "6,000,000 kg"]),
        ("cargo_tons", "spec.cargo_tons", 1.5, ["1½ tons", "1 1/2", "1,5", "1 t 500 kg"]),
        ("consumables_days", "spec.consumables_days", 70, ["2 months", "70", "14 Weeks", "1 month, 7 weeks", "2mo"]),
        ("consumables_days", "spec.consumables_days", 552, ["1.5 years", "1 year and 184 days"]),
        ("hyperdrive", "spec.hyperdrive", 2, ["x2", "X2", "×2", "2x", "x 2", "2", "Class 2"]),
        ("hyperdrive", "spec.hyperdrive", 0.5, ["x1/2", "x.5", "x0,5", "×½"]),
        ("budget", "budget", 1_250_000, ["1,250,000", "1.250.000", "1.25m", "1250k", "1,250,000 credits", "1.250m"]),
        ("budget", "budget", 0, ["0"]),
        ("name", "name", 'O’Neil\'s <b>"Ω/🚀"', [' O’Neil\'s <b>"Ω/🚀"\n', 'O’Neil\'s\x00<b>"Ω/🚀"']),
    ],
)
def test_a_field_takes_what_people_type(client, field, path, value, texts):
    tab = Tab(client, "/build/d6/")
    for text in texts:
        assert not tab.edit({field: text}).stale, text
        assert stored(path) == value, text


@pytest.mark.parametrize(
    ("field", "text", "cause"),
    [
        ("hull", "4D+", "4D+1"),
        ("hull", "101D", "100D"),
        ("space", "2.5", "whole"),
        ("space", "1.250", "decimal or thousands"),
        ("space", "-1", "negative"),
        ("space", "10,000,001", "10,000,000"),
        ("space", "NaN", "number"),
        ("space", "1e999999", "number"),
        ("space", "9" * 5000, "too long"),
        ("budget", "50.000", "decimal or thousands"),
        ("cargo_tons", "110 parsecs", "110 kg"),
        ("cargo_tons", "1/3", "Round"),
        ("consumables_days", "1.5 weeks", "7.5 days"),
        ("hyperdrive", "x", "x2"),
        ("hyperdrive", "x0", "more than 0"),
        ("sensors.scan.range", "", "Give a range"),
        ("ship_class", "moon", "Choose"),
        ("weapons.tubes.damage", "lots", "4D+1"),
        ("name", "n" * 201, "200"),
    ],
    ids=lambda value: value[:20],
)
def test_a_field_that_cannot_be_read_says_why_beside_the_last_good_sheet(x_wing, field, text, cause):
    answer = x_wing.edit({field: text})
    assert (answer.status, answer.stale, answer.total) == (200, True, 193_957)
    assert answer.mark(field)["level"] == "error"
    assert cause in answer.mark(field)["hint"]


def test_a_field_shows_how_it_was_understood(x_wing):
    answer = x_wing.edit(hull="3D+4", shields="1d")
    assert answer.mark("hull")["echo"] == "= 4D+1"
    assert answer.mark("consumables_days")["echo"] == "= 5 days"
    assert "echo" not in answer.mark("shields")


SHIPS = {name: read_ship(example["ship"]) for name, example in EXAMPLES.items()} | {
    key: stock.ship for system in SYSTEMS.values() for key, stock in stock_ships(system).items()
}


@pytest.mark.parametrize("name", SHIPS)
def test_a_ship_is_unchanged_by_its_trip_through_the_form(name):
    ship = SHIPS[name]
    system = SYSTEMS[ship.system]
    tables = shipped_tables(system)
    form_layout = layout_for(system, tables)
    back = ParsedForm(system.key, form_layout, form_values(ship, form_layout)).ship
    before = system.evaluate(ship, tables)
    after = system.evaluate(back, tables)
    assert (after.total, after.figures) == (before.total, before.figures)
    assert list(system.stat_block(after.calculation)) == list(system.stat_block(before.calculation))
    assert sorted(problem.message for problem in after.problems) == sorted(
        problem.message for problem in before.problems
    )


def test_changing_the_class_and_back_loses_nothing(x_wing):
    x_wing.edit({"drop_tanks": "1", "drop_tank_days": "2", "bays.speeder": "3"})
    before = Design.objects.get().file
    x_wing.edit(ship_class="capital")
    Tab(x_wing.client, x_wing.url).edit(ship_class="starfighter")
    assert Design.objects.get().file == before


def test_two_hundred_rows_are_priced_and_one_more_is_refused(client):
    tab = Tab(client, "/build/d6/")
    row = {"type": "laser", "fire_control": "0D", "damage": "1D", "count": "1", "ammo_capacity": "", "label": "Gun"}
    rows = {f"weapons.r{index}.{path}": text for index in range(200) for path, text in row.items()}
    # Lasers: 200 × 1,000 × 1D × 2 for a starfighter. The blank ship's sensors: 1,000 × 1D × 2.
    assert tab.edit(rows).total == 402_000
    refused = tab.edit({"weapons.r200.type": "laser"})
    assert refused.stale
    assert "200 rows" in refused.mark("weapons")["hint"]


TEXTS = st.one_of(
    st.text(max_size=12),
    st.text("0123456789dDx+-,./ ½kgt", max_size=12),
    st.sampled_from(["0", "1", "5", "100", "100D", "10,000,000", "0.000001", "on", ""]),
)


@pytest.mark.slow
@pytest.mark.parametrize("url", ["d6/?from=harrow", "modular/?from=anchorhold", "exalted/?from=ninth-lantern"])
@settings(max_examples=30, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(data=st.data())
def test_whatever_is_typed_is_saved_and_reopens_with_the_same_total(client, url, data):
    tab = Tab(client, f"/build/{url}")
    answer = tab.edit(data.draw(st.dictionaries(st.sampled_from(sorted(tab.fields)), TEXTS, max_size=4)))
    reopened = Tab(client, tab.url).opened
    assert answer.outcome == "saved"
    assert (reopened.total, reopened.stale) == (answer.total, answer.stale)
