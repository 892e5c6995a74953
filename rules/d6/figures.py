"""The D6 sheet's named figures."""

from rules.d6 import engineering, performance, roster, stats
from rules.d6.pricing import D6Calculation
from rules.engine.sheet import Figure


def figures(calculation: D6Calculation) -> dict[str, Figure]:
    total = calculation.total
    tables = calculation.tables
    air = performance.atmosphere(calculation, stats.space(calculation))
    with_tanks = performance.drop_tank_stats(calculation)
    air_with_tanks = performance.atmosphere(calculation, with_tanks.space) if with_tanks else None
    figures_by_name: dict[str, Figure] = {
        "independent": calculation.independent,
        "mass_modifier": calculation.mass_modifier,
        "dependent": calculation.dependent,
        "crew": calculation.crew,
        "consumables": calculation.consumables,
        "atmosphere_move": air.move if air else None,
        "atmosphere_kmh": air.kmh if air else None,
        "hull_unshielded": performance.hull_unshielded(calculation),
        "space_with_tanks": with_tanks.space if with_tanks else None,
        "maneuverability_with_tanks": with_tanks.maneuverability if with_tanks else None,
        "atmosphere_kmh_with_tanks": air_with_tanks.kmh if air_with_tanks else None,
        "gunners": roster.gunners(calculation),
        "engineers": roster.engineers(calculation),
    }
    for step in ("design", "prototype"):
        task = engineering.task(step, total, tables)
        figures_by_name |= {
            f"{step}_hours": task.hours,
            f"{step}_team": task.team,
            f"{step}_difficulty": task.difficulty,
        }
    return figures_by_name
