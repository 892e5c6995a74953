"""A ship's stat block as plain text, and as Markdown for chat."""

import re
from collections.abc import Iterator

from designs.sheets.builder_state import Bench
from rules.engine.reports import Stat

# The most in one Discord message.
LONGEST_MESSAGE = 2000
_LONGEST_LINE = 900
_MARKDOWN = re.compile(r"[\\*_~`|\[\]<>#]")


def _stats(bench: Bench) -> Iterator[Stat]:
    yield from bench.system.stat_block(bench.sheet.workings)
    yield from bench.system.exchange.own_lines(bench.sheet.workings)


def plain_text(bench: Bench) -> str:
    lines = (
        "  " * stat.depth + (f"{stat.label}: {stat.value}" if stat.label else stat.value) for stat in _stats(bench)
    )
    return "".join(f"{line.rstrip()}\n" for line in lines)


def _as_text(text: str) -> str:
    """A zero-width space after @ and in :// keeps it from calling anyone, or becoming a link."""
    return _MARKDOWN.sub(r"\\\g<0>", text[:_LONGEST_LINE]).replace("@", "@\u200b").replace("://", ":\u200b//")


def _markdown_lines(bench: Bench) -> Iterator[str]:
    """A weapon's figures share its line."""
    lines: list[str] = []
    for stat in _stats(bench):
        label, value = _as_text(stat.label), _as_text(stat.value)
        if stat.depth == 2:
            lines[-1] += f"{'' if lines[-1].endswith('**') else ','} {label}: {value}" if label else f", {value}"
        else:
            lines.append("- " * stat.depth + (f"**{label}:** {value}".rstrip() if label else f"**{value}**"))
    return (line[: LONGEST_MESSAGE - 1] for line in lines)


def chat_messages(bench: Bench) -> list[str]:
    """One, unless the ship is too long for it."""
    messages: list[str] = []
    for line in _markdown_lines(bench):
        if messages and len(f"{messages[-1]}\n{line}".encode("utf-16-le")) // 2 <= LONGEST_MESSAGE:
            messages[-1] += f"\n{line}"
        else:
            messages.append(line)
    return messages
