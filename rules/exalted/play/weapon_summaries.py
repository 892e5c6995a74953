"""An Exalted vessel's weapons, for its card in an encounter."""

from collections.abc import Iterator

from rules.exalted.play.combat_panels import archery_pool
from rules.exalted.play.current_stats import ExaltedCurrentStats
from rules.exalted.play.dice_pools import format_dice
from rules.exalted.play.state import ExaltedVessel
from rules.play.weapon_summary import WeaponSummary


def weapon_summaries(vessel: ExaltedVessel) -> Iterator[WeaponSummary]:
    stats = ExaltedCurrentStats(vessel)
    for weapon in stats.weapons.values():
        yield WeaponSummary(
            name=weapon.name,
            damage=f"{weapon.damage}{weapon.damage_type}",
            attack=f"{format_dice(archery_pool(stats, weapon))} to hit",
            scale=f"Speed {weapon.speed} · {weapon.range:,} m",
            can_fire=not stats.why_not_working("weapons"),
            control_key=f"attack-{weapon.key}",
        )
