"""What a modular vessel carries over a refit, and from one encounter to the next."""

from fractions import Fraction

from rules.modular.play.standing import Standing
from rules.modular.play.state import Vessel
from rules.modular.pricing import ModularCalculation
from rules.play.rows import NewKeys, RowLists, rekeyed, row_keys


def row_lists(ship: ModularCalculation) -> RowLists:
    return {"weapon": ship.spec.weapons, "custom": ship.spec.custom}


def fit_state(vessel: Vessel, keys: NewKeys) -> None:
    now = Standing(vessel)
    state = vessel.state
    rows = {key for noun, rows in row_lists(vessel.ship).items() for key in row_keys(noun, rows)}
    unlisted = {key: key for key in now.modules if key not in rows}
    damaged = rekeyed(state.damaged, {**keys, **unlisted})
    state.damaged = {key: min(count, now.modules[key].fitted) for key, count in damaged.items() if key in now.modules}
    state.bombs_used = min(state.bombs_used, now.load("bombs"))
    state.mines_used = min(state.mines_used, now.load("mines"))
    if state.shields is not None:
        state.shields = state.shields[: len(now.facings)] or None
    if "hyperdrives" not in now.modules:
        state.jump_in = None
    if "docking_bays" not in now.modules:
        state.docked_tons = None


def start_scene(vessel: Vessel) -> None:
    state = vessel.state
    state.move_carried = state.turn_carried = Fraction(0)
    state.bays_used = 0
