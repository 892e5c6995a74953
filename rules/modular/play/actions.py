"""What a modular vessel's crew and its GM do, apart from taking a hit."""

from fractions import Fraction

from rules.engine.display import counted, percent, tons
from rules.engine.rolling import NotAllowed
from rules.modular import performance
from rules.modular.play.current_stats import ORDNANCE, ModularCurrentStats
from rules.modular.play.hit_resolution import require_not_destroyed, set_shields
from rules.modular.play.state import ModularContext, ModularState, ModularVessel
from rules.play.action_context import Visibility

_PERCENTILE = 100


def regenerate_shields(context: ModularContext, amount: int, side: str) -> None:
    """Up to each generator's own HP. The total stops at the working generators', plus HP that outlasted its own."""
    stats = require_not_destroyed(context)
    shields = stats.shields
    generators = stats.generators
    max_total = sum(generators) + stats.outlasting_shield_hp
    for index in range(len(shields)) if side == "all" else [int(side)]:
        gain = min(amount, generators[index] - shields[index], max_total - sum(shields))
        if gain > 0:
            shields[index] += gain
            context.log(f"{stats.facings[index]} shield +{gain:,}, to {shields[index]:,}.")
    if shields == stats.shields:
        raise NotAllowed("There is nothing to regain there: it is full, angled elsewhere, or its generator is damaged.")
    set_shields(context.actor, shields)


def angle_shields(context: ModularContext, amount: int, source: str, side: str) -> None:
    stats = require_not_destroyed(context)
    giver = int(source)
    taker = int(side)
    shields = stats.shields
    names = [name.lower() for name in stats.facings]
    if giver == taker:
        raise NotAllowed("Choose two different facings.")
    if amount > shields[giver]:
        raise NotAllowed(f"The {names[giver]} shield has {shields[giver]:,} HP to give.")
    if shields[taker] + amount > stats.max_shield(taker):
        raise NotAllowed(
            f"The {names[taker]} shield can hold {stats.max_shield(taker):,} HP, and has {shields[taker]:,}."
        )
    shields[giver] -= amount
    shields[taker] += amount
    set_shields(context.actor, shields)
    context.log(f"{amount:,} HP angled: {names[giver]} {shields[giver]:,}, {names[taker]} {shields[taker]:,}.")


def next_turn(context: ModularContext) -> None:
    context.time_passed += 1
    for vessel in context.vessels:
        stats = ModularCurrentStats(vessel)
        state = vessel.state
        state.move_carried = Fraction(state.move_carried + stats.speed) % 1
        state.turn_carried = Fraction(state.turn_carried + stats.turning) % 1
        state.bays_used = 0
        state.acted = False
        if state.jump_in and not stats.why_no_jump:
            state.jump_in -= 1
            if not state.jump_in:
                context.log(f"{vessel} has its jump plotted.", vessel)


def plot_jump(context: ModularContext) -> None:
    stats = require_not_destroyed(context)
    if reason := stats.why_no_jump:
        raise NotAllowed(reason)
    context.actor.state.jump_in = performance.jump_turns(stats.ship)
    context.log(f"Plotting a jump, which takes {counted(context.actor.state.jump_in or 0, 'turn')}.")


def cancel_jump(context: ModularContext) -> None:
    context.actor.state.jump_in = None
    context.log("The plot is dropped.")


def jump(context: ModularContext, lost: int | None = None, harm: int | None = None) -> None:
    stats = require_not_destroyed(context)
    state = context.actor.state
    if stats.why_no_jump:
        raise NotAllowed(stats.why_no_jump)
    odds = stats.early_jump
    early = state.jump_in or 0
    state.jump_in = None
    context.log(f"{context.actor} jumps to hyperspace.", visibility=Visibility.PRESENCE)
    if odds is None:
        return
    lost = lost or context.roll_die(_PERCENTILE)
    harm = harm or context.roll_die(_PERCENTILE)
    course = "it is lost" if lost <= odds.lost * _PERCENTILE else "it stays on course"
    context.log(
        f"{counted(early, 'turn')} early, the chance of getting lost is {percent(odds.lost)}: {course}.",
        dice=[(lost, False)],
    )
    outcomes = (
        (odds.undamaged, "It is undamaged."),
        (odds.moderate, "It takes moderate damage. Enter the amount that the GM sets."),
        (odds.heavy, "It takes heavy damage. Enter the amount that the GM sets."),
    )
    reached = Fraction(0)
    for share, outcome in outcomes:
        reached += share
        if harm <= reached * _PERCENTILE:
            context.log(outcome, dice=[(harm, False)])
            return
    state.destroyed = True
    context.log("It is destroyed.", dice=[(harm, False)])


