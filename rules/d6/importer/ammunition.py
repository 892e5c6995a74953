"""A launcher's rounds. A stat block gives them for each launcher or for all, and a ship file for each mount."""

import re
from typing import NamedTuple

from rules.d6.importer import values
from rules.d6.importer.vocabulary import WORDS
from rules.d6.importer.weapon_names import Mounts
from rules.engine.display import counted

_NUMBER = r"(?<![0-9.,+/-])([0-9]{1,3}(?:,[0-9]{3}){1,2}|[0-9]{1,8})(?![0-9]|,[0-9]{3}| ?d\b)"
_ROUND = "|".join(WORDS["ammo"])
_EACH = re.compile(r"\b(?:each|ea|per|apiece)\b|/ ?(?:launcher|tube|rack)")
_IN_ALL = re.compile(r"total|in all|shared|between|altogether|combined|common")
_BEFORE_ROUNDS = "ammo|ammunition|payload|magazine|capacity|carr[iy]|hold|total|load|each"
_AFTER_ROUNDS = (
    r"carried|loaded|stored|total|in all|each|per\b|apiece|on.?board|aboard|in (?:the |a )?(?:magazine|rack|bay)"
)
# Up to three words may describe the rounds, as in "6 heavy proton torpedoes".
_ROUNDS = re.compile(
    rf"{_NUMBER}[ -]?(?:(?!\w*link|fire\b)[a-z-]+ ){{0,3}}?(?:{_ROUND}|{_AFTER_ROUNDS})"
    rf"(?![a-z]* (?:launcher|tube)s\b)"
    rf"|(?:{_ROUND}|{_BEFORE_ROUNDS})[a-z]*(?: of| up to)?\W{{1,3}}{_NUMBER}"
)
_ANY_NUMBER = re.compile(_NUMBER)
_LOADED_OF_CAPACITY = re.compile(rf"{_NUMBER} (?:out )?of {_NUMBER}")
_REMARK = re.compile(r"(?:[(\[,;:]|\s[-–—]\s|\b(?:with|carrying|holding)\b|w/).*")
# As in "2 x 4 torpedoes".
_TIMES = re.compile(r"\b[0-9]{1,4} ?[x×] ?([0-9]{1,6})(?![0-9])(?![^;,)]*link)")
# As in "2 magazines of 8 missiles". An "each" after it is the magazine's, not the launcher's.
_BATCHES = re.compile(r"\b([0-9]{1,3}) (?:magazine|salvo|volley|clip)e?s of ([0-9]{1,4})\b(?![^;,)]{0,40}each)")
_CLAUSE_END = re.compile(r"[;()\[\]]|,(?![0-9]{3})|\s[-–—]\s")


class Rounds(NamedTuple):
    """In each mount."""

    loaded: int
    capacity: int
    # What had to be assumed, if anything.
    doubt: str = ""


def rounds_in_value(text: str, mounts: Mounts) -> Rounds:
    """From an Ammo line, where any number counts rounds."""
    text = values.in_digits(text)
    if part_full := _LOADED_OF_CAPACITY.match(text):
        return Rounds(values.count(part_full[1]), values.count(part_full[2]))
    if values.means_none(text):
        return Rounds(0, 0)
    rounds = _rounds(text, _ANY_NUMBER, mounts)
    if rounds is None:
        raise ValueError
    return rounds


def rounds_in_name(name: str, mounts: Mounts) -> Rounds | None:
    """Only from a remark, since a number in the name itself is a model's, as in "Mk 2 Missile Launcher"."""
    remark = _REMARK.search(values.in_digits(name))
    return _rounds(remark[0], _ROUNDS, mounts) if remark else None


def _rounds(text: str, pattern: re.Pattern[str], mounts: Mounts) -> Rounds | None:
    text = _BATCHES.sub(lambda match: str(int(match[1]) * int(match[2])), text)
    clauses = _CLAUSE_END.split(_TIMES.sub(r"\1 each", text))
    figures = [
        (values.count(match[match.lastindex or 0]), _words_about(match, following))
        for clause, following in zip(clauses, [*clauses[1:], ""], strict=True)
        for match in pattern.finditer(clause)
        if not re.search(r"link[a-z]* (?:in )?(?:[a-z]+ of )?$", clause[: match.start()])
    ]
    if not figures:
        return None
    several = f" from {len(figures)} figures" if len(figures) > 1 else ""
    for number, words in figures:
        if _EACH.search(words):
            in_mount = number * (mounts.linked or 1)
            agree = all(other in (number, in_mount * mounts.number) for other, _ in figures)
            return Rounds(in_mount, in_mount, "" if agree else f"{number:,} for each launcher is taken{several}")
    number, words = next((each for each in figures if _IN_ALL.search(each[1])), figures[0])
    if mounts.number < 2:
        return Rounds(number, number, several and f"{counted(number, 'round')} in all is taken{several}")
    share, left_over = divmod(number, mounts.number)
    if _IN_ALL.search(words):
        share += bool(left_over)
        return Rounds(share, share, f"{number:,} don't share evenly, so each mount has {share:,}" if left_over else "")
    if left_over:
        return Rounds(number, number, f"each mount is taken to hold {counted(number, 'round')}")
    return Rounds(share, share, f"{number:,} is taken for all its rounds, so each mount has {share:,}")


def _words_about(figure: re.Match[str], next_clause: str) -> str:
    """Its own clause as far as the next figure, and a remark after it with no figure, as in "4 (each)"."""
    before = figure.string[: figure.start()]
    after, *later_figures = re.split(r"[0-9]", figure.string[figure.end() :], maxsplit=1)
    words = ["" if re.search("[0-9]", before) else before, figure[0] + after]
    if not later_figures and not re.search("[0-9]|link", next_clause):
        words.append(next_clause)
    return " ".join(words)
