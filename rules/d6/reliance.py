"""The cells that each D6 line, problem and figure rests on."""

from rules.house.marks import Reliance


def _constants(keys: str) -> str:
    return "".join(f" constants.{key} " for key in keys.split())


_MASS = " switches.mass_from switches.mass_floor constants.mass_divisor "
_LADEN = _constants("drop_tank_step drop_tank_maneuverability drop_tank_space") + "classes.takes_drop_tanks "
_SPARE_TANKS = _constants("baffled_tank_credits_per_ton baffled_tank_share")
_CALENDAR = _constants("week_days month_days year_days")
_STEWARDS = " passengers.per_steward passengers.counts_as "
_ROSTER = "posts weapons.gunners" + _STEWARDS + _constants("credits_per_engineer hangar_crew_factor")
_HOURS = _constants("design_hours_factor prototype_hours_factor")
_PARTS = _constants("prototype_materials limited_parts mass_parts")
_LABOUR = _constants("prototype_labour limited_labour mass_labour")

RELIANCE = Reliance(
    lines={
        "Independent": "classes.independent_factor",
        "Dependent": "classes.dependent_factor" + _MASS,
        "Consumables": "classes.consumables_divisor",
        "sensors": "switches.sensor_dice",
        "hull": "classes.hull_price",
        "shields": "classes.shield_price",
    },
    problems={
        "hull.max": "classes.max_hull",
        "shields.max": "classes.max_shields",
        "maneuverability.max": "classes.max_maneuverability",
        "space.max": "classes.max_space",
        "crew.max": "classes.max_crew",
        "hyperdrive.min": "constants.fastest_hyperdrive",
        "drop_ship.space": _constants("drop_ship_min_space drop_ship_max_space"),
        "baffled.max": "constants.baffled_max_space",
        "baffled.cargo": _SPARE_TANKS,
        "bays.forbidden": "classes.takes_bays",
        "passengers.seats_only": "classes.seats_only passengers.is_seat",
        "weapon.scale": "weapons.gravity_well classes.scale",
        "weapon.ammo": "weapons.capacity_share",
        "weapon.fire_control": "weapons.min_fire_control weapons.max_fire_control",
        "weapon.damage": "weapons.min_damage weapons.max_damage weapons.gravity_well",
        "weapon.total_dice": "weapons.max_total",
        "weapon.oversized": "weapons.scale weapons.gravity_well classes.scale",
        "consumables.max": "classes.max_consumables_days" + _CALENDAR,
        "drop_tanks.class": "classes.takes_drop_tanks",
        "drop_tanks.size": "classes.takes_drop_tanks",
        "drop_tanks.max": "constants.drop_tank_max classes.takes_drop_tanks",
        "drop_tanks.crippled": _LADEN,
        "mass.low": "constants.light_mass" + _MASS,
        "crew.short": _ROSTER + "classes.scale",
        "medical.facility": _ROSTER + "classes.scale",
    },
    stats={
        "Scale": "classes.scale weapons.scale",
        "Skill": "classes.skill",
        "Crew": "weapons.gunners classes.scale",
        "Cargo Capacity": "constants.tons_per_cubic_metre constants.baffled_tank_credits_per_ton",
        "Consumables": _CALENDAR,
        "Nav Computer": "accessories.nav_computer",
        "Maneuverability": "classes.takes_drop_tanks",
        "Space": "classes.takes_drop_tanks",
        "Atmosphere": "atmosphere.space classes.takes_drop_tanks",
        "Baffled Drive": _constants("baffled_tank_range baffled_stealth"),
        "Hull": _constants("particle_shields full_particle_hull small_particle_share"),
    },
    facts={
        "Advised roster": _ROSTER,
        "Gunners": "weapons.gunners",
        "Engineers": "constants.credits_per_engineer",
        "Hangar crew and pilots": "constants.hangar_crew_factor",
        "Passenger service": _STEWARDS,
        "Hours of work": _HOURS,
        "Largest team": _HOURS,
        "Days for that team": _HOURS + "constants.workday_hours",
        "Difficulty": "difficulties" + _constants("beyond_heroic_factor beyond_heroic_step"),
        "Making one ship": _PARTS + _LABOUR,
        "Hours": _constants("prototype_hours_factor limited_time mass_time"),
        "Parts": _PARTS,
        "Hired labour": _LABOUR,
        "Mass production": _constants("factory_factor mass_parts mass_labour"),
        "Factory": "constants.factory_factor",
    },
    notes={"Advised roster": "classes.scale", "Design and prototype": "classes.prerequisites"},
)