def use_a_bay(context: ModularContext) -> ModularCurrentStats:
    stats = require_not_destroyed(context)
    if not (bays := stats.working("docking_bays")):
        raise NotAllowed("The ship has no working docking bay.")
    if context.actor.state.bays_used >= bays:
        raise NotAllowed(
            f"Each bay passes one ship a turn, and {'it has' if bays == 1 else 'they all have'} this turn."
        )
    context.actor.state.bays_used += 1
    return stats


def dock(context: ModularContext, mass: Fraction) -> None:
    stats = use_a_bay(context)
    if (room := mass * stats.built.tables.numbers.docking_factor) > stats.free_tons:
        raise NotAllowed(
            f"A ship of {tons(mass)} needs {tons(room)} of space, and {tons(max(0, stats.free_tons))} is free."
        )
    context.actor.state.docked_tons = stats.ship.spec.docked_tons + mass
    # The space left would tell players of hidden craft.
    context.log(f"A ship of {tons(mass)} docks, and takes {tons(room)} of space.")


def launch(context: ModularContext, mass: Fraction) -> None:
    stats = use_a_bay(context)
    if mass > (aboard := stats.ship.spec.docked_tons):
        raise NotAllowed(f"The docked ships come to {tons(aboard)} in all.")
    context.actor.state.docked_tons = aboard - mass
    context.log(f"{context.actor} launches a ship of {tons(mass)}.", visibility=Visibility.PRESENCE)


def drop_ordnance(context: ModularContext, kind: str, count: int = 1) -> None:
    stats = require_not_destroyed(context)
    one = kind[:-1]
    if not stats.working(ORDNANCE[kind]):
        raise NotAllowed(f"The {one} bay is damaged.")
    if count > (left := stats.ordnance_left(kind)):
        raise NotAllowed(f"The bay holds {counted(left, one)}." if left else f"No {kind} are left.")
    setattr(context.actor.state, f"{kind}_used", stats.ordnance_capacity(kind) - left + count)
    context.log(f"{counted(count, one)} away, leaving {left - count:,}.")


def rearm(context: ModularContext, kind: str, count: int | None) -> None:
    stats = require_not_destroyed(context)
    if not (room := stats.ordnance_capacity(kind) - stats.ordnance_left(kind)):
        raise NotAllowed("The bay is full.")
    setattr(context.actor.state, f"{kind}_used", room - min(room, count or room))
    context.log(f"The bay holds {counted(ModularCurrentStats(context.actor).ordnance_left(kind), kind[:-1])}.")


def _empty_facing(vessel: ModularVessel, before: ModularCurrentStats, index: int) -> None:
    """A damaged generator loses the HP on its facing, but not what was angled away. A mended one starts empty."""
    shields = before.shields
    angled_away = max(0, before.generators[index] - shields[index])
    vessel.state.outlasting_shield_hp = before.outlasting_shield_hp + angled_away
    shields[index] = 0
    set_shields(vessel, shields)


def set_damaged(context: ModularContext, key: str, change: int) -> None:
    stats = require_not_destroyed(context)
    state = context.actor.state
    module = stats.modules[key]
    working = stats.working(key) - change
    state.damaged = {name: count for name, count in (state.damaged | {key: module.fitted - working}).items() if count}
    if key.startswith("shield-"):
        _empty_facing(context.actor, stats, int(key.removeprefix("shield-")))
    left = f"{working:,} of {module.fitted:,} working."
    if module.is_standard and change > 0:
        left = "A backup takes over." if working else "There is no backup, so the GM says what follows."
    context.log(f"{'Damaged' if change > 0 else 'Repaired'}: {module.name}. {left}")


def overhaul(context: ModularContext) -> None:
    context.actor.state = ModularState(docked_tons=context.actor.state.docked_tons)
    context.log("As good as new.")
