"""An actor that Shipyard wrote carries its design. That is read back, with whatever was since changed in Foundry."""

import json
from collections.abc import Iterator
from decimal import Decimal
from typing import Any

from rules.d6.foundry import DESIGN_KEYS, actor, range_bands
from rules.d6.importer.other_tools.foundry_actor import is_actor, labelled_actor, use_bought_values, weapon_items
from rules.d6.importer.other_tools.json_fields import JsonFields
from rules.d6.importer.other_tools.labelled_ship import LabelledShip, read_labelled_ship
from rules.d6.importer.vocabulary import weapon_type
from rules.d6.pricing import calculate
from rules.d6.spec import D6Ship, Sensors
from rules.d6.tables import D6Tables
from rules.dice import Dice
from rules.engine.reports import ImportResult
from rules.engine.values import MAX_TEXT_LENGTH

File = dict[str, Any]
# Where each of the actor's values goes in the spec.
_FIELDS = {
    "Craft": "printed.model",
    "Type": "role",
    "Scale": "ship_class",
    "Length": "length",
    "Crew": "crew.berthed crew.seated",
    "Crew Skill": "printed.crew_skills",
    "Passengers": "passengers",
    "Cargo Capacity": "cargo_tons",
    "Consumables": "consumables_days",
    "Hyperdrive Multiplier": "hyperdrive",
    "Hyperdrive Backup": "backup_hyperdrive",
    "Maneuverability": "maneuverability",
    "Space": "space",
    "Atmosphere": "atmospheric printed.atmosphere",
    "Hull": "hull",
    "Shields": "shields",
    "Baffled Drive": "baffled_space baffled_spare_tanks",
    "Bays": "bays",
    "Accessories": "accessories",
    "Carried Craft": "printed.carried_craft",
    "Source": "printed.source",
    **{mode.title(): f"sensors.{mode}" for mode in Sensors.model_fields},
}
_DICE_FIELDS = ("hull", "shields", "maneuverability", "fire_control", "damage", "dice")
_SCORES = ("Hull", "Shields", "Maneuverability", "Space", "Cargo Capacity", *map(str.title, Sensors.model_fields))


def read_actor(document: Any, tables: D6Tables) -> ImportResult:
    now = labelled_actor(document)
    use_bought_values(now)
    flag = JsonFields(document).peek("flags.shipyard.design")
    if flag is None:
        return _read_figures(now, tables)
    try:
        return _read_design(document, flag, tables)
    except (ValueError, RecursionError):
        now.assumed.append("The Shipyard design inside it can't be read, so it is read from the actor's own figures.")
        return _read_figures(now, tables)


def _read_figures(labelled: LabelledShip, tables: D6Tables) -> ImportResult:
    """Foundry keeps only the far end of each range. Where those are the table's, so is the range."""
    result = read_labelled_ship(labelled, tables)
    file = result.ship.as_file()
    for weapon in file["spec"].get("weapons", ()):
        row = tables.weapons.get(weapon.get("type", ""))
        if row and range_bands(weapon.get("space_range", "")) == range_bands(row.range):
            weapon["space_range"] = ""
    return result._replace(ship=D6Ship.model_validate(file))


def _stored_design(flag: object) -> tuple[File, Any]:
    """The ship's file, and the actor as it was exported. Raises ValueError if either is damaged."""
    stored = JsonFields(json.loads(flag) if isinstance(flag, str) else None)
    if not is_actor(stored.peek("actor")):
        raise ValueError
    ship = D6Ship.model_validate(stored.peek("ship"))
    return ship.model_dump(mode="json", include=set(DESIGN_KEYS)), stored.peek("actor")


def _read_design(document: Any, flag: object, tables: D6Tables) -> ImportResult:
    """Both states of the actor are read as any other would be. What differs between them is an edit."""
    file, exported = _stored_design(flag)
    spec = file["spec"]
    then = _with_weapon_types(exported, spec["weapons"], tables)
    now = _with_weapon_types(document, spec["weapons"], tables)
    before = _read_figures(then, tables)
    after = _read_figures(now, tables)
    before_spec = before.ship.model_dump(mode="json")["spec"]
    after_spec = after.ship.model_dump(mode="json")["spec"]

    changed = [label for label in then.values | now.values if then.values.get(label) != now.values.get(label)]
    assumed = []
    unread = []
    for label in changed:
        value = now.values.get(label) or "none"
        if label in _FIELDS or label == "Cost":
            assumed.append(f"Changed in Foundry: {label}, from {then.values.get(label) or 'none'} to {value}.")
        else:
            unread.append(f"{label}: {value}")
        for path in _FIELDS.get(label, "").split():
            _apply_change(path, spec, before_spec, after_spec)
    if now.name != then.name:
        file["name"] = after.ship.name
    if "Cost" in changed:
        file["market_price"] = after.ship.market_price
    if now.weapons != then.weapons:
        old_rows = dict(zip(_row_numbers(exported), before_spec["weapons"], strict=False))
        new_rows = list(zip(_row_numbers(document), after_spec["weapons"], strict=False))
        spec["weapons"] = _merged_weapons(spec["weapons"], old_rows, new_rows)
        assumed.append("Its weapons were changed in Foundry, and are read as they are now.")

    assumed += _without_missing_parts(spec, after_spec, tables)
    ship = D6Ship.model_validate(file)
    assumed += _differing_scores(ship, now, tables)
    known = {*before.assumed, *before.unread}
    if "Scale" not in changed:
        known.update(line for line in after.assumed if line.startswith("Its class is"))
    assumed += [line for line in after.assumed if line not in known]
    unread += [line for line in after.unread if line not in known and line not in unread]
    return ImportResult(ship, assumed, unread)


