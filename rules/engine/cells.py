"""Column types of the rule tables. Each reads text as people type it, and writes one canonical form."""

from dataclasses import dataclass
from decimal import Decimal
from fractions import Fraction
from typing import Annotated, Any

from pydantic import AfterValidator, PlainSerializer, PlainValidator, StringConstraints

from rules.dice import Dice
from rules.engine import display
from rules.engine.parsing import (
    normalize_text,
    parse_dice,
    parse_money,
    parse_number,
    parse_whole,
    refuse_dotted_thousands,
)
from rules.engine.values import one_line

# These bounds keep every figure of the largest allowed ship inside a JSON float.
MAX_CELL_VALUE = 10**12
MAX_DENOMINATOR = 10**6


class CellType:
    def read(self, text: str) -> Any:
        raise NotImplementedError

    def store(self, value: Any) -> str | int:
        return str(value)

    def show(self, value: Any) -> str:
        return str(value)

    def _check(self, value: object) -> Any:
        if isinstance(value, bool) or not isinstance(value, str | int | float | Decimal | Fraction | Dice):
            raise ValueError("This must be text or a number.")
        return self.read(str(value))

    def __get_pydantic_core_schema__(self, source: Any, handler: Any) -> Any:
        read = PlainValidator(self._check)
        return handler.generate_schema(Annotated[object, read, PlainSerializer(self.store)])


@dataclass(frozen=True)
class WholeCell(CellType):
    minimum: int = 0
    maximum: int = MAX_CELL_VALUE

    def read(self, text: str) -> int:
        value = parse_whole(text)
        if not self.minimum <= value <= self.maximum:
            raise ValueError(f"This must be from {display.number(self.minimum)} to {self.maximum:,}.")
        return value

    def store(self, value: int) -> int:
        return value

    def show(self, value: int) -> str:
        return display.signed(value) if self.minimum < 0 else display.number(value)


@dataclass(frozen=True)
class AmountCell(CellType):
    positive: bool = False
    maximum: int = MAX_CELL_VALUE

    def read(self, text: str) -> Fraction:
        value = self._parse(text)
        if value < 0 or (self.positive and not value):
            raise ValueError("This must be more than 0." if self.positive else "This can't be negative.")
        if value > self.maximum:
            raise ValueError(f"This can be at most {self.maximum:,}.")
        if value.denominator > MAX_DENOMINATOR:
            raise ValueError("Use at most six decimal places, or a fraction like 1/3.")
        return value

    def _parse(self, text: str) -> Fraction:
        return parse_number(text)

    def show(self, value: Fraction) -> str:
        return display.fraction(value)


class PriceCell(AmountCell):
    def _parse(self, text: str) -> Fraction:
        if normalize_text(text)[-1:].isalpha():
            return parse_money(text)
        refuse_dotted_thousands(text)
        return parse_number(text)


class ShareCell(AmountCell):
    def _parse(self, text: str) -> Fraction:
        text = normalize_text(text)
        return parse_number(text[:-1]) / 100 if text.endswith("%") else parse_number(text)

    def read(self, text: str) -> Fraction:
        value = super().read(text)
        if value > 1 and "%" not in normalize_text(text):
            raise ValueError("Add the % sign to a percentage, like 10%.")
        return value

    def store(self, value: Fraction) -> str:
        return f"{value * 100}%"

    def show(self, value: Fraction) -> str:
        return f"{display.fraction(value * 100)}%"


class DiceCell(CellType):
    def read(self, text: str) -> Dice:
        if not text.strip():
            raise ValueError("Write dice like 4D or 4D+1.")
        return parse_dice(text)


@dataclass(frozen=True)
class ForeignKeyTo:
    """Says that a column holds the key of a row in `table`."""

    table: str


class ChoiceLabels:
    """A switch's choices as people say them, in the order of its Literal."""

    def __init__(self, *words: str) -> None:
        self.words = words


Whole = Annotated[int, WholeCell()]
AtLeastOne = Annotated[int, WholeCell(minimum=1)]
Modifier = Annotated[int, WholeCell(minimum=-1000, maximum=1000)]
Amount = Annotated[Fraction, AmountCell()]
Price = Annotated[Fraction, PriceCell()]
Divisor = Annotated[Fraction, AmountCell(positive=True)]
Share = Annotated[Fraction, ShareCell()]
PositiveShare = Annotated[Fraction, ShareCell(positive=True)]
DiceValue = Annotated[Dice, DiceCell()]
ShortText = Annotated[str, StringConstraints(max_length=300), AfterValidator(one_line)]
Key = Annotated[str, StringConstraints(pattern=r"^[a-z0-9][a-z0-9_-]{0,63}$")]
