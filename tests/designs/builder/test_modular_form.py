"""The modular builder's equipment, and the weapon statistics that come from the table."""

from designs.models import Design
from rules.modular import models
from tests.builder_tab import Tab
from tests.table_edits import change_row


def test_equipment_is_priced_with_the_room_it_takes(client):
    answer = Tab(client, "/build/modular/").edit({"size": "small", "equipment.medical-bay": "2"})
    assert answer.total == 40_000 + 2 * 4000
    assert answer.mark("equipment.medical-bay")["hint"] == "4,000 each · 2 tons of cargo"


def test_a_weapons_blank_fields_show_its_types_values_and_store_nothing(client):
    change_row("modular", "weapons", "w1", damage="3d8", turret_bonus=2)
    tab = Tab(client, "/build/modular/")
    answer = tab.edit({"weapons.a.type": "w1"})
    assert answer.mark("weapons.a.damage")["placeholder"] == "3d8"
    assert answer.mark("weapons.a.turret_bonus")["placeholder"] == "2"
    assert Design.objects.get().file["spec"]["weapons"] == [{"id": "a", "type": "w1"}]

    answer = tab.edit({"weapons.a.type": "w2", "weapons.a.turret_bonus": "0"})
    assert answer.mark("weapons.a.damage")["placeholder"] == "As your GM rules"
    assert Design.objects.get().file["spec"]["weapons"][0]["turret_bonus"] == 0


def test_tables_from_before_equipment_and_the_tech_specialist_still_open(client):
    models.Equipment.objects.all().delete()
    models.Number.objects.filter(key__startswith="shield_excess").delete()
    models.Switch.objects.filter(key="tech_specialist").delete()
    change_row("modular", "weapons", "w1", price="1")
    assert "Tech Specialist" not in client.get("/rules/modular/").content.decode()
    assert Tab(client, "/build/modular/").edit({"shields.a.hp": "121"}).total == 10_000 + 121 * 50