def _with_weapon_types(document: Any, designed: list[File], tables: D6Tables) -> LabelledShip:
    """A weapon whose name suggests no type has the one that it was designed with."""
    ship = labelled_actor(document)
    rows = {number: tables.weapons.get(weapon["type"]) for number, weapon in enumerate(designed)}
    for number, weapon in zip(_row_numbers(document), ship.weapons, strict=True):
        row = None if number is None else rows.get(number)
        if row and not weapon_type(weapon.name[:MAX_TEXT_LENGTH], is_capital=False):
            weapon.values["Type"] = row.name
    return ship


def _row_numbers(document: Any) -> list[int | None]:
    """For each weapon of the actor, its place in the design."""
    numbers = (item.peek("flags.shipyard.row") for item in weapon_items(document))
    return [number if isinstance(number, int) else None for number in numbers]


def _apply_change(path: str, design: File, before: File, after: File) -> None:
    """A score moves by as much as it moved in Foundry, since it may include effects on top of what was bought."""
    key, _, rest = path.partition(".")
    bought, old, new = design[key], before[key], after[key]
    if rest:
        _apply_change(rest, bought, old, new)
    elif key in _DICE_FIELDS:
        design[key] = str(Dice.parse(bought) + Dice.parse(new) - Dice.parse(old))
    elif key in ("space", "cargo_tons"):
        design[key] = max(0, Decimal(str(bought)) + Decimal(str(new)) - Decimal(str(old)))
    elif key in Sensors.model_fields and bought and old and new:
        _apply_change("range", bought, old, new)
        _apply_change("dice", bought, old, new)
    elif key == "passengers" and len(bought) == 1:
        design[key] = dict.fromkeys(bought, sum(new.values()))
    else:
        design[key] = new


def _merged_weapons(
    designed: list[File], old_rows: dict[int | None, File], new_rows: list[tuple[int | None, File]]
) -> list[File]:
    # A row with no mounts is not exported.
    kept = {number: row for number, row in enumerate(designed) if not row["count"]}
    added = []
    for number, new in new_rows:
        if number is None or number not in old_rows or not 0 <= number < len(designed):
            added.append(new)
            continue
        row = dict(designed[number])
        old = old_rows[number]
        for key in new:
            if new[key] != old[key]:
                _apply_change(key, row, old, new)
        if new["ammo_loaded"] != old["ammo_loaded"]:
            # Rounds fired in Foundry leave the magazine as large as it was.
            row["ammo_capacity"] = max(designed[number]["ammo_capacity"], row["ammo_loaded"])
        if number in kept:
            added.append(row | {"id": None})
        else:
            kept[number] = row
    return [kept[number] for number in sorted(kept)] + added


def _without_missing_parts(spec: File, guessed: File, tables: D6Tables) -> list[str]:
    """Takes out of `spec` the house parts of another campaign, and says so."""
    notes = []
    if spec["ship_class"] not in tables.classes:
        substitute = tables.classes[guessed["ship_class"]]
        notes.append(f"These rules have no class “{_part_name(spec['ship_class'])}”, so it is a {substitute.name}.")
        spec["ship_class"] = substitute.key
    for table in ("bays", "passengers", "accessories"):
        for key in [key for key in spec[table] if key not in tables.table(table)]:
            if spec[table].pop(key):
                notes.append(f"Left out, as these rules have no such {table}: “{_part_name(key)}”.")
    for weapon in spec["weapons"]:
        if weapon["type"] is not None and weapon["type"] not in tables.weapons:
            name = weapon["label"] or _part_name(weapon["type"])
            weapon |= {"type": None, "label": name}
            notes.append(f"{name} is in no table. It keeps its dice: choose its type to price it.")
    return notes


def _part_name(key: str) -> str:
    return key.rpartition("--")[2].replace("-", " ")


def _differing_scores(ship: D6Ship, given: LabelledShip, tables: D6Tables) -> Iterator[str]:
    """Where these rules give the design other effects than it had."""
    here = labelled_actor(actor(calculate(ship, tables)))
    pairs = [(label, here.values.get(label), given.values.get(label)) for label in _SCORES]
    given_weapons = {weapon.name: weapon.values for weapon in given.weapons}
    if len(given_weapons) == len(given.weapons):
        for weapon in here.weapons:
            for label in ("Fire Control", "Damage") if weapon.name in given_weapons else ():
                pairs.append((f"{weapon.name}: {label}", weapon.values[label], given_weapons[weapon.name][label]))
    for label, ours, theirs in pairs:
        if ours != theirs:
            yield f"Under these rules, {label} is {ours or 'none'}. The actor has {theirs or 'none'}."
