"""A D6 ship's figures for a list, after effects. Dice rank with their scale, as they count in a fight."""

from rules.d6 import stats
from rules.d6.independent_prices import weapon_name
from rules.d6.pricing import D6Calculation
from rules.dice import Dice
from rules.engine.display import name_with_count, nonzero, number
from rules.engine.key_figures import COMMON_LABELS, NOT_FITTED, KeyFigure, KeyFigures

LABELS = COMMON_LABELS._replace(speed="Space")


def key_figures(calculation: D6Calculation) -> KeyFigures[KeyFigure]:
    shields = stats.shields(calculation)
    space = stats.space(calculation)
    multiplier = calculation.spec.hyperdrive
    return KeyFigures(
        hull=_defense(calculation, stats.hull(calculation)),
        shields=_defense(calculation, shields) if shields else NOT_FITTED,
        speed=KeyFigure(number(space), space),
        hyperdrive=KeyFigure(f"x{nonzero(multiplier)}", -multiplier) if multiplier else NOT_FITTED,
        guns=_main_guns(calculation),
    )


def _scaled_pips(calculation: D6Calculation, dice: Dice, scale: str) -> int:
    numbers = calculation.tables.numbers
    return (dice + (numbers.capital_scale if scale == "capital" else numbers.starfighter_scale)).pips


def _defense(calculation: D6Calculation, dice: Dice) -> KeyFigure:
    scale = calculation.ship_class.scale
    return KeyFigure(str(dice), _scaled_pips(calculation, dice, scale), "capital" if scale == "capital" else "")


def _main_guns(calculation: D6Calculation) -> KeyFigure:
    """The hardest-hitting weapon. One that needs no ammunition comes first, and a tractor beam is no gun."""
    guns = {}
    for weapon in calculation.spec.weapons:
        row = calculation.tables.weapons[weapon.type] if weapon.type else None
        if weapon.count and row and row.harm != "none":
            damage = stats.damage(calculation, weapon)
            pips = _scaled_pips(calculation, damage, row.scale)
            name = name_with_count(weapon.count, weapon_name(weapon, row))
            if row.scale == "capital":
                name += ", capital"
            guns[not row.takes_ammo, pips, weapon.count] = KeyFigure(str(damage), pips, name)
    return guns[max(guns)] if guns else NOT_FITTED
