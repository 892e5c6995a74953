"""Reads what was bought from a working such as "4D bought + 1D Armor plating", so that no effect is bought twice."""

import re
from collections.abc import Iterable, Iterator

from rules.d6.importer.lines import read_lines
from rules.d6.importer.tokens import Token
from rules.d6.pricing import calculate
from rules.d6.spec import D6Ship, Sensors
from rules.d6.stat_block import stat_block
from rules.d6.tables import D6Tables

_WORKING = re.compile(r"([0-9][0-9,.]{0,24}(?:D(?:\+[12])?| tons?| days?)? bought) [-+−×].*")
_LABELS_WITH_EFFECTS = {
    *("hull", "shields", "maneuverability", "space", "cargo", "consumables", "fire_control", "damage"),
    *Sensors.model_fields,
}
# Both readings of "1.125" occur in stat blocks. In ours it is a decimal, which a fourth place makes plain.
_THREE_DECIMALS = re.compile(r"^([0-9]+\.[0-9]{3})(?= tons (?:bought|\([0-9,.]+ m3\)))")


def with_bought_values(tokens: Iterable[Token]) -> list[Token]:
    """A working follows its value, or is on a later line in text that was copied from a page."""
    result = []
    stat: Token | None = None
    for token in tokens:
        if token.label:
            stat = token if token.label in _LABELS_WITH_EFFECTS else None
        if stat and (working := _WORKING.search(token.value)):
            _use_bought_value(stat, working)
            if token is not stat:
                continue
        result.append(token)
    for token in result:
        if token.label == "cargo":
            token.value = _THREE_DECIMALS.sub(r"\g<1>0", token.value)
    return result


def _use_bought_value(stat: Token, working: re.Match[str]) -> None:
    sensor_range = f"{stat.value.partition('/')[0]}/" if stat.label in Sensors.model_fields else ""
    stat.value = sensor_range + working[1]
    stat.working = _up_to_closing_bracket(working[0])


def _up_to_closing_bracket(text: str) -> str:
    """In Discord text, a weapon's other figures follow on the same line."""
    depth = 0
    for index, character in enumerate(text):
        depth += (character in "([") - (character in ")]")
        if depth < 0 and text.startswith(("], ", "), "), index):
            return text[:index]
    return text


def effect_notes(tokens: list[Token], ship: D6Ship, tables: D6Tables) -> Iterator[str]:
    """Where these rules give the ship other effects than its stat block had."""
    printed = {_comparable(token.working): token for token in tokens if token.working}
    changed = {}
    if tables.effects_by_part:
        changed = {_comparable(stat.working): stat for stat in stat_block(calculate(ship, tables)) if stat.working}
    for working, token in printed.items():
        if working not in changed:
            label = token.text.partition(":")[0]
            yield f"{label} is read as {token.value}: these rules don't give it the effects that the stat block shows."
    for working, stat in changed.items():
        if working not in printed:
            yield f"Under these rules, {stat.label} is {stat.working}."


def _comparable(working: str) -> str:
    """Without the brackets, spaces and markup that an export or a paste may change."""
    return re.sub(r"[^\w+−×/]|_", "", "".join(read_lines(working)))
