"""Stat blocks as ship files, with what was assumed and what wasn't read."""

import re
from collections.abc import Iterator
from fractions import Fraction
from functools import partial
from typing import Any

from pydantic import ValidationError

from rules.d6.importer import values
from rules.d6.importer.blocks import ShipBlock, read_blocks
from rules.d6.importer.crew import read_crew
from rules.d6.importer.extra_lines import is_shipyard_text, read_extra_lines
from rules.d6.importer.leftovers import unread_lines
from rules.d6.importer.measures import read_cargo, read_consumables, read_length
from rules.d6.importer.names import read_names
from rules.d6.importer.origin_marks import without_origin_marks
from rules.d6.importer.own_text import read_tokens_of_any_text
from rules.d6.importer.passengers import read_passengers
from rules.d6.importer.printed import read_atmosphere, read_printed
from rules.d6.importer.ruling_line import read_rulings
from rules.d6.importer.tracker import ImportTracker
from rules.d6.importer.vocabulary import WORDS
from rules.d6.importer.weapons import parse_scale, read_weapon
from rules.d6.importer.workings import effect_notes, with_bought_values
from rules.d6.spec import D6Ship, Sensors
from rules.d6.tables import D6Tables
from rules.engine.display import number
from rules.engine.input_errors import input_errors_in
from rules.engine.reports import ImportResult
from rules.engine.tables import in_use
from rules.engine.values import MAX_ROWS, MAX_TEXT_LENGTH, json_number

# A hull this long is taken for capital scale, if no scale is given.
_CAPITAL_LENGTH = 100
# On the Hyperdrive line. The first that fits is taken, since "x2 (backup x10)" fits the second too.
_BACKUP_PATTERNS = (
    r"back ?-?up\W{0,3}(?:[x×]|class)? ?([0-9][0-9.]{0,5})",
    r"[x×] ?([0-9][0-9.]{0,5})\W{0,3}back ?-?up",
    r"/ ?[x×]([0-9]{1,3})",
)
# A MUSH's or a terminal's log has these.
_COLOUR_CODE = re.compile(r"\x1b\[[0-9;]{0,30}m")
_INLINE_SENSOR = re.compile(r"(passive|scan|search|focus) ?([0-9]{1,6} ?/ ?[0-9o] ?d(?: ?\+ ?[0-9])?)")


def read_stat_blocks(text: str, tables: D6Tables) -> Iterator[ImportResult]:
    tokens = without_origin_marks(read_tokens_of_any_text(_COLOUR_CODE.sub("", text)), tables)
    for block in read_blocks(with_bought_values(tokens)):
        yield read_block(block, tables)


def read_block(block: ShipBlock, tables: D6Tables) -> ImportResult:
    tracker = ImportTracker()
    file = _ship_file(block, tables, tracker)
    ship = _validated_ship(file, tracker)
    tracker.assumed += effect_notes(block.tokens, ship, tables)
    tracker.skip(block, "sensors", "weapons", "heading", "derived")
    unread = unread_lines(block, ship, tables, tracker)
    return ImportResult(ship, tracker.assumed, unread)


def _validated_ship(file: dict[str, Any], tracker: ImportTracker) -> D6Ship:
    """Without any value that a ship file can't hold."""
    while True:
        try:
            return D6Ship.model_validate(file)
        except ValidationError as invalid:
            for fault in input_errors_in(invalid):
                path = fault.field.split(".")
                holder, name = (file["spec"], path[1]) if path[0] == "spec" else (file, path[0])
                if holder.pop(name, None) is not None:
                    tracker.assumed.append(f"Left out its {name.replace('_', ' ')}. {fault.message}")


def _json_number_or_none(value: Fraction | None) -> int | float | None:
    return json_number(value) if value else None


