"""What a D6 vessel's crew and its GM do, apart from rolling damage."""

from typing import Any, cast

from rules.d6.play import hit_resolution
from rules.d6.play.current_stats import D6CurrentStats
from rules.d6.play.hit_resolution import Hit
from rules.d6.play.state import D6Context, D6State, D6Vessel, DamageLevel, Harm, VesselFlaw
from rules.d6.tables import GravityBand
from rules.engine.arithmetic import Exact, round_half_up
from rules.engine.display import counted, number, signed
from rules.engine.rolling import NotAllowed
from rules.play.action_context import Visibility


def _format_credits(price: Exact) -> str:
    return counted(round_half_up(price), "credit")


def _require_able_to_act(scene: D6Context) -> D6CurrentStats:
    if reason := (now := D6CurrentStats(scene.me)).why_inert:
        raise NotAllowed(reason)
    return now


def fire(scene: D6Context, key: str, target: D6Vessel | None = None, **real_dice: Any) -> None:
    """`target` is one that the gunner has hit. The roll to hit is in the core book."""
    now = D6CurrentStats(scene.me)
    me = scene.me
    gun = now.guns[key]
    if reason := now.why_not_fire(gun):
        raise NotAllowed(reason)
    hits = f", and hits {target}" if target else ""
    scene.tell(f"{me} fires {gun.name}{hits}.", sight=Visibility.WEAPONS, instead=f"{me} fires{hits}.")
    if gun.row.takes_ammo:
        me.state.rounds[key] = gun.rounds - 1
        me.state.launching = True
        scene.tell(f"{counted(gun.rounds - 1, 'round')} left. Particle shields are down until the next round.")
    if target and gun.row.harm == "none":
        scene.tell(f"It does no damage. Its strength is {gun.damage}.", sight=Visibility.WEAPONS)
    elif target:
        hit_resolution.resolve_hit(scene, target, Hit(gun.damage, gun.row.scale, gun.row.harm, **real_dice))


def take_hit(scene: D6Context, **hit: Any) -> None:
    hit_resolution.resolve_hit(scene, scene.me, Hit(**hit))


def set_result(scene: D6Context, band: str, face: int | None) -> None:
    if D6CurrentStats(scene.me).is_destroyed:
        raise NotAllowed("The ship is already destroyed.")
    if band in ("ionized", "dead controls"):
        hit_resolution.ionize(scene, scene.me, 1 if band == "ionized" else None)
    else:
        hit_resolution.apply_damage(scene, scene.me, band, face)


def harm_key(at: int, harm: Harm) -> str:
    """With its effect, so that a stale form can't repair another."""
    return f"{at}-{harm.effect}"


def repair(scene: D6Context, harm: str, level: str) -> None:
    state = scene.me.state
    mended = [each for at, each in enumerate(state.harms) if harm in ("all", harm_key(at, each))]
    state.harms = [each for each in state.harms if not any(each is gone for gone in mended)]
    if mended:
        scene.tell(f"Repaired: {'; '.join(each.name or each.effect for each in mended[:10])}.")
    if level == "auto":
        is_whole = harm == "all" or not (state.harms or state.level == "destroyed")
        level = "none" if is_whole else state.level
    if level != state.level:
        state.level = cast(DamageLevel, level)
        scene.tell("The ship counts as undamaged." if level == "none" else f"The ship's damage counts as {level}.")


def reload(scene: D6Context, key: str, rounds: int | None) -> None:
    gun = D6CurrentStats(scene.me).guns[key]
    if (rounds or 1) > (room := gun.capacity - gun.rounds):
        raise NotAllowed(f"There is room for {counted(room, 'more round')}." if room else "It is fully loaded.")
    rounds = rounds or room
    scene.me.state.rounds[key] = gun.rounds + rounds
    price = f"{_format_credits(gun.round_price * rounds)} at {number(gun.round_price, 2)} each"
    scene.tell(f"{gun.name}: {counted(rounds, 'round')} loaded, for {price}.")


def set_particle_shields(scene: D6Context, *, on: bool) -> None:
    scene.me.state.particle_shields_down = not on
    scene.me.state.launching = False
    scene.tell(f"Particle shields {'up' if on else 'lowered'}: hull {D6CurrentStats(scene.me).hull}.")


def set_tanks(scene: D6Context, *, on: bool) -> None:
    left = D6CurrentStats(scene.me).tank_days
    scene.me.state.tanks_dropped = not on
    now = D6CurrentStats(scene.me)
    handling = f"Space {number(now.space)}, Maneuverability {now.maneuverability}"
    days = counted(now.tank_days if on else left, "day")
    scene.tell(f"Drop tanks {'on' if on else 'off'}, with {days} in them: {handling}.")


