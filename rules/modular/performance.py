"""What a modular ship can do, and the sheet's named figures."""

from fractions import Fraction
from math import ceil, floor

from rules.engine.arithmetic import Exact, divide_up
from rules.engine.sheet import Figure
from rules.modular.pricing import Fit


def is_station(fit: Fit) -> bool:
    return not (fit.spec.boosters and fit.spec.thrusters)


def speed(fit: Fit) -> Exact:
    return 0 if is_station(fit) else fit.spec.boosters * fit.size.booster_speed


def turning(fit: Fit) -> Exact:
    return 0 if is_station(fit) else fit.spec.thrusters * fit.size.thruster_turning


def bonus(fit: Fit, rating: Exact) -> int:
    return floor(rating) if fit.size.combat_bonuses else 0


def hull_hp(fit: Fit) -> int:
    return fit.size.hull_hp + fit.spec.armor * fit.size.armor_hp


def slots_as_cargo(fit: Fit) -> int:
    return max(0, fit.size.slots - fit.slots_used) if fit.switches.empty_slots == "cargo" else 0


def cargo_tons(fit: Fit) -> Fraction:
    room = fit.size.min_cargo * (1 + fit.spec.cargo_bays + slots_as_cargo(fit))
    return room if fit.size.max_cargo is None else min(room, fit.size.max_cargo)


def cargo_used_tons(fit: Fit) -> Fraction:
    return fit.spec.docked_tons * fit.tables.numbers.docking_factor + sum(item.tons for item in fit.spec.custom)


def jump_turns(fit: Fit) -> int | None:
    if not fit.spec.hyperdrives:
        return None
    if fit.switches.jump_turns == "by-size":
        return fit.size.jump_turns
    return divide_up(fit.size.slots, fit.tables.numbers.slots_per_jump_turn)


def bay_load(fit: Fit, slots: int) -> int:
    numbers = fit.tables.numbers
    return numbers.first_bay_load + numbers.further_bay_load * (slots - 1) if slots else 0


def crew_needed(fit: Fit) -> int:
    size, length = fit.size, fit.spec.length
    if length is None or size.max_length is None or size.max_crew is None or length <= size.min_length:
        return size.min_crew
    if length >= size.max_length:
        return size.max_crew
    along = (length - size.min_length) / (size.max_length - size.min_length)
    return ceil(size.min_crew + along * (size.max_crew - size.min_crew))


def figures(fit: Fit) -> dict[str, Figure]:
    cargo = cargo_tons(fit)
    return {
        "slots_used": fit.slots_used,
        "slots_total": fit.size.slots,
        "hull_hp": hull_hp(fit),
        "station": is_station(fit),
        "speed": speed(fit),
        "turning": turning(fit),
        "attack_bonus": bonus(fit, speed(fit)),
        "defense_bonus": bonus(fit, turning(fit)),
        "cargo_tons": cargo,
        "cargo_free_tons": cargo - cargo_used_tons(fit),
        "jump_turns": jump_turns(fit),
        "bombs": bay_load(fit, fit.spec.bomb_slots),
        "mines": bay_load(fit, fit.spec.mine_slots),
        "crew_needed": crew_needed(fit),
    }
