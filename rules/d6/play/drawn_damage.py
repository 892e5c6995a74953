"""What a D6 vessel's drawing shows of its state."""

from collections.abc import Iterable

from rules.d6 import stats
from rules.d6.play.current_stats import D6CurrentStats
from rules.d6.play.damaged_parts import parts_with_effects
from rules.d6.play.shot_rules import ARCS
from rules.d6.play.state import Arc, D6Vessel
from rules.drawing.options import Damage
from rules.play.row_keys import rows_by_key

_OVERALL_DAMAGE = {"none": 0, "light": 0.15, "heavy": 0.4, "severe": 0.75, "destroyed": 1}
# Builder fields, by the result of damage that stops or weakens them.
_STOPPED_BY = {
    "no drives": ("space", "baffled_space", "hyperdrive", "backup_hyperdrive"),
    "no hyperdrive": ("hyperdrive", "backup_hyperdrive"),
}
_WEAKENED_BY = {
    "moves": "space",
    "maneuverability": "maneuverability",
    "slow plotting": "hyperdrive",
    "astrogation": "hyperdrive",
}


def drawn_damage(vessel: D6Vessel) -> Damage:
    current = D6CurrentStats(vessel)
    row_keys = rows_by_key("weapon", current.spec.weapons)
    weapons = {index: current.weapons[key] for index, key in enumerate(row_keys) if key in current.weapons}
    stopped = {field for effect, fields in _STOPPED_BY.items() if current.has_damage(effect) for field in fields}
    weakened = {field for effect, field in _WEAKENED_BY.items() if current.has_damage(effect)}
    if current.has_damage("no weapons"):
        stopped.update(f"weapons.{index}" for index in weapons)
    if current.amount_lost("moves") and not current.pace:
        stopped.add("space")
    for part in parts_with_effects(vessel):
        if part.damaged and not part.weapon_key:
            (weakened if part.working else stopped).add(part.part)
    # Arcs that were never covered are left out, so that a new vessel isn't described as having shields down.
    arcs: Iterable[Arc] = ("front",) if vessel.state.shield_arcs is None else ARCS
    facings: dict[str, float] = {arc: float(current.shields_facing(arc).in_dice) for arc in arcs}
    return Damage(
        lost_weapons={index: weapon.spec.count - weapon.mounts for index, weapon in weapons.items()},
        damaged_parts=frozenset(stopped),
        overall=_OVERALL_DAMAGE[vessel.state.level],
        shield_facings=facings if stats.shields(vessel.ship) else None,
        weakened_parts=frozenset(weakened),
        dropped_parts=frozenset({"drop_tanks"} if vessel.state.tanks_dropped else ()),
        rounds_left={index: weapon.rounds for index, weapon in weapons.items() if weapon.row.takes_ammo},
    )