def use_days(scene: D6Context, days: int = 1) -> None:
    """The tanks are emptied first."""
    now = D6CurrentStats(scene.me)
    state = scene.me.state
    if days > (left := now.own_days + now.tank_days):
        raise NotAllowed(f"The consumables last {counted(left, 'more day')}." if left else "The consumables are gone.")
    from_tanks = min(days, now.tank_days)
    state.tank_days_used += from_tanks
    state.days_used += days - from_tanks
    scene.tell(f"{counted(days, 'day')} of consumables used, leaving {left - days:,}.")


def resupply(scene: D6Context) -> None:
    now = D6CurrentStats(scene.me)
    state = scene.me.state
    days = now.spec.consumables_days - now.own_days + (now.spec.extra_days - now.tank_days if now.laden else 0)
    if not days:
        raise NotAllowed("The consumables are full.")
    state.days_used = 0
    state.tank_days_used = 0 if now.laden else state.tank_days_used
    scene.tell(f"{counted(days, 'day')} of consumables taken on, for {_format_credits(now.day_price * days)}.")


def set_baffled(scene: D6Context, *, on: bool) -> None:
    now = _require_able_to_act(scene) if on else D6CurrentStats(scene.me)
    if on and (now.is_adrift or not now.baffled_fuel):
        raise NotAllowed("The ship is dead in space." if now.is_adrift else "The baffled drive has no fuel.")
    scene.me.state.baffled = on
    scene.tell(
        f"On the baffled drive: {signed(now.numbers.baffled_stealth)} difficulty to detect."
        if on
        else "On the main drive."
    )


def move_on_baffled_drive(scene: D6Context, units: int) -> None:
    now = _require_able_to_act(scene)
    if not (now.is_baffled and now.pace):
        raise NotAllowed("The ship can't move." if now.is_baffled else "Switch the baffled drive on first.")
    if units > now.baffled_fuel:
        raise NotAllowed(f"There is fuel for {counted(now.baffled_fuel, 'unit')}.")
    scene.me.state.baffled_units_used += units
    scene.tell(f"{counted(units, 'unit')} on the baffled drive, leaving fuel for {now.baffled_fuel - units:,}.")


def refuel(scene: D6Context) -> None:
    if not scene.me.state.baffled_units_used:
        raise NotAllowed("The baffled drive's tanks are full.")
    scene.me.state.baffled_units_used = 0
    scene.tell("The baffled drive's tanks are filled.")


def set_descent(scene: D6Context, *, on: bool) -> None:
    if on and not _require_able_to_act(scene).pace:
        raise NotAllowed("The ship can't move.")
    scene.me.state.descending = on
    scene.tell(
        f"{'Diving toward the planet' if on else 'Levelling out'}: Space {number(D6CurrentStats(scene.me).space)}."
    )


def gravity_well_effect(band: GravityBand | None) -> str:
    if band is None:
        return "no effect"
    return "no jump" if band.difficulty is None else f"astrogation {signed(band.difficulty)}"


def set_gravity_well(scene: D6Context, constant: int, distance: int, vessel: D6Vessel | None = None) -> None:
    vessel = vessel or scene.me
    vessel.state.well_constant = constant
    vessel.state.well_distance = distance
    effect = gravity_well_effect(D6CurrentStats(vessel).well)
    scene.announce(
        f"{vessel} is {counted(distance, 'unit')} from a gravity well: {effect}."
        if constant
        else f"{vessel} is clear of any gravity well."
    )


def project_gravity_well(scene: D6Context, key: str, distance: int, target: D6Vessel | None) -> None:
    now = D6CurrentStats(scene.me)
    if reason := now.why_not_fire(gun := now.guns[key]):
        raise NotAllowed(reason)
    if target:
        set_gravity_well(scene, gun.constant, distance, target)
    else:
        scene.tell(
            f"At {counted(distance, 'unit')} from the well: {gravity_well_effect(now.band_at(gun.constant, distance))}."
        )


def jump(scene: D6Context) -> None:
    now = D6CurrentStats(scene.me)
    if now.why_no_jump:
        raise NotAllowed(now.why_no_jump)
    added = sum(now.astrogation.values())
    slow = " Plotting takes twice as long." * now.has("slow plotting")
    scene.tell(f"It may jump. Roll astrogation{f' at {signed(added)} difficulty' if added else ''}.{slow}")


def trigger_flaw(scene: D6Context, flaw: VesselFlaw, *, on: bool = True) -> None:
    state = scene.me.state
    known = {each.name: each for each in state.flaws} | {flaw.name: flaw.model_copy(update={"in_effect": on})}
    state.flaws = list(known.values())
    scene.tell(f"A flaw strikes. {flaw.name}: {flaw.effect}." if on else f"{flaw.name} is no longer in effect.")


def overhaul(scene: D6Context) -> None:
    scene.me.state = D6State(flaws=[flaw.model_copy(update={"in_effect": False}) for flaw in scene.me.state.flaws])
    scene.tell("As it left the yard.")
