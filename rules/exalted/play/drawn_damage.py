"""What an Exalted vessel's drawing shows of its state."""

from rules.drawing.options import FACINGS, Damage
from rules.exalted.drawing.ship import SOAK_PER_SHIELD_LINE
from rules.exalted.play.current_stats import ExaltedCurrentStats
from rules.exalted.play.state import MAIN_PARTS, ExaltedVessel


def drawn_damage(vessel: ExaltedVessel) -> Damage:
    stats = ExaltedCurrentStats(vessel)
    state = vessel.state
    stopped = {key if key in MAIN_PARTS else f"systems.{key}" for key in state.offline}
    if "weapons" in stopped:
        stopped.remove("weapons")
        stopped.update(f"weapons.{index}" for index in range(len(vessel.ship.spec.weapons)))
    weakened: set[str] = set()
    if state.erratic:
        for key in {"warp_drive", "thrusters", "shields"}.intersection(stats.parts):
            (weakened if getattr(stats.ship, key) else stopped).add(key)
    shields = stats.ship.shields
    lines = max(1, shields.soak_lethal) / SOAK_PER_SHIELD_LINE if shields and stats.shields_up else 0
    return Damage(
        damaged_parts=frozenset(stopped),
        overall=min(1, state.damage / stats.levels),
        # Exalted shields have one strength all round.
        shield_facings=dict.fromkeys(FACINGS, lines) if vessel.ship.shields else None,
        weakened_parts=frozenset(weakened),
    )
