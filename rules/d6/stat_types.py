"""The stats that a D6 effect or limit can name."""

from rules.engine.custom_rules.stats import StatType
from rules.engine.values import MAX_TONS

STAT_TYPES = {
    "hull": StatType("Hull", "dice", "hull"),
    "shields": StatType("Shields", "dice", "shields"),
    "maneuverability": StatType("Maneuverability", "dice", "maneuverability"),
    "space": StatType("Space", "whole", "space"),
    "cargo_tons": StatType("Cargo", "fraction", "cargo_tons", unit="tons of cargo", maximum=MAX_TONS),
    "consumables_days": StatType("Days of consumables", "whole", "consumables_days", unit="days of consumables"),
    "max_hull": StatType("Hull cap", "dice", "hull"),
    "max_shields": StatType("Shields cap", "dice", "shields"),
    "max_maneuverability": StatType("Maneuverability cap", "dice", "maneuverability"),
    "max_space": StatType("Space cap", "whole", "space"),
    "fire_control": StatType("Fire control", "dice", "weapons", has_many_values=True),
    "damage": StatType("Damage", "dice", "weapons", has_many_values=True),
    "sensor_dice": StatType("Sensor dice", "dice", "sensors", has_many_values=True),
    "total": StatType("Total cost", "whole", "budget", unit="credits of total cost", only_in_limits=True),
    "people": StatType("People aboard", "whole", "crew.berthed", unit="people", only_in_limits=True),
}
