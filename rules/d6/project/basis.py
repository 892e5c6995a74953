"""What is fixed about a project: its ship, its Base Cost and its rules."""

from dataclasses import dataclass
from functools import cached_property
from math import ceil

from rules.d6.engineering import EngineeringTask, task
from rules.d6.performance import fitted_systems
from rules.d6.pricing import calculate
from rules.d6.project.tables import read_prerequisites
from rules.d6.spec import D6Ship
from rules.d6.tables import D6Constants, D6Tables
from rules.dice import Dice
from rules.engine.arithmetic import cube_root_down
from rules.engine.rolling import WildDieRuling
from rules.engine.tables import Origin, house_if, with_rulings


@dataclass(frozen=True)
class ProjectBasis:
    ship: D6Ship
    base_cost: int
    tables: D6Tables
    is_variant: bool = False

    @property
    def numbers(self) -> D6Constants:
        return self.tables.numbers

    @cached_property
    def design(self) -> EngineeringTask:
        full_design = task("design", self.base_cost, self.tables)
        if not self.is_variant:
            return full_design
        hours = ceil(full_design.hours * self.numbers.variant_time)
        return full_design._replace(hours=hours, team=max(1, cube_root_down(hours)))

    @cached_property
    def prototype(self) -> EngineeringTask:
        return task("prototype", self.base_cost, self.tables)

    @property
    def prerequisites(self) -> dict[str, Dice]:
        return read_prerequisites(self.tables.classes[self.ship.spec.ship_class].prerequisites)

    @property
    def fixed_ruling(self) -> WildDieRuling | None:
        """What a Wild Die of 1 always does, or None where the GM decides each time."""
        is_set = with_rulings(self.tables.default_switches, self.ship.rulings).wild_one == "always"
        return "complication" if is_set else None

    @cached_property
    def systems(self) -> set[str]:
        return fitted_systems(calculate(self.ship, self.tables))

    def origin(self, *constants: str, otherwise: Origin = Origin.SOURCE) -> Origin:
        return house_if(self.tables.constants, *constants, otherwise=otherwise)
