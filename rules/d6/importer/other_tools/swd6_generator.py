"""A ship exported from SWD6 Generator (github.com/1Bln21/swd6-character-generator)."""

import re
from contextlib import suppress
from typing import Any

from rules.d6.importer.other_tools.json_fields import JsonFields
from rules.d6.importer.other_tools.labelled_ship import LabelledShip, LabelledWeapon, read_labelled_ship
from rules.d6.spec import Sensors
from rules.d6.tables import D6Tables
from rules.dice import Dice
from rules.engine.reports import ImportResult

_TEXTS = {
    "Craft": "craft",
    "Type": "type",
    "Scale": "scale",
    "Length": "length",
    "Skill": "skill",
    "Crew": "crew",
    "Passengers": "passengers",
    "Cargo Capacity": "cargo",
    "Consumables": "consumables",
    "Hyperdrive Multiplier": "hyper",
    "Hyperdrive Backup": "hyperBackup",
    "Space": "space",
    "Atmosphere": "atmosphere",
}
_WEAPON_TEXTS = {
    "Fire Arc": "arc",
    "Crew": "crew",
    "Skill": "skill",
    "Space Range": "spaceRange",
    "Atmosphere Range": "atmRange",
}
_DICE = {"Hull": "hull", "Shields": "shields", "Maneuverability": "maneuver"}
_DEFAULTS: dict[str, object] = {"info.cover": "Not applicable", "info.capitalClass": "cruiser"}
# The file names a replacement part by its model alone.
_DRIVES = {"Boav": "4", "Starslinger": "6", "Evader-GT": "8", "Boshaa-C'hi": "10", "Starscream-9": "12"}
_HYPERDRIVES = {
    "Lifesaver 1000": "x5",
    "ATX-5": "x4",
    "Horizon-Hopper Light": "x3",
    "Avatar-10": "x2",
    "Griffyn-XTG": "x1",
    "Warp-XR": "x1",
}
_BOUGHT_BACKUP = "x5"
_MULTIPLIER = re.compile(r"x ?([0-9]{1,6}(?:\.[0-9]{1,6})?)")
_SOURCE = re.compile(r"(?:Source|Quelle): (.+)")


def is_export(document: Any) -> bool:
    return isinstance(document, dict) and document.get("kind") == "ship" and isinstance(document.get("info"), dict)


def read_export(document: Any, tables: D6Tables) -> ImportResult:
    fields = JsonFields(document)
    ship = LabelledShip(fields.text("info.name"), _values(fields))
    for row in fields.rows("weapons"):
        name = _weapon_name(row)
        ship.weapons.append(LabelledWeapon(name, _weapon_values(row)))
        ship.unread += [f"{name[:100]}, {line}" for line in row.unread()]
    _apply_modifications(ship, fields)
    for line in f"{fields.raw_text('info.notes')}\n{fields.raw_text('quirks')}".splitlines():
        if (source := _SOURCE.fullmatch(line)) and "Source" not in ship.values:
            ship.values["Source"] = source[1]
        elif line.strip():
            ship.unread.append(line.strip())
    fields.skip("version", "kind", "info.cargoRule")
    fields.skip_defaults(_DEFAULTS)
    ship.unread += [line.removeprefix("info ") for line in fields.unread()]
    result = read_labelled_ship(ship, tables)
    return result if ship.values["Atmosphere"] else _able_to_fly_in_air(result)


def _able_to_fly_in_air(result: ImportResult) -> ImportResult:
    """In the generator, only a ship whose Atmosphere says "None" can't."""
    file = result.ship.as_file()
    file["spec"]["atmospheric"] = True
    assumed = [line for line in result.assumed if not line.startswith("No Atmosphere")]
    assumed.append("No Atmosphere is given. It can fly in air, as it does in SWD6 Generator.")
    return ImportResult(result.ship.model_validate(file), assumed, result.unread)


