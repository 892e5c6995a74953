"""What a modular vessel's drawing shows of its state."""

from rules.drawing.options import Damage
from rules.modular.drawing.shields import HP_PER_LINE
from rules.modular.play.current_stats import ModularCurrentStats
from rules.modular.play.damaged_shares import module_fields
from rules.modular.play.state import ModularVessel
from rules.play.row_keys import rows_by_key

# A ship with no hull left flies on, so it is not drawn as a wreck.
_DAMAGE_WITH_NO_HULL = 0.95


def drawn_damage(vessel: ModularVessel) -> Damage:
    stats = ModularCurrentStats(vessel)
    spec = vessel.ship.spec
    damaged = {key: count for key, count in vessel.state.damaged.items() if key in stats.modules}
    weapon_rows = {key: index for index, key in enumerate(rows_by_key("weapon", spec.weapons))}
    fields = module_fields(stats)
    stopped: set[str] = set()
    weakened: set[str] = set()
    for key, count in damaged.items():
        module = stats.modules[key]
        if key in weapon_rows or count <= module.standard_count:
            continue
        (stopped if count >= module.fitted else weakened).add(fields[key])
    shields = {
        facing: 0 if vessel.state.destroyed else hp / HP_PER_LINE
        for facing, hp in zip(stats.facings, stats.shields, strict=True)
    }
    hull_lost = 1 - stats.hull / stats.full_hull if stats.full_hull else 0
    return Damage(
        lost_weapons={index: damaged[key] for key, index in weapon_rows.items() if key in damaged},
        damaged_parts=frozenset(stopped),
        overall=1 if vessel.state.destroyed else hull_lost * _DAMAGE_WITH_NO_HULL,
        shield_facings=shields or None,
        weakened_parts=frozenset(weakened),
    )
