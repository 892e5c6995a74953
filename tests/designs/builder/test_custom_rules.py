from rules.store.editions import publish
from rules.store.rows import table_models
from rules.systems import SYSTEMS
from tests.builder_tab import Tab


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
