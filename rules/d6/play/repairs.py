"""Repairing a D6 vessel, and what the parts cost."""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from math import ceil
from typing import cast

from rules.d6.play.current_stats import CurrentWeapon, D6CurrentStats
from rules.d6.play.state import D6Context, D6Vessel, DamageLevel, Harm
from rules.engine.arithmetic import Exact
from rules.engine.display import name_with_count
from rules.play.charges import Charge, repair_cost_text, share_of, total_of, with_labour

# By effect: the label for an amount lost, and how many steps its rates have.
_PRICED_BY_LOSS = {
    "maneuverability": ("Maneuverability −{}D", 3),
    "shields": ("Shields −{}D", 4),
    "moves": ("Moves lost: {}", 4),
}
# The label, the rate, and the effects that one such repair ends.
_PRICED_ONCE = (
    ("Drives", "repair_drive", ("no drives",)),
    ("Generator or structure", "repair_drive", ("countdown", "destroyed")),
    ("Hyperdrive", "repair_hyperdrive", ("slow plotting", "astrogation", "no hyperdrive")),
)
# The damage results that leave nothing of a weapon to repair.
_DESTROYS_WEAPONS = ("light-2", "heavy-3")


def harm_key(index: int, harm: Harm) -> str:
    """Includes the effect, so that a stale form can't repair a different result."""
    return f"{index}-{harm.part or harm.effect}"


def _line_price(stats: D6CurrentStats, field: str) -> Exact:
    return sum(line.exact or 0 for line in stats.built.lines if line.field == field)


def _mount_price(stats: D6CurrentStats, weapon: CurrentWeapon) -> Exact:
    """Without its rounds, which a hit doesn't use up."""
    index = next(index for index, spec in enumerate(stats.spec.weapons) if spec is weapon.spec)
    loaded = Fraction(_line_price(stats, f"weapons.{index}"), weapon.spec.count)
    return loaded - weapon.spec.ammo_loaded * weapon.round_price


def _weapon_charges(stats: D6CurrentStats, harm: Harm) -> Iterator[Charge]:
    tables = stats.built.tables
    is_destroyed = any(harm.name.startswith(tables.damage_results[key].name[:100]) for key in _DESTROYS_WEAPONS)
    rate = "repair_weapon_heavy" if harm.effect == "one arc" else "repair_weapon_light"
    for key, mounts in harm.weapons.items():
        if weapon := stats.weapons.get(key):
            label = name_with_count(mounts, weapon.name)
            price = _mount_price(stats, weapon) * mounts
            if is_destroyed:
                yield Charge(label, ceil(price), "destroyed, so bought again")
            else:
                yield share_of(label, price, tables, rate)


def _parts_for(vessel: D6Vessel, harms: Sequence[Harm]) -> Iterator[Charge]:
    stats = D6CurrentStats(vessel)
    ship = vessel.ship
    tables = ship.tables
    effects = {harm.effect for harm in harms}
    for effect, (label, steps) in _PRICED_BY_LOSS.items():
        if lost := sum(harm.amount for harm in harms if harm.effect == effect):
            yield share_of(label.format(lost), ship.total, tables, f"repair_{effect}_{min(lost, steps)}")
    for label, rate, ended in _PRICED_ONCE:
        if effects.intersection(ended):
            yield share_of(label, ship.total, tables, rate)
    if "no weapons" in effects:
        price = sum(_mount_price(stats, weapon) * weapon.spec.count for weapon in stats.weapons.values())
        yield share_of("Power to the weapons", price, tables, "repair_weapon_severe")
    for harm in harms:
        yield from _weapon_charges(stats, harm)
        if fitted := ship.part_counts.get(harm.part):
            price = Fraction(_line_price(stats, harm.part) * harm.amount, fitted)
            yield share_of(name_with_count(harm.amount, tables.parts[harm.part].name), price, tables, "repair_part")


def repair_bill(vessel: D6Vessel) -> list[Charge]:
    """The parts for all of its damage."""
    return list(_parts_for(vessel, vessel.state.harms))


def repair(context: D6Context, harm: str, level: str, hired: bool = False) -> None:
    vessel = context.actor
    state = vessel.state
    repaired = [each for index, each in enumerate(state.harms) if harm in ("all", harm_key(index, each))]
    context.charges += with_labour(list(_parts_for(vessel, repaired)), vessel.ship.tables, hired=hired)
    state.harms = [each for each in state.harms if not any(each is gone for gone in repaired)]
    if repaired:
        context.log(f"Repaired: {'; '.join(each.name or each.effect for each in repaired[:10])}.")
    if total_of(context.charges):
        context.log(repair_cost_text(context.charges, hired=hired))
    if level == "auto":
        is_whole = harm == "all" or not (state.harms or state.level == "destroyed")
        level = "none" if is_whole else state.level
    if level != state.level:
        state.level = cast(DamageLevel, level)
        context.log("The ship counts as undamaged." if level == "none" else f"The ship's damage counts as {level}.")
