"""Stat blocks as ship files, with what was assumed and what wasn't read."""

import re
from collections.abc import Iterator
from fractions import Fraction
from functools import partial
from typing import Any

from pydantic import ValidationError

from rules.d6.importer import values
from rules.d6.importer.blocks import ShipBlock, read_blocks
from rules.d6.importer.extra_lines import named_counts, note_missing_parts, read_extra_lines
from rules.d6.importer.origin_marks import without_origin_marks
from rules.d6.importer.own_text import read_tokens_of_any_text
from rules.d6.importer.tracker import ImportTracker
from rules.d6.importer.vocabulary import WORDS
from rules.d6.importer.weapons import parse_scale, read_weapon
from rules.d6.importer.workings import effect_notes, with_bought_values
from rules.d6.performance import days_per_unit
from rules.d6.spec import D6Ship, Sensors
from rules.d6.stat_block import TOO_SLOW_FOR_AIR
from rules.d6.tables import D6Tables
from rules.engine.arithmetic import Exact, round_half_up
from rules.engine.display import counted
from rules.engine.input_errors import input_errors_in
from rules.engine.reports import ImportResult
from rules.engine.tables import in_use
from rules.engine.values import MAX_ROWS, MAX_TEXT_LENGTH, json_number

_TONS: dict[str, Exact] = {
    "kg|kilo(?!ton).*": Fraction(1, 1000),
    "kilotonn?e?s?|kt": 1000,
    "tonn?e?s?|mt|t": 1,
    "pounds?|lbs?": Fraction(45, 100_000),
}
_METRES: dict[str, Exact] = {"km|kilomet.*": 1000, "m|met.*": 1, "feet|foot|ft": Fraction("0.3048")}
# A hull this long is taken for capital scale, if no scale is given.
_CAPITAL_LENGTH = 100


def read_stat_blocks(text: str, tables: D6Tables) -> Iterator[ImportResult]:
    tokens = without_origin_marks(read_tokens_of_any_text(text), tables)
    for block in read_blocks(with_bought_values(tokens)):
        tracker = ImportTracker()
        file = _ship_file(block, tables, tracker)
        ship = _validated_ship(file, tracker)
        tracker.assumed += effect_notes(block.tokens, ship, tables)
        tracker.skip(block, "sensors", "weapons", "heading", "derived", "skill")
        yield ImportResult(ship, tracker.assumed, _unread_lines(block, tracker))


def _unread_lines(block: ShipBlock, tracker: ImportTracker) -> list[str]:
    # Titles and weapons' names are in none of these, having been read already.
    readable = {id(token) for token in block.unplaced}
    for part in (block, *block.weapons):
        for tokens in part.values.values():
            readable.update(map(id, tokens))
    return [token.text for token in block.tokens if id(token) in readable and not tracker.is_used(token)]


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
    name = take("craft", str) or take("name", str) or block.title
    role = take("type", str) or ""
    spec: dict[str, Any] = {"role": role.rstrip(".")[:MAX_TEXT_LENGTH]}
    spec["length"] = _json_number_or_none(take("length", partial(values.quantity, units=_METRES, default_unit=1)))
    spec["cargo_tons"] = _json_number_or_none(take("cargo", partial(_cargo, tables=tables))) or 0
    spec["consumables_days"] = take("consumables", partial(_days, tables=tables)) or 0
    spec |= _drives_and_dice(block, tracker) | {"sensors": _sensors(block, tracker)}
    extra = read_extra_lines(block, tables, tracker)
    scale = _scale(block, spec, tracker)
    crew, droids = _crew(block, tracker)
    spec["ship_class"] = extra.get("ship_class") or _guess_class(block, f"{name} {role}", scale, crew, tables, tracker)
    is_seated = tables.classes[spec["ship_class"]].seats_only
    if "crew" not in extra:
        spec["crew"] = {"seated" if is_seated else "berthed": crew}
        if crew:
            tracker.assumed.append(f"Its crew of {crew:,} {'has seats' if is_seated else 'has berths'}.")
    spec["passengers"] = _passengers(block, is_seated, tables, tracker)
    navigation = _navigation(block, droids, tables, tracker)
    # Our own text lists every accessory, so none is guessed.
    spec["accessories"] = {} if "crew" in extra else navigation
    spec["weapons"] = [read_weapon(weapon, scale, tables, tracker) for weapon in block.weapons[:MAX_ROWS]]
    if block.text("atmosphere") or block.weapons:
        tracker.assumed.append("Atmosphere speeds, skills and each weapon's crew are the rule tables'.")
    spec |= extra
    spec["crew"]["droids"] = droids
    name = (name.rstrip(".") or spec["role"])[:MAX_TEXT_LENGTH]
    return {
        "format": 1,
        "system": "d6",
        "name": name,
        "market_price": _json_number_or_none(take("cost", values.price)),
        "spec": spec,
    }


