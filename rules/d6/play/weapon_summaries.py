"""A D6 vessel's weapons, for its card in an encounter."""

from collections.abc import Iterator

from rules.d6.play.crew import gunnery_pool
from rules.d6.play.current_stats import D6CurrentStats
from rules.d6.play.state import D6Vessel
from rules.engine.display import name_with_count
from rules.play.weapon_summary import WeaponSummary


def weapon_summaries(vessel: D6Vessel) -> Iterator[WeaponSummary]:
    stats = D6CurrentStats(vessel)
    for key, weapon in stats.weapons.items():
        pool = gunnery_pool(vessel, stats, key)
        is_projector = weapon.row.gravity_well
        attack = f"{pool.total} to hit" if pool else f"fire control {weapon.fire_control}"
        yield WeaponSummary(
            name=name_with_count(weapon.mounts or weapon.spec.count, weapon.name),
            damage=f"Constant {weapon.constant}" if is_projector else str(weapon.damage),
            attack="" if is_projector else attack,
            scale=f"{weapon.row.scale} scale",
            can_fire=not stats.why_not_fire(weapon),
            control_key=f"well-{key}" if is_projector else f"fire-{key}",
        )
