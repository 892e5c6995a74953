"""What a modular vessel carries over a refit, and from one encounter to the next."""

from fractions import Fraction

from rules.modular.play.current_stats import ModularCurrentStats
from rules.modular.play.state import ModularVessel
from rules.modular.pricing import ModularCalculation
from rules.play.row_keys import KeyMap, RowLists, rekey_counts, rows_by_key


def row_lists(ship: ModularCalculation) -> RowLists:
    return {"weapon": ship.spec.weapons, "custom": ship.spec.custom}


def fit_state_to_ship(vessel: ModularVessel, keys: KeyMap) -> None:
    stats = ModularCurrentStats(vessel)
    state = vessel.state
    rows = {key for noun, rows in row_lists(vessel.ship).items() for key in rows_by_key(noun, rows)}
    unlisted = {key: key for key in stats.modules if key not in rows}
    damaged = rekey_counts(state.damaged, {**keys, **unlisted})
    state.damaged = {
        key: min(count, stats.modules[key].fitted) for key, count in damaged.items() if key in stats.modules
    }
    state.bombs_used = min(state.bombs_used, stats.ordnance_capacity("bombs"))
    state.mines_used = min(state.mines_used, stats.ordnance_capacity("mines"))
    if state.shields is not None:
        state.shields = state.shields[: len(stats.facings)] or None
    if "hyperdrives" not in stats.modules:
        state.jump_in = None
    if "docking_bays" not in stats.modules:
        state.docked_tons = None


def reset_for_encounter(vessel: ModularVessel) -> None:
    state = vessel.state
    state.move_carried = state.turn_carried = Fraction(0)
    state.bays_used = 0
    state.acted = False
