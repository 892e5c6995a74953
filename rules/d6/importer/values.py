"""The first value in a stat block's text. Each reader raises ValueError if it finds none."""

import re
from collections.abc import Mapping
from fractions import Fraction

from rules.d6.importer.vocabulary import WORDS
from rules.dice import Dice
from rules.engine.arithmetic import Exact, round_half_up

_GROUPED = r"[0-9]{1,3}(?:(?:, ?|[. '])[0-9]{3}(?![0-9]))+(?:\.[0-9]{1,6})?"
_NUMBER = _GROUPED + r"|[0-9]{1,2},[0-9]{1,2}(?![0-9])|[0-9]{0,18}\.[0-9]{1,6}|[0-9]{1,18}"
_FIGURE = re.compile(rf"(?<![0-9])({_NUMBER})(?: ?/ ?([1-9])(?![0-9]))? ?(million|mil\b|billion|thousand)?")
_FACTORS = {"thousand": 10**3, "million": 10**6, "mil": 10**6, "billion": 10**9}
_DICE = re.compile(r"(?<![0-9])([0-9]{1,3}) ?d6?(?![a-z])(?: ?\+ ?([0-9])(?![0-9]| ?d\b))?|^\+ ?([0-9])(?! ?d)")
_NOTHING = re.compile(r"(?:none|no|not|nil|n/?a|0)\b(?![.,/][0-9])|[-–—]*\.?$")
_NUMBER_WORDS = {word: value for value, word in enumerate(WORDS["numbers"], start=1)}
_NUMBER_WORDS |= {word: 10 * value for value, word in enumerate(WORDS["tens"], start=2)}
_IN_WORDS = re.compile(
    rf"\b({'|'.join(WORDS['tens'])})[ -]({'|'.join(WORDS['numbers'][:9])})\b|\b({'|'.join(_NUMBER_WORDS)})\b( hundred)?"
)
# A scan reads 0 as O, and 1 as l or I.
_OCR_MISTAKES = re.compile(
    r"(?<![A-Za-z])(?:[OolI](?= ?D\b)|(?<=[0-9,])[Ol]+(?![A-Za-z])|(?<=[D]\+)[lI]\b|[lI](?=[0-9]))"
    r"|(?<=\b[xX])[lI]+(?![A-Za-z])"
)
_AND_A_HALF = re.compile(r"([0-9]) (?:1/2|and a half|and 1 half)")
_OCR_CORRECTIONS = str.maketrans("OolI", "0011")


def in_digits(text: str) -> str:
    def digits(match: re.Match[str]) -> str:
        return str(sum(_NUMBER_WORDS[word] for word in match.groups()[:3] if word) * (100 if match[4] else 1))

    return _IN_WORDS.sub(digits, _OCR_MISTAKES.sub(lambda match: match[0].translate(_OCR_CORRECTIONS), text).lower())


def means_none(text: str) -> bool:
    return bool(_NOTHING.match(text.lower()))


def _value(match: re.Match[str], *, fractions: bool) -> Fraction:
    digits = match[1]
    if re.fullmatch(r"[0-9]+,[0-9]{1,2}", digits):
        digits = digits.replace(",", ".")
    elif re.fullmatch(r"[1-9][0-9]{0,2}(\.[0-9]{3})+", digits) and (not match[3] or digits.count(".") > 1):
        digits = digits.replace(".", "")
    value = Fraction(re.sub(r"[, ']", "", digits)) * _FACTORS.get(match[3], 1)
    return value / int(match[2]) if fractions and match[2] and value < int(match[2]) else value


def _first_number(text: str, *, fractions: bool = False) -> tuple[Fraction, str]:
    """The first number, and the text after it."""
    if (match := _FIGURE.search(text := in_digits(text))) is None:
        raise ValueError
    return _value(match, fractions=fractions), text[match.end() :]


