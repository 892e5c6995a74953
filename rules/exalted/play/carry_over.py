"""What an Exalted vessel carries over a refit, and from one encounter to the next."""

from rules.exalted import performance
from rules.exalted.play import power
from rules.exalted.play.current_stats import ExaltedCurrentStats
from rules.exalted.play.state import ExaltedVessel
from rules.exalted.pricing import ExaltedCalculation
from rules.play.row_keys import KeyMap


def fit_state_to_ship(vessel: ExaltedVessel, keys: KeyMap) -> None:
    state = vessel.state
    parts = ExaltedCurrentStats(vessel).parts
    state.offline = [key for key in state.offline if key in parts]
    state.rerouted = [key for key in state.rerouted if key in parts]
    state.switched_off = [key for key in state.switched_off if key in parts]
    state.pods_launched = min(state.pods_launched, performance.escape_pods(vessel.ship))
    if "thrusters" not in parts:
        state.boosting = False
    if "weapons" not in parts:
        state.lock = None


def apply_refit(vessel: ExaltedVessel, before: ExaltedCalculation) -> None:
    """A figure that the refit changes replaces the one from "Set the crew"."""
    if performance.crew(vessel.ship) != performance.crew(before):
        vessel.state.crew = None
    for name in ("pilot_pool", "gunner_pool", "hearthstone"):
        if getattr(vessel.ship.spec, name) != getattr(before.spec, name):
            setattr(vessel.state, name, None)


def reset_for_encounter(vessel: ExaltedVessel) -> None:
    """Damage that waits for its roll is still owed."""
    blows = vessel.state.blows
    power.end_scene(vessel)
    vessel.state.blows = blows
