"""What a D6 vessel's crew and its GM do, apart from rolling damage."""

from typing import Any

from rules.d6.play import hit_resolution, tractor_beams
from rules.d6.play.carry_over import end_round
from rules.d6.play.current_stats import D6CurrentStats
from rules.d6.play.damaged_parts import parts_with_effects
from rules.d6.play.hit_resolution import Hit
from rules.d6.play.state import D6Context, D6State, D6Vessel, Harm, VesselFlaw
from rules.d6.tables import GravityBand
from rules.engine.display import counted, name_with_count, number, signed
from rules.engine.rolling import NotAllowed


def _require_able_to_act(context: D6Context) -> D6CurrentStats:
    stats = D6CurrentStats(context.actor)
    if reason := stats.why_disabled:
        raise NotAllowed(reason)
    return stats


def take_hit(context: D6Context, **hit: Any) -> None:
    hit_resolution.resolve_hit(context, context.actor, Hit(**hit))
    tractor_beams.drop_broken_holds(context)


def set_result(context: D6Context, band: str, face: int | None) -> None:
    if D6CurrentStats(context.actor).is_destroyed:
        raise NotAllowed("The ship is already destroyed.")
    if band in ("ionized", "dead controls"):
        hit_resolution.ionize(context, context.actor, 1 if band == "ionized" else None)
    else:
        hit_resolution.apply_damage(context, context.actor, band, face)
    tractor_beams.drop_broken_holds(context)


def damage_part(context: D6Context, key: str, count: int = 1) -> None:
    part = next(each for each in parts_with_effects(context.actor) if each.key == key)
    if count > part.working:
        raise NotAllowed(f"{part.name}: only {part.working:,} working.")
    name = f"{name_with_count(count, part.name[:100])} out of action"
    if part.weapon_key:
        harm = Harm(effect="one weapon", name=name, weapons={part.weapon_key: count})
    else:
        harm = Harm(effect="part", name=name, part=part.part, amount=count)
    hit_resolution.add_harm(context.actor, harm)
    context.log(f"{name}. Its effects stop until it is repaired.")


def set_particle_shields(context: D6Context, *, on: bool) -> None:
    context.actor.state.particle_shields_down = not on
    context.actor.state.launching = False
    context.log(f"Particle shields {'up' if on else 'lowered'}: hull {D6CurrentStats(context.actor).hull}.")


def set_tanks(context: D6Context, *, on: bool) -> None:
    left = D6CurrentStats(context.actor).tank_days
    context.actor.state.tanks_dropped = not on
    stats = D6CurrentStats(context.actor)
    handling = f"Space {number(stats.space)}, Maneuverability {stats.maneuverability}"
    days = counted(stats.tank_days if on else left, "day")
    context.log(f"Drop tanks {'on' if on else 'off'}, with {days} in them: {handling}.")


def use_days(context: D6Context, days: int = 1) -> None:
    """The tanks are emptied first."""
    stats = D6CurrentStats(context.actor)
    state = context.actor.state
    if days > (left := stats.own_days + stats.tank_days):
        raise NotAllowed(f"The consumables last {counted(left, 'more day')}." if left else "The consumables are gone.")
    from_tanks = min(days, stats.tank_days)
    state.tank_days_used += from_tanks
    state.days_used += days - from_tanks
    context.log(f"{counted(days, 'day')} of consumables used, leaving {left - days:,}.")


def set_baffled(context: D6Context, *, on: bool) -> None:
    stats = _require_able_to_act(context) if on else D6CurrentStats(context.actor)
    if on and (stats.is_adrift or not stats.baffled_fuel):
        raise NotAllowed("The ship is dead in space." if stats.is_adrift else "The baffled drive has no fuel.")
    context.actor.state.baffled = on
    context.log(
        f"On the baffled drive: {signed(stats.numbers.baffled_stealth)} difficulty to detect."
        if on
        else "On the main drive."
    )