def count(text: str) -> int:
    return 0 if means_none(text) else round_half_up(_first_number(text)[0])


def speed(text: str) -> int:
    """Not dice, a weapon's range or km/h."""
    if re.match(r"[0-9]+ ?(?:d\b|d\+|-[0-9]+ ?/|km|; ?[0-9,]+ ?km)", in_digits(text)):
        raise ValueError
    return count(text)


def dice(text: str) -> Dice:
    match = _DICE.search(plain := in_digits(text))
    if match and not (match.start() and means_none(text)):
        return Dice.parse(f"{match[1] or 0}D+{match[2] or match[3] or 0}")
    if means_none(text):
        return Dice()
    if bare := re.fullmatch(r"([0-9]{1,2})(?: ?\+ ?([12]))?\W*", plain):
        return Dice.parse(f"{bare[1]}D+{bare[2] or 0}")
    raise ValueError


def multiplier(text: str) -> Fraction | None:
    if means_none(text):
        return None
    return round(_first_number(text, fractions=True)[0], 6) or None


def quantity(text: str, units: Mapping[str, Exact], default_unit: Exact | None = None) -> Fraction:
    """`units` maps a pattern for each unit's name to its size. `default_unit` is for a bare number.

    An amount in a smaller unit just after is added, as in "1 year, 6 months".
    """
    if means_none(text):
        return Fraction(0)
    text = _AND_A_HALF.sub(r"\1.5", in_digits(re.sub(r"^an? ", "1 ", text, flags=re.IGNORECASE)))
    value, rest = _first_number(text, fractions=True)
    words = re.findall(r"[a-z]+", rest[:60])[:4]
    size = next((size for word in words for unit, size in units.items() if re.fullmatch(unit, word)), default_unit)
    if size is None:
        raise ValueError
    more = re.fullmatch(r" ?[a-z]+(?:,| and)? ([0-9]{1,3}) ([a-z]+)\.?", rest)
    smaller = more and next((each for unit, each in units.items() if re.fullmatch(unit, more[2]) and each < size), 0)
    return round(value * size + (int(more[1]) * smaller if more and smaller else 0), 6)


def price(text: str) -> Fraction | None:
    """The new price. One that is only second-hand, or of a ship that isn't for sale, is refused."""
    plain = in_digits(text)
    marked = re.search(
        r"(?:^|[;(] ?|, |\) )([0-9][0-9,. ]{0,20}(?:[mb]illion)?) ?(?:credits|cr)?\.? ?\(?new|new: ?([0-9].{0,30})",
        plain,
    )
    if not re.search("[0-9]", plain):
        return None
    if not marked and re.match(
        r"no|un(?:known|ique)|[0-9][0-9,. ]*(?:[mb]illion ?)?(?:credits ?)?\(?used(?!:? ?[0-9])|used", plain
    ):
        raise ValueError
    value, rest = _first_number(marked[1] or marked[2] if marked else plain)
    return value * {"k": 10**3, "m": 10**6}.get(re.split(r"[^a-z]", rest)[0], 1) or None


def sensor(text: str) -> tuple[Fraction, Dice] | None:
    if means_none(text) and not text.startswith("0"):
        return None
    plain = in_digits(text)
    if match := re.match(r"([0-9] ?d[+0-9 ]{0,4})/ ?([0-9]{1,6})(?![0-9]| ?d)", plain):
        reach = Fraction(match[2])
        rating = dice(match[1])
    elif match := re.match(r"([0-9][0-9,]{0,8}(?:\.[0-9]{1,3})?)[a-z ]{0,10}?[/\\,;(| -]+(\+?[0-9].{0,20})", plain):
        reach = _first_number(match[1])[0]
        rating = dice(match[2])
    elif re.fullmatch(r"[0-9]{1,6}\W*", plain):
        reach = _first_number(plain)[0]
        rating = Dice()
    else:
        raise ValueError
    return (reach, rating) if reach else None
