"""A modular ship's figures for a list, after effects."""

from rules.engine.display import counted, fraction, name_with_count
from rules.engine.key_figures import COMMON_LABELS, NOT_FITTED, KeyFigure, KeyFigures
from rules.modular import performance
from rules.modular.pricing import ModularCalculation

LABELS = COMMON_LABELS


def key_figures(calculation: ModularCalculation) -> KeyFigures[KeyFigure]:
    hull = performance.hull_hp(calculation)
    shields = sum(calculation.spec.shields)
    speed = performance.speed(calculation)
    turns = performance.jump_turns(calculation)
    return KeyFigures(
        hull=KeyFigure(f"{hull:,} HP", hull),
        shields=KeyFigure(f"{shields:,} HP", shields) if shields else NOT_FITTED,
        speed=KeyFigure(fraction(speed), speed),
        hyperdrive=NOT_FITTED if turns is None else KeyFigure(counted(turns, "turn"), -turns),
        guns=_main_guns(calculation),
    )


def _main_guns(calculation: ModularCalculation) -> KeyFigure:
    """The largest weapon. Damage is free text in this system, so it can't be compared."""
    rows = calculation.tables.weapons
    fitted = [weapon for weapon in calculation.spec.weapons if weapon.count]
    if not fitted:
        return NOT_FITTED
    weapon = max(fitted, key=lambda weapon: (rows[weapon.type].size, weapon.count))
    row = rows[weapon.type]
    return KeyFigure(f"w{row.size}", row.size, name_with_count(weapon.count, weapon.label or row.name))
