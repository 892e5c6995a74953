"""The values that a ship keeps in its book's words."""

import re
from typing import Any

from rules.d6.importer import values
from rules.d6.importer.blocks import ShipBlock
from rules.d6.importer.extra_lines import is_shipyard_text
from rules.d6.importer.tokens import Token
from rules.d6.importer.tracker import ImportTracker
from rules.d6.stat_block import TOO_SLOW_FOR_AIR
from rules.d6.tables import D6Tables
from rules.engine.tables import in_use
from rules.engine.values import MAX_LONG_TEXT_LENGTH, MAX_TEXT_LENGTH

_DROP_TANKS_REMARK = re.compile(r" \([^()]* with drop tanks\)$")
_MOVE_AND_KMH = re.compile(r"([0-9]+) ?[;,/] ?([0-9]+) ?k(?:m ?/? ?h|m?ph)\.?")
_CAN_FLY = re.compile(r"(?i)yes|capable")


def read_printed(block: ShipBlock, tracker: ImportTracker) -> dict[str, Any]:
    return {
        "source": _joined(block, "source", MAX_TEXT_LENGTH, tracker),
        "crew_skills": _joined(block, "crew_skill", MAX_LONG_TEXT_LENGTH, tracker),
        "carried_craft": _joined(block, "carried_craft", MAX_LONG_TEXT_LENGTH, tracker),
    }


def _joined(block: ShipBlock, label: str, max_length: int, tracker: ImportTracker) -> str:
    """A line that doesn't fit is left unread, so that the notes hold all of it."""
    text = ""
    for token in block.values.get(label, ()):
        longer = "; ".join(filter(None, (text, _with_kind_of_craft(token))))
        if len(longer) > max_length:
            return text or longer[:max_length]
        text = longer
        tracker.use(token)
    return text


def _with_kind_of_craft(token: Token) -> str:
    """In "Starfighter Complement: 2 squadrons", only the label says what they are."""
    label = token.text.partition(":")[0].strip().lower()
    is_kind_named = token.label == "carried_craft" and label not in ("carried craft", "complement")
    return f"{token.value} ({label})" if is_kind_named and token.value and ":" in token.text else token.value


def read_atmosphere(block: ShipBlock, space: int, tables: D6Tables, tracker: ImportTracker) -> tuple[bool, str]:
    """Whether it flies in air, and its speed there. That is blank if it is the table's, so it follows later edits."""
    text = _DROP_TANKS_REMARK.sub("", block.text("atmosphere")[: 2 * MAX_TEXT_LENGTH])
    token = next((token for token in block.values.get("atmosphere", ()) if token.value), None)
    if token is None:
        tracker.skip(block, "atmosphere")
        return False, ""
    if TOO_SLOW_FOR_AIR in text or _CAN_FLY.fullmatch(text):
        tracker.use(token)
        return True, ""
    if values.means_none(text):
        if len(text.split()) == 1:
            tracker.use(token)
        return False, ""
    if not (re.search("[0-9]", text) or _CAN_FLY.match(text) or is_shipyard_text(block)):
        return False, ""
    if len(text) <= MAX_TEXT_LENGTH:
        tracker.use(token)
    return True, "" if _is_the_tables(text, _space_with_effects(block, space), tables) else text[:MAX_TEXT_LENGTH]


def _space_with_effects(block: ShipBlock, bought: int) -> int:
    token = next((token for token in block.values.get("space", ()) if token.working), None)
    figure = token and re.search("[0-9][0-9,]{0,12}", token.text)
    return values.count(figure[0]) if figure else bought


def _is_the_tables(text: str, space: int, tables: D6Tables) -> bool:
    speeds = _MOVE_AND_KMH.fullmatch(re.sub(r"(?<=\b[0-9]),(?=[0-9]{3})", "", text.lower()))
    rows = [row for row in in_use(tables.atmosphere) if row.space <= space]
    row = max(rows, key=lambda row: row.space, default=None)
    return bool(speeds and row and (int(speeds[1]), int(speeds[2])) == (row.move, row.kmh))
