"""A starship actor of Foundry VTT's OpenD6 Space system, as labelled values. rules/d6/foundry.py writes one."""

import re
from typing import Any

from rules.d6.foundry import GEAR_NAME, SCALES, SHIELDS_SKILL
from rules.d6.importer.other_tools.json_fields import JsonFields, html_lines
from rules.d6.importer.other_tools.labelled_ship import LabelledShip, LabelledWeapon
from rules.d6.spec import Sensors
from rules.engine.values import MAX_ROWS

_TEXTS = {
    "Type": "vehicle_type",
    "Skill": "skill",
    "Crew": "crew",
    "Passengers": "passengers",
    "Cargo Capacity": "cargo_capacity",
    "Space": "move",
}
_DICE = {"Hull": "toughness.score", "Shields": "shields.value", "Maneuverability": "maneuverability.score"}
# The lines of a description that give what the actor has no field for.
_DESCRIBED = (
    *("Craft", "Crew Skill", "Consumables", "Hyperdrive Backup", "Nav Computer", "Baffled Drive"),
    *("Bays", "Accessories", "Carried Craft", "Source"),
)
# Foundry's own records, and the captions that it stores beside every value.
_BOOKKEEPING = {
    *("_id", "_key", "_stats", "flags", "folder", "sort", "ownership", "permission", "img", "prototypeToken", "token"),
    *("type", "label", "short_label", "sheetmode", "attribute", "equipped", "_systemSchemaVersion"),
}
_DEFAULTS: dict[str, object] = {"sensors.skill": "Sensors", "shields.skill": SHIELDS_SKILL}
_CAPTION = re.compile(r": [A-Z_]*OD6S\.[A-Z_]+$")
_LINKED_MOUNTS = re.compile(r"([0-9]{1,8}) (.{1,200}) \(fire-linked\) × ([0-9,]{1,10})")
_WORKING = re.compile(r"([A-Za-z ]{1,30}): ([^ ]{1,30}?)(?: [^:]{0,200}?)?, from ([^:]{1,40}?) bought ")


def _data_key(document: Any) -> str:
    """Foundry called it "data" until version 10."""
    return "system" if "system" in document else "data"


def is_actor(document: Any) -> bool:
    if not isinstance(document, dict) or document.get("type") != "starship":
        return False
    data = document.get(_data_key(document))
    # Other games' systems have starship actors too.
    return isinstance(data, dict) and any(key in data for key in ("toughness", "interstellar_drive", "maneuverability"))


def weapon_items(document: Any) -> list[JsonFields]:
    return [item for item in JsonFields(document).rows("items") if _is_weapon(item)]


def _is_weapon(item: JsonFields) -> bool:
    return item.peek("type") in ("starship-weapon", "vehicle-weapon")


def labelled_actor(document: Any) -> LabelledShip:
    key = _data_key(document)
    actor = JsonFields(document)
    data = JsonFields(document[key])
    ship = LabelledShip(actor.text("name"), _values(data))
    _read_description(ship, data, "description")
    for item in actor.rows("items"):
        name = item.text("name")
        item_data = JsonFields(item.peek(key))
        if _is_weapon(item):
            ship.weapons.append(LabelledWeapon(_weapon_name(name), _weapon_values(item_data)))
        gave_values = _read_description(ship, item_data, "description", heading=f"{name[:100]}: ")
        if name and not _is_weapon(item) and not gave_values:
            ship.unread.append(name)
        item.skip(key)
        ship.unread += [f"{name[:100]}, {line}" for line in (*_unread(item_data), *_unread(item))]
    actor.skip(key)
    data.skip_defaults(_DEFAULTS)
    ship.unread += [*_unread(data), *_unread(actor)]
    return ship


def _unread(fields: JsonFields) -> list[str]:
    return [line.replace(" value: ", ": ", 1) for line in fields.unread(_BOOKKEEPING) if not _CAPTION.search(line)]


