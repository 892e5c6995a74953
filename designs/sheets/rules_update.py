"""What a newer edition would do to a saved ship."""

from dataclasses import dataclass
from typing import Any, Self

from designs.services.waivers import unwaived_errors
from designs.sheets.builder_state import BuilderState
from rules.engine.custom_rules.stats import stat_text
from rules.engine.display import number, signed
from rules.engine.input_errors import InvalidInput
from rules.engine.sheet import Sheet
from rules.engine.system import AnySystem
from rules.engine.tables import Tables
from rules.reader import check_parts


@dataclass(frozen=True)
class RulesUpdate:
    total: str
    change: str
    repriced: list[str]
    changed_stats: list[str]
    new_errors: list[str]
    cleared_errors: list[str]
    legality: str

    @classmethod
    def of(cls, builder_state: BuilderState, tables: Tables) -> Self | None:
        """None if the ship has a part that the new tables lack."""
        try:
            check_parts(builder_state.ship, tables)
        except InvalidInput:
            return None
        old = builder_state.sheet
        new = builder_state.system.evaluate(builder_state.ship, tables)
        old_amounts = {line.field: line.amount for line in old.lines}
        remaining_errors = unwaived_errors(builder_state.ship, new, builder_state.waivers)
        errors_before = {(problem.code, problem.place): problem.message for problem in builder_state.errors}
        errors_after = {(problem.code, problem.place): problem.message for problem in remaining_errors}
        verb = "stay" if bool(errors_before) == bool(errors_after) else "become"
        repriced = [
            f"{line.label}: {number(old_amounts.get(line.field) or 0)} → {number(line.amount)}"
            for line in new.lines
            if line.field and line.amount is not None and line.amount != old_amounts.get(line.field)
        ]
        return cls(
            total=number(new.total),
            change=signed(new.total - old.total) if new.total != old.total else "",
            repriced=repriced,
            changed_stats=_changed_stats(builder_state.system, old, new),
            new_errors=[message for key, message in errors_after.items() if key not in errors_before],
            cleared_errors=[message for key, message in errors_before.items() if key not in errors_after],
            legality=f"{verb} {'illegal' if errors_after else 'legal'}",
        )


def _changed_stats(system: AnySystem, old: Sheet[Any], new: Sheet[Any]) -> list[str]:
    before = system.stats(old.calculation)
    after = system.stats(new.calculation)
    return [
        f"{stat.label}: {stat_text(before[name])} → {stat_text(after[name])}"
        for name, stat in new.calculation.tables.stat_types.items()
        if before[name] != after[name] and not stat.only_in_limits
    ]
