import pytest

from designs.exchange.export_text import plain_text
from designs.models import Design
from designs.sheets.stored_ships import stored_ship_state
from rules.store.editions import edition_tables, publish
from rules.store.rows import table_models
from rules.systems import SYSTEMS
from tests.builder_tab import Tab
from tests.html_forms import words


def add_rules():
    models = table_models(SYSTEMS["d6"])
    part = "accessories.military-comm"
    models["effects"].objects.create(
        key="house-hull", origin="house", part=part, stat="hull", change="add", amount="1D"
    )
    models["limits"].objects.create(
        key="house-one", origin="house", subject=part, test="at-most", amount="1", level="error"
    )
    publish(SYSTEMS["d6"])


def test_a_part_shows_its_rules_and_a_stat_its_working(client):
    add_rules()
    tab = Tab(client, "/build/d6/")
    answer = tab.edit({"hull": "4D", "accessories.military-comm": "2"})
    part = answer.mark("accessories.military-comm")
    assert part["note"] == "Encrypted. Each adds 1D to Hull. At most 1 Military comm."
    assert (part["level"], part["hint"]) == ("error", "At most 1")
    assert answer.mark("hull")["workings"] == ["Hull 6D: 4D + 1D Military comm × 2"]
    stat_block = tab.view("Stat block").text
    assert "4D bought + 1D Military comm × 2" in stat_block
    assert "Military comm: Encrypted" in stat_block


def test_new_rules_show_a_changed_stat_at_the_same_price(x_wing):
    x_wing.edit({"accessories.military-comm": "1"})
    add_rules()
    text = Tab(x_wing.client, x_wing.url).opened.text
    assert "cost the same" in text
    assert "Hull: 4D → 5D" in text


@pytest.mark.parametrize("system", SYSTEMS.values(), ids=list(SYSTEMS))
def test_any_limit_has_a_field_to_mark(client, system):
    page = Tab(client, f"/build/{system.key}/").opened.html
    tables = system.shipped_tables
    fields = {stat.field for stat in tables.stat_types.values()}
    fields |= {row.ship_field.format(key=row.key) for row in tables.parts.values()}
    assert [field for field in fields if f'data-name="{field}"' not in page] == []


def test_print_and_text_show_workings_and_notes(client):
    add_rules()
    tab = Tab(client, "/build/d6/")
    tab.edit({"hull": "4D", "accessories.military-comm": "1"})
    design = Design.objects.get()
    text = plain_text(stored_ship_state(design, []))
    printed = words(client.get(f"{tab.url}print/").content.decode())
    for shown in (text, printed):
        assert "4D bought + 1D Military comm" in shown
        assert "Military comm: Encrypted" in shown
    [imported] = SYSTEMS["d6"].exchange.read_stat_blocks(text, edition_tables(design.edition_id))
    assert str(imported.ship.spec.hull) == "4D"
