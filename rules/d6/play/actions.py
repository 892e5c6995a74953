"""What a D6 vessel's crew and its GM do, apart from rolling damage."""

from typing import Any, cast

from rules.d6.play import damage
from rules.d6.play.damage import Hit
from rules.d6.play.standing import Standing
from rules.d6.play.state import D6State, Fight, Harm, Level, Vessel, VesselFlaw
from rules.d6.tables import GravityBand
from rules.engine.arithmetic import Exact, round_half_up
from rules.engine.display import counted, number, signed
from rules.engine.rolling import Impossible
from rules.play.scene import Visibility


def credits(price: Exact) -> str:
    return counted(round_half_up(price), "credit")


def _able(scene: Fight) -> Standing:
    if reason := (now := Standing(scene.me)).why_inert:
        raise Impossible(reason)
    return now


def fire(scene: Fight, key: str, target: Vessel | None = None, **real_dice: Any) -> None:
    """`target` is one that the gunner has hit. The roll to hit is in the core book."""
    now, me = Standing(scene.me), scene.me
    gun = now.guns[key]
    if reason := now.why_not_fire(gun):
        raise Impossible(reason)
    hits = f", and hits {target}" if target else ""
    scene.tell(f"{me} fires {gun.name}{hits}.", sight=Visibility.WEAPONS, instead=f"{me} fires{hits}.")
    if gun.row.takes_ammo:
        me.state.rounds[key], me.state.launching = gun.rounds - 1, True
        scene.tell(f"{counted(gun.rounds - 1, 'round')} left. Particle shields are down until the next round.")
    if target and gun.row.harm == "none":
        scene.tell(f"It does no damage. Its strength is {gun.damage}.", sight=Visibility.WEAPONS)
    elif target:
        damage.strike(scene, target, Hit(gun.damage, gun.row.scale, gun.row.harm, **real_dice))


def take_hit(scene: Fight, **hit: Any) -> None:
    damage.strike(scene, scene.me, Hit(**hit))


def set_result(scene: Fight, band: str, face: int | None) -> None:
    if Standing(scene.me).is_destroyed:
        raise Impossible("The ship is already destroyed.")
    if band in ("ionized", "dead controls"):
        damage.ionize(scene, scene.me, 1 if band == "ionized" else None)
    else:
        damage.suffer(scene, scene.me, band, face)


def harm_key(at: int, harm: Harm) -> str:
    """With its effect, so that a stale form can't repair another."""
    return f"{at}-{harm.effect}"


def repair(scene: Fight, harm: str, level: str) -> None:
    state = scene.me.state
    mended = [each for at, each in enumerate(state.harms) if harm in ("all", harm_key(at, each))]
    state.harms = [each for each in state.harms if not any(each is gone for gone in mended)]
    if mended:
        scene.tell(f"Repaired: {'; '.join(each.name or each.effect for each in mended[:10])}.")
    if level == "auto":
        is_whole = harm == "all" or not (state.harms or state.level == "destroyed")
        level = "none" if is_whole else state.level
    if level != state.level:
        state.level = cast(Level, level)
        scene.tell("The ship counts as undamaged." if level == "none" else f"The ship's damage counts as {level}.")


def reload(scene: Fight, key: str, rounds: int | None) -> None:
    gun = Standing(scene.me).guns[key]
    if (rounds or 1) > (room := gun.capacity - gun.rounds):
        raise Impossible(f"There is room for {counted(room, 'more round')}." if room else "It is fully loaded.")
    rounds = rounds or room
    scene.me.state.rounds[key] = gun.rounds + rounds
    price = f"{credits(gun.round_price * rounds)} at {number(gun.round_price, 2)} each"
    scene.tell(f"{gun.name}: {counted(rounds, 'round')} loaded, for {price}.")


def set_particle_shields(scene: Fight, *, on: bool) -> None:
    scene.me.state.particle_shields_down, scene.me.state.launching = not on, False
    scene.tell(f"Particle shields {'up' if on else 'lowered'}: hull {Standing(scene.me).hull}.")


def set_tanks(scene: Fight, *, on: bool) -> None:
    left = Standing(scene.me).tank_days
    scene.me.state.tanks_dropped = not on
    now = Standing(scene.me)
    handling = f"Space {number(now.space)}, Maneuverability {now.maneuverability}"
    days = counted(now.tank_days if on else left, "day")
    scene.tell(f"Drop tanks {'on' if on else 'off'}, with {days} in them: {handling}.")


