"""A modular vessel's weapons, for its card in an encounter."""

from collections.abc import Iterator

from rules.engine.display import name_with_count, signed
from rules.modular.play.current_stats import ModularCurrentStats
from rules.modular.play.state import ModularVessel
from rules.modular.weapon_stats import weapon_stats
from rules.play.row_keys import rows_by_key
from rules.play.weapon_summary import WeaponSummary


def weapon_summaries(vessel: ModularVessel) -> Iterator[WeaponSummary]:
    current = ModularCurrentStats(vessel)
    tables = vessel.ship.tables
    for key, weapon in rows_by_key("weapon", vessel.ship.spec.weapons).items():
        if not weapon.count:
            continue
        stats = weapon_stats(weapon, tables)
        size = f"w{tables.weapons[weapon.type].size}"
        bonus = stats.turret_bonus if stats.mount == "turret" else None
        yield WeaponSummary(
            name=name_with_count(current.working(key) or weapon.count, current.modules[key].name),
            damage=stats.damage,
            attack=f"turret {signed(bonus)} to hit" if bonus else "",
            scale=f"{size} · range {stats.range}" if stats.range else size,
            can_fire=bool(current.working(key)),
            control_key=f"fire-{key}",
        )
