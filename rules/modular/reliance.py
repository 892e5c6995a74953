"""The cells that each modular line, problem and figure rests on."""

from rules.house.marks import Reliance
from rules.modular.pricing import ModularCalculation


def _looked_up(calculation: ModularCalculation) -> dict[str, list[str]]:
    tables = calculation.tables
    return {
        "weapon_positions": [key for key, row in tables.weapon_positions.items() if row.size == calculation.size.key],
        "shield_layouts": [key for key, row in tables.shield_layouts.items() if row.size == calculation.size.key],
        "armor": list(tables.armor)[: calculation.spec.armor],
        "modules": [key for key in tables.modules if getattr(calculation.spec, key)],
    }


_JUMP_TIME = "switches.jump_turns sizes.jump_turns sizes.slots constants.slots_per_jump_turn"
_SLOTS = "sizes.slots modules.slots backups.slots weapons.size armor.slots constants.shield_slots"
_CARGO = f"sizes.min_cargo sizes.max_cargo switches.empty_slots {_SLOTS}"
_FREE_CARGO = f"{_CARGO} constants.docking_factor"
_CREW = "sizes.min_crew sizes.max_crew sizes.min_length sizes.max_length"
_FIGURES = {
    "Speed": "sizes.booster_speed",
    "Turning": "sizes.thruster_turning",
    "Attack bonus": "sizes.booster_speed sizes.combat_bonuses",
    "Defense bonus": "sizes.thruster_turning sizes.combat_bonuses",
    "Bombs": "constants.first_bay_load constants.further_bay_load",
    "Mines": "constants.first_bay_load constants.further_bay_load",
}

RELIANCE = Reliance(
    lines={"Hull": "sizes.price", "shields": "constants.shield_slots", "armor": "sizes.armor_hp armor.slots"},
    problems={
        "slots.max": _SLOTS,
        "weapons.positions": "weapon_positions weapons.size",
        "weapons.w0": "weapon_positions weapons.size",
        "shields.layout": "shield_layouts",
        "shields.max": "shield_layouts",
        "engines.total": "sizes.max_engines",
        "engines.type": "sizes.max_of_one_engine",
        "life_support.max": "sizes.life_support",
        "cargo.overused": _FREE_CARGO,
        "length.range": "sizes.min_length sizes.max_length",
        "mass.range": "sizes.min_mass sizes.max_mass",
        "ownership.private": "sizes.private",
        "crew.short": _CREW,
    },
    stats={
        **_FIGURES,
        "Slots": _SLOTS,
        "Crew": _CREW,
        "Life support": "sizes.life_support",
        "Hyperdrive": _JUMP_TIME,
        "Hull": "sizes.hull_hp sizes.armor_hp",
        "Cargo": _FREE_CARGO,
    },
    facts={
        **_FIGURES,
        "Hull HP": "sizes.hull_hp sizes.armor_hp",
        "Cargo": _CARGO,
        "Free cargo": _FREE_CARGO,
        "Crew needed": _CREW,
    },
    notes={"Jumping early": _JUMP_TIME},
    looked_up=_looked_up,
)
