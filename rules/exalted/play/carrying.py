"""What an Exalted vessel carries over a refit, and from one encounter to the next."""

from rules.exalted import performance
from rules.exalted.play import power
from rules.exalted.play.standing import Standing
from rules.exalted.play.state import Vessel
from rules.exalted.pricing import ExaltedCalculation
from rules.play.rows import NewKeys


def fit_state(vessel: Vessel, keys: NewKeys) -> None:
    state = vessel.state
    parts = Standing(vessel).parts
    state.offline = [key for key in state.offline if key in parts]
    state.rerouted = [key for key in state.rerouted if key in parts]
    state.switched_off = [key for key in state.switched_off if key in parts]
    state.pods_launched = min(state.pods_launched, performance.escape_pods(vessel.ship))
    if "thrusters" not in parts:
        state.boosting = False
    if "weapons" not in parts:
        state.lock = None


def adopt_design(vessel: Vessel, before: ExaltedCalculation) -> None:
    """A figure that the refit changes replaces the one from "Set the crew"."""
    if performance.crew(vessel.ship) != performance.crew(before):
        vessel.state.crew = None
    for name in ("pilot_pool", "gunner_pool", "hearthstone"):
        if getattr(vessel.ship.spec, name) != getattr(before.spec, name):
            setattr(vessel.state, name, None)


def start_scene(vessel: Vessel) -> None:
    """Damage that waits for its roll is still owed."""
    blows = vessel.state.blows
    power.end_scene(vessel)
    vessel.state.blows = blows
