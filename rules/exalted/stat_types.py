"""The stats that an Exalted effect or limit can name."""

from rules.engine.custom_rules.stats import StatType

STAT_TYPES = {
    "maneuver": StatType("Maneuver", "whole", "thrusters", can_be_negative=True),
    "thrust_per_tick": StatType("Thrust per tick", "whole", "thrusters"),
    "brynns": StatType("Brynns", "fraction", "warp_drive", unit="Brynns"),
    "undamaged_levels": StatType("Undamaged levels", "whole", "frame", unit="undamaged levels"),
    "dodge_dv": StatType("Dodge DV", "whole", "pilot_pool"),
    "motes_per_day": StatType("Motes a day", "whole", "battery", unit="motes a day"),
    "battery_motes": StatType("Battery motes", "whole", "battery", unit="battery motes"),
    "points_budget": StatType("Points allowed", "whole", "artifact", unit="points allowed"),
    "total": StatType("Points spent", "whole", "budget", unit="points spent", only_in_limits=True),
    "people": StatType("Crew", "whole", "crew", unit="crew", only_in_limits=True),
}
