"""An edit rebuilds the whole ship from the form, so a field that the form lacks would be erased."""

import pytest
from pydantic import BaseModel

from designs.models import Design
from rules.reader import read_ship
from rules.systems import SYSTEMS
from tests.builder_tab import Tab

SENSOR = {"range": 25, "dice": "1D"}
FULL_SHIPS = {
    "d6": {
        "rulings": {"sensor_dice": "highest", "mass_from": "list-price", "mass_floor": 2, "wild_one": "always"},
        "spec": {
            "ship_class": "transport", "role": "Tug", "length": 30, "bays": {"speeder": 2}, "carried_crew": 3,
            "sensors": dict.fromkeys(("passive", "scan", "search", "focus"), SENSOR),
            "passengers": {"seat": 4}, "cargo_tons": 5, "accessories": {"nav-computer": 1},
            "weapons": [{
                "id": "a", "type": "torpedo", "count": 2, "linked": 3, "fire_control": "1D", "damage": "9D",
                "ammo_capacity": 6, "ammo_loaded": 4, "label": "Tubes", "fire_arc": "Front",
                "space_range": "1/3/9", "atmosphere_range": "50-100/300/700 m", "crew": "1 (pilot)",
            }],
            "custom": [{"id": "b", "label": "Bar", "cost": 700}],
            "hyperdrive": 2, "backup_hyperdrive": 12, "hull": "4D", "shields": "1D", "maneuverability": "2D",
            "space": 6, "atmospheric": False, "drop_ship": True, "baffled_space": 2, "baffled_spare_tanks": 1,
            "crew": {"berthed": 1, "seated": 2, "droids": 3},
            "consumables_days": 9, "drop_tanks": 2, "drop_tank_days": 3,
            "printed": {
                "model": "T-40", "source": "Tramp Ships", "atmosphere": "330; 900 kmh", "skeleton_crew": "1/+5",
                "crew_skills": "Space transports 4D", "carried_craft": "2 skiffs",
            },
        },
    },
    "modular": {
        "rulings": {"empty_slots": "unused", "jump_turns": "by-size"},
        "spec": {
            "size": "tiny", "length": 12, "mass_tons": 20, "privately_owned": True,
            "weapons": [{
                "id": "a", "type": "w1", "count": 2, "label": "Guns", "mount": "turret", "damage": "3d8",
                "range": "6", "turret_bonus": 0, "note": "Overheats",
            }],
            "shields": [2, 1], "armor": 1, "boosters": 2, "thrusters": 3, "hyperdrives": 1, "nav_computers": 2,
            "astromech_ports": 1, "cargo_bays": 2, "docking_bays": 1, "docked_tons": 4, "bomb_slots": 2,
            "mine_slots": 3, "backups": {"sensors": 1}, "equipment": {"medical-bay": 1},
            "custom": [{"id": "b", "label": "Bar", "cost": 700, "slots": 1, "tons": 2}],
            "crew": 2, "passengers": 3, "automation": True,
        },
    },
    "exalted": {
        "spec": {
            "frame": "medium", "artifact": 3, "warp_drive": "standard", "thrusters": "military", "shields": "weak",
            "battery": "merchant", "weapons": [{"id": "a", "type": "torpedo", "count": 2, "label": "Tubes"}],
            "systems": ["communications", "targeting"], "hearthstone": 2, "pilot_pool": 7, "gunner_pool": 6, "crew": 4,
            "passengers": 5, "carried_craft": {"small": 1, "medium": 2, "large": 3},
        },
    },
}  # fmt: skip
# A saved ship's tables are a column of their own, and Exalted has no switches.
NOT_IN_THE_FORM = {"edition", "notes", "tags", "ExaltedShip.rulings"}


def full_ship(system):
    common = {"format": 1, "system": system, "name": "Everything", "budget": 900, "market_price": 800}
    common["appearance"] = {"hull_style": "disc", "livery": "jade", "positions": {"weapons-id-a": [2]}}
    return read_ship(common | FULL_SHIPS[system])


def fields_at_default(value):
    if isinstance(value, list):
        for item in value:
            yield from fields_at_default(item)
    elif isinstance(value, BaseModel):
        for name, field in type(value).model_fields.items():
            if getattr(value, name) == field.default and name not in NOT_IN_THE_FORM:
                yield f"{type(value).__name__}.{name}"
            yield from fields_at_default(getattr(value, name))


@pytest.mark.parametrize("system", SYSTEMS)
def test_the_full_ship_sets_every_field(system):
    assert set(fields_at_default(full_ship(system))) <= NOT_IN_THE_FORM


@pytest.mark.parametrize("system", SYSTEMS)
def test_every_field_survives_an_edit(client, system):
    tab = Tab(client, f"/build/{system}/")
    tab.edit()
    file = full_ship(system).as_file()
    Design.objects.update(file=file)
    answer = Tab(client, tab.url).edit(name="Renamed")
    assert (answer.outcome, answer.stale) == ("saved", False)
    assert Design.objects.get().file == file | {"name": "Renamed"}
