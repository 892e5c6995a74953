"""A game's terms, explained for someone who has not read its rules. Each system has a glossary.py."""

from typing import NamedTuple


class Term(NamedTuple):
    name: str
    # Any figure in it that a table holds is read from that table, so that house rules can't contradict it.
    meaning: str
    # A regular expression that finds the term in a page's text, as whole words in any case. JavaScript runs it.
    pattern: str = ""
    # The builder's fields that it explains. A `*` stands for a row's id or a part's key.
    fields: tuple[str, ...] = ()
