"""The column types of effects and limits. Whether a name or an amount fits its row is checked with all the tables."""

from dataclasses import dataclass
from fractions import Fraction
from typing import Annotated

from rules.dice import Dice
from rules.engine import display
from rules.engine.cells import MAX_CELL_VALUE, MAX_DENOMINATOR, CellType
from rules.engine.parsing import normalize_text, parse_number, refuse_dotted_thousands

# What the database's column holds.
_MAX_NAMES_LENGTH = 300


@dataclass(frozen=True, slots=True)
class RuleAmount:
    """A number, or dice held as pips. Either may be negative."""

    value: Fraction
    is_dice: bool = False

    def __str__(self) -> str:
        return f"-{abs(self)}" if self.value < 0 else self._unsigned()

    def __abs__(self) -> "RuleAmount":
        return RuleAmount(abs(self.value), self.is_dice)

    def _unsigned(self) -> str:
        return str(Dice(int(self.value))) if self.is_dice else display.fraction(self.value)


class RuleAmountCell(CellType):
    def read(self, text: str) -> RuleAmount:
        text = normalize_text(text).lstrip("x×* ")
        if "d" in text:
            pips = Dice.parse(text.removeprefix("+").removeprefix("-")).pips
            return RuleAmount(Fraction(-pips if text.startswith("-") else pips), is_dice=True)
        refuse_dotted_thousands(text)
        value = parse_number(text)
        if abs(value) > MAX_CELL_VALUE:
            raise ValueError(f"This can be at most {MAX_CELL_VALUE:,}.")
        if value.denominator > MAX_DENOMINATOR:
            raise ValueError("Use at most six decimal places, or a fraction like 1/3.")
        return RuleAmount(value)

    def store(self, amount: RuleAmount) -> str:
        return str(amount if amount.is_dice else amount.value)

    def _check(self, value: object) -> RuleAmount:
        amount: RuleAmount = value if isinstance(value, RuleAmount) else super()._check(value)
        return amount


@dataclass(frozen=True)
class NamesCell(CellType):
    """Parts, written `table.key`, or a stat. They are separated by spaces, and held as that text."""

    parts: bool = False
    stats: bool = False
    many: bool = False

    def read(self, text: str) -> str:
        names = list(dict.fromkeys(text.lower().replace(",", " ").replace(";", " ").split()))
        if len(names) > 1 and not self.many:
            raise ValueError("Choose only one.")
        joined = " ".join(names)
        if len(joined) > _MAX_NAMES_LENGTH:
            raise ValueError("That is too many parts for one row. Split it into two.")
        return joined


AmountOrDice = Annotated[RuleAmount, RuleAmountCell()]
PartName = Annotated[str, NamesCell(parts=True)]
PartNames = Annotated[str, NamesCell(parts=True, many=True)]
StatName = Annotated[str, NamesCell(stats=True)]
StatOrPartNames = Annotated[str, NamesCell(parts=True, stats=True, many=True)]
