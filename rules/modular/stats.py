"""The stats of a ship, after effects."""

from rules.engine.custom_rules.stats import StatValue
from rules.modular.pricing import ModularCalculation


def stats(calculation: ModularCalculation) -> dict[str, StatValue]:
    return {"total": calculation.total}
