"""The panel of a play sheet that says which parts' effects are in force, and which damage has stopped."""

from collections.abc import Mapping
from dataclasses import replace

from rules.engine.custom_rules.rows import Effect
from rules.engine.custom_rules.sentences import amount_text
from rules.engine.custom_rules.tables import TablesWithRules
from rules.engine.display import name_with_count
from rules.engine.reports import Fact, fact
from rules.engine.sheet import Calculation
from rules.engine.tables import origin_of


def effect_facts(ship: Calculation, damaged_parts: Mapping[str, int]) -> list[Fact]:
    """One for each fitted part that has effects. `ship` is as it was built."""
    tables = ship.tables
    facts = []
    for part, fitted in ship.part_counts.items():
        if not (effects := tables.effects_by_part.get(part)):
            continue
        working = max(0, fitted - damaged_parts.get(part, 0))
        # A stopped part shows what the ship has lost.
        changes = ", ".join(_change(effect, working or fitted, tables) for effect in effects)
        name = name_with_count(fitted, tables.parts[part].name)
        facts.append(fact(name, _status(working, fitted), changes, origin_of(*effects)))
    return facts


def _status(working: int, fitted: int) -> str:
    if not working:
        return "Stopped"
    return "In force" if working == fitted else f"{working:,} of {fitted:,} in force"


def _change(effect: Effect, count: int, tables: TablesWithRules) -> str:
    """Such as "Hull +2D", for two parts that each add 1D."""
    stat = tables.stat_types[effect.stat]
    if effect.change == "multiply":
        return f"{stat.label} × {effect.amount}"
    total = replace(effect.amount, value=abs(effect.amount.value) * count)
    sign = "−" if effect.amount.value < 0 else "+"
    return f"{stat.label} {sign}{amount_text(total, stat)}"
