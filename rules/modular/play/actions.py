"""What can be done to a modular vessel. The text has no attack procedure, so amounts are typed in."""

from fractions import Fraction

from rules.engine.display import counted, percent, tons
from rules.engine.rolling import NotAllowed
from rules.modular import performance
from rules.modular.play.current_stats import ORDNANCE, ModularCurrentStats
from rules.modular.play.state import ModularContext, ModularState
from rules.play.action_context import Visibility

_PERCENTILE = 100


def require_not_destroyed(scene: ModularContext) -> ModularCurrentStats:
    if scene.me.state.destroyed:
        raise NotAllowed("The ship is destroyed.")
    return ModularCurrentStats(scene.me)


def resolve_hit(scene: ModularContext, amount: int, side: str = "hull") -> None:
    """What a facing can't stop goes on to the hull."""
    now = require_not_destroyed(scene)
    state = scene.me.state
    if side != "hull":
        shields = now.shields
        at = int(side)
        stopped = min(amount, shields[at])
        shields[at] -= stopped
        state.shields = shields
        amount = amount - stopped
        scene.tell(f"{now.facings[at]} shield −{stopped:,}, leaving {shields[at]:,}.")
    if amount:
        state.hull_damage = min(now.full_hull, state.hull_damage + amount)
        scene.tell(f"Hull −{amount:,}, leaving {ModularCurrentStats(scene.me).hull:,} of {now.full_hull:,}.")


def destroy(scene: ModularContext) -> None:
    scene.me.state.destroyed = True
    scene.tell(f"{scene.me} is destroyed.", sight=Visibility.PRESENCE)


def repair_hull(scene: ModularContext, amount: int) -> None:
    now = require_not_destroyed(scene)
    state = scene.me.state
    if not state.hull_damage:
        raise NotAllowed("The hull is whole.")
    state.hull_damage = max(0, min(state.hull_damage, now.full_hull) - amount)
    scene.tell(f"Hull mended to {ModularCurrentStats(scene.me).hull:,} of {now.full_hull:,}.")


def regenerate_shields(scene: ModularContext, amount: int, side: str) -> None:
    """Up to each generator's own HP, and never past the sum of them all."""
    now = require_not_destroyed(scene)
    shields = now.shields
    generators = now.generators
    for at in range(len(shields)) if side == "all" else [int(side)]:
        gain = min(amount, generators[at] - shields[at], sum(generators) - sum(shields))
        if gain > 0:
            shields[at] += gain
            scene.tell(f"{now.facings[at]} shield +{gain:,}, to {shields[at]:,}.")
    if shields == now.shields:
        raise NotAllowed("There is nothing to regain there: it is full, angled elsewhere, or its generator is damaged.")
    scene.me.state.shields = shields


def angle_shields(scene: ModularContext, amount: int, source: str, side: str) -> None:
    now = require_not_destroyed(scene)
    giver = int(source)
    taker = int(side)
    shields = now.shields
    names = [name.lower() for name in now.facings]
    if giver == taker:
        raise NotAllowed("Choose two different facings.")
    if amount > shields[giver]:
        raise NotAllowed(f"The {names[giver]} shield has {shields[giver]:,} HP to give.")
    if shields[taker] + amount > now.most_on(taker):
        raise NotAllowed(f"The {names[taker]} shield can hold {now.most_on(taker):,} HP, and has {shields[taker]:,}.")
    shields[giver] -= amount
    shields[taker] += amount
    scene.me.state.shields = shields
    scene.tell(f"{amount:,} HP angled: {names[giver]} {shields[giver]:,}, {names[taker]} {shields[taker]:,}.")


def next_turn(scene: ModularContext) -> None:
    scene.passed += 1
    for vessel in scene.crafts:
        now = ModularCurrentStats(vessel)
        state = vessel.state
        state.move_carried = Fraction(state.move_carried + now.speed) % 1
        state.turn_carried = Fraction(state.turn_carried + now.turning) % 1
        state.bays_used = 0
        if state.jump_in and not now.why_no_jump:
            state.jump_in -= 1
            if not state.jump_in:
                scene.tell(f"{vessel} has its jump plotted.", vessel)


def plot_jump(scene: ModularContext) -> None:
    if reason := (now := require_not_destroyed(scene)).why_no_jump:
        raise NotAllowed(reason)
    scene.me.state.jump_in = performance.jump_turns(now.ship)
    scene.tell(f"Plotting a jump, which takes {counted(scene.me.state.jump_in or 0, 'turn')}.")


def cancel_jump(scene: ModularContext) -> None:
    scene.me.state.jump_in = None
    scene.tell("The plot is dropped.")