def move_on_baffled_drive(context: D6Context, units: int) -> None:
    stats = _require_able_to_act(context)
    if not (stats.is_baffled and stats.pace):
        raise NotAllowed("The ship can't move." if stats.is_baffled else "Switch the baffled drive on first.")
    if units > stats.baffled_fuel:
        raise NotAllowed(f"There is fuel for {counted(stats.baffled_fuel, 'unit')}.")
    context.actor.state.baffled_units_used += units
    context.actor.state.acted = True
    context.log(f"{counted(units, 'unit')} on the baffled drive, leaving fuel for {stats.baffled_fuel - units:,}.")


def refuel(context: D6Context) -> None:
    if not context.actor.state.baffled_units_used:
        raise NotAllowed("The baffled drive's tanks are full.")
    context.actor.state.baffled_units_used = 0
    context.log("The baffled drive's tanks are filled.")


def set_descent(context: D6Context, *, on: bool) -> None:
    if on and not _require_able_to_act(context).pace:
        raise NotAllowed("The ship can't move.")
    context.actor.state.descending = on
    manner = "Diving toward the planet" if on else "Levelling out"
    context.log(f"{manner}: Space {number(D6CurrentStats(context.actor).space)}.")


def gravity_well_effect(band: GravityBand | None) -> str:
    if band is None:
        return "no effect"
    return "no jump" if band.difficulty is None else f"astrogation {signed(band.difficulty)}"


def set_gravity_well(context: D6Context, constant: int, distance: int, vessel: D6Vessel | None = None) -> None:
    vessel = vessel or context.actor
    vessel.state.well_constant = constant
    vessel.state.well_distance = distance
    effect = gravity_well_effect(D6CurrentStats(vessel).well)
    context.log_for_all(
        f"{vessel} is {counted(distance, 'unit')} from a gravity well: {effect}."
        if constant
        else f"{vessel} is clear of any gravity well."
    )


def project_gravity_well(context: D6Context, key: str, distance: int, target: D6Vessel | None) -> None:
    stats = D6CurrentStats(context.actor)
    weapon = stats.weapons[key]
    if reason := stats.why_not_fire(weapon):
        raise NotAllowed(reason)
    context.actor.state.acted = True
    if target:
        set_gravity_well(context, weapon.constant, distance, target)
    else:
        effect = gravity_well_effect(stats.band_at(weapon.constant, distance))
        context.log(f"At {counted(distance, 'unit')} from the well: {effect}.")


def set_acted(context: D6Context, *, on: bool) -> None:
    context.actor.state.acted = on
    context.log("It has acted this round." if on else "It has yet to act this round.")


def jump(context: D6Context) -> None:
    tractor_beams.drop_broken_holds(context)
    stats = D6CurrentStats(context.actor)
    if stats.why_no_jump:
        raise NotAllowed(stats.why_no_jump)
    context.actor.state.acted = True
    added = sum(stats.astrogation.values())
    slow = " Plotting takes twice as long." if stats.has_damage("slow plotting") else ""
    context.log(f"It may jump. Roll astrogation{f' at {signed(added)} difficulty' if added else ''}.{slow}")


def trigger_flaw(context: D6Context, flaw: VesselFlaw, *, on: bool = True) -> None:
    state = context.actor.state
    known = {each.name: each for each in state.flaws} | {flaw.name: flaw.model_copy(update={"in_effect": on})}
    state.flaws = list(known.values())
    context.log(f"A flaw strikes. {flaw.name}: {flaw.effect}." if on else f"{flaw.name} is no longer in effect.")


def overhaul(context: D6Context) -> None:
    flaws = [flaw.model_copy(update={"in_effect": False}) for flaw in context.actor.state.flaws]
    context.actor.state = D6State(flaws=flaws)
    context.log("As good as new.")
    tractor_beams.drop_broken_holds(context)


def next_round(context: D6Context) -> None:
    context.time_passed += 1
    tractor_beams.reel_in(context)
    for vessel in context.vessels:
        state = vessel.state
        state.ionized_before = state.ionized
        state.ionized = 0
        end_round(state)
        for harm in (harm for harm in state.harms if harm.effect == "countdown" and state.level != "destroyed"):
            harm.amount = max(0, harm.amount - 1)
            if harm.amount:
                context.log(f"{vessel} has {counted(harm.amount, 'round')} left.", vessel)
            else:
                hit_resolution.destroy(context, vessel)
