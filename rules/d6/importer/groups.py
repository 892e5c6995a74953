"""Splits a list of people, such as "8 (troops), 4 (prisoners)", into its groups."""

import re
from typing import NamedTuple

from rules.d6.importer import values

_REMARK = r"\([^()]*\)?"
# A remark that adds people, as in "1 (plus an astromech)", is more of the list.
_ADDING_REMARK = re.compile(r"\(((?:plus|and|\+)[^()]*)\)?")
# "740, 000" is one number, but "12, 150 troops" is two.
_SPACED_THOUSANDS = re.compile(r"(?<=[0-9]), (?=0[0-9]{2}\b|[0-9]{3}(?:$|[,;]))")
_SEPARATOR = (
    r",(?![0-9]{3})|(?<![0-9]),|;|(?<=\))\. |\+|&|\band\b|\bplus\b"
    # As in "6 (guests) / 20 (troops)" and "6 guests 20 troops".
    r"|(?<=[a-z)]) ?/ ?(?=[0-9])|(?<=[0-9]) ?/ ?(?=[0-9,]+ [a-z])|(?<=[s)]) (?=[0-9,]+ [a-z(])"
)
_PIECE = re.compile(rf"({_REMARK})|{_SEPARATOR}")
_NAME_WITH_DIGITS = re.compile(r"\b(?!x[0-9])[a-z]+-?[0-9]+(?:-[a-z0-9]+)?")
_NOT_ADDED = re.compile(r"(?:or|but|incl|includ\w+|of wh\w+)\b")
_AMONG_OTHERS = re.compile(r"included|\bof (?:them|these|which|whom)\b")
_END_OF_NOUN = re.compile(r"\b(?:or|with|without|by|of|if|when|for|in|on|who|can|may)\b")
_CONDITION = re.compile(
    r"\b(?:if|when|instead|without|with no|max\w*|min|minimum|total|config\w*|versions?|variants?|models?|modes?"
    r"|emergenc\w+|trips?|short|long|modif\w*|conver\w*|depend\w*|can|may)\b"
)


class Group(NamedTuple):
    # None for "pilot" or "an astromech".
    size: int | None
    # Who they are: the group's text without its remarks in brackets.
    words: str
    remarks: str

    @property
    def text(self) -> str:
        return f"{self.words} {self.remarks}"

    @property
    def noun(self) -> str:
        """What is counted: "2 pilots" in "2 pilots with a slave rig"."""
        return _END_OF_NOUN.split(self.words)[0]

    @property
    def is_alternative(self) -> bool:
        """Whether it stands in place of an earlier group or within it, as do "or 20" and "including 4 gunners"."""
        return bool(_NOT_ADDED.match(self.words)) or bool(_AMONG_OTHERS.search(self.text))

    @property
    def has_condition(self) -> bool:
        """As in "20 (short trips)" or "20 if it has no cargo"."""
        return bool(_CONDITION.search(f"{self.words} {self.remarks[:30]}"))


def read_groups(text: str) -> list[Group]:
    if values.is_negative(text):
        raise ValueError
    plain = _ADDING_REMARK.sub(r", \1", _SPACED_THOUSANDS.sub(",", values.in_digits(text)))
    pieces = _PIECE.sub(lambda match: match[1] or "\n", plain).split("\n")
    return [_group(piece) for piece in pieces if piece.strip()]


def _group(text: str) -> Group:
    words = re.sub(_REMARK, " ", text).strip()
    remarks = " ".join(remark.strip("()") for remark in re.findall(_REMARK, text))
    # In "troops (20)" the remark is the count.
    counted = _NAME_WITH_DIGITS.sub("", f"{words} {remarks}" if re.fullmatch("[0-9,]+", remarks) else words)
    figure = re.search(r"[0-9].*", counted)
    return Group(values.count(figure[0]) if figure else None, words, remarks)
