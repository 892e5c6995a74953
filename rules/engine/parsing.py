"""Numbers as people type them. Each reader gives an exact value or a ValueError that says what to type."""

import re
import unicodedata
from collections.abc import Mapping
from fractions import Fraction

from rules.dice import Dice
from rules.engine.arithmetic import Exact

_MAX_LENGTH = 160
_FRACTION_GLYPH = re.compile("[¼-¾⅐-⅞]")
_RATIO = re.compile(r"(?:([0-9,]+) +)?([0-9]+) */ *([0-9]+)")
_PLAIN = re.compile(r"[0-9]+\.?[0-9]*|\.[0-9]+")
_GROUPED = re.compile(r"([1-9][0-9]{0,2}([,. '’_])[0-9]{3}(?:\2[0-9]{3})*)(?:(?!\2)[.,]([0-9]*))?")
_DECIMAL_COMMA = re.compile(r"0?,[0-9]+|[0-9]+,[0-9]{1,2}")
_THOUSANDS_OR_DECIMALS = re.compile(r"[1-9][0-9]{0,2}\.[0-9]{3}")
_AMOUNT_AND_UNIT = re.compile(r"([0-9.,][0-9.,'’_/ ]*)([a-z][a-z .]*)?(?:[,+] *)?")
_MONEY = {
    **dict.fromkeys(("c", "cr", "credit", "pt", "point"), 1),
    **dict.fromkeys(("k", "k cr", "k credit", "thousand"), 10**3),
    **dict.fromkeys(("m", "m cr", "mil", "million", "million cr", "million credit"), 10**6),
    **dict.fromkeys(("b", "bn", "billion", "billion credit"), 10**9),
}

WORDS_FOR_NONE = frozenset({"", "none", "no", "n/a", "-", "–", "—"})


def normalize_text(text: str) -> str:
    if len(text) > _MAX_LENGTH:
        raise ValueError("That is too long for a number.")
    # NFKC alone would turn 1½ into 11/2.
    spaced = _FRACTION_GLYPH.sub(r" \g<0>", text)
    normal = unicodedata.normalize("NFKC", spaced).replace("⁄", "/").replace("−", "-")
    return " ".join(normal.lower().split())


def parse_number(text: str) -> Fraction:
    """1,250 · 1 250 · 1.5 · 1,5 · 1/3 · 1½ · -2"""
    text = normalize_text(text)
    magnitude = _unsigned(text[1:].lstrip() if text.startswith(("+", "-")) else text)
    return -magnitude if text.startswith("-") else magnitude


def _unsigned(text: str) -> Fraction:
    if _PLAIN.fullmatch(text):
        return Fraction(text)
    if grouped := _GROUPED.fullmatch(text):
        return Fraction(f"{grouped[1].replace(grouped[2], '')}.{grouped[3] or 0}")
    if _DECIMAL_COMMA.fullmatch(text):
        return Fraction(text.replace(",", "."))
    if (ratio := _RATIO.fullmatch(text)) and int(ratio[3]):
        return _unsigned(ratio[1] or "0") + Fraction(int(ratio[2]), int(ratio[3]))
    raise ValueError("Write a number, like 12 or 1,250.")


def refuse_dotted_thousands(text: str) -> None:
    """Where three decimals make no sense, 1.000 is likelier a thousand than one. Ask; don't guess."""
    if _THOUSANDS_OR_DECIMALS.fullmatch(digits := normalize_text(text).rstrip("abcdefghijklmnopqrstuvwxyz ")):
        raise ValueError(f"{digits} could be a decimal or thousands. Write {digits.replace('.', '')} for thousands.")


def parse_whole(text: str) -> int:
    if text.isascii() and text.isdigit() and len(text) <= _MAX_LENGTH:
        return int(text)
    refuse_dotted_thousands(text)
    value = parse_number(text)
    if value.denominator != 1:
        raise ValueError("Write a whole number.")
    return value.numerator


def parse_count(text: str) -> int:
    """12 · 12x · ×12 · 1,200 · 12 ships · add 12"""
    digits = normalize_text(text).removeprefix("add").removesuffix("s").removesuffix("ship").strip("x×* ")
    if not digits:
        raise ValueError("Type how many, like 12.")
    return parse_whole(digits)


def parse_quantity(text: str, units: Mapping[str, Exact], example: str) -> Fraction:
    """A number in the base unit, or amounts with units: '110 kg', '1 month, 2 weeks'."""
    text = normalize_text(text).replace(" and ", " ")
    if text.startswith("-") and text[1:2].isdigit():
        raise ValueError("This can't be negative.")
    parts = list(_AMOUNT_AND_UNIT.finditer(text))
    unreadable = ValueError(f"Write it like {example}.")
    if not parts or "".join(part[0] for part in parts) != text:
        raise unreadable
    total = Fraction(0)
    for part in parts:
        unit = (part[2] or "").strip(" .")
        size = units.get(unit) or units.get(unit.removesuffix("s"))
        if not unit and len(parts) == 1:
            size = 1
        if not size:
            raise unreadable
        try:
            total += _unsigned(part[1].strip()) * size
        except ValueError:
            raise unreadable from None
    return total


def parse_money(text: str) -> Fraction:
    """200,000 · 200k · 1.5 million credits"""
    if normalize_text(text).rstrip("s").endswith((*"0123456789", "cr", "credit")) and "illion" not in text:
        refuse_dotted_thousands(text)
    return parse_quantity(text, _MONEY, "200,000 or 200k")


def parse_multiplier(text: str) -> Fraction:
    """x2 · ×2 · 2x · class 2 · 2"""
    try:
        return parse_number(normalize_text(text).removeprefix("class").strip("x×* "))
    except ValueError:
        raise ValueError("Write a multiplier, like x2.") from None


def parse_dice(text: str) -> Dice:
    """A dice code, or its shorthands: '4' and '4+1' without the D, '+2' for pips alone."""
    text = normalize_text(text)
    if shorthand := re.fullmatch(r"([0-9]+)? *(\+ *[0-9]+)?", text):
        text = f"{shorthand[1] or 0}D{shorthand[2] or ''}"
    return Dice.parse(text)
