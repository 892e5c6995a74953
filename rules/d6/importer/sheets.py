"""Gives colons to the labels of a sheet that has none, where a value is above, below or beside its label."""

import re
from collections.abc import Iterator

from rules.d6.importer.vocabulary import (
    MAX_LABEL_LENGTH,
    MAX_LABEL_WORDS,
    NAME_LABELS,
    WORDS,
    closest_label,
    exact_label,
)

_NOTHING = r"none\b|no\b|n/a|[-–—]$"
_DICE = re.compile(rf"[-+]?[0-9O]{{1,3}} ?D\b|\+[12]$|{_NOTHING}", re.IGNORECASE)
_AMOUNT = re.compile(rf"(?![0-9]+ ?D\b)[0-9]|(?:up to|not|{'|'.join(WORDS['numbers'])})\b|{_NOTHING}", re.IGNORECASE)
_MULTIPLIER = re.compile(rf"(?:[x×]|class)? ?[0-9.]+(?![0-9]| ?D\b)|{_NOTHING}", re.IGNORECASE)
_TEXT = re.compile(r"(?![x×][0-9.]+$)[\"“']?[^\W\d].{0,100}$")
# What a value of each label looks like.
_SHAPES = {
    **dict.fromkeys(("hull", "shields", "maneuverability", "fire_control", "damage"), _DICE),
    **dict.fromkeys(("length", "crew", "gunners", "skeleton", "passengers", "troops", "cargo"), _AMOUNT),
    **dict.fromkeys(("consumables", "cost", "space", "atmosphere", "range", "air_range", "ammo"), _AMOUNT),
    **dict.fromkeys(("passive", "scan", "search", "focus"), _AMOUNT),
    **dict.fromkeys(("hyperdrive", "backup_hyperdrive", "backup"), _MULTIPLIER),
    **dict.fromkeys((*NAME_LABELS, "type", "skill", "crew_skill", "source"), _TEXT),
    "scale": re.compile(r"star ?fighter|capit[ao]l|speeder|walker|character", re.IGNORECASE),
    "nav_computer": re.compile(rf"yes|limited|{_NOTHING}", re.IGNORECASE),
    "fire_arc": re.compile(r"(?:[0-9]+ )?(?:front|fore|forward|back|rear|aft|left|right|turret|all)\b", re.IGNORECASE),
}
_NEIGHBOURS = 3


def _label(text: str) -> str | None:
    label = exact_label(text) if len(text) <= MAX_LABEL_LENGTH else None
    return label if label in _SHAPES else None


def _takes_text(label_text: str) -> bool:
    return _SHAPES.get(_label(label_text) or "") is _TEXT


def fits(label_text: str, value: str) -> bool:
    label = _label(label_text)
    is_heading = exact_label(value[:MAX_LABEL_LENGTH]) in ("weapons", "sensors", "heading")
    return bool(label and _SHAPES[label].match(value)) and not is_heading


def _has_own_label(line: str) -> bool:
    head, colon, _ = line[:MAX_LABEL_LENGTH].partition(":")
    return bool(colon and closest_label(head))


def _is_break(index: int, paragraph_starts: set[int]) -> bool:
    """A blank line may stand between a label and its value, but not at the edge of a long paragraph."""
    sides = ({index - 2, index - 1}, {index + 1, index + 2})
    return index in paragraph_starts and any(side.isdisjoint(paragraph_starts) for side in sides)


def _alternating_runs(lines: list[str], paragraph_starts: set[int]) -> Iterator[range]:
    """Stretches in which every other line is a bare label."""
    kinds = [None if _has_own_label(line) else bool(_label(line)) for line in lines]
    start = 0
    for index in range(1, len(lines) + 1):
        if (
            index == len(lines)
            or {kinds[index - 1], kinds[index]} != {True, False}
            or _is_break(index, paragraph_starts)
        ):
            if index - start > 1:
                yield range(start, index)
            start = index


def _pairs(lines: list[str], run: range) -> list[tuple[int, int]]:
    """The line of each label and of its value. Values are on whichever side suits more of the labels."""
    below, above = (
        [(index, index + step) for index in run if index + step in run and fits(lines[index], lines[index + step])]
        for step in (1, -1)
    )
    pairs = max(below, above, key=len)
    if len(pairs) == 1:
        # Alone, "Starship" over some words is as likely a heading.
        label_text = lines[pairs[0][0]]
        return [] if _takes_text(label_text) and not (label_text.isupper() and _label(label_text) == "name") else pairs
    return pairs


def _side_by_side(line: str) -> tuple[str, str] | None:
    """The label and value of "Scale Starfighter" or "4D HULL"."""
    if ":" in line or _label(line):
        return None
    words = line.split(" ")
    for count in range(min(MAX_LABEL_WORDS, len(words) - 1), 0, -1):
        label_text, value = " ".join(words[:count]), " ".join(words[count:])
        if fits(label_text, value):
            is_sentence = _takes_text(label_text) and (label_text[0].islower() or value[0].islower())
            return None if is_sentence else (label_text, value)
    for count in range(min(MAX_LABEL_WORDS, len(words) - 1), 0, -1):
        label_text, value = " ".join(words[-count:]), " ".join(words[:-count])
        is_figure = len(words) - count <= 3 and any(character.isdigit() for character in value[:2])
        if is_figure and label_text[0].isupper() and fits(label_text, value) and not _takes_text(label_text):
            return label_text, value
    return None


def with_colons(lines: list[str], paragraph_starts: set[int]) -> list[str]:
    """As many lines as were given. One whose text has moved to its neighbour is empty."""
    result = list(lines)
    for run in _alternating_runs(lines, paragraph_starts):
        for label_at, value_at in _pairs(lines, run):
            result[min(label_at, value_at)] = f"{lines[label_at]}: {lines[value_at]}"
            result[max(label_at, value_at)] = ""
    found = [_side_by_side(line) if line else None for line in result]
    for index, pair in enumerate(found):
        # One such line by itself may be a title or a sentence.
        is_among_others = sum(map(bool, found[max(0, index - _NEIGHBOURS) : index + _NEIGHBOURS + 1])) > 2
        is_above_name = ":" in (below := "".join(lines[index + 1 : index + 2])) and _is_name_line(below)
        if pair and is_among_others and not is_above_name:
            result[index] = ": ".join(pair)
    return result


def _is_name_line(line: str) -> bool:
    return _label(line.partition(":")[0]) in NAME_LABELS