def use_days(scene: Fight, days: int = 1) -> None:
    """The tanks are emptied first."""
    now, state = Standing(scene.me), scene.me.state
    if days > (left := now.own_days + now.tank_days):
        raise Impossible(f"The consumables last {counted(left, 'more day')}." if left else "The consumables are gone.")
    from_tanks = min(days, now.tank_days)
    state.tank_days_used += from_tanks
    state.days_used += days - from_tanks
    scene.tell(f"{counted(days, 'day')} of consumables used, leaving {left - days:,}.")


def resupply(scene: Fight) -> None:
    now, state = Standing(scene.me), scene.me.state
    days = now.spec.consumables_days - now.own_days + (now.spec.extra_days - now.tank_days if now.laden else 0)
    if not days:
        raise Impossible("The consumables are full.")
    state.days_used, state.tank_days_used = 0, 0 if now.laden else state.tank_days_used
    scene.tell(f"{counted(days, 'day')} of consumables taken on, for {credits(now.day_price * days)}.")


def set_baffled(scene: Fight, *, on: bool) -> None:
    now = _able(scene) if on else Standing(scene.me)
    if on and (now.is_adrift or not now.baffled_fuel):
        raise Impossible("The ship is dead in space." if now.is_adrift else "The baffled drive has no fuel.")
    scene.me.state.baffled = on
    scene.tell(
        f"On the baffled drive: {signed(now.numbers.baffled_stealth)} difficulty to detect."
        if on
        else "On the main drive."
    )


def creep(scene: Fight, units: int) -> None:
    now = _able(scene)
    if not (now.is_baffled and now.pace):
        raise Impossible("The ship can't move." if now.is_baffled else "Switch the baffled drive on first.")
    if units > now.baffled_fuel:
        raise Impossible(f"There is fuel for {counted(now.baffled_fuel, 'unit')}.")
    scene.me.state.baffled_units_used += units
    scene.tell(f"{counted(units, 'unit')} on the baffled drive, leaving fuel for {now.baffled_fuel - units:,}.")


def refuel(scene: Fight) -> None:
    if not scene.me.state.baffled_units_used:
        raise Impossible("The baffled drive's tanks are full.")
    scene.me.state.baffled_units_used = 0
    scene.tell("The baffled drive's tanks are filled.")


def set_descent(scene: Fight, *, on: bool) -> None:
    if on and not _able(scene).pace:
        raise Impossible("The ship can't move.")
    scene.me.state.descending = on
    scene.tell(f"{'Diving toward the planet' if on else 'Levelling out'}: Space {number(Standing(scene.me).space)}.")


def well_effect(band: GravityBand | None) -> str:
    if band is None:
        return "no effect"
    return "no jump" if band.difficulty is None else f"astrogation {signed(band.difficulty)}"


def set_well(scene: Fight, constant: int, distance: int, vessel: Vessel | None = None) -> None:
    vessel = vessel or scene.me
    vessel.state.well_constant, vessel.state.well_distance = constant, distance
    effect = well_effect(Standing(vessel).well)
    scene.announce(
        f"{vessel} is {counted(distance, 'unit')} from a gravity well: {effect}."
        if constant
        else f"{vessel} is clear of any gravity well."
    )


def project_well(scene: Fight, key: str, distance: int, target: Vessel | None) -> None:
    now = Standing(scene.me)
    if reason := now.why_not_fire(gun := now.guns[key]):
        raise Impossible(reason)
    if target:
        set_well(scene, gun.constant, distance, target)
    else:
        scene.tell(f"At {counted(distance, 'unit')} from the well: {well_effect(now.band_at(gun.constant, distance))}.")


def jump(scene: Fight) -> None:
    now = Standing(scene.me)
    if now.why_no_jump:
        raise Impossible(now.why_no_jump)
    added, slow = sum(now.astrogation.values()), " Plotting takes twice as long." * now.has("slow plotting")
    scene.tell(f"It may jump. Roll astrogation{f' at {signed(added)} difficulty' if added else ''}.{slow}")


def trigger(scene: Fight, flaw: VesselFlaw, *, on: bool = True) -> None:
    state = scene.me.state
    known = {each.name: each for each in state.flaws} | {flaw.name: flaw.model_copy(update={"in_effect": on})}
    state.flaws = list(known.values())
    scene.tell(f"A flaw strikes. {flaw.name}: {flaw.effect}." if on else f"{flaw.name} is no longer in effect.")


def overhaul(scene: Fight) -> None:
    scene.me.state = D6State(flaws=[flaw.model_copy(update={"in_effect": False}) for flaw in scene.me.state.flaws])
    scene.tell("As it left the yard.")