def _cargo(text: str, tables: D6Tables) -> Fraction:
    # A volume is only an estimate of the tons, so it gives way to a weight beside it.
    text = re.sub(
        r"^[0-9,. ]{1,20}cubic [a-z]{1,8}\W{1,3}(?=[0-9][0-9,. ]{0,20}(?:metric|ton|kg|kilo))", "", text.lower()
    )
    return values.quantity(text, _TONS | {"cubic": tables.numbers.tons_per_cubic_metre}, default_unit=1)


def _days(text: str, tables: D6Tables) -> int:
    # Each unit in full or shortened, as in "months", "mo" or "wks".
    units = {
        f"{unit[:2]}(?:{unit[2:]})?s?|{unit[0]}{unit[-1]}s?|{unit[:3]}[a-z]*": days
        for unit, days in days_per_unit(tables).items()
    }
    days = values.quantity(text, units | {"hours?|hrs?": Fraction(1, 24), "decades?": 10 * tables.numbers.year_days})
    return max(round_half_up(days), bool(days))


def _drives_and_dice(block: ShipBlock, tracker: ImportTracker) -> dict[str, Any]:
    take = partial(tracker.take, block)
    spec: dict[str, Any] = {
        label: _json_number_or_none(take(label, values.multiplier)) for label in ("hyperdrive", "backup_hyperdrive")
    }
    both = re.search(
        r"([x×] ?[0-9.]{1,6})\W{0,3}back ?-?up|back ?-?up\W{0,3}([x×]? ?[0-9.]{1,6})|/ ?([x×][0-9]{1,3})",
        block.text("hyperdrive").lower()[:200],
    )
    if both and not spec["backup_hyperdrive"] and re.search("[0-9]", found := both[1] or both[2] or both[3]):
        spec["backup_hyperdrive"] = _json_number_or_none(values.multiplier(found))
    if not block.text("space") and "space" in block.text("atmosphere").lower()[:12]:
        # As in "Move: 7 (space)".
        block.values["space"] = block.values.pop("atmosphere")
    spec["space"] = take("space", values.speed) or 0
    for label in ("hull", "shields", "maneuverability"):
        spec[label] = str(take(label, values.dice) or "0D")
    dice = [each for each in block.values.get("space", ()) if not tracker.is_used(each)]
    if dice and not block.text("maneuverability"):
        # As in "Maneuverability:" and under it "Space: 2D".
        block.values["maneuverability"] = dice
        spec["maneuverability"] = str(take("maneuverability", values.dice) or "0D")
    spec["atmospheric"] = bool(take("atmosphere", values.count)) or TOO_SLOW_FOR_AIR in block.text("atmosphere")
    missing = [label for label in ("hull", "space", "maneuverability") if not block.text(label)]
    tracker.assumed += [f"No {label.capitalize()} is given, so it has none." for label in missing]
    if spec["space"] and not block.text("atmosphere"):
        tracker.assumed.append("No Atmosphere is given, so it can't fly in air.")
    return spec