def _ship_file(block: ShipBlock, tables: D6Tables, tracker: ImportTracker) -> dict[str, Any]:
    take = partial(tracker.take, block)
    name, model = read_names(block, tracker)
    role = take("type", str) or ""
    if not is_shipyard_text(block):
        name = name.rstrip(".")
        role = role.rstrip(".")
    spec: dict[str, Any] = {"role": role[:MAX_TEXT_LENGTH]}
    scale = _scale(block, tracker)
    spec["length"] = _json_number_or_none(read_length(block, tracker, is_capital=scale == "capital"))
    spec |= _drives(block, tracker) | _speed_and_dice(block, tracker) | {"sensors": _sensors(block, tracker)}
    extra = read_extra_lines(block, tables, tracker)
    crew = read_crew(block, tracker, is_ours=is_shipyard_text(block))
    class_key = extra.get("ship_class") or _guess_class(block, f"{name} {role}", scale, crew.living, tables, tracker)
    ship_class = tables.classes[class_key]
    _note_other_skill(block, ship_class.skill, tracker)
    is_seated = ship_class.seats_only
    spec["ship_class"] = class_key
    spec["cargo_tons"] = json_number(read_cargo(block, tables, tracker, is_fighter=is_seated))
    spec["consumables_days"] = read_consumables(block, tables, tracker)
    spec["crew"] = _quarters(crew.living, extra.get("crew"), tracker, is_seated=is_seated)
    spec["passengers"] = read_passengers(block, tables, tracker, is_seated=is_seated)
    spec["atmospheric"], atmosphere = read_atmosphere(block, spec["space"], tables, tracker)
    if spec["space"] and not block.text("atmosphere"):
        tracker.assumed.append("No Atmosphere is given, so it can't fly in air.")
    spec["printed"] = read_printed(block, tracker) | {
        "model": model[:MAX_TEXT_LENGTH],
        "atmosphere": atmosphere,
        "skeleton_crew": crew.skeleton,
    }
    navigation = _navigation(block, crew.droids, tables, tracker)
    # Our own text lists every accessory, so none is guessed.
    spec["accessories"] = {} if "crew" in extra else navigation
    spec["weapons"] = [read_weapon(weapon, scale, tables, tracker) for weapon in block.weapons[:MAX_ROWS]]
    spec |= extra
    spec["crew"]["droids"] = crew.droids
    name = (name or spec["role"])[:MAX_TEXT_LENGTH]
    return {
        "format": 1,
        "system": "d6",
        "name": name,
        "market_price": _json_number_or_none(take("cost", values.price)),
        "rulings": take("rulings", read_rulings),
        "spec": spec,
    }


def _quarters(living: int, listed: dict[str, int] | None, tracker: ImportTracker, *, is_seated: bool) -> dict[str, int]:
    """`listed` is from the Quarters line of our own text."""
    if listed is None:
        if living:
            tracker.assumed.append(f"Its crew of {living:,} {'has seats' if is_seated else 'has berths'}.")
        return {"seated" if is_seated else "berthed": living}
    if (total := sum(listed.values())) != living:
        tracker.assumed.append(f"Its crew is the {total:,} of its Quarters line, not the {living:,} of its Crew line.")
    return listed


def _note_other_skill(block: ShipBlock, class_skill: str, tracker: ImportTracker) -> None:
    found = tracker.take_token(block, "skill", str)
    if found and found[1].casefold().rstrip(".") != class_skill.casefold():
        tracker.assumed.append(f"It is flown with its class's skill, in place of “{found[0].text}”.")


def _drives(block: ShipBlock, tracker: ImportTracker) -> dict[str, Any]:
    backup = tracker.take(block, "backup_hyperdrive", values.multiplier)
    if not backup and (both := tracker.take_token(block, "hyperdrive", _drive_and_backup)):
        token, (main, backup) = both
        tracker.assumed.append(f"Read “{token.text}” as a hyperdrive and a backup of x{number(backup)}.")
    else:
        main = tracker.take(block, "hyperdrive", values.multiplier)
    return {"hyperdrive": _json_number_or_none(main), "backup_hyperdrive": _json_number_or_none(backup)}


def _drive_and_backup(text: str) -> tuple[Fraction | None, Fraction]:
    matches = (re.search(pattern, values.in_digits(text)) for pattern in _BACKUP_PATTERNS)
    match = next(filter(None, matches), None)
    if not (match and (backup := values.multiplier(match[1]))):
        raise ValueError
    return values.multiplier(match.string[: match.start()]), backup


def _speed_and_dice(block: ShipBlock, tracker: ImportTracker) -> dict[str, Any]:
    if not block.text("space") and "space" in block.text("atmosphere").lower()[:12]:
        # As in "Move: 7 (space)".
        block.values["space"] = block.values.pop("atmosphere")
    spec: dict[str, Any] = {"space": _space(block, tracker)}
    unused = [each for each in block.values.get("space", ()) if not tracker.is_used(each)]
    dice = [each for each in unused if re.search(r"[0-9] ?[Dd]\b", each.value)]
    if dice and not block.text("maneuverability"):
        # As in "Maneuverability:" and under it "Space: 2D".
        block.values["maneuverability"] = dice
    for label in ("hull", "shields", "maneuverability"):
        spec[label] = _dice(block, label, tracker)
    missing = [label for label in ("hull", "space", "maneuverability") if not block.text(label)]
    tracker.assumed += [f"No {label.capitalize()} is given, so it has none." for label in missing]
    return spec


