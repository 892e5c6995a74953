"""The D6 sheet's named figures."""

from rules.d6 import engineering, performance, roster
from rules.d6.pricing import Costing
from rules.engine.sheet import Figure


def figures(costing: Costing) -> dict[str, Figure]:
    total, tables = costing.total, costing.tables
    air = performance.atmosphere(costing, costing.spec.space)
    laden = performance.laden(costing)
    laden_air = performance.atmosphere(costing, laden.space) if laden else None
    found: dict[str, Figure] = {
        "independent": costing.independent,
        "mass_modifier": costing.mass_modifier,
        "dependent": costing.dependent,
        "crew": costing.crew,
        "consumables": costing.consumables,
        "atmosphere_move": air.move if air else None,
        "atmosphere_kmh": air.kmh if air else None,
        "hull_unshielded": performance.hull_unshielded(costing),
        "space_with_tanks": laden.space if laden else None,
        "maneuverability_with_tanks": laden.maneuverability if laden else None,
        "atmosphere_kmh_with_tanks": laden_air.kmh if laden_air else None,
        "gunners": roster.gunners(costing),
        "engineers": roster.engineers(costing),
    }
    for step in ("design", "prototype"):
        task = engineering.task(step, total, tables)
        found |= {
            f"{step}_hours": task.hours,
            f"{step}_team": task.team,
            f"{step}_difficulty": task.difficulty,
        }
    return found
