"""A ship as an actor of Foundry VTT's OpenD6 Space system. Dice are in pips."""

import re
from collections.abc import Iterator
from fractions import Fraction
from html import escape
from typing import Any

from rules.d6 import performance, stats
from rules.d6.independent_prices import weapon_name
from rules.d6.pricing import D6Calculation
from rules.d6.spec import D6Weapon, SensorMode
from rules.d6.stat_block import stat_block
from rules.engine.display import name_with_count
from rules.engine.ship import UNNAMED
from rules.engine.values import json_number

_SCALES = {"starfighter": 18, "capital": 36}
# The stat block's lines that the actor has no field for.
_AS_GEAR = ("Hyperdrive Backup", "Consumables", "Nav Computer", "Baffled Drive", "Bays", "Accessories", "Other Systems")


def _value(value: object) -> dict[str, object]:
    return {"value": value}


def _escape_for_foundry(text: str) -> str:
    """Foundry also makes links and rolls of @Name[…] and [[…]], so those are broken up."""
    return re.sub(r"[@\[]", "\\g<0>\u200b", escape(text))


def actor(calculation: D6Calculation) -> dict[str, Any]:
    ship = calculation.ship
    spec = calculation.spec
    name = calculation.ship.name or UNNAMED
    air = performance.atmosphere(calculation, stats.space(calculation))
    modes = spec.sensors.working
    system = {
        "vehicle_type": _value(spec.role or calculation.ship_class.name),
        "length": _value(json_number(spec.length) if spec.length else 0),
        "skill": _value(calculation.ship_class.skill),
        "scale": {"score": _SCALES[calculation.ship_class.scale]},
        "crew": _value(spec.crew.living),
        "passengers": _value(sum(spec.passengers.values())),
        "cargo_capacity": _value(json_number(Fraction(stats.cargo_tons(calculation)))),
        "cost": _value(calculation.total if ship.market_price is None else json_number(ship.market_price)),
        "interstellar_drive": _value(json_number(spec.hyperdrive) if spec.hyperdrive else 0),
        "move": _value(stats.space(calculation)),
        "atmospheric": {
            "value": bool(air),
            "move": _value(air.move if air else 0),
            "kph": _value(air.kmh if air else 0),
        },
        "maneuverability": {"score": stats.maneuverability(calculation).pips},
        "toughness": {"score": stats.hull(calculation).pips},
        "shields": _value(stats.shields(calculation).pips),
        "sensors": {
            "value": bool(modes),
            "types": {key: _sensor(calculation, mode) for key, mode in spec.sensors},
        },
    }
    description = "".join(f"<p>{_escape_for_foundry(line)}</p>" for line in _gear_lines(calculation))
    gear = {"name": "Systems and supplies", "type": "starship-gear", "system": {"description": description}}
    items = [*(_weapon(calculation, weapon) for weapon in spec.weapons if weapon.count), gear]
    empty_fields = {"effects": [], "flags": {}, "prototypeToken": {"name": name}}
    return {"name": name, "type": "starship", "system": system, "items": items, **empty_fields}


def _gear_lines(calculation: D6Calculation) -> Iterator[str]:
    """The actor's scores already include effects, so the workings are only there to be read."""
    for stat in stat_block(calculation):
        if stat.working:
            yield f"{stat.label}: {stat.value}, from {stat.working}"
        elif not stat.depth and stat.label in _AS_GEAR:
            yield f"{stat.label}: {stat.value}"


def _sensor(calculation: D6Calculation, mode: SensorMode | None) -> dict[str, object]:
    if mode is None:
        return {"range": 0, "score": 0}
    dice = stats.sensor_dice(calculation, mode) if calculation.spec.sensors.working else mode.dice
    return {"range": json_number(mode.range), "score": dice.pips}


def _weapon(calculation: D6Calculation, weapon: D6Weapon) -> dict[str, Any]:
    row = calculation.tables.weapons.get(weapon.type or "")
    own_scale = calculation.ship_class.scale
    scale = row.scale if row else own_scale
    name = weapon_name(weapon, row)
    if (weapon.linked or 0) > 1:
        name = name_with_count(weapon.count, f"{weapon.linked} {name} (fire-linked)")
    elif weapon.count > 1:
        name = f"{weapon.count} {name}"
    system = {
        "equipped": _value(True),
        "fire_control": {"score": stats.fire_control(calculation, weapon).pips},
        "damage": {
            "score": stats.damage(calculation, weapon).pips,
            "type": "p" if row and row.harm == "physical" else "e",
        },
        "range": _range_bands(row.range if row else ""),
        "arc": _value(weapon.fire_arc),
        "skill": _value("Capital ship gunnery" if scale == "capital" else "Starship gunnery"),
        "ammo": _value(weapon.ammo_loaded * weapon.count if row and row.takes_ammo else 0),
        "crew": _value(row.gunners if row else 1),
        "scale": {"score": 0 if scale == own_scale else _SCALES[scale]},
    }
    return {"name": name, "type": "starship-weapon", "system": system}


def _range_bands(text: str) -> dict[str, int]:
    """The far end of each band in a range like "1-3/12/25", and 0 for those that it lacks."""
    numbers_by_band = (re.findall("[0-9]+", band) for band in text.split("/"))
    far_ends = [int(numbers[-1]) for numbers in numbers_by_band if numbers]
    return dict(zip(("short", "medium", "long"), (*far_ends, 0, 0, 0), strict=False))
