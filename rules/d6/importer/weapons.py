"""A weapon of a stat block, as a row of a ship file."""

import re
from typing import Any

from rules.d6.importer import values
from rules.d6.importer.blocks import WeaponBlock
from rules.d6.importer.tracker import ImportTracker
from rules.d6.importer.vocabulary import weapon_type
from rules.d6.tables import D6Tables, D6WeaponType
from rules.engine.display import counted
from rules.engine.values import MAX_COUNT, MAX_TEXT_LENGTH

_LINKED = re.compile(r"link", re.IGNORECASE)
_NOT_LINKED = re.compile(r"\b(?:not|non|un|can be|may be|if|can|may)[ -]?(?:fire)?[ -]?link", re.IGNORECASE)
_LEADING_COUNT = re.compile(r"\(?([0-9][0-9,]{0,8})\)?(?: ?[x×]\b| ?×|\.)? ?(?=[a-z“\"(])(?!mm|cm)")
_TRAILING_COUNT = re.compile(r" ?(?:\(?[x×] ?([0-9][0-9,]{0,8})\)?|\(([0-9]{1,4})\))(?= ?\(|$)")
_SHIPYARD_LINKED = re.compile(r"\(([0-9,]{1,10}) fire-linked(?: in each)?\)")
_ROUNDS = re.compile(r"([0-9]{1,6}) (?:[a-z]+ ){0,2}?(?:torp|missi?le|bomb|round|shot|mine|rocket|warhead|each)")
_LINK_OR_AMMO_REMARK = re.compile(
    r" ?[(\[][^()\[\]]{0,30}(?:link|torp|missile|each)[^()\[\]]{0,30}[)\]]", re.IGNORECASE
)


def parse_scale(text: str) -> str:
    if re.search(r"cap|death", text, re.IGNORECASE) and not text.lower().startswith("star"):
        return "capital"
    if re.search(r"star ?f|fighter", text, re.IGNORECASE):
        return "starfighter"
    raise ValueError


def _split_count(name: str) -> tuple[int, str]:
    """How many, and the name without that."""
    name = re.sub(r"(?i)^(?:a )?pair of ", "2 ", name)
    digits = values.in_digits(name)
    if match := _LEADING_COUNT.match(digits):
        # Number words may have changed the length, so count back from the end.
        words = len(digits[match.end() :].split())
        is_glued = digits[match.end() - 1].isdigit()
        return values.count(match[1]), name[match.end() :] if is_glued else " ".join(name.split()[-words:])
    if match := _TRAILING_COUNT.search(name.lower()):
        return values.count(match[1] or match[2]), name[: match.start()] + name[match.end() :]
    return 1, name


def _table_row_for(
    block: WeaponBlock, name: str, ship_scale: str, tables: D6Tables, tracker: ImportTracker
) -> D6WeaponType | None:
    scale = tracker.take(block, "scale", parse_scale)
    stated = tracker.take(block, "type", str) or name
    if block.text("scale") and not scale:
        scale = "starfighter"
        tracker.assumed.append(
            f"{name}: the rules have no “{block.text('scale')[:40]}” scale, so it is a starfighter's."
        )
    # Our own text names the row, and gives a scale only where it isn't the ship's.
    rows = [row for row in tables.weapons.values() if not row.retired]
    scale = scale or ship_scale
    for each in rows:
        if each.name.casefold() == stated.casefold() and each.scale == scale:
            return each
    is_capital = scale == "capital"
    key = weapon_type(name, is_capital=is_capital) or weapon_type(stated, is_capital=is_capital)
    row = tables.weapons.get(key or "")
    priced = f"is priced as {row.name}" if row else "is in no table. It keeps its dice: choose its type to price it"
    if not row or row.name.casefold().rstrip("s") != name.casefold().rstrip("s"):
        tracker.assumed.append(f"{name} {priced}.")
    return row


def read_weapon(block: WeaponBlock, ship_scale: str, tables: D6Tables, tracker: ImportTracker) -> dict[str, Any]:
    written = block.name[:MAX_TEXT_LENGTH].strip(" .:*•-")
    count, name = _split_count(written)
    name = _LINK_OR_AMMO_REMARK.sub("", name).strip(" .:*,-") or "Weapon"
    row = _table_row_for(block, name, ship_scale, tables, tracker)
    arc = tracker.take(block, "fire_arc", str) or ""
    weapon: dict[str, Any] = {
        "type": row and row.key,
        "count": min(count, MAX_COUNT),
        "fire_arc": arc[:MAX_TEXT_LENGTH],
    }
    if not row or name != row.name:
        weapon["label"] = name
    if linked := _SHIPYARD_LINKED.search(written):
        weapon["linked"] = min(values.count(linked[1]), MAX_COUNT)
    elif count > 2 and count % 2 == 0 and re.search(r"link\w* in pairs", written, re.IGNORECASE):
        weapon |= {"count": weapon["count"] // 2, "linked": 2}
    elif count > 1 and _LINKED.search(written) and not _NOT_LINKED.search(written):
        weapon |= {"count": 1, "linked": weapon["count"]}
    elif _NOT_LINKED.search(written):
        tracker.assumed.append(f"“{written}” are separate mounts.")
    for label in ("fire_control", "damage"):
        dice = tracker.take(block, label, values.dice)
        weapon[label] = str(dice or "0D")
        if dice is None:
            tracker.assumed.append(f"{name}: no dice are given for its {label.replace('_', ' ')}, so it has 0D.")
    if row and row.takes_ammo:
        weapon |= _ammunition(block, written, name, tracker)
    # The table gives these. A crew or range of the block's own is left to go to the notes.
    tracker.skip(block, "skill")
    if row and str(row.gunners) == block.text("crew"):
        tracker.skip(block, "crew")
    if row and row.range == (block.text("range") or block.text("space")).replace(" ", ""):
        tracker.skip(block, "range", "space", "air_range", "atmosphere")
    return weapon


def _ammunition(block: WeaponBlock, written: str, name: str, tracker: ImportTracker) -> dict[str, int]:
    loaded = tracker.take(block, "ammo", values.count)
    if loaded is None and (match := _ROUNDS.search(values.in_digits(written).partition("(")[2])):
        loaded = int(match[1])
    if loaded is None:
        loaded = 1
        tracker.assumed.append(f"{name}: no ammunition is given, so it has {counted(loaded, 'round')}.")
    capacity = re.search(r"[0-9] of ([0-9][0-9,]{0,8})", block.text("ammo"))
    return {
        "ammo_capacity": min(values.count(capacity[1]) if capacity else loaded, MAX_COUNT),
        "ammo_loaded": min(loaded, MAX_COUNT),
    }
