"""Splits pasted text into tokens: values with their labels, and lines with no label."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from rules.d6.importer.lines import read_lines
from rules.d6.importer.shared_lines import inner_stats, joint_labels, joint_values
from rules.d6.importer.vocabulary import (
    MAX_LABEL_LENGTH,
    MAX_LABEL_WORDS,
    NAME_LABELS,
    WEAPON_WORD,
    closest_label,
    exact_label,
)

_WORD_START = re.compile(r"(?<![^\s(,;|*•-])[A-Za-z]")
# A label whose colon was lost or mistyped, as in "Hull 4D" or "Space Range. 3-15".
_NO_COLON = re.compile(
    r"([A-Za-z][A-Za-z _/-]{1,40}?)(?: (?=-[0-9]D)| ?[;.=–-]+ ?| )(?=-?[0-9+]|[xX] ?[0-9lI]|[Ol]D|(?i:yes|none|no)\b)"
)
# "Arc-170" and "Shield-3" are names, but "Hull-4D" is a stat.
_MODEL_NUMBER = re.compile(r"[A-Za-z ]+[–-][0-9]+(?![0-9]| ?[Dd]\b|/)")
_FIGURE_FIRST = re.compile(r" ?(?:[-+xX×]?[0-9]++(?!st|nd|rd|th)|(?i:none|yes|no)\b)")
_SENTENCE_GOES_ON = re.compile(r" [a-z]+ [a-z]+\b(?!:)")
_DICE_FIRST = re.compile(r" ?[0-9]{1,2} ?[Dd]\b")
_SKILL_LINE = re.compile(
    r"(?i)(?:pilot|piloting|gunnery|astrogation|sensors|shields|transports|repair|communications):? [0-9]+D|^[0-9]+D"
)
_MAX_SKILL_LINES = 12
_SHIELDS_LOOK_AHEAD = 40
# These end a name or a type on a run-on line even where no figure follows them.
_LABELS_AFTER_A_NAME = (
    *("type", "scale", "length", "skill", "crew", "crew_skill", "source", "other"),
    *("name", "model", "cost", "consumables", "hyperdrive", "nav_computer"),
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
    # Whether it is the first in the text, or the first after a blank line.
    starts_paragraph: bool = False


def _ends_an_unknown_label(lead: str, label_text: str) -> bool:
    """At the head of a line, "Secondary hull:" is some other label, but "2 Blasters Fire Arc:" is a name and ours."""
    is_short_phrase = lead.replace(" ", "").isalpha() and len(lead.split()) < 3
    return is_short_phrase and not WEAPON_WORD.search(lead) and " " not in label_text.strip()


def _label_before(line: str, start: int, colon: int, current: str | None) -> tuple[int, str] | None:
    """The longest run of words that ends at the colon and is a label, with where it starts."""
    if start == 0 and colon <= MAX_LABEL_LENGTH and (label := closest_label(line[:colon].rstrip("; "))):
        return 0, label
    window = max(start, colon - MAX_LABEL_LENGTH)
    word_starts = [match.start() for match in _WORD_START.finditer(line, window, colon)][-MAX_LABEL_WORDS:]
    if current in (*NAME_LABELS, "type") and word_starts:
        # In "Craft: Patrol Craft Type: Cutter", the name keeps its last word.
        last_word = line[word_starts[-1] : colon].lower()
        if last_word in ("type", "scale"):
            return word_starts[-1], last_word
    for index in word_starts:
        if label := exact_label(line[index:colon]):
            if start == 0 and label != "craft" and _ends_an_unknown_label(line[:index], line[index:colon]):
                return None
            return index, label
    if start and word_starts and (label := closest_label(line[word_starts[-1] : colon])):
        return word_starts[-1], label
    return None


def _is_part_of_a_value(label: str, current: str | None, *, before: str, written: str, after: str) -> bool:
    if before.rfind("(") > before.rfind(")"):
        return label not in ("backup", "backup_hyperdrive", "gunners", "skeleton")
    if current in (None, "other") and before.endswith(". ") and _SENTENCE_GOES_ON.match(after):
        # As in "A fine ship. Crew: five is usual."
        return True
    if current in ("skill", "crew_skill"):
        # As in "Skill: Space transports: Hapan ship: …" or "Crew Skill: Gunnery: 3D".
        is_skill = bool(_DICE_FIRST.match(after)) and label not in ("hull", "maneuverability", "fire_control", "damage")
        is_ship_type = label == "carried_craft" and not exact_label(written)
        return is_skill or is_ship_type or label in ("sensors", "shields", "craft", "weapons", "other", "space")
    if current in (*NAME_LABELS, "type") and not _FIGURE_FIRST.match(after):
        # As in "Craft: V-4 Starfighter: Series Two".
        is_model = current == "name" and written.lower() == "craft"
        is_weapon_stat = label == "fire_arc" and " " in written
        return not (is_model or is_weapon_stat or label in _LABELS_AFTER_A_NAME)
    return False


def _split_at_labels(line: str) -> Iterator[Token]:
    label = None
    token_start = 0
    value_start = 0
    search_start = 0
    for match in re.finditer(":", line):
        colon = match.start()
        found = _label_before(line, search_start, colon, label)
        search_start = colon + 1
        if not found:
            continue
        label_start, next_label = found
        text_before = line[max(value_start, label_start - 100) : label_start]
        written = line[label_start:colon]
        text_after = line[colon + 1 : colon + 20]
        if not _is_part_of_a_value(next_label, label, before=text_before, written=written, after=text_after):
            yield Token(label, line[value_start:label_start].rstrip(" -*•/"), line[token_start:label_start])
            label = next_label
            token_start = label_start
            value_start = colon + 1
    yield Token(label, line[value_start:], line[token_start:])


def _label_without_colon(token: Token, previous: str | None) -> Token:
    if (label := exact_label(token.text[:MAX_LABEL_LENGTH])) in ("weapons", "sensors", "heading"):
        return Token(label, "", token.text)
    match = None if _MODEL_NUMBER.match(token.text) else _NO_COLON.match(token.text)
    label = exact_label(match[1]) if match else None
    # A wrapped list of skills may well begin "shields 3D".
    is_skill = previous in ("skill", "crew_skill") and label in ("shields", "sensors", "space")
    takes_text = label in (*NAME_LABELS, "type", "other", "source", "carried_craft", "weapons")
    is_sure = label and token.text[0].isupper() and not is_skill and not takes_text
    return Token(label, token.text[match.end() :], token.text) if match and is_sure else token


def _trimmed_value(token: Token) -> str:
    """Without the quotes round a whole value, or one that has no partner."""
    value = token.value.strip(" ,;:|(") if token.label else token.value.lstrip(" ,;:|").rstrip(" ,;:|(")
    quotes = sum(map(value.count, '"“”'))
    if quotes % 2:
        return value[1:].lstrip() if value[0] in '"“' else value.removesuffix('"')
    is_quoted = quotes == 2 and value[0] in '"“' and value[-1] in '"”'
    return value[1:-1].strip() if is_quoted else value


def _split_joint_line(line: str, names: list[str]) -> Iterator[Token]:
    """If it isn't clear which value is whose, the line is left unread."""
    values = joint_values(names, line.partition(":")[2])
    if values is None:
        yield Token(None, line, line)
    for name, value in zip(names, values or (), strict=False):
        yield Token(exact_label(name), value, f"{name}: {value}")


