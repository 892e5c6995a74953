"""What a ship's parts do to its stats. Additions come first and multipliers after, so row order never matters."""

from collections import defaultdict
from collections.abc import Mapping
from functools import cached_property
from typing import NamedTuple, TypeVar

from rules.dice import Dice
from rules.engine import display
from rules.engine.arithmetic import Exact
from rules.engine.custom_rules.rows import Effect
from rules.engine.custom_rules.sentences import amount_text
from rules.engine.custom_rules.tables import TablesWithRules

NumberT = TypeVar("NumberT", int, Exact)


class FittedEffect(NamedTuple):
    effect: Effect
    # How many of its part the ship has.
    fitted: int


class ShipEffects:
    """Each method takes the value that the rules give for a stat."""

    def __init__(self, tables: TablesWithRules, part_counts: Mapping[str, int], unaffected_stat: str = "") -> None:
        self._tables = tables
        self._part_counts = part_counts
        self._additions: dict[str, Exact] = {}
        self._multipliers: dict[str, Exact] = {}
        changes_by_part = tables.changes_by_part
        for part, count in part_counts.items():
            for stat, is_addition, amount in changes_by_part.get(part, ()):
                if is_addition:
                    self._additions[stat] = self._additions.get(stat, 0) + amount * count
                elif stat in self._multipliers:
                    self._multipliers[stat] *= amount
                else:
                    self._multipliers[stat] = amount
        self.changed_stats = {*self._additions, *self._multipliers} - {unaffected_stat}

    @cached_property
    def by_stat(self) -> dict[str, list[FittedEffect]]:
        found = defaultdict(list)
        for part, count in self._part_counts.items():
            for effect in self._tables.effects_by_part.get(part, ()):
                found[effect.stat].append(FittedEffect(effect, count))
        return dict(found)

    def dice(self, stat: str, base: Dice) -> Dice:
        return Dice(self.whole(stat, base.pips)) if stat in self.changed_stats else base

    def whole(self, stat: str, base: int) -> int:
        if stat not in self.changed_stats:
            return base
        total = base + self._additions.get(stat, 0)
        multiplier = self._multipliers.get(stat, 1)
        return self._within_range(stat, total * multiplier.numerator // multiplier.denominator, base)

    def exact(self, stat: str, base: Exact) -> Exact:
        if stat not in self.changed_stats:
            return base
        total = base + self._additions.get(stat, 0)
        if stat in self._multipliers:
            total *= self._multipliers[stat]
        return self._within_range(stat, total, base)

    def _within_range(self, stat: str, value: NumberT, base: NumberT) -> NumberT | int:
        stat_type = self._tables.stat_types[stat]
        if 0 <= value <= stat_type.maximum_in_units:
            return value
        most = max(stat_type.maximum_in_units, base)
        least = -most if stat_type.can_be_negative else 0
        return min(max(value, least), most)

    def working(self, stat: str, base: str) -> str:
        """Such as "4D bought + 1D Armor plating", for the base "4D bought". Empty if no effect changes the stat."""
        if stat not in self.changed_stats:
            return ""
        in_order = sorted(self.by_stat[stat], key=lambda each: (each.effect.part, each.effect.key))
        additions = [self._addition(each) for each in in_order if each.effect.change == "add"]
        multipliers = [self._multiplier(each.effect) for each in in_order if each.effect.change == "multiply"]
        total = " ".join((base, *additions))
        if additions and multipliers:
            total = f"({total})"
        return " ".join((total, *multipliers))

    def _addition(self, fitted_effect: FittedEffect) -> str:
        effect, fitted = fitted_effect
        sign = "−" if effect.amount.value < 0 else "+"
        amount = amount_text(abs(effect.amount), self._tables.stat_types[effect.stat])
        part = display.name_with_count(fitted, self._tables.parts[effect.part].name)
        return f"{sign} {amount} {part}"

    def _multiplier(self, effect: Effect) -> str:
        return f"× {effect.amount} {self._tables.parts[effect.part].name}"
