"""The stats that a modular effect or limit can name."""

from rules.engine.custom_rules.stats import StatType
from rules.engine.values import MAX_TONS

STAT_TYPES = {
    "hull_hp": StatType("Hull HP", "whole", "armor", unit="hull HP"),
    "speed": StatType("Speed", "fraction", "boosters"),
    "turning": StatType("Turning", "fraction", "thrusters"),
    "attack_bonus": StatType("Attack bonus", "whole", "boosters"),
    "defense_bonus": StatType("Defense bonus", "whole", "thrusters"),
    "cargo_tons": StatType("Cargo", "fraction", "cargo_bays", unit="tons of cargo", maximum=MAX_TONS),
    "slots_total": StatType("Slots", "whole", "size", unit="slots"),
    "life_support": StatType("Life support", "whole", "crew", unit="places of life support"),
    "jump_turns": StatType("Turns to jump", "whole", "hyperdrives", unit="turns to jump"),
    "total": StatType("Total cost", "whole", "budget", unit="credits of total cost", only_in_limits=True),
    "people": StatType("People aboard", "whole", "crew", unit="people", only_in_limits=True),
}
