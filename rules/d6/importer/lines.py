"""From pasted text to lines with no markup, joined again where a page's width broke them."""

import html
import re
import unicodedata
from collections.abc import Iterator
from itertools import pairwise

from rules.d6.importer.sheets import with_colons
from rules.d6.importer.stat_rows import with_a_line_for_each_value
from rules.d6.importer.vocabulary import (
    MAX_LABEL_LENGTH,
    MAX_LABEL_WORDS,
    NAME_LABELS,
    WEAPON_WORD,
    closest_label,
    exact_label,
)
from rules.engine.values import one_line

_BREAK = re.compile(r"<br ?/?>|</(?:p|li|div|tr|dd|h[1-6])>", re.IGNORECASE)
_LINK = re.compile(r"\[\[(?:[^\[\]|]{0,200}\|)?([^\[\]]{0,200})\]\]")
_FOOTNOTE = re.compile(r"<ref[^<>/]{0,80}>([^<>]{0,300})</ref>")
# Other words in angle brackets, as in "Cost: <unknown>", are text.
_TAGS = (
    "a|b|i|u|s|p|em|strong|span|div|font|small|big|sub|sup|br|hr|img|ul|ol|li|dl|dt|dd|h[1-6]|table|thead|tbody|tr|td|th"
    "|pre|code|tt|center|blockquote|section|article|html|head|body|title|meta|link"
    "|nowiki|references|ref(?= [^<>]{0,80}/>)"
)
_MARKUP = re.compile(
    rf"(?i:</?(?:{_TAGS})(?:[ /][^<>]{{0,200}})?>)"
    r"|'{2,}|\*{2,}|__|={2,}|\[/?[biu]\]"
    r"|\u00ad\r?\n?|[\u200b\ufeff]|\\(?=[^\w\s])"
)
_BULLET = re.compile(r"^(?:[\s*#:;•·▪◦●>|–—]|-(?![0-9]))+")
_TWO_CELLS = re.compile(r"([A-Za-z][A-Za-z _]{1,40}?) ?(?:[\t=|]|\.{3,})\s*")
_UNIT_FIRST = re.compile(r"(?:metric|ton|kilo|kg|day|week|month|year|meter|metre|million)")
_ARC_WORD = re.compile(r"\b(?:front|forward|left|right|back|rear|aft|turret)\b")
_UNFINISHED_ARC = re.compile(r",(?: [0-9]{1,4}(?: batter(?:y|ies))?)?$")
_HYPHENATED = re.compile(r"(?<=[a-z]{2})-\r?\n(?=[a-z]{2,12}:)")
_MISSING_SPACE = re.compile(r"(?<=[0-9]D\+[12])(?=[A-Z][a-z])|(?<=[0-9]D)(?=[A-Z][a-z])")
# These are often inside another's line, so they don't show that the text runs on.
_INLINE_LABELS = (None, "gunners", "skeleton", "backup", "other", "source", "carried_craft", "sensors")
# A value of these may end in any word.
_TEXT_LABELS = (*NAME_LABELS, "type", "skill", "source", "carried_craft", "other")
_COUNTED_NAME = re.compile(r"[0-9]+ [A-Z][^:]+")
# Our own Discord text has each weapon, with its figures, on one line.
_DISCORD_WEAPON = re.compile(r"[A-Z0-9].{0,700} Skill: (?:Starship|Capital ship) gunnery, Fire Control: ")
# A shorter line had room for more, so the next is not the rest of it.
_MIN_COLUMN_WIDTH = 24
_MAX_RUN_ON_GAP = 4
_MIN_RUN_ON_LINES = 3


def _plain_lines(text: str) -> Iterator[str]:
    """Blank lines are among them."""
    text = _MARKUP.sub("", _LINK.sub(r"\1", _BREAK.sub("\n", html.unescape(text))))
    text = _MISSING_SPACE.sub(" ", _HYPHENATED.sub("", text))
    # NFKC alone would turn 1½ into 11/2.
    text = unicodedata.normalize("NFKC", text.replace("½", ".5"))
    for line in with_a_line_for_each_value(text.splitlines()):
        footnotes = [f"Footnote: {note}" for note in _FOOTNOTE.findall(line)]
        line = _BULLET.sub("", _FOOTNOTE.sub("", line))
        if (cells := _TWO_CELLS.match(line)) and exact_label(cells[1]):
            line = f"{cells[1]}: {line[cells.end() :]}"
        yield from (" ".join(one_line(each).split()) for each in (line, *footnotes))


def _first_label(line: str) -> str | None:
    head, colon, _ = line[:MAX_LABEL_LENGTH].partition(":")
    return closest_label(head) if colon else None


