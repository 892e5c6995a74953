"""A tractor beam holds its captive until it breaks free, is released, or the beam fails."""

from rules.d6.play import hit_resolution, shot_rules
from rules.d6.play.current_stats import PACES, CurrentWeapon, D6CurrentStats
from rules.d6.play.hit_resolution import Hit
from rules.d6.play.state import D6Context, D6Vessel, Harm
from rules.d6.play.tables import DamageBand
from rules.engine.display import counted
from rules.engine.rolling import NotAllowed
from rules.play.action_context import Visibility


def _captives(holder: D6Vessel, weapon_key: str) -> list[str]:
    """Their ids."""
    return [captive for captive, beam in holder.state.holding.items() if beam == weapon_key]


def require_free_beam(context: D6Context, weapon: CurrentWeapon, target: D6Vessel | None) -> None:
    """Each mount holds one ship."""
    drop_broken_holds(context)
    others = [captive for captive in _captives(context.actor, weapon.key) if not (target and captive == target.id)]
    if len(others) >= weapon.mounts:
        raise NotAllowed("Each tractor beam holds one ship, and none is free. Release it first.")


def capture(context: D6Context, target: D6Vessel, weapon: CurrentWeapon, hit: Hit) -> None:
    """A tie captures."""
    holder = context.actor
    if hit_resolution.roll_margin(context, target, hit) < 0:
        context.log_for_all("The beam can't hold it.")
        return
    holder.state.holding[target.id] = weapon.key
    target.state.held_by = list(dict.fromkeys((*target.state.held_by, holder.id)))
    context.log(f"{target} is held by the tractor beam.", target, Visibility.PRESENCE)


def _beam(holder: D6Vessel, captive: D6Vessel) -> CurrentWeapon | None:
    """The working beam between the two, if there is one."""
    if captive.id not in holder.state.holding or holder.id not in captive.state.held_by:
        return None
    stats = D6CurrentStats(holder)
    weapon = stats.weapons.get(holder.state.holding[captive.id])
    if weapon is None or weapon.row.harm != "none" or stats.why_not_fire(weapon):
        return None
    has_mount = captive.id in _captives(holder, weapon.key)[: weapon.mounts]
    return weapon if has_mount and captive.state.level != "destroyed" else None


def _beams_on(context: D6Context, captive: D6Vessel) -> list[tuple[D6Vessel, CurrentWeapon]]:
    return [(holder, beam) for holder in context.vessels if (beam := _beam(holder, captive))]


def drop_broken_holds(context: D6Context) -> None:
    """Ends each hold whose beam has stopped, or one of whose vessels has been destroyed or has left."""
    for captive in context.vessels:
        if captive.state.held_by:
            captive.state.held_by = [holder.id for holder, _ in _beams_on(context, captive)]
            if not captive.state.held_by and captive.state.level != "destroyed":
                context.log(f"{captive} is free of the tractor beam.", captive, Visibility.PRESENCE)
    holds = {(holder, captive.id) for captive in context.vessels for holder in captive.state.held_by}
    for holder in context.vessels:
        holder.state.holding = {key: beam for key, beam in holder.state.holding.items() if (holder.id, key) in holds}


def release(context: D6Context) -> None:
    context.actor.state.holding = {}
    context.log("The tractor beams are switched off.")
    drop_broken_holds(context)


def break_free(context: D6Context, resisted: list[int] | None) -> None:
    """Repeats the contest with each beam. The captive escapes on a higher roll."""
    captive = context.actor
    stats = D6CurrentStats(captive)
    beams = _beams_on(context, captive)
    if beams and (stats.why_disabled or not stats.pace):
        raise NotAllowed(stats.why_disabled or "The ship can't move.")
    if resisted and len(beams) > 1:
        raise NotAllowed("Each beam takes a roll of its own, so leave the dice to the app.")
    for holder, beam in beams:
        if captive.state.level != "destroyed":
            _struggle(context, holder, beam, resisted)
    drop_broken_holds(context)


def _struggle(context: D6Context, holder: D6Vessel, beam: CurrentWeapon, resisted: list[int] | None) -> None:
    captive = context.actor
    captive.state.acted = True
    captive.state.struggled = True
    stats = D6CurrentStats(captive)
    pull = shot_rules.damage_pool(beam.damage, beam.row.scale, stats)
    strength, dice = hit_resolution.roll_pool(context, pull.total, None)
    context.log(f"The beam pulls with {pull.total}: {strength}.", holder, Visibility.WEAPONS, dice=dice)
    hull = shot_rules.resistance_pool(stats, beam.row.scale, beam.row.harm)
    total, dice = hit_resolution.roll_pool(context, hull.total, resisted)
    context.log(f"{captive} strains with {hull.working}: {total}, against {strength}.", dice=dice)
    if total > strength:
        del holder.state.holding[captive.id]
        context.log(f"{captive} breaks the beam's grip.", visibility=Visibility.PRESENCE)
        return
    band = shot_rules.damage_band(captive.ship.tables, strength - total)
    # Each band of the damage chart past the first is one more unit, and one more Move.
    units = DamageBand.fixed_keys.index(band.key) if band else 0
    pulled = f", and is pulled {counted(units, 'unit')} closer" if units else ""
    context.log(f"{captive} is still held{pulled}.", visibility=Visibility.PRESENCE)
    if units:
        name = f"Drives strained: {counted(units, 'Move')} lost"
        hit_resolution.add_harm(captive, Harm(effect="moves", amount=units, name=name))
        context.log(f"{name}.")
    if D6CurrentStats(captive).amount_lost("moves") > len(PACES):
        hit_resolution.destroy(context, captive)


def reel_in(context: D6Context) -> None:
    """At the end of a round."""
    drop_broken_holds(context)
    for captive in context.vessels:
        if captive.state.held_by and not captive.state.struggled:
            units = counted(captive.ship.tables.numbers.tractor_pull, "unit")
            context.log(f"The tractor beam pulls {captive} {units} closer.", captive, Visibility.PRESENCE)
