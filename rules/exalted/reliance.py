"""The cells that each Exalted problem and figure rests on. A line rests on its own row alone."""

from rules.house.marks import Reliance

_THRUST = "thrusters.thrust thrusters.boost frames.thrust_penalty"
_MANEUVER = "thrusters.maneuver frames.maneuver"
_MOTES = "frames.motes frames.surcharge warp_drives.motes thrusters.motes"
_ENDURANCE = f"{_MOTES} batteries.capacity constants.hearthstone_hours"
_CREW = "frames.min_crew crew_penalties"
_REPAIR_TIME = "frames.repair_factor systems.repair_factor"
_ARMOR = "frames.soak_bashing frames.soak_lethal frames.soak_aggravated"
_SHIELD_SOAK = "shields.soak_bashing shields.soak_lethal shields.soak_aggravated"
_UNDAMAGED = "frames.undamaged systems.extra_levels"

RELIANCE = Reliance(
    lines={},
    problems={
        "points.max": "artifacts.points",
        "crew.short": _CREW,
        "system.no_warp_drive": "systems.needs_warp_drive",
        "part.academy": " ".join(
            f"{table}.academy"
            for table in ("frames", "warp_drives", "thrusters", "shields", "batteries", "weapons", "systems")
        ),
    },
    stats={
        "Artifact": "artifacts.points",
        "Repair": f"artifacts.repair_rating {_REPAIR_TIME}",
        "Thrust": _THRUST,
        "Speed": "warp_drives.brynns",
        "Maneuverability": _MANEUVER,
        "Dodge DV": _MANEUVER,
        "Battery": "batteries.capacity",
        "Endurance": _ENDURANCE,
        "Crew": _CREW,
        "Cargo": "frames.people frames.craft",
        "Armor": _ARMOR,
        "Shields": "frames.surcharge",
        "Health Levels": f"{_UNDAMAGED} frames.minor frames.critical frames.inoperative",
    },
    facts={
        "Thrust, m a tick": "thrusters.thrust frames.thrust_penalty",
        "Thrust with Boost": f"{_THRUST} constants.boost_difficulty",
        "Maneuver": _MANEUVER,
        "Dodge DV": _MANEUVER,
        "Dodge DV with Boost": f"{_MANEUVER} constants.boost_dv_share",
        "Dodge DV in atmosphere": f"{_MANEUVER} constants.atmosphere_penalty",
        "Parry DV against ballistic attacks": "systems.parry_bonus systems.needs_warp_drive",
        "Frame's soak": _ARMOR,
        "Shields' soak": f"{_SHIELD_SOAK} {_UNDAMAGED}",
        "Both together": f"{_ARMOR} {_SHIELD_SOAK}",
        "Shields' hardness": "shields.hardness_bashing shields.hardness_lethal shields.hardness_aggravated",
        "Hearthstone": "constants.hearthstone_hours",
        "Endurance": _ENDURANCE,
        "Boost": "constants.boost_motes",
        "Repair rating": "artifacts.repair_rating",
        "Repair and maintenance time": _REPAIR_TIME,
        "Craft (Magitech) to maintain": (
            "artifacts.maintenance_level constants.running_craft constants.running_time_factor"
        ),
        "Monthly maintenance cost": "artifacts.maintenance_level",
    },
    notes={"Motes a day": "constants.personal_motes", "Repair and maintenance": "constants.missing_craft_penalty"},
    looked_up=lambda ship: {"artifacts": [ship.artifact.key]},
)
