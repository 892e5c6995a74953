"""A ship's stat block as plain text, and as Markdown for chat."""

import re
from collections.abc import Iterator

from designs.sheets.builder_state import BuilderState
from rules.engine.display import CONTINUED
from rules.engine.reports import Stat

# Discord's limit, in UTF-16 code units.
MAX_MESSAGE_LENGTH = 2000
# A character may take two of those units. A piece never ends in a space, which Discord would drop, or inside an escape.
_LINE_PIECE = re.compile(r".{1,990}$|.{1,990}(?<![\s\\])|.{1,990}")
_MARKDOWN = re.compile(r"[\\*_~`|\[\]<>#]")


def _stats(builder_state: BuilderState) -> Iterator[Stat]:
    """Notes come last, on lines of their own, so that an importer can't take their numbers for the ship's."""
    stats = list(builder_state.system.stat_block(builder_state.sheet.calculation))
    for stat in stats:
        yield stat._replace(value=f"{stat.value} [{stat.working}]") if stat.working else stat
    yield from builder_state.system.exchange.own_lines(builder_state.sheet.calculation)
    for stat in stats:
        if stat.note:
            yield Stat("Note", _note_with_part(stat))


def _note_with_part(stat: Stat) -> str:
    """A note on a part's own line doesn't name the part."""
    names_its_part = stat.note.partition(": ")[0] in f"{stat.label} {stat.value}"
    return stat.note if names_its_part else f"{stat.label or stat.value}: {stat.note}"


def plain_text(builder_state: BuilderState) -> str:
    lines = []
    for stat in _stats(builder_state):
        indent = "  " * stat.depth
        text = f"{stat.label}: {stat.value}" if stat.label else stat.value
        lines.append((indent + text).rstrip() + "\n")
    return "".join(lines)


def _escape_markdown(text: str) -> str:
    """A zero-width space after @ and in :// keeps it from mentioning anyone, or becoming a link."""
    return _MARKDOWN.sub(r"\\\g<0>", text).replace("@", "@\u200b").replace("://", ":\u200b//")


def _markdown_lines(builder_state: BuilderState) -> Iterator[str]:
    """A weapon's figures share its line."""
    lines: list[str] = []
    for stat in _stats(builder_state):
        label = _escape_markdown(stat.label)
        value = _escape_markdown(stat.value)
        if stat.depth != 2:
            text = f"**{label}:** {value}".rstrip() if label else f"**{value}**"
            lines.append("- " * stat.depth + text)
        elif label:
            comma = "" if lines[-1].endswith("**") else ","
            # Only a label has a bare colon, so the importer can tell where each figure starts.
            value = value.replace(":", "\\:")
            lines[-1] += f"{comma} {label}: {value}"
        else:
            lines[-1] += f", {value}"
    for line in lines:
        first, *rest = _LINE_PIECE.findall(line)
        yield first
        yield from (CONTINUED + piece for piece in rest)


def chat_messages(builder_state: BuilderState) -> list[str]:
    """One, unless the ship is too long for it."""
    messages: list[str] = []
    for line in _markdown_lines(builder_state):
        if messages and len(f"{messages[-1]}\n{line}".encode("utf-16-le")) // 2 <= MAX_MESSAGE_LENGTH:
            messages[-1] += f"\n{line}"
        else:
            messages.append(line)
    return messages
