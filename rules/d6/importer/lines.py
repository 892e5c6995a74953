"""From pasted text to lines with no markup, joined again where a page's width broke them."""

import html
import re
import unicodedata
from collections.abc import Iterator

from rules.d6.importer.vocabulary import MAX_LABEL_LENGTH, MAX_LABEL_WORDS, WEAPON_WORD, closest_label, exact_label
from rules.engine.values import one_line

_BREAK = re.compile(r"<br ?/?>|</(?:p|li|div|tr|dd|h[1-6])>", re.IGNORECASE)
_LINK = re.compile(r"\[\[(?:[^\[\]|]{0,200}\|)?([^\[\]]{0,200})\]\]")
_MARKUP = re.compile(
    r"<ref[^<>/]{0,80}>[^<>]{0,300}</ref>|</?[a-zA-Z][^<>]{0,200}>|'{2,}|\*{2,}|__|={2,}|\[/?[biu]\]"
    r"|\u00ad\r?\n?|[\u200b\ufeff]|\\(?=[^\w\s])"
)
_BULLET = re.compile(r"^(?:[\s*#:;•·▪◦●>|–—]|-(?![0-9]))+")
_TWO_CELLS = re.compile(r"([A-Za-z][A-Za-z _]{1,40}?) ?[\t=|]\s*")
_UNIT_FIRST = re.compile(r"(?:metric|ton|kilo|kg|day|week|month|year|meter|metre|million)")
_HYPHENATED = re.compile(r"(?<=[a-z]{2})-\r?\n(?=[a-z]{2,12}:)")
_MISSING_SPACE = re.compile(r"(?<=[0-9]D\+[12])(?=[A-Z][a-z])|(?<=[0-9]D)(?=[A-Z][a-z])")
# These are often inside another's line, so they don't show that the text runs on.
_INLINE_LABELS = (None, "gunners", "skeleton", "backup", "other", "sensors")
_COUNTED_NAME = re.compile(r"[0-9]+ [A-Z][^:]+")
# Our own Discord text has each weapon, with its figures, on one line.
_DISCORD_WEAPON = re.compile(r"[A-Z0-9].{0,700} Skill: (?:Starship|Capital ship) gunnery, Fire Control: ")
# A shorter line had room for more, so the next is not the rest of it.
_MIN_COLUMN_WIDTH = 24
_MAX_RUN_ON_GAP = 4
_MIN_RUN_ON_LINES = 3


def _plain_lines(text: str) -> Iterator[str]:
    text = _MARKUP.sub("", _LINK.sub(r"\1", _BREAK.sub("\n", html.unescape(text))))
    text = _MISSING_SPACE.sub(" ", _HYPHENATED.sub("", text))
    # NFKC alone would turn 1½ into 11/2.
    for line in unicodedata.normalize("NFKC", text.replace("½", ".5")).splitlines():
        line = _BULLET.sub("", line)
        if (cells := _TWO_CELLS.match(line)) and exact_label(cells[1]):
            line = f"{cells[1]}: {line[cells.end() :]}"
        if line := " ".join(one_line(line).split()):
            yield line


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
        if runs[-1] and (index - runs[-1][-1] > _MAX_RUN_ON_GAP or _first_label(line) == "craft"):
            runs.append([])
        if _has_label_inside(line):
            runs[-1].append(index)
    joined: set[int] = set()
    for run in (run for run in runs if len(run) >= _MIN_RUN_ON_LINES):
        first = run[0]
        above = range(first, max(-1, first - _MAX_RUN_ON_GAP), -1)
        opened = next((index for index in above if _first_label(lines[index]) in ("craft", "name")), first)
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
        return not exact_label(head) or (is_run_on and whole not in ("other", exact_label(head)))
    if line.endswith(":"):
        label = exact_label(line[-MAX_LABEL_LENGTH:-1].rpartition(": ")[2]) or exact_label(last_word[:-1])
        return label not in (None, "weapons", "sensors", "heading", "other", "weapon_detail") and not _first_label(rest)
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
        and len(line) < 2 * len(before)
        and line[0].isalnum()
        and line[-1] != "."
    )


def read_lines(text: str) -> Iterator[str]:
    lines = list(_plain_lines(text))
    parts = list[str]()
    running_on = _run_on_lines(lines)
    for index, line in enumerate(lines):
        if parts and not (index in running_on or _is_wrapped(parts[-1], line) or _continues_craft_name(lines, index)):
            yield " ".join(parts)
            parts = []
        parts.append(line)
    yield " ".join(parts)
