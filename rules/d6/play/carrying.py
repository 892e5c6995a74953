"""What a D6 vessel carries over a refit, and from one encounter to the next."""

from rules.d6.play.state import Vessel
from rules.play.rows import NewKeys, rekeyed


def fit_state(vessel: Vessel, keys: NewKeys) -> None:
    state = vessel.state
    state.rounds = rekeyed(state.rounds, keys)
    # A weapon that is taken off takes its damage with it.
    state.harms = [harm for harm in state.harms if not harm.weapons or rekeyed(harm.weapons, keys)]
    for harm in state.harms:
        harm.weapons = rekeyed(harm.weapons, keys)


def start_scene(vessel: Vessel) -> None:
    state = vessel.state
    state.ionized = state.ionized_before = 0
    state.launching = False
