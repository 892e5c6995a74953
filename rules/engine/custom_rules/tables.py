"""The base of each system's tables, which gives them effects and limits."""

from collections import defaultdict
from collections.abc import Mapping
from functools import cached_property
from typing import ClassVar, NamedTuple, Self, cast

from pydantic import model_validator

from rules.engine.arithmetic import Exact
from rules.engine.custom_rules.checks import RuleChecker
from rules.engine.custom_rules.rows import Effect, Limit
from rules.engine.custom_rules.stats import StatType
from rules.engine.tables import Origin, Row, Tables, in_use


class StatChange(NamedTuple):
    stat: str
    is_addition: bool
    amount: Exact


def _stat_change(effect: Effect) -> StatChange:
    value = effect.amount.value
    return StatChange(effect.stat, effect.change == "add", value.numerator if value.denominator == 1 else value)


class TablesWithRules(Tables):
    """A subclass declares `effects` and `limits` itself, so that they come after its parts."""

    stat_types: ClassVar[Mapping[str, StatType]]

    @cached_property
    def parts(self) -> dict[str, Row]:
        """Every row that a ship can pick, retired ones too, by `table.key`."""
        return {
            f"{table}.{key}": row
            for table, row_type in self.row_types().items()
            if row_type.is_part
            for key, row in self.table(table).items()
        }

    @cached_property
    def effects_by_part(self) -> dict[str, list[Effect]]:
        found = defaultdict(list)
        for effect in in_use(self._effects):
            found[effect.part].append(effect)
        return dict(found)

    @cached_property
    def changes_by_part(self) -> dict[str, list[StatChange]]:
        """Each part's effects as plain numbers, whole where they can be, since ints add far faster than fractions."""
        return {part: [_stat_change(effect) for effect in effects] for part, effects in self.effects_by_part.items()}

    @cached_property
    def has_house_numbers(self) -> bool:
        """Whether there are house values apart from effects and limits, which change no price."""
        tables = (self.table(name) for name in self.row_types() if name not in ("effects", "limits"))
        return any(row.origin is Origin.HOUSE for table in tables for row in table.values())

    @cached_property
    def limits_in_use(self) -> list[Limit]:
        return in_use(self._limits)

    def part_name(self, row: Row) -> str:
        """As `table.key`."""
        table = next(table for table, row_type in self.row_types().items() if row_type is type(row))
        return f"{table}.{row.key}"

    def limits_on(self, part: str) -> list[Limit]:
        """The limits that count this part, or hold for a ship that has it."""
        return [limit for limit in self.limits_in_use if part in (*limit.subject.split(), *limit.when.split())]

    @property
    def _effects(self) -> Mapping[str, Effect]:
        return cast(Mapping[str, Effect], self.table("effects"))

    @property
    def _limits(self) -> Mapping[str, Limit]:
        return cast(Mapping[str, Limit], self.table("limits"))

    @model_validator(mode="after")
    def _check_custom_rules(self) -> Self:
        checker = RuleChecker(self.parts, self.stat_types)
        checker.check_effects(self._effects.values())
        checker.check_limits(self._limits.values())
        return self
