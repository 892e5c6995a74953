"""Shipyard's own plain and Discord text. Its layout is known, so no name in it can be mistaken for a label."""

import re
import unicodedata
from collections.abc import Iterator

from rules.d6.importer.tokens import Token
from rules.d6.importer.vocabulary import exact_label
from rules.d6.importer.weapon_tables import read_tokens_with_tables
from rules.d6.spec import Sensors
from rules.engine.display import CONTINUED

_LINE = re.compile(r"( *)(?:- )?(?:\*\*([A-Z][A-Za-z0-9, ]{1,40}):\*\*|([A-Z][A-Za-z0-9, ]{1,40}):)(?: (.*))?")
_DISCORD_WEAPON = re.compile(r" *- \*\*((?:\\.|[^\\*])+)\*\* (.*)")
# A colon in a value is escaped, so only a label has a bare one.
_DISCORD_FIGURE = re.compile(r"(?:^|, )([A-Z][A-Za-z ]{1,30}|Within [0-9,]{1,20} units?): ")
_FIRST_FIGURES = ("Type", "Fire Arc", "Crew", "Scale", "Skill", "Fire Control")
_FIRST_FIGURE = re.compile(rf" (?:{'|'.join(_FIRST_FIGURES)}): ")
_ESCAPED = re.compile(r"\\(.)|\u200b")
_LAST_LABELS = ("Drop Tanks", "Custom System", "Crews of Carried Craft", "Rulings", "Note")
# Their values are figures, which are read like any other block's.
_FIGURE_LABELS = ("length", "cargo", "cost", "space", "hyperdrive", "backup_hyperdrive", *Sensors.model_fields)
# Elsewhere "1.125" may be a thousand and more. A fourth place makes it plain that ours is a decimal.
_THREE_DECIMALS = re.compile(r"^x?[0-9,]+\.[0-9]{3}(?![0-9])")


class ExactToken(Token):
    """Its value is just as Shipyard wrote it."""


def read_tokens_of_any_text(text: str) -> Iterator[Token]:
    """The text before, between and after our own stat blocks is read as anyone's."""
    lines = text.splitlines()
    done = 0
    for start, end, has_layout in _own_blocks(lines):
        if block := lines[start:end] if has_layout else _with_indents(lines[start:end]):
            yield from read_tokens_with_tables("\n".join(lines[done:start]))
            yield from _block_tokens(block)
            done = end
    yield from read_tokens_with_tables("\n".join(lines[done:]) if done else text)


def _label(line: str) -> str:
    match = _LINE.fullmatch(line.rstrip())
    return match[2] or match[3] if match else ""


def _indent(line: str) -> int:
    return len(line) - len(line.lstrip(" "))


def _own_blocks(lines: list[str]) -> Iterator[tuple[int, int, bool]]:
    """From Craft to the lines that only we write, and whether it still has its indents or its Markdown."""
    labels = [_label(line) for line in lines]
    start = None
    margin = 0
    has_layout = False
    for index, label in enumerate(labels):
        if start is not None and has_layout and (_indent(lines[index]) == margin + 2 or lines[index].startswith("- ")):
            # A weapon's name, which may look like any label.
            continue
        if label == "Craft":
            start = index - 1 if index and labels[index - 1] == "Name" else index
            margin = _indent(lines[index])
            has_layout = lines[index].lstrip().startswith("**")
        elif index and labels[index - 1] == "Sensors" and _indent(lines[index]) == margin + 2:
            has_layout = True
        elif label == "Quarters" and start is not None and "berthed" in lines[index]:
            end = index + 1
            while end < len(lines) and (labels[end] in _LAST_LABELS or lines[end].startswith(CONTINUED)):
                end += 1
            yield start, end, has_layout
            start = None


def _with_indents(lines: list[str]) -> list[str]:
    """Restores plain text from a block that a chat or forum has shown. Empty if any line is not as we write it."""
    lines = [line.strip().lstrip("•- ") for line in _joined(lines) if line]
    restored = []
    in_weapons = False
    for line, following in zip(lines, [*lines[1:], ""], strict=True):
        label = _label(line)
        if exact_label(label) or label.startswith("Within "):
            in_weapons = in_weapons or label == "Weapons"
            restored.append(line)
        elif in_weapons and (first_figure := _FIRST_FIGURE.search(line)):
            _, *pieces = _DISCORD_FIGURE.split(line[first_figure.start() + 1 :])
            restored.append(f"  {line[: first_figure.start()]}")
            restored += map(": ".join, zip(pieces[::2], pieces[1::2], strict=True))
        elif in_weapons and _label(following) in _FIRST_FIGURES and " bought " not in line:
            restored.append(f"  {line}")
        else:
            return []
    return restored


def _joined(lines: list[str]) -> Iterator[str]:
    parts: list[str] = []
    for line in lines:
        if parts and line.startswith(CONTINUED):
            parts.append(line.removeprefix(CONTINUED))
        elif line.strip():
            yield "".join(parts)
            parts = [line]
    yield "".join(parts)


def _block_tokens(lines: list[str]) -> Iterator[Token]:
    is_markdown = lines[0].lstrip().startswith("**")
    margin = _indent(lines[0])
    in_weapons = False
    for line in map(str.rstrip, _joined(lines)):
        match = _LINE.fullmatch(line)
        if is_markdown and in_weapons and (weapon := _DISCORD_WEAPON.fullmatch(line)):
            yield from _discord_weapon(weapon[1], weapon[2])
        elif not is_markdown and in_weapons and _indent(line) == margin + 2:
            yield ExactToken("name", line.strip(), line.strip())
        elif match:
            label = match[2] or match[3]
            value = match[4] or ""
            in_weapons = in_weapons or label == "Weapons"
            yield from _tokens(label, _unescaped(value) if is_markdown else value)
        elif line:
            yield from read_tokens_with_tables(line)


def _unescaped(text: str) -> str:
    return _ESCAPED.sub(lambda match: match[1] or "", text)


def _discord_weapon(heading: str, figures: str) -> Iterator[Token]:
    yield ExactToken("name", _unescaped(heading), _unescaped(heading))
    unlabelled, *pieces = _DISCORD_FIGURE.split(figures)
    yield from read_tokens_with_tables(unlabelled)
    for label, value in zip(pieces[::2], pieces[1::2], strict=True):
        yield from _tokens(label, _unescaped(value))


def _tokens(written_label: str, value: str) -> Iterator[Token]:
    text = f"{written_label}: {value}".rstrip()
    label = "derived" if written_label.startswith("Within ") else exact_label(written_label)
    if label is None:
        yield from read_tokens_with_tables(text)
    elif label == "crew" and ", skeleton: " in value:
        crew, _, skeleton = value.partition(", skeleton: ")
        yield ExactToken(label, crew, f"{written_label}: {crew}")
        yield ExactToken("skeleton", skeleton, f"skeleton: {skeleton}")
    elif label in _FIGURE_LABELS:
        figures = unicodedata.normalize("NFKC", value.replace("½", ".5"))
        yield ExactToken(label, _THREE_DECIMALS.sub(r"\g<0>0", figures), text)
    else:
        yield ExactToken(label, value, text)