def _values(fields: JsonFields) -> dict[str, str]:
    values = {label: fields.text(f"info.{key}") for label, key in _TEXTS.items()}
    values |= {label: fields.dice(f"info.{key}") for label, key in _DICE.items()}
    values["Cost"] = fields.nonzero("info.costNew")
    values["Nav Computer"] = "Yes" if fields.flag("info.nav") else "No"
    for mode in Sensors.model_fields:
        if reach := fields.nonzero(f"sensors.{mode}Range"):
            values[mode.title()] = reach if "/" in reach else f"{reach}/{fields.dice(f'sensors.{mode}Bonus') or '0D'}"
    skills = fields.peek("crewSkills")
    dice = {skill: fields.dice(f"crewSkills.{skill}") for skill in skills} if isinstance(skills, dict) else {}
    values["Crew Skill"] = ", ".join(f"{skill} {code}" for skill, code in dice.items() if code not in ("", "0D"))
    return values


def _weapon_name(row: JsonFields) -> str:
    """A weapon from the generator's catalogue has its count in its name, and a number of 1."""
    name = row.text("name") or "Weapon"
    number = row.peek("number")
    if number in (1, "1") or name.startswith(f"{number} "):
        row.skip("number")
    elif not re.match("[0-9]+ ", name):
        name = f"{row.nonzero('number')} {name}".strip()
    if row.flag("linked") and "link" not in name.lower():
        name += " (fire-linked)"
    return name


def _weapon_values(row: JsonFields) -> dict[str, str]:
    values = {label: row.text(key) for label, key in _WEAPON_TEXTS.items()}
    # The generator's older files say "Starship" for this scale.
    values["Scale"] = row.text("scale").replace("Starship", "Starfighter")
    return values | {"Fire Control": row.dice("fireControl"), "Damage": row.dice("damage")}


def _apply_modifications(ship: LabelledShip, fields: JsonFields) -> None:
    """The file holds the stock ship, and its workshop's changes apart. Replacements come before improvements."""
    values = ship.values
    stock = dict(values)
    values["Shields"] = fields.text("mods.shieldGen") or values["Shields"]
    if fields.peek("mods.replManeuver") not in (0, "0"):
        values["Maneuverability"] = fields.dice("mods.replManeuver") or values["Maneuverability"]
    values["Space"] = _DRIVES.get(str(fields.peek("mods.replDrive")), values["Space"])
    if fields.flag("mods.backupHyper"):
        values["Hyperdrive Backup"] = _BOUGHT_BACKUP
    replacement = _HYPERDRIVES.get(str(fields.peek("mods.replHyper")), "")
    drives = (values["Hyperdrive Multiplier"], replacement, fields.text("mods.hyper"))
    values["Hyperdrive Multiplier"] = min(drives, key=_multiplier)
    for label, key in (("Hull", "hull"), ("Shields", "shield"), ("Maneuverability", "maneuver")):
        values[label] = _improved(values[label], fields, f"mods.{key}")
    if re.fullmatch(r"[0-9]{1,6}\+[0-9]{1,2}", total := f"{values['Space']}{fields.peek('mods.drive')}"):
        values["Space"] = str(sum(map(int, total.split("+"))))
        fields.skip("mods.drive")
    changes = [f"{label} {stock[label] or 'none'} to {new}" for label, new in values.items() if new != stock[label]]
    for weapon in ship.weapons:
        damage = weapon.values["Damage"]
        weapon.values["Damage"] = _improved(damage, fields, "mods.wdmg")
        if weapon.values["Damage"] != damage:
            changes.append(f"{weapon.name} {damage} to {weapon.values['Damage']}")
    if changes:
        ship.assumed.append(f"Its modifications count as built in, and take no cargo space: {', '.join(changes)}.")


def _multiplier(text: str) -> float:
    match = _MULTIPLIER.match(text)
    return float(match[1]) if match else float("inf")


def _improved(dice: str, fields: JsonFields, path: str) -> str:
    """Adds an improvement such as "+1D+0"."""
    improvement = fields.peek(path)
    if isinstance(improvement, str) and improvement:
        with suppress(ValueError):
            dice = str(Dice.parse(dice or "0D") + Dice.parse(improvement[:20].removeprefix("+")))
            fields.skip(path)
    return dice
