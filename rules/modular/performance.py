"""What a modular ship can do, and the sheet's named figures. A `base_` value is the rules' own, before its effects."""

from math import ceil, floor

from rules.engine.arithmetic import Exact, divide_up
from rules.engine.sheet import Figure
from rules.modular.pricing import ModularCalculation


def is_station(calculation: ModularCalculation) -> bool:
    return not (calculation.spec.boosters and calculation.spec.thrusters)


def base_speed(calculation: ModularCalculation) -> Exact:
    return 0 if is_station(calculation) else calculation.spec.boosters * calculation.size.booster_speed


def speed(calculation: ModularCalculation) -> Exact:
    return calculation.effects.exact("speed", base_speed(calculation))


def base_turning(calculation: ModularCalculation) -> Exact:
    return 0 if is_station(calculation) else calculation.spec.thrusters * calculation.size.thruster_turning


def turning(calculation: ModularCalculation) -> Exact:
    return calculation.effects.exact("turning", base_turning(calculation))


def base_attack_bonus(calculation: ModularCalculation) -> int:
    return floor(speed(calculation)) if calculation.size.combat_bonuses else 0


def attack_bonus(calculation: ModularCalculation) -> int:
    return calculation.effects.whole("attack_bonus", base_attack_bonus(calculation))


def base_defense_bonus(calculation: ModularCalculation) -> int:
    return floor(turning(calculation)) if calculation.size.combat_bonuses else 0


def defense_bonus(calculation: ModularCalculation) -> int:
    return calculation.effects.whole("defense_bonus", base_defense_bonus(calculation))


def base_hull_hp(calculation: ModularCalculation) -> int:
    return calculation.size.hull_hp + calculation.spec.armor * calculation.size.armor_hp


def hull_hp(calculation: ModularCalculation) -> int:
    return calculation.effects.whole("hull_hp", base_hull_hp(calculation))


def slots_total(calculation: ModularCalculation) -> int:
    return calculation.effects.whole("slots_total", calculation.size.slots)


def life_support(calculation: ModularCalculation) -> int | None:
    """None is no limit."""
    base = calculation.size.life_support
    return None if base is None else calculation.effects.whole("life_support", base)


def people(calculation: ModularCalculation) -> int:
    return calculation.spec.crew + calculation.spec.passengers


def slots_as_cargo(calculation: ModularCalculation) -> int:
    if calculation.switches.empty_slots != "cargo":
        return 0
    return max(0, slots_total(calculation) - calculation.slots_used)


def base_cargo_tons(calculation: ModularCalculation) -> Exact:
    room = calculation.size.min_cargo * (1 + calculation.spec.cargo_bays + slots_as_cargo(calculation))
    return room if calculation.size.max_cargo is None else min(room, calculation.size.max_cargo)


def cargo_tons(calculation: ModularCalculation) -> Exact:
    return calculation.effects.exact("cargo_tons", base_cargo_tons(calculation))


def equipment_tons(calculation: ModularCalculation) -> Exact:
    rows = calculation.tables.equipment
    return sum(rows[key].tons * count for key, count in calculation.spec.equipment.items())


def cargo_used_tons(calculation: ModularCalculation) -> Exact:
    docked = calculation.spec.docked_tons * calculation.tables.numbers.docking_factor
    return docked + equipment_tons(calculation) + sum(item.tons for item in calculation.spec.custom)


def base_jump_turns(calculation: ModularCalculation) -> int:
    if calculation.switches.jump_turns == "by-size":
        return calculation.size.jump_turns
    return divide_up(calculation.size.slots, calculation.tables.numbers.slots_per_jump_turn)


def jump_turns(calculation: ModularCalculation) -> int | None:
    if not calculation.spec.hyperdrives:
        return None
    return calculation.effects.whole("jump_turns", base_jump_turns(calculation))


def bay_load(calculation: ModularCalculation, slots: int) -> int:
    numbers = calculation.tables.numbers
    return numbers.first_bay_load + numbers.further_bay_load * (slots - 1) if slots else 0


def crew_needed(calculation: ModularCalculation) -> int:
    size = calculation.size
    length = calculation.spec.length
    if length is None or size.max_length is None or size.max_crew is None or length <= size.min_length:
        return size.min_crew
    if length >= size.max_length:
        return size.max_crew
    share_of_range = (length - size.min_length) / (size.max_length - size.min_length)
    return ceil(size.min_crew + share_of_range * (size.max_crew - size.min_crew))


def figures(calculation: ModularCalculation) -> dict[str, Figure]:
    cargo = cargo_tons(calculation)
    return {
        "slots_used": calculation.slots_used,
        "slots_total": slots_total(calculation),
        "hull_hp": hull_hp(calculation),
        "station": is_station(calculation),
        "speed": speed(calculation),
        "turning": turning(calculation),
        "attack_bonus": attack_bonus(calculation),
        "defense_bonus": defense_bonus(calculation),
        "cargo_tons": cargo,
        "cargo_free_tons": cargo - cargo_used_tons(calculation),
        "jump_turns": jump_turns(calculation),
        "bombs": bay_load(calculation, calculation.spec.bomb_slots),
        "mines": bay_load(calculation, calculation.spec.mine_slots),
        "crew_needed": crew_needed(calculation),
    }
