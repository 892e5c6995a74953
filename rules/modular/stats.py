"""The stats of a ship, after effects."""

from rules.engine.custom_rules.stats import StatValue
from rules.modular import performance
from rules.modular.pricing import ModularCalculation


def stats(calculation: ModularCalculation) -> dict[str, StatValue]:
    return {
        "hull_hp": performance.hull_hp(calculation),
        "speed": performance.speed(calculation),
        "turning": performance.turning(calculation),
        "attack_bonus": performance.attack_bonus(calculation),
        "defense_bonus": performance.defense_bonus(calculation),
        "cargo_tons": performance.cargo_tons(calculation),
        "slots_total": performance.slots_total(calculation),
        "life_support": performance.life_support(calculation),
        "jump_turns": performance.jump_turns(calculation),
        "total": calculation.total,
        "people": performance.people(calculation),
    }
