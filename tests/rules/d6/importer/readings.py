"""Compares an imported ship with a reading: a model-labelled JSON file of what its stat block says."""

from rules.d6.spec import D6Ship
from rules.dice import Dice


def _dice(text):
    return Dice.parse(str(text or "0D"))


def _weapon_figures(weapon):
    return {
        "count": weapon.count * (weapon.linked or 1),
        "mounts": weapon.count,
        "fire_linked": bool(weapon.linked),
        "fire_control": _dice(weapon.fire_control),
        "damage": _dice(weapon.damage),
        "type": weapon.type,
        "ammo": weapon.count * (weapon.ammo_loaded or 0),
    }


def _ship_figures(ship, tables):
    spec = ship.spec
    sensors = ship.as_file()["spec"].get("sensors", {})
    return {
        "name": ship.name,
        "scale": tables.classes[spec.ship_class].scale,
        "passengers": sum(spec.passengers.values()),
        "crew": spec.crew.berthed + spec.crew.seated,
        "droids": spec.crew.droids,
        "list_price": ship.market_price,
        "sensors": {mode: [each["range"], each.get("dice", "0D")] for mode, each in sensors.items()},
    }


def _comparable(key, value):
    if key in ("hull", "shields", "maneuverability", "fire_control", "damage"):
        return _dice(value)
    if isinstance(value, str | dict):
        return value or None
    return float(value) if value else None


def differences(file, reading, tables):
    """Each figure that differs, with what was imported and what the block says."""
    ship = D6Ship.model_validate(file)
    figures = dict(ship.spec) | _ship_figures(ship, tables)
    pairs = [(key, figures[key], value) for key, value in reading.items() if key not in ("source", "weapons")]
    pairs.append(("weapons", len(ship.spec.weapons), len(reading["weapons"])))
    for weapon, expected in zip(ship.spec.weapons, reading["weapons"], strict=False):
        pairs += [(key, value, expected[key]) for key, value in _weapon_figures(weapon).items() if key in expected]
        name = weapon.label or tables.weapons[weapon.type].name
        pairs.append(("weapon name", name.casefold(), expected["name"].casefold()))
    # In our own text, a ship with no sensors sees 5 by eye.
    by_eye = ("sensors", {}, {"passive": [5, "0D"]})
    pairs = [pair for pair in pairs if pair != by_eye]
    return [(key, got, said) for key, got, said in pairs if _comparable(key, got) != _comparable(key, said)]
