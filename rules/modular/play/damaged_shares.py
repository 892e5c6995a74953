"""How much of each of a modular vessel's price lines is damaged, which lowers what a shipyard pays for it."""

from fractions import Fraction

from rules.modular.play.current_stats import ModularCurrentStats
from rules.modular.play.state import ModularVessel
from rules.play.row_keys import rows_by_key


def module_fields(stats: ModularCurrentStats) -> dict[str, str]:
    """The builder's field for each key of `stats.modules`."""
    spec = stats.built.spec
    fields = {key: module.part or key for key, module in stats.modules.items()}
    fields |= {f"shield-{index}": f"shields.{index}" for index in range(len(spec.shields))}
    fields |= {key: f"weapons.{index}" for index, key in enumerate(rows_by_key("weapon", spec.weapons))}
    fields |= {key: f"custom.{index}" for index, key in enumerate(rows_by_key("custom", spec.custom))}
    return fields


def damaged_shares(vessel: ModularVessel) -> dict[str, Fraction]:
    stats = ModularCurrentStats(vessel)
    fields = module_fields(stats)
    shares = {}
    for key, module in stats.modules.items():
        bought = module.fitted - module.standard_count
        if (damaged := bought - stats.working(key)) > 0:
            shares[fields[key]] = Fraction(damaged, bought)
    return shares
