"""Repairing a modular vessel, and what the parts cost."""

from fractions import Fraction
from math import ceil

from rules.engine.arithmetic import Exact
from rules.engine.display import name_with_count, number
from rules.engine.rolling import NotAllowed
from rules.modular.play.actions import set_damaged
from rules.modular.play.current_stats import ModularCurrentStats
from rules.modular.play.hit_resolution import require_not_destroyed
from rules.modular.play.state import ModularContext, ModularVessel
from rules.play.charges import Charge, rate_origin, repair_cost_text, share_of, with_labour
from rules.play.row_keys import rows_by_key


def _module_price(stats: ModularCurrentStats, key: str) -> Exact:
    """Of one. Standard equipment is priced as its backup."""
    ship = stats.built
    spec = ship.spec
    module = stats.modules[key]
    if module.is_standard:
        return ship.tables.backups[key].price_on(ship.size)
    fields = {f"shield-{index}": f"shields.{index}" for index in range(len(spec.shields))}
    fields |= {row: f"weapons.{index}" for index, row in enumerate(rows_by_key("weapon", spec.weapons))}
    fields |= {row: f"custom.{index}" for index, row in enumerate(rows_by_key("custom", spec.custom))}
    field = fields.get(key, module.part or key)
    return Fraction(sum(line.exact or 0 for line in ship.lines if line.field == field), module.fitted)


def _module_parts(stats: ModularCurrentStats, key: str, count: int) -> Charge:
    label = name_with_count(count, stats.modules[key].name)
    return share_of(label, _module_price(stats, key) * count, stats.built.tables, "repair_part")


def _hull_parts(stats: ModularCurrentStats, hp: int) -> Charge:
    tables = stats.built.tables
    price = tables.numbers.repair_hull_price
    origin = rate_origin(tables, "repair_hull_price")
    return Charge(f"{hp:,} HP of hull", ceil(price * hp), f"at {number(price, 2)} each", origin)


def repair_bill(vessel: ModularVessel) -> list[Charge]:
    """The parts for all of its damage."""
    stats = ModularCurrentStats(vessel)
    lost_hp = stats.full_hull - stats.hull
    charges = [_hull_parts(stats, lost_hp)] if lost_hp else []
    for key, module in stats.modules.items():
        if damaged := module.fitted - stats.working(key):
            charges.append(_module_parts(stats, key, damaged))
    return charges


def _charge(context: ModularContext, parts: Charge, *, hired: bool) -> None:
    if parts.amount:
        context.charges += with_labour([parts], context.actor.ship.tables, hired=hired)
        context.log(repair_cost_text(context.charges, hired=hired))


def repair_hull(context: ModularContext, amount: int, hired: bool = False) -> None:
    stats = require_not_destroyed(context)
    state = context.actor.state
    if not state.hull_damage:
        raise NotAllowed("The hull is whole.")
    lost_hp = min(state.hull_damage, stats.full_hull)
    mended_hp = min(amount, lost_hp)
    state.hull_damage = lost_hp - mended_hp
    context.log(f"Hull repaired to {ModularCurrentStats(context.actor).hull:,} of {stats.full_hull:,}.")
    _charge(context, _hull_parts(stats, mended_hp), hired=hired)


def repair_module(context: ModularContext, key: str, hired: bool = False) -> None:
    set_damaged(context, key, change=-1)
    _charge(context, _module_parts(ModularCurrentStats(context.actor), key, 1), hired=hired)
