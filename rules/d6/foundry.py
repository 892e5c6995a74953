"""A ship as an actor of Foundry VTT's OpenD6 Space system. Dice are in pips."""

import json
import re
from collections.abc import Iterator
from fractions import Fraction
from html import escape
from typing import Any

from rules.d6 import printed, stats
from rules.d6.independent_prices import weapon_name
from rules.d6.pricing import D6Calculation
from rules.d6.spec import D6Weapon, SensorMode
from rules.d6.stat_block import stat_block
from rules.engine.display import name_with_count
from rules.engine.ship import UNNAMED
from rules.engine.values import json_number

SCALES = {"starfighter": 18, "capital": 36}
SHIELDS_SKILL = "Starship Shields"
GEAR_NAME = "Systems and supplies"
# The stat block's lines that the actor has no field for.
_AS_GEAR = (
    *("Crew Skill", "Hyperdrive Backup", "Consumables", "Nav Computer", "Baffled Drive"),
    *("Bays", "Carried Craft", "Accessories", "Other Systems", "Source"),
)
DESIGN_KEYS = ("format", "system", "name", "market_price", "appearance", "rulings", "spec")


def _value(value: object) -> dict[str, object]:
    return {"value": value}


def _skill_name(skill: str) -> str:
    """Foundry finds a character's skill by its exact name, which is in Title Case."""
    return re.sub(r"(?<![\w'’])\w", lambda letter: letter[0].upper(), skill)


def _escape_for_foundry(text: str) -> str:
    """Foundry also makes links and rolls of @Name[…] and [[…]], so those are broken up."""
    return re.sub(r"[@\[]", "\\g<0>\u200b", escape(text))


def actor(calculation: D6Calculation) -> dict[str, Any]:
    figures = _figures(calculation)
    file = {key: value for key, value in calculation.ship.as_file().items() if key in DESIGN_KEYS}
    # Import takes the design from here, and compares the figures to see what was changed in Foundry.
    # It is one text, because Foundry splits up keys that hold dots.
    design = json.dumps({"ship": file, "actor": figures}, separators=(",", ":"))
    flags = {"shipyard": {"design": design}}
    return figures | {"effects": [], "flags": flags, "prototypeToken": {"name": figures["name"]}}


def _figures(calculation: D6Calculation) -> dict[str, Any]:
    ship = calculation.ship
    spec = calculation.spec
    name = calculation.ship.name or UNNAMED
    air = printed.air_speed(calculation)
    modes = spec.sensors.working
    system = {
        "vehicle_type": _value(spec.role or calculation.ship_class.name),
        "length": _value(json_number(spec.length) if spec.length else 0),
        "skill": _value(_skill_name(calculation.ship_class.skill)),
        "scale": {"score": SCALES[calculation.ship_class.scale]},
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
        "shields": {"value": stats.shields(calculation).pips, "skill": SHIELDS_SKILL},
        "sensors": {
            "value": bool(modes),
            "types": {key: _sensor(calculation, mode) for key, mode in spec.sensors},
        },
    }
    description = "".join(f"<p>{_escape_for_foundry(line)}</p>" for line in _gear_lines(calculation))
    gear = {"name": GEAR_NAME, "type": "starship-gear", "system": {"description": description}}
    weapons = [_weapon(calculation, index, weapon) for index, weapon in enumerate(spec.weapons) if weapon.count]
    return {"name": name, "type": "starship", "system": system, "items": [*weapons, gear]}


def _gear_lines(calculation: D6Calculation) -> Iterator[str]:
    """The actor's scores already include effects, so the workings are only there to be read."""
    if model := calculation.spec.printed.model:
        yield f"Craft: {model}"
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


def _weapon(calculation: D6Calculation, index: int, weapon: D6Weapon) -> dict[str, Any]:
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
        "range": range_bands(printed.space_range(weapon, row)),
        "arc": _value(weapon.fire_arc),
        "skill": _value("Capital Ship Gunnery" if scale == "capital" else "Starship Gunnery"),
        "ammo": _value(weapon.ammo_loaded * weapon.count if row and row.takes_ammo else 0),
        "crew": _value(printed.weapon_crew(weapon, row)),
        "scale": {"score": 0 if scale == own_scale else SCALES[scale]},
    }
    return {"name": name, "type": "starship-weapon", "system": system, "flags": {"shipyard": {"row": index}}}


def range_bands(text: str) -> dict[str, int]:
    """The far end of each band in a range like "1-3/12/25", and 0 for those that it lacks."""
    numbers_by_band = (re.findall("[0-9]+", band.partition("(")[0].replace(",", "")) for band in text.split("/"))
    far_ends = [int(numbers[-1]) for numbers in numbers_by_band if numbers]
    return dict(zip(("short", "medium", "long"), (*far_ends, 0, 0, 0), strict=False))