def _values(data: JsonFields) -> dict[str, str]:
    values = {label: data.text(f"{key}.value") for label, key in _TEXTS.items()}
    values |= {label: data.dice(path) for label, path in _DICE.items()}
    values["Scale"] = _scale(data)
    values["Length"] = data.nonzero("length.value")
    values["Cost"] = data.nonzero("cost.value")
    values["Hyperdrive Multiplier"] = data.nonzero("interstellar_drive.value")
    values["Atmosphere"] = _atmosphere(data)
    if data.flag("sensors.value") is not False:
        for mode in Sensors.model_fields:
            if reach := data.nonzero(f"sensors.types.{mode}.range"):
                values[mode.title()] = f"{reach}/{data.dice(f'sensors.types.{mode}.score') or '0D'}"
    return values


def _scale(data: JsonFields) -> str:
    for name, pips in SCALES.items():
        if data.peek("scale.score") in (pips, str(pips)):
            data.skip("scale.score")
            return name.title()
    return ""


def _atmosphere(data: JsonFields) -> str:
    can_fly = data.flag("atmospheric.value")
    if can_fly is False:
        return "None"
    move = data.nonzero("atmospheric.move.value")
    kmh = data.nonzero("atmospheric.kph.value")
    if kmh:
        kmh = f"{int(kmh):,} kmh" if re.fullmatch("[0-9]{1,9}", kmh) else f"{kmh} kmh"
    return "; ".join(filter(None, (move, kmh))) or ("Yes" if can_fly else "")


def _weapon_name(name: str) -> str:
    """Several mounts of linked barrels are reworded as a stat block has them."""
    mounts = _LINKED_MOUNTS.fullmatch(name)
    return f"{mounts[2]} × {mounts[3]} ({mounts[1]} fire-linked in each)" if mounts else name


def _weapon_values(data: JsonFields) -> dict[str, str]:
    bands = list(filter(None, (data.nonzero(f"range.{band}") for band in ("short", "medium", "long"))))
    rounds = data.text("ammo.value")
    # Every weapon has a number of rounds, which is 0 for one that needs none.
    has_rounds = rounds not in ("", "0") or (rounds and data.peek("damage.type") == "p")
    return {
        "Fire Arc": data.text("arc.value"),
        "Crew": data.nonzero("crew.value"),
        "Scale": _scale(data),
        "Skill": data.text("skill.value"),
        "Fire Control": data.dice("fire_control.score"),
        "Space Range": "/".join(bands),
        "Damage": data.dice("damage.score"),
        "Ammo": f"{rounds} total" if has_rounds else "",
    }


def _read_description(ship: LabelledShip, data: JsonFields, path: str, heading: str = "") -> bool:
    """Returns whether any of its lines gave a value."""
    gave_values = False
    for line in html_lines(data.raw_text(path) or data.raw_text(f"{path}.content")):
        label, _, value = line.partition(": ")
        if label in _DESCRIBED and not ship.values.get(label) and not _WORKING.match(line):
            ship.values[label] = value
            gave_values = True
        else:
            ship.unread.append(heading + line)
    return gave_values


def use_bought_values(ship: LabelledShip) -> None:
    """A score includes the effects of parts, which must not be paid for twice. Our description says what was bought."""
    heading = f"{GEAR_NAME}: "
    unread = []
    for line in ship.unread:
        working = line.startswith(heading) and _WORKING.match(line, len(heading))
        if not (working and _use_bought_value(ship, *working.groups())):
            unread.append(line)
    ship.unread = unread


def _use_bought_value(ship: LabelledShip, label: str, shown: str, bought: str) -> bool:
    if label == "Consumables":
        ship.values[label] = bought
        return True
    for values in (ship.values, *(weapon.values for weapon in ship.weapons[:MAX_ROWS])):
        if values.get(label) == shown.replace(",", ""):
            reach, slash, _ = shown.rpartition("/")
            values[label] = f"{reach}{slash}{bought} bought"
            return True
    return False
