"""Splits pasted text into tokens: values with their labels, and lines with no label."""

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
    # How effects changed it. The value is then what was bought.
    working: str = ""


def _ends_an_unknown_label(lead: str, label_text: str) -> bool:
    """At the head of a line, "Secondary hull:" is some other label, but "2 Blasters Fire Arc:" is a name and ours."""
    is_short_phrase = lead.replace(" ", "").isalpha() and len(lead.split()) < 3
    return is_short_phrase and not WEAPON_WORD.search(lead) and " " not in label_text.strip()


def _label_before(line: str, start: int, colon: int) -> tuple[int, str] | None:
    """The longest run of words that ends at the colon and is a label, with where it starts."""
    if start == 0 and colon <= MAX_LABEL_LENGTH and (label := closest_label(line[:colon].rstrip("; "))):
        return 0, label
    window = max(start, colon - MAX_LABEL_LENGTH)
    word_starts = [match.start() for match in _WORD_START.finditer(line, window, colon)][-MAX_LABEL_WORDS:]
    for index in word_starts:
        if label := exact_label(line[index:colon]):
            if start == 0 and label != "craft" and _ends_an_unknown_label(line[:index], line[index:colon]):
                return None
            return index, label
    if start and word_starts and (label := closest_label(line[word_starts[-1] : colon])):
        return word_starts[-1], label
    return None


def _is_part_of_a_value(label: str, current: str | None, before: str) -> bool:
    if before.rfind("(") > before.rfind(")"):
        return label not in ("backup", "backup_hyperdrive", "gunners", "skeleton")
    # As in "Skill: Space transports: Hapan ship: …" or "Crew Skill: Sensors: 3D".
    return current in ("skill", "crew_skill") and label in ("sensors", "shields", "craft", "weapons", "other", "space")


def _split_at_labels(line: str) -> Iterator[Token]:
    label = None
    token_start = 0
    value_start = 0
    search_start = 0
    for match in re.finditer(":", line):
        colon = match.start()
        found = _label_before(line, search_start, colon)
        search_start = colon + 1
        if not found:
            continue
        label_start, next_label = found
        text_before = line[max(value_start, label_start - 100) : label_start]
        if not _is_part_of_a_value(next_label, label, text_before):
            yield Token(label, line[value_start:label_start].rstrip(" -*•"), line[token_start:label_start])
            label = next_label
            token_start = label_start
            value_start = colon + 1
    yield Token(label, line[value_start:], line[token_start:])


def _label_without_colon(token: Token, previous: str | None) -> Token:
    if (label := exact_label(token.text[:MAX_LABEL_LENGTH])) in ("weapons", "sensors", "heading"):
        return Token(label, "", token.text)
    match = _NO_COLON.match(token.text)
    label = exact_label(match[1]) if match else None
    # A wrapped list of skills may well begin "shields 3D".
    is_skill = previous in ("skill", "crew_skill") and label in ("shields", "sensors", "space")
    is_sure = (
        token.text[0].isupper() and not is_skill and label not in (None, "craft", "name", "type", "other", "weapons")
    )
    return Token(label, token.text[match.end() :], token.text) if match and is_sure else token


def _trimmed_value(token: Token) -> str:
    value = token.value.strip(' ,;:|("“') if token.label else token.value.lstrip(' ,;:|"“').rstrip(" ,;:|(")
    has_unpaired_quote = value.count('"') % 2
    return value.removesuffix('"') if has_unpaired_quote else value


def read_tokens(text: str) -> Iterator[Token]:
    previous = None
    for line in read_lines(text):
        for token in _split_at_labels(line):
            token.text = token.text.lstrip(" ,;").rstrip(" ,;(")
            if token.label is None and token.text:
                token = _label_without_colon(token, previous)
            previous = token.label or previous
            token.value = _trimmed_value(token)
            yield from _split_off_weapon_name(token)


def _split_off_weapon_name(token: Token) -> Iterator[Token]:
    """On a run-on line, a weapon's name follows the heading or the last one's damage."""
    if token.label == "weapons" and token.value and not token.value.lower().startswith(("none", "n/a", "-")):
        yield from (Token("weapons", "", "Weapons:"), Token(None, token.value, token.value))
    elif (
        token.label in ("damage", "focus")
        and (match := _DICE_THEN_NAME.fullmatch(token.value))
        and is_weapon_name(match[2])
    ):
        yield from (
            Token(token.label, match[1], token.text.partition(match[2])[0].strip()),
            Token(None, match[2], match[2]),
        )
    elif token.text:
        yield token


def is_weapon_name(text: str) -> bool:
    return (
        len(text) < 160
        and not (text[0].islower() and len(text.split()) > 4)
        and text[0] != "("
        and bool(WEAPON_WORD.search(text))
    )
