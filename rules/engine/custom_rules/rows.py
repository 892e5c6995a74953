"""A row of the effects table, and a row of the limits table."""

from typing import Annotated, Literal

from pydantic import Field

from rules.engine.cells import ChoiceLabels, ShortText
from rules.engine.custom_rules.cells import AmountOrDice, PartName, PartNames, StatName, StatOrPartNames
from rules.engine.tables import Row


class Effect(Row):
    title = "Effect"
    plural = "Effects"
    needs_a_name = False

    name: ShortText = ""
    part: PartName
    stat: StatName
    change: Annotated[Literal["add", "multiply"], ChoiceLabels("Each adds", "Multiplies by")] = "add"
    amount: AmountOrDice = Field(description="Such as 1D, -1 or 1/2. On a stat in dice, a plain number is pips.")


class Limit(Row):
    title = "Limit"
    plural = "Limits"
    needs_a_name = False

    name: ShortText = ""
    subject: StatOrPartNames = Field(description="One stat, or parts whose counts are added.")
    test: Annotated[Literal["at-most", "at-least"], ChoiceLabels("At most", "At least")]
    amount: AmountOrDice
    per: StatOrPartNames = Field("", description="The amount is multiplied by this stat, or by these parts' count.")
    when: PartNames = Field("", description="The limit holds only for a ship with one of these.")
    level: Annotated[Literal["error", "advice"], ChoiceLabels("An error", "Advice")] = "error"