def _sensors(block: ShipBlock, tracker: ImportTracker) -> dict[str, Any]:
    # As in "Sensors: Passive 10/0D, Scan 25/1D".
    inline = dict(
        re.findall(
            r"(passive|scan|search|focus) ?([0-9]{1,6} ?/ ?[0-9o] ?d(?:\+[0-9])?)", block.text("sensors").lower()[:300]
        )
    )
    modes = {}
    for key in Sensors.model_fields:
        if mode := tracker.take(block, key, values.sensor) or (key in inline and values.sensor(inline[key].upper())):
            modes[key] = {"range": json_number(mode[0]), "dice": str(mode[1])}
    if "(by eye)" in block.text("passive"):
        # Our own text's line for a ship with no sensors.
        modes.pop("passive", None)
    if block.text("sensors") and not inline and not values.means_none(block.text("sensors")):
        block.unplaced += block.values.pop("sensors")
    return modes


def _scale(block: ShipBlock, spec: dict[str, Any], tracker: ImportTracker) -> str:
    if scale := tracker.take(block, "scale", parse_scale):
        return scale
    is_capital = "capit" in block.text("skill").lower() or (spec["length"] or 0) >= _CAPITAL_LENGTH
    scale = "capital" if is_capital else "starfighter"
    tracker.assumed.append(f"Its scale is taken to be {scale}, from its skill and length.")
    return scale


def _crew(block: ShipBlock, tracker: ImportTracker) -> tuple[int, int]:
    """People and droids."""
    crew = tracker.take(block, "crew", values.count) or 0
    text = values.in_digits(block.text("crew")[:300])
    outside = re.sub(r"\([^()]*\)", "", text)
    inline = re.search(
        r"(?<!including)(?<!need)[ +]([0-9](?:,?[0-9]){0,8}) gunner|gunners? ([0-9](?:,?[0-9]){0,8})", outside
    )
    gunners = tracker.take(block, "gunners", values.count) or (values.count(inline[1] or inline[2]) if inline else 0)
    if gunners:
        tracker.assumed.append(f"{counted(gunners, 'gunner')} counted on top of its crew of {crew:,}.")
    droids = re.search(r"(?:and|\+|plus) (?:an? )?([0-9]{1,6} )?(?:astromech|droid)", text)
    return crew + gunners, int(droids[1] or 1) if droids else 0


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


def _passenger_kind(text: str, is_seated: bool) -> str:
    if is_seated:
        return "seat"
    first_group = re.split(r"plus|\+| and |, ", text.lower())[0]
    return "steerage" if re.search("troop|prisoner|marine", first_group) else "standard"


def _passengers(block: ShipBlock, is_seated: bool, tables: D6Tables, tracker: ImportTracker) -> dict[str, int]:
    text = block.text("passengers")
    count = tracker.take(block, "passengers", values.count)
    if count is None:
        count = tracker.take(block, "troops", values.count)
        text = "troops"
    named = named_counts(text.partition(" (")[2].removesuffix(")"), tables.passengers)
    if not named.unknown:
        return named.counts
    if block.text("design_class"):
        note_missing_parts(named, "passenger grade", tracker)
        return named.counts
    key = _passenger_kind(text, is_seated)
    row = tables.passengers.get(key) or next(iter(in_use(tables.passengers)), None)
    if not (count and row):
        return {}
    tracker.assumed.append(f"{counted(count, 'passenger')}, each with a {row.name.lower()}.")
    return {row.key: count}


def _navigation(block: ShipBlock, droids: int, tables: D6Tables, tracker: ImportTracker) -> dict[str, int]:
    text = tracker.take(block, "nav_computer", str.lower) or ""
    has_socket = droids or "astromech" in text or "droid" in text
    has_computer = text.startswith("yes") or not (values.means_none(text) or has_socket)
    fitted = {"nav-computer": has_computer, "astromech-socket": has_socket}
    return {key: 1 for key, has in fitted.items() if has and key in tables.accessories}