def _space(block: ShipBlock, tracker: ImportTracker) -> int:
    space = tracker.take(block, "space", values.speed) or 0
    if space and re.match(r"[0-9]+[.,][0-9]{0,1}[1-9](?![0-9])", block.text("space")):
        tracker.assumed.append(f"Its Space of {block.text('space')} is rounded to {space:,}.")
    return space


def _dice(block: ShipBlock, label: str, tracker: ImportTracker) -> str:
    token = next((token for token in block.values.get(label, ()) if token.value), None)
    if token and values.is_negative(token.value[:MAX_TEXT_LENGTH]):
        tracker.use(token)
        tracker.assumed.append(f"Read “{token.text}” as 0D, since the rules have no dice below that.")
        return "0D"
    return str(tracker.take(block, label, values.dice) or "0D")


def _sensors(block: ShipBlock, tracker: ImportTracker) -> dict[str, Any]:
    # As in "Sensors: Passive 10/0D, Scan 25/1D".
    line = block.text("sensors").lower()
    inline = dict(_INLINE_SENSOR.findall(line[:300]))
    modes = {}
    for key in Sensors.model_fields:
        if mode := tracker.take(block, key, values.sensor) or (key in inline and values.sensor(inline[key].upper())):
            modes[key] = {"range": json_number(mode[0]), "dice": str(mode[1])}
            if values.has_negative_dice(block.text(key)[:300]):
                tracker.assumed.append(
                    f"Read {key.capitalize()} {block.text(key)} as 0D, the least that the rules have."
                )
        elif re.match(r"0 ?/ ?[1-9]", block.text(key)):
            tracker.assumed.append(f"{key.capitalize()} {block.text(key)} has no range, so it is left out.")
    if "(by eye)" in block.text("passive"):
        # Our own text's line for a ship with no sensors.
        modes.pop("passive", None)
    is_all_read = len(line) <= 300 and not re.search(r"\w", _INLINE_SENSOR.sub("", line))
    if not (is_all_read or line in ("none", "none.", "n/a")):
        block.unplaced += block.values.pop("sensors")
    return modes


def _scale(block: ShipBlock, tracker: ImportTracker) -> str:
    if found := tracker.take_token(block, "scale", parse_scale):
        token, scale = found
        if not re.fullmatch(r"(?i)(?:capit[ao]l|star ?fighter)(?: ship| scale)?\.?", token.value):
            tracker.assumed.append(f"Read “{token.text}” as {scale} scale.")
        return scale
    length = read_length(block, ImportTracker(), is_capital=False)
    is_capital = "capit" in block.text("skill").lower() or length >= _CAPITAL_LENGTH
    scale = "capital" if is_capital else "starfighter"
    tracker.assumed.append(f"Its scale is taken to be {scale}, from its skill and length.")
    return scale


def _guess_class(
    block: ShipBlock, description: str, scale: str, crew: int, tables: D6Tables, tracker: ImportTracker
) -> str:
    def mentions(kind: str, text: str) -> bool:
        return any(word in text.lower() for word in WORDS[kind])

    if scale == "capital":
        is_hauler = mentions("hauler", description) and not mentions("warship", description)
        key = "capital-transport" if is_hauler else "capital"
    else:
        flown_as = block.text("skill").partition(":")[0]
        is_called_fighter = mentions("fighter", description) and not mentions("hauler", flown_as)
        is_fighter = is_called_fighter or mentions("fighter", flown_as)
        max_crew = getattr(tables.classes.get("starfighter"), "max_crew", None)
        key = "starfighter" if is_fighter and (max_crew is None or crew <= max_crew) else "transport"
    rows = in_use(tables.classes)
    row = max(rows, key=lambda row: (row.key == key, row.scale == scale))
    tracker.assumed.append(f"Its class is {row.name}.")
    return row.key


def _navigation(block: ShipBlock, droids: int, tables: D6Tables, tracker: ImportTracker) -> dict[str, int]:
    token, text = tracker.take_token(block, "nav_computer", str.lower) or (None, "")
    has_socket = droids or "astromech" in text or "droid" in text
    has_computer = text.startswith("yes") or not (values.means_none(text) or has_socket)
    if token and text.rstrip(".") not in ("yes", "no", "none", "n/a", "-"):
        reading = "a nav computer" if has_computer else "an astromech socket" if has_socket else "none"
        tracker.assumed.append(f"Read “{token.text}” as {reading}.")
    fitted = {"nav-computer": has_computer, "astromech-socket": has_socket}
    return {key: 1 for key, has in fitted.items() if has and key in tables.accessories}
