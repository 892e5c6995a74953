"""A D6 ship's stats after effects. Its prices and caps use what was bought, which is in the spec."""

from rules.d6.pricing import D6Calculation
from rules.engine.custom_rules.stats import StatValue


def stats(calculation: D6Calculation) -> dict[str, StatValue]:
    spec = calculation.spec
    effects = calculation.effects
    return {
        "hull": effects.dice("hull", spec.hull),
        "space": effects.whole("space", spec.space),
        "total": calculation.total,
    }