def jump(scene: ModularContext, lost: int | None = None, harm: int | None = None) -> None:
    now = require_not_destroyed(scene)
    state = scene.me.state
    if now.why_no_jump:
        raise NotAllowed(now.why_no_jump)
    odds = now.early_jump
    early = state.jump_in or 0
    state.jump_in = None
    scene.tell(f"{scene.me} jumps to hyperspace.", sight=Visibility.PRESENCE)
    if odds is None:
        return
    lost = lost or scene.die(_PERCENTILE)
    harm = harm or scene.die(_PERCENTILE)
    course = "it is lost" if lost <= odds.lost * _PERCENTILE else "it stays on course"
    scene.tell(
        f"{counted(early, 'turn')} early, the chance of getting lost is {percent(odds.lost)}: {course}.",
        dice=[(lost, False)],
    )
    fates = (
        (odds.undamaged, "It is undamaged."),
        (odds.moderate, "It takes moderate damage. Enter the amount that the GM sets."),
        (odds.heavy, "It takes heavy damage. Enter the amount that the GM sets."),
    )
    reached = Fraction(0)
    for share, fate in fates:
        if harm <= (reached := reached + share) * _PERCENTILE:
            scene.tell(fate, dice=[(harm, False)])
            return
    state.destroyed = True
    scene.tell("It is destroyed.", dice=[(harm, False)])


def _use_a_bay(scene: ModularContext) -> ModularCurrentStats:
    now = require_not_destroyed(scene)
    if not (bays := now.working("docking_bays")):
        raise NotAllowed("The ship has no working docking bay.")
    if scene.me.state.bays_used >= bays:
        raise NotAllowed(
            f"Each bay passes one ship a turn, and {'it has' if bays == 1 else 'they all have'} this turn."
        )
    scene.me.state.bays_used += 1
    return now


def dock(scene: ModularContext, mass: Fraction) -> None:
    now = _use_a_bay(scene)
    if (room := mass * now.built.tables.numbers.docking_factor) > now.free_tons:
        raise NotAllowed(
            f"A ship of {tons(mass)} needs {tons(room)} of space, and {tons(max(0, now.free_tons))} is free."
        )
    scene.me.state.docked_tons = now.ship.spec.docked_tons + mass
    scene.tell(f"A ship of {tons(mass)} docks. Free space: {tons(now.free_tons - room)}.")


def launch(scene: ModularContext, mass: Fraction) -> None:
    now = _use_a_bay(scene)
    if mass > (aboard := now.ship.spec.docked_tons):
        raise NotAllowed(f"The docked ships come to {tons(aboard)} in all.")
    scene.me.state.docked_tons = aboard - mass
    scene.tell(f"{scene.me} launches a ship of {tons(mass)}.", sight=Visibility.PRESENCE)


def drop_ordnance(scene: ModularContext, kind: str, count: int = 1) -> None:
    now = require_not_destroyed(scene)
    one = kind[:-1]
    if not now.working(ORDNANCE[kind]):
        raise NotAllowed(f"The {one} bay is damaged.")
    if count > (left := now.left(kind)):
        raise NotAllowed(f"The bay holds {counted(left, one)}." if left else f"No {kind} are left.")
    setattr(scene.me.state, f"{kind}_used", now.load(kind) - left + count)
    scene.tell(f"{counted(count, one)} away, leaving {left - count:,}.")


def rearm(scene: ModularContext, kind: str, count: int | None) -> None:
    now = require_not_destroyed(scene)
    if not (room := now.load(kind) - now.left(kind)):
        raise NotAllowed("The bay is full.")
    setattr(scene.me.state, f"{kind}_used", room - min(room, count or room))
    scene.tell(f"The bay holds {counted(ModularCurrentStats(scene.me).left(kind), kind[:-1])}.")


def set_damaged(scene: ModularContext, key: str, change: int) -> None:
    now = require_not_destroyed(scene)
    state = scene.me.state
    module = now.modules[key]
    shields = now.shields
    if key.startswith("shield-"):
        # A mended generator starts empty.
        shields[int(key.removeprefix("shield-"))] = 0
        state.shields = shields
    working = now.working(key) - change
    state.damaged = {name: count for name, count in (state.damaged | {key: module.fitted - working}).items() if count}
    left = f"{working:,} of {module.fitted:,} working."
    if module.is_standard and change > 0:
        left = "A backup takes over." if working else "There is no backup, so the GM says what follows."
    scene.tell(f"{'Damaged' if change > 0 else 'Mended'}: {module.name}. {left}")


def overhaul(scene: ModularContext) -> None:
    scene.me.state = ModularState(docked_tons=scene.me.state.docked_tons)
    scene.tell("As good as new.")
