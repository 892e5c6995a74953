"""Buying ammunition and consumables for a D6 vessel."""

from math import ceil

from rules.d6.play.current_stats import D6CurrentStats
from rules.d6.play.state import D6Context
from rules.engine.display import counted, number
from rules.engine.rolling import NotAllowed
from rules.play.charges import Charge


def reload(context: D6Context, key: str, rounds: int | None) -> None:
    weapon = D6CurrentStats(context.actor).weapons[key]
    if (rounds or 1) > (room := weapon.capacity - weapon.rounds):
        raise NotAllowed(f"There is room for {counted(room, 'more round')}." if room else "It is fully loaded.")
    rounds = rounds or room
    context.actor.state.rounds[key] = weapon.rounds + rounds
    price = ceil(weapon.round_price * rounds)
    loaded = counted(rounds, "round")
    each = f"at {number(weapon.round_price, 2)} each"
    context.charges.append(Charge(loaded, price, each))
    context.log(f"{weapon.name}: {loaded} loaded, for {counted(price, 'credit')} {each}.")


def resupply(context: D6Context) -> None:
    stats = D6CurrentStats(context.actor)
    state = context.actor.state
    days = stats.own_days_when_full - stats.own_days
    if stats.drop_tanks:
        days += stats.spec.extra_days - stats.tank_days
    if not days:
        raise NotAllowed("The consumables are full.")
    state.days_used = 0
    state.tank_days_used = 0 if stats.drop_tanks else state.tank_days_used
    price = ceil(stats.day_price * days)
    bought = f"{counted(days, 'day')} of consumables"
    context.charges.append(Charge(bought, price, f"at {number(stats.day_price, 2)} a day"))
    context.log(f"{bought} taken on, for {counted(price, 'credit')}.")
