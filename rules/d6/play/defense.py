"""What a D6 vessel does against a shot: dodging, and angling its shields."""

from rules.d6.play import shot_rules
from rules.d6.play.current_stats import D6CurrentStats, whole_dice
from rules.d6.play.hit_resolution import roll_pool
from rules.d6.play.shot_rules import Pool
from rules.d6.play.skills import USUAL_SKILL, known_skill, remember_skill
from rules.d6.play.state import Arc, D6Context, D6Vessel, Dodge, DodgeKind
from rules.dice import NO_DICE, Dice
from rules.engine.rolling import NotAllowed
from rules.play.action_context import Visibility


def why_not_dodge(stats: D6CurrentStats) -> str:
    return stats.why_disabled or ("" if stats.pace else "The ship can't move.")


def dodge_total(context: D6Context, vessel: D6Vessel, dodge: Dodge, scale: str, typed: list[int] | None) -> int:
    """A dodge is rolled once a round, and again only for a weapon whose scale changes its dice."""
    parts = shot_rules.dodge_pool(dodge.piloting, D6CurrentStats(vessel), scale).parts
    key = str(parts["scale"])
    if key in dodge.totals:
        if typed:
            raise NotAllowed(f"{vessel} has already rolled this round's dodge.")
        return dodge.totals[key]
    if typed and vessel.visibility < Visibility.EVERYTHING:
        raise NotAllowed(f"You don't know the dice of {vessel}, so leave its dodge to the app.")
    pool = Pool(parts, dodge.penalty)
    total, dice = roll_pool(context, pool.total, typed)
    dodge.totals[key] = total
    dodges = f"{vessel} makes a full dodge" if dodge.kind == "full" else f"{vessel} dodges"
    context.log(f"{dodges} with {pool.working}: {total}.", vessel, fallback=f"{dodges}: {total}.", dice=dice)
    return total


def dodge(
    context: D6Context,
    kind: DodgeKind,
    piloting: Dice,
    rolled: list[int] | None,
    actions: int,
    scale: str = "starfighter",
) -> None:
    actor = context.actor
    if reason := why_not_dodge(D6CurrentStats(actor)):
        raise NotAllowed(reason)
    if kind == "full" and actions > 1:
        raise NotAllowed("A full dodge is the pilot's only action.")
    remember_skill(context, actor, "piloting", piloting)
    actor.state.dodge = Dodge(kind=kind, piloting=piloting, penalty=whole_dice(actions - 1))
    actor.state.acted |= kind == "full"
    dodge_total(context, actor, actor.state.dodge, scale, rolled)


def _is_gms_to_know(context: D6Context, target: D6Vessel) -> bool:
    """The party can't be asked for the dice of a GM's vessel."""
    is_partys_shot = context.actor.player_controlled and not target.player_controlled
    return is_partys_shot or target.visibility < Visibility.EVERYTHING


def react(context: D6Context, target: D6Vessel, typed_piloting: Dice | None) -> None:
    """Starts a reaction dodge for a target that isn't dodging yet."""
    if target.state.dodge:
        return
    if why_not_dodge(D6CurrentStats(target)):
        context.log(f"{target} can't dodge.", target, Visibility.PRESENCE)
        return
    piloting = known_skill(target, "piloting")
    if typed_piloting is not None and target.visibility is Visibility.EVERYTHING:
        piloting = typed_piloting
        if target.player_controlled or not context.actor.player_controlled:
            remember_skill(context, target, "piloting", piloting)
    elif piloting is None and _is_gms_to_know(context, target):
        piloting = USUAL_SKILL
        context.log(f"The pilot of {target} has no dice yet, so {piloting} stands in.", target)
    if piloting is None:
        raise NotAllowed(f"The pilot of {target} has no dice yet. Type its piloting.")
    target.state.dodge = Dodge(kind="reaction", piloting=piloting)


def angle_shields(context: D6Context, shields: Dice, rolled: list[int] | None, **shares: Dice | None) -> None:
    """`shields` is the operator's skill, and `shares` has each arc's dice."""
    actor = context.actor
    stats = D6CurrentStats(actor)
    if stats.why_disabled:
        raise NotAllowed(stats.why_disabled)
    arcs: dict[Arc, Dice] = {arc: share for arc in shot_rules.ARCS if (share := shares[arc])}
    if not arcs:
        raise NotAllowed("Put some dice on an arc.")
    if (shared := sum(arcs.values(), NO_DICE)) > stats.shields:
        raise NotAllowed(f"That is {shared} in all, and the shields have {stats.shields}.")
    remember_skill(context, actor, "shields", shields)
    needed = shot_rules.shields_difficulty(stats.numbers, len(arcs))
    total, dice = roll_pool(context, shields, rolled)
    context.log(f"Shields {shields}: {total}, against {needed}.", dice=dice)
    actor.state.shield_arcs = arcs if total >= needed else {}
    context.log(f"Shields: {describe_arcs(D6CurrentStats(actor))}.")


def reset_shields(context: D6Context) -> None:
    context.actor.state.shield_arcs = None
    context.log("All the shield dice are on the front arc.")


def describe_arcs(stats: D6CurrentStats) -> str:
    covered = (f"{arc} {dice}" for arc in shot_rules.ARCS if (dice := stats.shields_facing(arc)))
    return ", ".join(covered) or "no arc is covered"
