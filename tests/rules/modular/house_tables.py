"""Modular ships under tables with a group's own parts and rules."""

from rules.systems import SYSTEMS
from tests.rules.shorthands import evaluated, modular, with_edition
from tests.vessel_in_play import VesselInPlay

CLOAK = "equipment.house--cloak"


def house_ship(*effects, size="small", tables=(), **spec):
    """With a cloak on offer. An effect is (stat, change, amount), and its part if that isn't the cloak."""
    cloak = {"name": "Cloak", "price": "5000", "engines": "1/2", "slots": 2}
    document = with_edition(modular(size, **spec), equipment={"house--cloak": cloak}, **dict(tables))
    document["edition"]["tables"]["effects"] = [
        {"key": f"e{index}", "origin": "house", "part": CLOAK}
        | dict(zip(("stat", "change", "amount", "part"), effect, strict=False))
        for index, effect in enumerate(effects)
    ]
    return document


def stat_block(document):
    stats = SYSTEMS["modular"].stat_block(evaluated(document).calculation)
    return {stat.label or stat.value: stat for stat in stats}


def in_play(document):
    ship = VesselInPlay(modular())
    ship.vessel = type(ship.vessel)(ship.vessel.id, evaluated(document).calculation, ship.state)
    return ship
