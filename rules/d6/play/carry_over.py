"""What a D6 vessel carries over a refit, and from one round or encounter to the next."""

from rules.d6.play.state import D6State, D6Vessel
from rules.play.row_keys import KeyMap, rekey_counts


def fit_state_to_ship(vessel: D6Vessel, keys: KeyMap) -> None:
    state = vessel.state
    state.rounds = rekey_counts(state.rounds, keys)
    # A weapon or other part that is taken off takes its damage with it.
    state.harms = [harm for harm in state.harms if not harm.weapons or rekey_counts(harm.weapons, keys)]
    state.harms = [harm for harm in state.harms if not harm.part or harm.part in vessel.ship.part_counts]
    for harm in state.harms:
        harm.weapons = rekey_counts(harm.weapons, keys)
    state.holding = {captive: key for captive, beam in state.holding.items() for key in rekey_counts({beam: 1}, keys)}
    if pending := state.pending_hit:
        key = next(iter(rekey_counts({pending.weapon: 1}, keys)), None)
        state.pending_hit = pending.model_copy(update={"weapon": key}) if key else None


def reset_for_encounter(vessel: D6Vessel) -> None:
    state = vessel.state
    state.ionized = state.ionized_before = 0
    state.pending_hit = None
    state.shield_arcs = None
    state.holding = {}
    state.held_by = []
    end_round(state)


def end_round(state: D6State) -> None:
    state.launching = False
    state.acted = False
    state.struggled = False
    state.dodge = None
