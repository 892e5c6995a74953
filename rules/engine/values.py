"""The scalar types of a ship file, each with its limit."""

import re
from decimal import Decimal
from fractions import Fraction
from typing import Annotated, Any

from pydantic import (
    AfterValidator,
    PlainSerializer,
    PlainValidator,
    StrictStr,
    StringConstraints,
    WithJsonSchema,
)

from rules.dice import Dice

MAX_BYTES = 1024 * 1024
MAX_ROWS = 200
MAX_COUNT = 10_000_000
MAX_TONS = 10**9
MAX_CREDITS = 10**15
MAX_BUDGET = 10**100
MAX_DECIMALS = 24
MAX_TEXT_LENGTH = 200
MAX_LONG_TEXT_LENGTH = 1000

_CONTROL_CHARACTERS = re.compile(r"[\x00-\x1f\x7f-\x9f\u2028\u2029]")


def _exact_number(value: object, maximum: int) -> int | Fraction:
    # A shortcut for the usual case, since comparing Fractions is slow.
    if isinstance(value, Fraction | int) and type(value) is not bool and 0 <= value.numerator <= maximum:
        return value
    if isinstance(value, float):
        value = Decimal(repr(value))
    if isinstance(value, bool) or not isinstance(value, int | Decimal | Fraction):
        raise ValueError(
            "This must be a number, with no quotes." if isinstance(value, str) else "This must be a number."
        )
    if isinstance(value, Decimal) and not value.is_finite():
        raise ValueError("This must be a finite number.")
    if value < 0:
        raise ValueError("This can't be negative.")
    if value > maximum:
        raise ValueError(f"This can be at most {maximum:,}." if maximum < MAX_BUDGET else "This is too large.")
    if not isinstance(value, Decimal):
        return value
    if not value:
        return 0
    # Checked first, because 1e-999999 as a Fraction takes seconds to build.
    if abs(int(value.as_tuple().exponent)) > (MAX_DECIMALS if value < 1 else MAX_TEXT_LENGTH):
        raise ValueError(f"This can have at most {MAX_DECIMALS} decimal places.")
    return Fraction(value)


class BoundedInteger:
    """Marks an int as a whole number within bounds. 3.0 counts; "3" and true don't."""

    def __init__(self, maximum: int, minimum: int = 0) -> None:
        self.minimum = minimum
        self.maximum = maximum

    def check(self, value: object) -> int:
        if self.minimum == self.maximum and value != self.maximum:
            raise ValueError(f"This must be {self.maximum}.")
        exact = _exact_number(value, self.maximum)
        if exact.denominator != 1:
            raise ValueError("This must be a whole number.")
        if exact < self.minimum:
            raise ValueError(f"This must be at least {self.minimum}.")
        return exact.numerator

    def __get_pydantic_core_schema__(self, source: Any, handler: Any) -> Any:
        schema = WithJsonSchema({"type": "integer", "minimum": self.minimum, "maximum": self.maximum})
        return handler.generate_schema(Annotated[int, PlainValidator(self.check), schema])


def json_number(value: Fraction) -> int | float:
    return value.numerator if value.denominator == 1 else float(value)


class BoundedDecimal:
    """Marks a Fraction as a JSON number read as an exact decimal."""

    def __init__(self, maximum: int, *, positive: bool = False) -> None:
        self.maximum = maximum
        self.positive = positive

    def check(self, value: object) -> Fraction:
        exact = Fraction(_exact_number(value, self.maximum))
        if self.positive and not exact:
            raise ValueError("This must be more than 0.")
        return exact

    def __get_pydantic_core_schema__(self, source: Any, handler: Any) -> Any:
        floor = "exclusiveMinimum" if self.positive else "minimum"
        schema = WithJsonSchema({"type": "number", floor: 0, "maximum": self.maximum})
        dump = PlainSerializer(json_number)
        return handler.generate_schema(Annotated[object, PlainValidator(self.check), dump, schema])


def _read_dice(value: object) -> Dice:
    if isinstance(value, Dice):
        return value
    if not isinstance(value, str):
        raise ValueError('Dice must be text, like "4D+1".')
    return Dice.parse(value)


def one_line(text: str) -> str:
    return _CONTROL_CHARACTERS.sub(" ", text).strip()


Count = Annotated[int, BoundedInteger(MAX_COUNT)]
Tons = Annotated[Fraction, BoundedDecimal(MAX_TONS)]
Credits = Annotated[Fraction, BoundedDecimal(MAX_CREDITS)]
Positive = Annotated[Fraction, BoundedDecimal(MAX_COUNT, positive=True)]
DiceCode = Annotated[
    Dice,
    PlainValidator(_read_dice),
    PlainSerializer(str, return_type=str),
    WithJsonSchema({"type": "string", "pattern": r"^[0-9]+[Dd](\+[0-9]+)?$", "examples": ["4D+1"]}),
]
Text = Annotated[StrictStr, StringConstraints(max_length=MAX_TEXT_LENGTH), AfterValidator(one_line)]
LongText = Annotated[StrictStr, StringConstraints(max_length=MAX_LONG_TEXT_LENGTH), AfterValidator(one_line)]
PartKey = Annotated[StrictStr, StringConstraints(max_length=64)]
RowId = Annotated[StrictStr, StringConstraints(pattern=r"^[A-Za-z0-9_-]{1,40}$")]
