"""The stats of a ship, after effects."""

from rules.engine.custom_rules.stats import StatValue
from rules.exalted.pricing import ExaltedCalculation


def stats(calculation: ExaltedCalculation) -> dict[str, StatValue]:
    return {"total": calculation.total}
