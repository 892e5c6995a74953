"""The first value in a stat block's text. Each reader raises ValueError if it finds none."""

import re
from fractions import Fraction
from typing import NamedTuple

from rules.d6.importer.vocabulary import WORDS
from rules.dice import Dice
from rules.engine.arithmetic import round_half_up

_GROUPED = r"[0-9]{1,3}(?:(?:, ?|[. '])[0-9]{3}(?![0-9]))+(?:\.[0-9]{1,6})?"
_DECIMAL_COMMA = r"(?:[0-9]{1,3}(?:\.[0-9]{3})+|[0-9]{1,3}),[0-9]{1,2}(?![0-9]|,[0-9])"
_NUMBER = _DECIMAL_COMMA + "|" + _GROUPED + r"|[0-9]{0,18}\.[0-9]{1,6}|[0-9]{1,18}"
_FACTORS = {"thousand": 10**3, "k": 10**3, "million": 10**6, "mil": 10**6, "billion": 10**9, "bn": 10**9}
_FIGURE = re.compile(rf"(?<![0-9])({_NUMBER})(?: ?/ ?([1-9])(?![0-9]))? ?(?:(thousand|[mb]illion|mil\b|bn\b|k\b)s?)?")
# "1,500,00" has lost a digit and "100,0000" has gained one, so neither 1,500 nor 100 is meant.
_BADLY_GROUPED = re.compile(r"[0-9]+,[0-9]{4}|[0-9]+(?:,[0-9]{3})+(?:[0-9]|,[0-9]{1,2}(?![0-9]))")
_USED = r"(?:used|second.?hand)"
_AMOUNT_OF_MONEY = r"[0-9][0-9,. ]{0,20}(?:[mb]illions?|[km]\b)? ?(?:credits|cr)?\.? ?[(-]? ?"
# A count that needs no explaining.
PLAIN_COUNT = r"(?:[0-9]{1,3}(?:,[0-9]{3})+|[0-9]*)"
# The digits of a name, as in "R2" or "Z-95", count nothing.
_END_OF_A_NAME = re.compile(r"(?:[a-wyz]|[a-z]-)$")
_THREE_AFTER_A_POINT = re.compile(r"[1-9][0-9]{0,2}\.[0-9]{3}")
_DICE = re.compile(
    r"(?<![0-9])(?<![0-9]\.)([0-9]{1,3}) ?d6?(?![a-z])(?: ?\+ ?([0-9])(?![0-9]| ?d\b))?|^\+ ?([0-9])(?! ?d)"
)
_MINUS_FIRST = re.compile(r"(?:[^0-9]*[ (])?[-−–][0-9]")
_NOTHING = re.compile(r"(?:none|no|not|nil|n/?a|0)\b(?![.,/][0-9])|[-–—]*\.?$")
_NUMBER_WORDS = {word: value for value, word in enumerate(WORDS["numbers"], start=1)}
_NUMBER_WORDS |= {word: 10 * value for value, word in enumerate(WORDS["tens"], start=2)}
_IN_WORDS = re.compile(
    rf"\b({'|'.join(WORDS['tens'])})[ -]({'|'.join(WORDS['numbers'][:9])})\b|\b({'|'.join(_NUMBER_WORDS)})\b"
)
_HUNDREDS = re.compile(r"\b(?:([0-9]{1,2})|a) (hundred|dozen)\b(?:(?: and)? ([0-9]{1,2})\b)?")
# A scan reads 0 as O, and 1 as l or I.
_OCR_MISTAKES = re.compile(
    r"(?<![A-Za-z])(?:[OolI](?= ?D\b)|(?<=[0-9,])[Ol]+(?![A-Za-z])|(?<=[D]\+)[lI]\b|[lI](?=[0-9]))"
    r"|(?<=\b[xX])[lI]+(?![A-Za-z])"
)
# Normalizing the text has turned 1¼ into 11⁄4.
_MIXED_FRACTION = re.compile(r"(?<![0-9.])(?:([0-9]{1,6}) (?:and )?([1-7])/([2-8])|([0-9]{0,6}) ?([1-9])⁄([2-9]))\b")
_HALF = re.compile(r"(?:\b([0-9]{1,6}) and (?:a |1[ -])|^(?:a |1[ -])?)half(?: an?\b)?")
_OCR_CORRECTIONS = str.maketrans("OolI", "0011")


class Figure(NamedTuple):
    value: Fraction
    # The text up to the next figure.
    after: str
    # Whether it is written like 8.415, which could also be 8,415.
    is_ambiguous: bool


def in_digits(text: str) -> str:
    """In lower case, with numbers for their words and a scan's mistakes put right."""
    text = _OCR_MISTAKES.sub(lambda match: match[0].translate(_OCR_CORRECTIONS), text).lower()
    text = _IN_WORDS.sub(lambda match: str(sum(_NUMBER_WORDS[word] for word in match.groups() if word)), text)
    return _HUNDREDS.sub(_hundreds_in_digits, text)


def _hundreds_in_digits(match: re.Match[str]) -> str:
    size = 100 if match[2] == "hundred" else 12
    return str(int(match[1] or 1) * size + int(match[3] or 0))


