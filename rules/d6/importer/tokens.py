"""From pasted text to labelled values, in order."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from rules.d6.importer.lines import read_lines
from rules.d6.importer.vocabulary import MAX_LABEL_LENGTH, MAX_LABEL_WORDS, WEAPON_WORD, closest_label, exact_label

_WORD_START = re.compile(r"(?<![^\s(,;|*•-])[A-Za-z]")
# A label whose colon was lost or mistyped, as in "Hull 4D" or "Space Range. 3-15".
_NO_COLON = re.compile(
    r"([A-Za-z][A-Za-z _/-]{1,40}?)(?: ?[;.=–-]+ ?| )(?=[0-9+]|[xX] ?[0-9lI]|[Ol]D|(?i:yes|none|no)\b)"
)
_DICE_THEN_NAME = re.compile(
    r"((?:\d{1,4} ?/ ?)?\d{1,3} ?[Dd](?: ?\+ ?\d)?(?: ?\([^()]{0,80}\))?[.,;*]?) [*•-]? ?(?!\d+ ?[Dd]\b)([0-9A-Z].+)"
)


@dataclass
class Token:
    # None for text with no label that we know.
    label: str | None
    value: str
    # As it was written, label and all.
    text: str


def _label_before(line: str, start: int, colon: int) -> tuple[int, str] | None:
    """The longest run of words that ends at the colon and is a label."""
    window = max(start, colon - MAX_LABEL_LENGTH)
    starts = [match.start() for match in _WORD_START.finditer(line, window, colon)][-MAX_LABEL_WORDS:]
    if start == 0 and colon <= MAX_LABEL_LENGTH and (label := closest_label(line[:colon].rstrip("; "))):
        return 0, label
    found = next(((at, label) for at in starts if (label := exact_label(line[at:colon]))), None)
    if found and start == 0:
        # At the head of a line, "Secondary hull:" is some other label, but "2 Blasters Fire Arc:" is a name and ours.
        lead = line[: found[0]]
        is_other = lead.replace(" ", "").isalpha() and len(lead.split()) < 3 and not WEAPON_WORD.search(lead)
        return None if is_other and found[1] != "craft" and " " not in line[found[0] : colon].strip() else found
    return found or next(
        ((at, label) for at in starts[-1:] if start and (label := closest_label(line[at:colon]))), None
    )


def _is_part_of_a_value(label: str, current: str | None, before: str) -> bool:
    if before.rfind("(") > before.rfind(")"):
        return label not in ("backup", "backup_hyperdrive", "gunners", "skeleton")
    # As in "Skill: Space transports: Hapan ship: …" or "Crew Skill: Sensors: 3D".
    return current in ("skill", "crew_skill") and label in ("sensors", "shields", "craft", "weapons", "other", "space")


def _split_at_labels(line: str) -> Iterator[Token]:
    label = None
    begins = 0
    value_at = 0
    searched_from = 0
    for colon in (match.start() for match in re.finditer(":", line)):
        found = _label_before(line, searched_from, colon)
        searched_from = colon + 1
        if found and not _is_part_of_a_value(found[1], label, line[max(value_at, found[0] - 100) : found[0]]):
            yield Token(label, line[value_at : found[0]].rstrip(" -*•"), line[begins : found[0]])
            (begins, label) = found
            value_at = colon + 1
    yield Token(label, line[value_at:], line[begins:])


def _label_without_colon(item: Token, previous: str | None) -> Token:
    if (label := exact_label(item.text[:MAX_LABEL_LENGTH])) in ("weapons", "sensors", "heading"):
        return Token(label, "", item.text)
    match = _NO_COLON.match(item.text)
    label = exact_label(match[1]) if match else None
    # A wrapped list of skills may well begin "shields 3D".
    is_skill = previous in ("skill", "crew_skill") and label in ("shields", "sensors", "space")
    is_sure = (
        item.text[0].isupper() and not is_skill and label not in (None, "craft", "name", "type", "other", "weapons")
    )
    return Token(label, item.text[match.end() :], item.text) if match and is_sure else item


def read_tokens(text: str) -> Iterator[Token]:
    previous = None
    for line in read_lines(text):
        for item in _split_at_labels(line):
            item.text = item.text.lstrip(" ,;").rstrip(" ,;(")
            if item.label is None and item.text:
                item = _label_without_colon(item, previous)
            previous = item.label or previous
            item.value = item.value.strip(' ,;:|("“') if item.label else item.value.lstrip(' ,;:|"“').rstrip(" ,;:|(")
            item.value = item.value.removesuffix('"') if item.value.count('"') % 2 else item.value
            yield from _split_off_weapon_name(item)


def _split_off_weapon_name(item: Token) -> Iterator[Token]:
    """On a run-on line, a weapon's name follows the heading or the last one's damage."""
    if item.label == "weapons" and item.value and not item.value.lower().startswith(("none", "n/a", "-")):
        yield from (Token("weapons", "", "Weapons:"), Token(None, item.value, item.value))
    elif (
        item.label in ("damage", "focus")
        and (match := _DICE_THEN_NAME.fullmatch(item.value))
        and is_weapon_name(match[2])
    ):
        yield from (
            Token(item.label, match[1], item.text.partition(match[2])[0].strip()),
            Token(None, match[2], match[2]),
        )
    elif item.text:
        yield item


def is_weapon_name(text: str) -> bool:
    return (
        len(text) < 160
        and not (text[0].islower() and len(text.split()) > 4)
        and text[0] != "("
        and bool(WEAPON_WORD.search(text))
    )