def _has_label_inside(line: str) -> bool:
    before_colons = line.split(":")[:-1]
    if _first_label(line):
        before_colons = before_colons[1:]
    for piece in before_colons:
        words = piece[-MAX_LABEL_LENGTH:].split()[-MAX_LABEL_WORDS:]
        for index, word in enumerate(words):
            if word[0].isupper() and exact_label(" ".join(words[index:])) not in _INLINE_LABELS:
                return True
    return False


def _run_on_lines(lines: list[str]) -> set[int]:
    """The lines that carry on from the one before, in stretches where label after label is in mid-line."""
    runs: list[list[int]] = [[]]
    for index, line in enumerate(lines):
        if runs[-1] and (index - runs[-1][-1] > _MAX_RUN_ON_GAP or _first_label(line) in NAME_LABELS):
            runs.append([])
        is_sentence = line.endswith(".") and line.count(":") == 1
        if _has_label_inside(line) and not is_sentence:
            runs[-1].append(index)
    joined: set[int] = set()
    for run in (run for run in runs if len(run) >= _MIN_RUN_ON_LINES):
        first = run[0]
        above = range(first, max(-1, first - _MAX_RUN_ON_GAP), -1)
        opened = next((index for index in above if _first_label(lines[index]) in NAME_LABELS), first)
        joined.update(range(opened + 1, run[-1] + 1))
    return {index for index in joined if not _starts_a_weapon(lines[index])}


def _starts_a_weapon(line: str) -> bool:
    if _COUNTED_NAME.fullmatch(line):
        return bool(WEAPON_WORD.search(line))
    return bool(_DISCORD_WEAPON.match(line)) and not _first_label(line)


def _is_wrapped(line: str, rest: str) -> bool:
    """Whether a line broke in the middle of a label, or between a label or a number and what it needs."""
    last_word = line[-MAX_LABEL_LENGTH:].rpartition(" ")[2]
    (head, colon, _) = rest[:MAX_LABEL_LENGTH].partition(":")
    if colon and last_word.istitle() and (whole := exact_label(f"{last_word} {head}")):
        # "Drop Ship" over "Type:" is no wrap, but "Hyperdrive" over "Backup:" is.
        is_run_on = ":" in line and not line.endswith(f": {last_word}")
        ends_in_text = _first_label(line) in _TEXT_LABELS and not _has_label_inside(line)
        is_another_label = whole not in ("other", "carried_craft", exact_label(head))
        return not exact_label(head) or (is_run_on and is_another_label and not ends_in_text)
    if line.endswith(":"):
        label = exact_label(line[-MAX_LABEL_LENGTH:-1].rpartition(": ")[2]) or exact_label(last_word[:-1])
        is_heading = label in (None, "weapons", "sensors", "heading", "other", "weapon_detail")
        return not is_heading and not _first_label(rest)
    if line.lower().endswith((",", " the", " of", " and")) and _first_label(line) in ("source", "carried_craft"):
        return ":" not in rest
    if _UNFINISHED_ARC.search(line) and _first_label(line) == "fire_arc":
        is_arc = _ARC_WORD.search(rest) if line.endswith(",") else _ARC_WORD.match(rest.lower())
        return ":" not in rest and bool(is_arc)
    if line.endswith(("D+", "/")):
        return rest[0].isdigit()
    return line[-1].isdigit() and bool(_UNIT_FIRST.match(rest))


def _continues_craft_name(lines: list[str], index: int) -> bool:
    before = lines[index - 1]
    line = lines[index]
    after = "".join(lines[index + 1 : index + 2])
    is_between = ":" not in line and _first_label(before) == "craft" and _first_label(after) in ("type", "scale")
    return (
        is_between
        and len(before) >= _MIN_COLUMN_WIDTH
        and not _has_label_inside(before)
        and len(line) < 2 * len(before)
        and line[0].isalnum()
        and line[-1] != "."
    )


def _lines_and_paragraphs(text: str) -> tuple[list[str], set[int]]:
    """The lines that aren't blank, and which of them come after a blank one."""
    plain = list(_plain_lines(text))
    after_blank = [not above for above, line in pairwise(["", *plain]) if line]
    # The end of the text counts as a paragraph's start.
    starts = {index for index, is_first in enumerate([*after_blank, True]) if is_first}
    labelled = with_colons([line for line in plain if line], starts)
    kept = [index for index, line in enumerate(labelled) if line]
    return [labelled[index] for index in kept], {new for new, old in enumerate(kept) if old in starts}


def read_lines(text: str) -> Iterator[str]:
    """An empty line stands between paragraphs."""
    lines, paragraph_starts = _lines_and_paragraphs(text)
    parts = list[str]()
    running_on = _run_on_lines(lines)
    for index, line in enumerate(lines):
        if parts and not (index in running_on or _is_wrapped(parts[-1], line) or _continues_craft_name(lines, index)):
            yield " ".join(parts)
            parts = []
            if index in paragraph_starts:
                yield ""
        parts.append(line)
    yield " ".join(parts)