def _fraction_in_decimals(match: re.Match[str]) -> str:
    whole, numerator, denominator = match.groups()[:3] if match[2] else match.groups()[3:]
    return f"{int(whole or 0) + int(numerator) / int(denominator):.6f}"


def _in_decimals(text: str) -> str:
    text = _HALF.sub(lambda match: f"{match[1] or 0}.5", in_digits(text))
    return _MIXED_FRACTION.sub(_fraction_in_decimals, text)


def is_negative(text: str) -> bool:
    """Whether its first number has a minus sign. A dash with a space after it is only punctuation."""
    return bool(_MINUS_FIRST.match(in_digits(text)))


def means_none(text: str) -> bool:
    return bool(_NOTHING.match(text.lower()))


def _value(match: re.Match[str], *, fractions: bool) -> Fraction:
    """Where a value may be a fraction, 8.415 is a decimal. In a count it is thousands."""
    digits = match[1]
    if re.fullmatch(_DECIMAL_COMMA, digits):
        digits = digits.replace(".", "").replace(",", ".")
    elif digits.count(".") > 1 or (_THREE_AFTER_A_POINT.fullmatch(digits) and not (fractions or match[3])):
        digits = digits.replace(".", "")
    value = Fraction(re.sub(r"[, ']", "", digits)) * _FACTORS.get(match[3], 1)
    return value / int(match[2]) if fractions and match[2] and value < int(match[2]) else value


def _first_number(text: str, *, fractions: bool = False) -> tuple[Fraction, str]:
    """The first number, and the text after it."""
    text = _in_decimals(text) if fractions else in_digits(text)
    if is_negative(text) or (match := _FIGURE.search(text)) is None:
        raise ValueError
    return _value(match, fractions=fractions), text[match.end() :]


def figures(text: str) -> list[Figure]:
    """Every amount in the text, in order."""
    if is_negative(text):
        raise ValueError
    plain = _in_decimals(text)
    matches = [match for match in _FIGURE.finditer(plain) if not _END_OF_A_NAME.search(plain[: match.start()][-2:])]
    if not matches or any(_BADLY_GROUPED.match(plain, match.start()) for match in matches):
        raise ValueError
    ends = [*(match.start() for match in matches[1:]), len(plain)]
    return [
        Figure(
            value=_value(match, fractions=True),
            after=plain[match.end() : end].strip(),
            is_ambiguous=bool(_THREE_AFTER_A_POINT.fullmatch(match[1]) and not match[3]),
        )
        for match, end in zip(matches, ends, strict=True)
    ]


def count(text: str) -> int:
    return 0 if means_none(text) else round_half_up(_first_number(text)[0])


def speed(text: str) -> int:
    """Not dice, a weapon's range or km/h."""
    if re.match(r"[0-9]+ ?(?:d\b|d\+|-[0-9]+ ?/|km|; ?[0-9,]+ ?km)", in_digits(text)):
        raise ValueError
    return count(text)


def dice(text: str) -> Dice:
    if is_negative(text):
        raise ValueError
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


def price(text: str) -> Fraction | None:
    """The new price. One that is only second-hand, or of a ship that isn't for sale, is refused."""
    plain = in_digits(text)
    marked = re.search(rf"(?:^|[;(/] ?|, |\) )({_AMOUNT_OF_MONEY})new|new: ?([0-9].{{0,30}})", plain)
    if re.fullmatch(r"(?:none|n/?a|0)?\W*", plain):
        return None
    if not marked and re.match(rf"no|un(?:known|ique)|{_AMOUNT_OF_MONEY}{_USED}(?!:? ?[0-9])|{_USED}", plain):
        raise ValueError
    # "45,00" has lost a digit.
    if re.match(r"[0-9]{1,3},[0-9]{2}(?![0-9,]| ?[mbk])", plain):
        raise ValueError
    amount = marked[1] or marked[2] if marked else plain
    value, rest = _first_number(amount)
    if rest.startswith("trillion") or _BADLY_GROUPED.match(re.sub(r"^[^0-9]*", "", amount)):
        raise ValueError
    # Only in a price is "m" millions and not meters.
    return value * (10**6 if re.match(r"m\b", rest) else 1) or None


def has_negative_dice(sensor_text: str) -> bool:
    return is_negative(sensor_text.partition("/")[2])


def sensor(text: str) -> tuple[Fraction, Dice] | None:
    if means_none(text) and not text.startswith("0"):
        return None
    plain = in_digits(text)
    if match := re.match(r"([0-9] ?d[+0-9 ]{0,4})/ ?([0-9]{1,6})(?![0-9]| ?d)", plain):
        reach = Fraction(match[2])
        rating = dice(match[1])
    elif match := re.match(r"([0-9][0-9,]{0,8}(?:\.[0-9]{1,6})?)[a-z ]{0,10}?[/\\,;(| −–-]+(\+?[0-9].{0,20})", plain):
        reach = _first_number(match[1])[0]
        rating = Dice() if has_negative_dice(plain) else dice(match[2])
    elif re.fullmatch(r"[0-9]{1,6}\W*", plain):
        reach = _first_number(plain)[0]
        rating = Dice()
    else:
        raise ValueError
    return (reach, rating) if reach else None
