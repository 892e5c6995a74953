"""Numbers and names as people read them."""

from functools import lru_cache

from rules.engine.arithmetic import Exact, divide_half_up

_FRACTION_GLYPHS = {
    (1, 2): "½", (1, 3): "⅓", (2, 3): "⅔", (1, 4): "¼", (3, 4): "¾", (1, 6): "⅙", (5, 6): "⅚",
    (1, 8): "⅛", (3, 8): "⅜", (5, 8): "⅝", (7, 8): "⅞",
}  # fmt: skip
# In exported text, starts the rest of a line that was too long for one chat message.
CONTINUED = "… "
_EXACT_PLACES = 6


def number(value: Exact, places: int = _EXACT_PLACES) -> str:
    """1,250 or 2.208997: grouped, and rounded to at most `places` decimals."""
    return _ratio_text(*value.as_integer_ratio(), places)


# Cached, since most numbers are a table's prices. Two ints hash far faster than a Fraction.
@lru_cache(maxsize=4096)
def _ratio_text(numerator: int, denominator: int, places: int) -> str:
    sign = "−" if numerator < 0 else ""
    if denominator == 1:
        return f"{sign}{abs(numerator):,}"
    scaled = divide_half_up(abs(numerator) * 10**places, denominator)
    whole, part = divmod(scaled, 10**places)
    decimals = f"{part:0{places}}".rstrip("0")
    return f"{sign}{whole:,}.{decimals}" if decimals else f"{sign}{whole:,}"


def places_to_distinguish(one: Exact, other: Exact, least: int = _EXACT_PLACES) -> int:
    """Enough decimals to show that two values differ, so that one just past its limit doesn't look equal to it."""
    places = least
    while one != other and _scaled(one, places) == _scaled(other, places):
        places += 1
    return places


def _scaled(value: Exact, places: int) -> int:
    return divide_half_up(value.numerator * 10**places, value.denominator)


def nonzero(value: Exact) -> str:
    """Like `number`, but a tiny value never reads as 0."""
    return number(value, places_to_distinguish(value, 0))


def fraction(value: Exact) -> str:
    """4½ or 1 3/16, and a decimal where that is the natural form. Never rounded."""
    whole, part = divmod(value.numerator, value.denominator)
    if glyph := _FRACTION_GLYPHS.get((part, value.denominator)):
        return f"{whole:,}{glyph}" if whole else glyph
    if value.denominator != 16 and 10**_EXACT_PLACES % value.denominator == 0:
        return number(value)
    return f"{whole:,} {part}/{value.denominator}" if whole else f"{part}/{value.denominator}"


def signed(value: Exact) -> str:
    return number(value) if value < 0 else f"+{number(value)}"


def percent(share: Exact) -> str:
    return f"{number(share * 100, 2)}%"


def chance(share: Exact) -> str:
    """To a tenth of a percent, but never rounded to 0% or 100%."""
    shown = number(share * 100, 1)
    if shown in ("0", "100") and 0 < share < 1:
        return "<0.1%" if shown == "0" else ">99.9%"
    return f"{shown}%"


def counted(count: Exact, singular: str, plural: str = "") -> str:
    shown = number(count, 2)
    if shown in ("1", "−1"):
        return f"{shown} {singular}"
    return f"{shown} {plural or singular + 's'}"


def name_with_count(count: int, name: str) -> str:
    return name if count == 1 else f"{name} × {count:,}"


def join_with_or(options: list[str]) -> str:
    """'1, 2 or 4'"""
    if len(options) < 2:
        return "".join(options)
    return f"{', '.join(options[:-1])} or {options[-1]}"


def tons(value: Exact, places: int = _EXACT_PLACES) -> str:
    if 0 < abs(value.numerator) < value.denominator:
        return f"{number(value * 1000, places_to_distinguish(value, 0, places) - 3)} kg"
    return f"{number(value, places)} {'ton' if value == 1 else 'tons'}"


def with_article(name: str) -> str:
    """'a starfighter', 'an incredible frame'."""
    name = name if name[:2].isupper() else name[:1].lower() + name[1:]
    return f"{'an' if name[:1] in 'aeiouAEIOU' else 'a'} {name}"


def capitalize_first(text: str) -> str:
    return text[:1].upper() + text[1:]
