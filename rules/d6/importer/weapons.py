"""A weapon of a stat block, as a row of a ship file."""

import re
from typing import Any

from rules.d6.importer import values
from rules.d6.importer.ammunition import Rounds, rounds_in_name, rounds_in_value
from rules.d6.importer.blocks import WeaponBlock
from rules.d6.importer.own_text import ExactToken
from rules.d6.importer.tracker import ImportTracker
from rules.d6.importer.vocabulary import weapon_type
from rules.d6.importer.weapon_names import (
    LIST_NUMBER,
    Mounts,
    across_arcs,
    first_weapon,
    is_about_linking,
    read_mounts,
    remarks,
    says_more,
    split_count,
    without,
)
from rules.d6.tables import D6Tables, D6WeaponType
from rules.dice import Dice
from rules.engine.values import MAX_COUNT, MAX_TEXT_LENGTH

_OWN_HEADING = re.compile(r"(.*?)(?: × ([0-9][0-9,]{0,9}))?(?: \(([0-9][0-9,]{0,9}) fire-linked(?: in each)?\))?")
_NO_TYPE = "Weapon with no type"
_SCALE_IN_NAME = re.compile(r"(?:capital|starfighter)[ -]scale", re.IGNORECASE)
_DICE = re.compile(r"(?<![0-9])[0-9]{1,3} ?d6?(?![a-z])(?: ?[+-] ?[0-9])?|^\+ ?[12]\b")
# Words that make dice a change to something else, as in "-1D to the target's fire control".
_EFFECT_BEFORE = re.compile(
    r"(?:^|[ (:])[-−–]$|^[-−–] $|\b(?:reduc|lower|subtract|add|increas|decreas|penal|los[et]|block|jam|minus|roll|by\b)"
    r"|\b(?:disabl|drain|impos|grant)"
)
_EFFECT_AFTER = re.compile(
    r" ?(?:penalty|bonus|reduction|modifier|rounds|minutes|hours|turns"
    r"|(?:to|from|off|on) (?:[a-z'’]+ ){0,4}(?:fire control|sensor|maneuver|rolls?\b|skill|difficult|speed|comm))"
)
_MAX_WORDS_BEFORE_DICE = 4


def parse_scale(text: str) -> str:
    if re.search(r"cap|death", text, re.IGNORECASE) and not text.lower().startswith("star"):
        return "capital"
    if re.search(r"star ?f|fighter", text, re.IGNORECASE):
        return "starfighter"
    raise ValueError


def _scale_of_skill(text: str) -> str:
    if re.match(r"cap", text, re.IGNORECASE):
        return "capital"
    if re.match(r"star ?(?:ship|fighter)", text, re.IGNORECASE):
        return "starfighter"
    raise ValueError


def _damage(text: str) -> Dice:
    """Refuses dice that are part of an effect, so that its line goes to the notes."""
    plain = values.in_digits(text)
    if match := _DICE.search(plain):
        before = plain[: match.start()]
        is_in_prose = len(before.split()) > _MAX_WORDS_BEFORE_DICE
        is_bonus = before.strip() == "+" and len(plain[match.end() :].split()) > 1
        if is_in_prose or is_bonus or _EFFECT_BEFORE.search(before) or _EFFECT_AFTER.match(plain, match.end()):
            raise ValueError
    if values.means_none(text) and len(text.split()) > 1:
        raise ValueError
    return values.dice(text)


def read_weapon(block: WeaponBlock, ship_scale: str, tables: D6Tables, tracker: ImportTracker) -> dict[str, Any]:
    is_own = any(isinstance(token, ExactToken) for token in block.values.get("fire_control", ()))
    name, mounts = _own_heading(block.name) if is_own else _heading(block, tracker)
    bare_name = name if is_own else without(name, remarks(name))
    if is_own and not block.text("skill"):
        # We print a skill for every weapon that has a type.
        row = None
        tracker.assumed.append(f"{name} has no type. It keeps its dice: choose its type to price it.")
    else:
        scale = _scale(block, name, ship_scale, tracker)
        row = _table_row_for(block, bare_name, scale, tables, tracker)
    weapon: dict[str, Any] = {
        "type": row and row.key,
        "count": min(mounts.number, MAX_COUNT),
        "linked": mounts.linked and min(mounts.linked, MAX_COUNT),
        "fire_arc": _text(block, "fire_arc", bare_name, tracker),
    }
    for label, read in (("fire_control", values.dice), ("damage", _damage)):
        dice = tracker.take(block, label, values.dice if is_own else read)
        weapon[label] = str(dice or "0D")
        if dice is None:
            tracker.assumed.append(f"{bare_name}: no dice are given for its {label.replace('_', ' ')}, so it has 0D.")
    has_rounds_in_name = False
    if row and row.takes_ammo:
        in_name = None if is_own else rounds_in_name(name, mounts)
        stated = tracker.take(block, "ammo", lambda text: rounds_in_value(text, mounts))
        weapon |= _ammunition(stated or in_name, bare_name, tracker)
        has_rounds_in_name = in_name is not None and (stated is None or stated.loaded == in_name.loaded)
    if not is_own:
        name = _without_read_remarks(name, mounts, tracker, has_rounds=has_rounds_in_name)
    if name != (row.name if row else _NO_TYPE):
        weapon["label"] = _shortened(name, bare_name, tracker)
    return weapon | _printed_values(block, row, bare_name, tracker)


def _own_heading(heading: str) -> tuple[str, Mounts]:
    match = _OWN_HEADING.fullmatch(heading)
    name, count, linked = match.groups() if match else (heading, None, None)
    return name, Mounts(values.count(count or "1"), values.count(linked) if linked else None)


