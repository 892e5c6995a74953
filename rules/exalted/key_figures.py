"""An Exalted ship's figures for a list, after effects. Soak ranks by its lethal value."""

from rules.engine.display import counted, name_with_count
from rules.engine.key_figures import COMMON_LABELS, NOT_FITTED, KeyFigure, KeyFigures
from rules.exalted import performance
from rules.exalted.pricing import ExaltedCalculation

LABELS = COMMON_LABELS._replace(hull="Armor", speed="Thrust", hyperdrive="Warp")


def key_figures(calculation: ExaltedCalculation) -> KeyFigures[KeyFigure]:
    shields = calculation.shields
    thrust = performance.thrust(calculation)
    brynns = performance.brynns(calculation)
    return KeyFigures(
        hull=_soak(calculation.frame.soak_lethal),
        shields=_soak(shields.soak_lethal) if shields else NOT_FITTED,
        speed=KeyFigure(f"{thrust:,} m", thrust),
        hyperdrive=KeyFigure(counted(brynns, "Brynn"), brynns) if brynns else NOT_FITTED,
        guns=_main_guns(calculation),
    )


def _soak(lethal: int) -> KeyFigure:
    return KeyFigure(f"{lethal:,}L", lethal)


def _main_guns(calculation: ExaltedCalculation) -> KeyFigure:
    rows = calculation.tables.weapons
    fitted = [weapon for weapon in calculation.spec.weapons if weapon.count]
    if not fitted:
        return NOT_FITTED
    weapon = max(fitted, key=lambda weapon: (rows[weapon.type].damage, weapon.count))
    row = rows[weapon.type]
    name = name_with_count(weapon.count, weapon.label or row.name)
    return KeyFigure(f"{row.damage}{row.damage_type}", row.damage, name)
