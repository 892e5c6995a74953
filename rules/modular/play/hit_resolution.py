"""Resolves a hit on a modular vessel. The rules have no attack procedure, so the amount is typed in."""

from rules.engine.rolling import NotAllowed
from rules.modular.play.current_stats import ModularCurrentStats
from rules.modular.play.state import ModularContext, ModularVessel
from rules.play.action_context import Visibility


def require_not_destroyed(context: ModularContext) -> ModularCurrentStats:
    if context.actor.state.destroyed:
        raise NotAllowed("The ship is destroyed.")
    return ModularCurrentStats(context.actor)


def set_shields(vessel: ModularVessel, shields: list[int]) -> None:
    vessel.state.shields = shields
    # Once it is spent, HP that outlasted its generator doesn't come back.
    vessel.state.outlasting_shield_hp = ModularCurrentStats(vessel).outlasting_shield_hp


def resolve_hit(context: ModularContext, amount: int, side: str = "hull") -> None:
    """What a facing can't stop goes on to the hull."""
    stats = require_not_destroyed(context)
    state = context.actor.state
    if side != "hull":
        shields = stats.shields
        index = int(side)
        stopped = min(amount, shields[index])
        shields[index] -= stopped
        set_shields(context.actor, shields)
        amount -= stopped
        context.log(f"{stats.facings[index]} shield −{stopped:,}, leaving {shields[index]:,}.")
    if amount:
        # A damaged part may have left the hull with fewer HP than it has already lost.
        max_damage = max(stats.full_hull, state.hull_damage)
        state.hull_damage = min(max_damage, state.hull_damage + amount)
        context.log(f"Hull −{amount:,}, leaving {ModularCurrentStats(context.actor).hull:,} of {stats.full_hull:,}.")


def destroy(context: ModularContext) -> None:
    context.actor.state.destroyed = True
    context.log(f"{context.actor} is destroyed.", visibility=Visibility.PRESENCE)