def _heading(block: WeaponBlock, tracker: ImportTracker) -> tuple[str, Mounts]:
    heading = _shortened(block.name, "A weapon's name", tracker).strip(" .:*•-")
    heading = _one_weapon(heading, tracker)
    count, name = split_count(heading)
    mounts = across_arcs(read_mounts(heading, count, name), name, block.text("fire_arc")[:MAX_TEXT_LENGTH])
    if heading.endswith(f"({count})") and not name.endswith(("s", ")")):
        tracker.assumed.append(f"“{heading}” is taken to be {count:,} weapons.")
    if mounts.doubt:
        tracker.assumed.append(f"“{heading}”: {mounts.doubt}.")
    return name, mounts


def _one_weapon(heading: str, tracker: ImportTracker) -> str:
    """Without its number in a list, or a second weapon."""
    listed = LIST_NUMBER.match(heading)
    weapon = first_weapon(heading[listed.end() :] if listed else heading)
    if weapon != heading:
        tracker.assumed.append(f"Read “{heading}” as “{weapon}”.")
    return weapon


def _without_read_remarks(name: str, mounts: Mounts, tracker: ImportTracker, *, has_rounds: bool) -> str:
    read = [each for each in remarks(name) if is_about_linking(each) or (has_rounds and rounds_in_name(each, mounts))]
    if not mounts.doubt and any(map(says_more, read)):
        tracker.assumed.append(f"Took only the links and rounds from the brackets in “{name}”.")
    return without(name, read)


def _shortened(text: str, owner: str, tracker: ImportTracker) -> str:
    if len(text) > MAX_TEXT_LENGTH:
        tracker.assumed.append(f"{owner}: cut to {MAX_TEXT_LENGTH} characters, without “{text[MAX_TEXT_LENGTH:]}”.")
    return text[:MAX_TEXT_LENGTH]


def _text(block: WeaponBlock, label: str, name: str, tracker: ImportTracker) -> str:
    """The label's first value, kept as it was printed."""
    for token in block.values.get(label, ()):
        tracker.use(token)
        if token.value:
            return _shortened(token.value, name, tracker)
    return ""


def _scale(block: WeaponBlock, name: str, ship_scale: str, tracker: ImportTracker) -> str:
    """By its own Scale line, or else its name, its gunnery skill or the ship."""
    scale = tracker.take(block, "scale", parse_scale)
    if block.text("scale") and not scale:
        scale = "starfighter"
        tracker.assumed.append(
            f"{name}: the rules have no “{block.text('scale')[:40]}” scale, so it is a starfighter's."
        )
    if not scale and (in_name := _SCALE_IN_NAME.search(name)):
        scale = parse_scale(in_name[0])
    by_skill = tracker.take(block, "skill", _scale_of_skill)
    skill = block.text("skill")[:MAX_TEXT_LENGTH]
    if by_skill and scale and by_skill != scale:
        tracker.assumed.append(f"{name} is {scale} scale, so it is fired with that scale's skill and not “{skill}”.")
    elif by_skill and not scale and by_skill != ship_scale:
        tracker.assumed.append(f"{name} is taken to be {by_skill} scale, from its skill, “{skill}”.")
    elif by_skill and not re.fullmatch(r"(?i)[a-z ]{3,20}gunnery\W*", skill):
        tracker.assumed.append(f"{name} is fired with the rules' gunnery skill, for “{skill}”.")
    return scale or by_skill or ship_scale


def _table_row_for(
    block: WeaponBlock, name: str, scale: str, tables: D6Tables, tracker: ImportTracker
) -> D6WeaponType | None:
    stated = tracker.take(block, "type", str) or name
    # Our own text names the row.
    named = [row for row in tables.weapons.values() if row.name.casefold() == stated.casefold() and row.scale == scale]
    if named:
        return min(named, key=lambda row: row.retired)
    is_capital = scale == "capital"
    key = weapon_type(name, is_capital=is_capital) or weapon_type(stated, is_capital=is_capital)
    row = tables.weapons.get(key or "")
    priced = f"is priced as {row.name}" if row else "is in no table. It keeps its dice: choose its type to price it"
    if stated != name:
        tracker.assumed.append(f"{name}, of the type “{stated}”, {priced}.")
    elif not row or row.name.casefold().rstrip("s") != name.casefold().rstrip("s"):
        tracker.assumed.append(f"{name} {priced}.")
    return row


def _ammunition(rounds: Rounds | None, name: str, tracker: ImportTracker) -> dict[str, int]:
    rounds = rounds or Rounds(1, 1, "no ammunition is given, so it has 1 round")
    if rounds.doubt:
        tracker.assumed.append(f"{name}: {rounds.doubt}.")
    return {"ammo_capacity": min(rounds.capacity, MAX_COUNT), "ammo_loaded": min(rounds.loaded, MAX_COUNT)}


def _printed_values(block: WeaponBlock, row: D6WeaponType | None, name: str, tracker: ImportTracker) -> dict[str, str]:
    """One that is the table's own is left blank, so that it follows the table."""

    def first_of(*labels: str) -> str:
        return next(filter(None, (_text(block, label, name, tracker) for label in labels)), "")

    space_range = first_of("range", "space")
    crew = first_of("crew", "gunners")
    return {
        "space_range": "" if row and row.range == space_range.replace(" ", "").rstrip(".") else space_range,
        "atmosphere_range": first_of("air_range", "atmosphere"),
        "crew": "" if row and str(row.gunners) == crew.removesuffix(" each").rstrip(".") else crew,
    }
