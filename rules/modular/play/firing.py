"""Firing a modular weapon. The rules have no roll to hit, so the table says how many mounts hit, and where."""

from dataclasses import replace
from functools import partial

from rules.engine.display import counted
from rules.engine.reports import fact
from rules.engine.rolling import NotAllowed
from rules.modular.play.current_stats import ModularCurrentStats
from rules.modular.play.hit_resolution import require_not_destroyed, resolve_hit
from rules.modular.play.state import ModularContext, ModularVessel
from rules.modular.tables import FACINGS
from rules.modular.weapon_damage import Damage, read_damage
from rules.modular.weapon_stats import weapon_stats
from rules.play import action_fields
from rules.play.action_context import Visibility
from rules.play.controls import Control, PlayPanel
from rules.play.row_keys import rows_by_key

_MAX_DICE = 1000
# Every target is offered the same sides, so that the dialog gives away no layout of shields.
_SIDES = {str(index): name for index, name in enumerate(FACINGS[4])} | {"hull": "The hull, past any shield"}


def _struck_facing(target: ModularVessel, side: str) -> str:
    """A side with no generator of its own is covered by the first."""
    generators = len(target.ship.spec.shields)
    if side == "hull" or not generators:
        return "hull"
    return side if int(side) < generators else "0"


def _roll_damage(context: ModularContext, damage: Damage, hits: int) -> tuple[int, list[int]]:
    if (dice := damage.dice * hits) > _MAX_DICE:
        raise NotAllowed(f"That is {dice:,} dice, and a roll can have {_MAX_DICE:,}. Type the damage in.")
    if not dice:
        return int(damage.average) * hits, []
    rolls = [damage.roll(context.roll_die) for _ in range(hits)]
    return sum(hp for hp, _ in rolls), [face for _, faces in rolls for face in faces]


def fire(
    context: ModularContext,
    key: str,
    damage: Damage | None,
    target: ModularVessel | None,
    side: str,
    hits: int,
    amount: int | None,
) -> None:
    actor = context.actor
    name = require_not_destroyed(context).modules[key].name
    if target and target.state.destroyed:
        raise NotAllowed(f"{target} is already destroyed.")
    actor.state.acted = True
    aim = f" at {target}" if target else ""
    outcome = counted(hits, "hit") if hits else "a miss"
    text = f"{actor} fires {name}{aim}: {outcome}."
    context.log(text, visibility=Visibility.WEAPONS, fallback=f"{actor} fires{aim}: {'a hit' if hits else outcome}.")
    if not hits:
        return
    faces: list[int] = []
    if amount is None:
        if damage is None:
            raise NotAllowed("Type the damage in: this weapon states none that can be rolled.")
        amount, faces = _roll_damage(context, damage, hits)
    # Whoever is hit learns the total, though the dice would give the weapon away.
    text = f"Damage: {amount:,} HP."
    context.log(text, visibility=Visibility.WEAPONS, fallback=text, dice=[(face, False) for face in faces])
    if target and amount:
        resolve_hit(replace(context, actor=target), amount, _struck_facing(target, side))


def _fire_control(stats: ModularCurrentStats, key: str, stated_damage: str) -> Control:
    mounts = stats.working(key)
    damage = read_damage(stated_damage)
    if damage is None:
        help = f"It states “{stated_damage}”." if stated_damage else "This weapon states no damage."
    else:
        help = f"Leave it blank for {stated_damage} a hit."
    fields = [
        action_fields.vessel("target", "Target").optional(),
        action_fields.choice("side", "Side struck", _SIDES),
        action_fields.whole_number("hits", f"Hits, of {mounts:,}", 0, mounts, mounts, "0 for a miss."),
        action_fields.whole_number("amount", "Damage in all, HP", help=help).optional(),
    ]
    note = "Roll to hit at the table. What a shield can't stop hits the hull."
    act = partial(fire, key=key, damage=damage)
    return Control(f"fire-{key}", f"Fire: {stats.modules[key].name}", act, fields, note, is_quick=True)


def weapons_panel(stats: ModularCurrentStats) -> PlayPanel:
    facts = []
    controls = []
    for key, weapon in rows_by_key("weapon", stats.built.spec.weapons).items():
        if (module := stats.modules.get(key)) is None:
            continue
        details = " · ".join(filter(None, module.details))
        facts.append(fact(module.name, f"{stats.working(key):,} of {module.fitted:,} working", details))
        if stats.working(key):
            controls.append(_fire_control(stats, key, weapon_stats(weapon, stats.built.tables).damage))
    return PlayPanel("Weapons", "weapons", facts, controls)
