"""How effects changed each stat, for the stat block, the reports and the play sheet."""

from collections.abc import Callable

from rules.engine.display import fraction, number
from rules.modular import performance
from rules.modular.pricing import ModularCalculation


def _bonus(calculation: ModularCalculation, bonus: int, source: str) -> str:
    return f"{bonus:,} from {source}" if calculation.size.combat_bonuses else "0 at this size"


_BEFORE_EFFECTS: dict[str, Callable[[ModularCalculation], str]] = {
    "hull_hp": lambda ship: f"{performance.base_hull_hp(ship):,} bought",
    "speed": lambda ship: f"{fraction(performance.base_speed(ship))} from boosters",
    "turning": lambda ship: f"{fraction(performance.base_turning(ship))} from thrusters",
    "attack_bonus": lambda ship: _bonus(ship, performance.base_attack_bonus(ship), "speed"),
    "defense_bonus": lambda ship: _bonus(ship, performance.base_defense_bonus(ship), "turning"),
    "cargo_tons": lambda ship: f"{number(performance.base_cargo_tons(ship))} tons of hold",
    "slots_total": lambda ship: f"{ship.size.slots:,} for its size",
    "life_support": lambda ship: f"{ship.size.life_support:,} for its size",
    "jump_turns": lambda ship: f"{performance.base_jump_turns(ship):,} for its size",
}


def effects_working(calculation: ModularCalculation, stat: str) -> str:
    """Such as "1 from turning + 4 Cloaking device". Empty if no effect changes the stat."""
    if stat not in calculation.effects.by_stat:
        return ""
    return calculation.effects.working(stat, _BEFORE_EFFECTS[stat](calculation))


def with_effects(calculation: ModularCalculation, stat: str, rule: str) -> str:
    """The rules' own working, and then that of any effects."""
    return "; ".join(filter(None, (rule, effects_working(calculation, stat))))