def _split_at_inner_stats(token: Token) -> Iterator[Token]:
    label = token.label
    written = token.text.removesuffix(token.value)
    start = 0
    for match in inner_stats(token.label, token.value):
        value = token.value[start : match.start()]
        yield Token(label, value, written + value)
        label = exact_label(match[1])
        written = f"{match[1]} "
        start = match.end()
    yield Token(label, token.value[start:], written + token.value[start:]) if start else token


def _line_tokens(line: str, previous: str | None, *, is_title: bool) -> Iterator[Token]:
    names = joint_labels(line)
    for token in _split_joint_line(line, names) if names else _split_at_labels(line):
        token.text = token.text.lstrip(" ,;").rstrip(" ,;(")
        if token.label is None and token.text and not is_title:
            token = _label_without_colon(token, previous)
        previous = token.label or previous
        token.value = _trimmed_value(token)
        for stat in _split_at_inner_stats(token):
            yield from _split_off_weapon_name(stat)


def _continues_crew_skills(tokens: list[Token], index: int) -> bool:
    token = tokens[index]
    if token.label == "shields":
        ahead = (each.label for each in tokens[index + 1 : index + _SHIELDS_LOOK_AHEAD])
        return next((label for label in ahead if label in ("shields", *NAME_LABELS, "weapons")), None) == "shields"
    if token.label in ("sensors", "gunners"):
        return bool(_DICE_FIRST.match(token.value))
    return token.label is None and bool(_SKILL_LINE.search(token.text))


def _with_whole_crew_skills(tokens: list[Token]) -> Iterator[Token]:
    """A list of skills may wrap, or have a line for each skill."""
    index = 0
    while index < len(tokens):
        token = tokens[index]
        index += 1
        end = min(len(tokens), index + _MAX_SKILL_LINES) if token.label == "crew_skill" else index
        while index < end and _continues_crew_skills(tokens, index):
            is_next_skill = token.value[-2:].lstrip("0123456789") in ("D", "+1", "+2")
            rest = (", " if is_next_skill else " ") + tokens[index].text
            token.value = (token.value + rest).strip()
            token.text += rest
            index += 1
        yield token


def read_tokens(text: str) -> Iterator[Token]:
    tokens: list[Token] = []
    previous = None
    lines = ["", *read_lines(text), ""]
    for above, line, below in zip(lines, lines[1:], lines[2:], strict=False):
        # "Shield 7" is a title here, though elsewhere it would be a stat.
        is_title = not above and exact_label(below[:MAX_LABEL_LENGTH].partition(":")[0]) in NAME_LABELS
        for position, token in enumerate(_line_tokens(line, previous, is_title=is_title)):
            token.starts_paragraph = not above and position == 0
            previous = token.label or previous
            tokens.append(token)
    return _with_whole_crew_skills(tokens)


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
