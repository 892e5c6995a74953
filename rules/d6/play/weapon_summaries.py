"""A D6 vessel's weapons, for its card in an encounter."""

from collections.abc import Iterator

from rules.d6.play.current_stats import CurrentWeapon, D6CurrentStats
from rules.d6.play.shot_rules import attack_pool
from rules.d6.play.skills import known_skill
from rules.d6.play.state import D6Vessel
from rules.engine.display import name_with_count
from rules.play.weapon_summary import WeaponSummary


def _attack(vessel: D6Vessel, weapon: CurrentWeapon) -> str:
    """Before scale, which depends on the target."""
    gunnery = known_skill(vessel, "gunnery", weapon.key)
    if gunnery is None:
        return f"fire control {weapon.fire_control}"
    return f"{attack_pool(gunnery, weapon, None).total} to hit"


def weapon_summaries(vessel: D6Vessel) -> Iterator[WeaponSummary]:
    stats = D6CurrentStats(vessel)
    for key, weapon in stats.weapons.items():
        is_projector = weapon.row.gravity_well
        yield WeaponSummary(
            name=name_with_count(weapon.mounts or weapon.spec.count, weapon.name),
            damage=f"Constant {weapon.constant}" if is_projector else str(weapon.damage),
            attack="" if is_projector else _attack(vessel, weapon),
            scale=f"{weapon.row.scale} scale",
            can_fire=not stats.why_not_fire(weapon),
            control_key=f"well-{key}" if is_projector else f"fire-{key}",
        )
