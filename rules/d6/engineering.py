"""Hours, teams, difficulties and production costs, all of which follow from the rounded Base Cost."""

from fractions import Fraction
from math import ceil
from typing import Literal, NamedTuple

from rules.d6.tables import D6Tables, Difficulty
from rules.engine.arithmetic import cube_root_down, divide_up, round_half_up, square_root_up


class EngineeringTask(NamedTuple):
    hours: int
    team: int
    level: Difficulty
    beyond: int  # added to the hardest level

    @property
    def difficulty(self) -> int:
        return self.level.number + self.beyond


def task(step: Literal["design", "prototype"], base_cost: int, tables: D6Tables) -> EngineeringTask:
    numbers = tables.numbers
    column = f"{step}_up_to"
    factor = numbers.design_hours_factor if step == "design" else numbers.prototype_hours_factor
    hours = square_root_up(factor * factor * base_cost)
    level = next(
        (row for row in tables.difficulties_in_order if base_cost <= getattr(row, column)),
        tables.difficulties_in_order[-1],
    )
    beyond = 0
    bound = getattr(level, column)
    while base_cost > bound:
        beyond += numbers.beyond_heroic_step
        bound *= numbers.beyond_heroic_factor
    return EngineeringTask(hours, max(1, cube_root_down(hours)), level, beyond)


class ProductionCost(NamedTuple):
    """Making one ship."""

    hours: int
    parts: int
    labour: int
    total: int  # rounded once, so it can be a credit off parts plus labour


def production(base_cost: int, tables: D6Tables) -> dict[str, ProductionCost]:
    numbers = tables.numbers
    hours = task("prototype", base_cost, tables).hours
    shares_by_run = {
        "prototype": (Fraction(1), numbers.prototype_materials, numbers.prototype_labour),
        "limited": (numbers.limited_time, numbers.limited_parts, numbers.limited_labour),
        "mass": (numbers.mass_time, numbers.mass_parts, numbers.mass_labour),
    }
    return {
        run: ProductionCost(
            hours=ceil(hours * time),
            parts=round_half_up(base_cost * parts),
            labour=round_half_up(base_cost * labour),
            total=round_half_up(base_cost * (parts + labour)),
        )
        for run, (time, parts, labour) in shares_by_run.items()
    }


def factory_cost(base_cost: int, tables: D6Tables) -> int:
    return round_half_up(base_cost * tables.numbers.factory_factor)


def break_even(tables: D6Tables, *, paid_labour: bool) -> int | None:
    """Ships sold at Base Cost that pay for the factory, if any number does."""
    numbers = tables.numbers
    margin = 1 - numbers.mass_parts - (numbers.mass_labour if paid_labour else 0)
    return divide_up(numbers.factory_factor, margin) if margin > 0 else None
