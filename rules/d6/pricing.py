"""Prices a D6 ship. Its Base Cost is Independent systems + Dependent systems + crew + consumables."""

from collections.abc import Iterator
from dataclasses import dataclass
from fractions import Fraction

from rules.d6.dependent_prices import dependent_lines
from rules.d6.independent_prices import independent_lines
from rules.d6.spec import D6Ship, D6Spec
from rules.d6.tables import D6Switches, D6Tables, ShipClass
from rules.engine.arithmetic import Exact, product
from rules.engine.display import counted, name_with_count, number
from rules.engine.sheet import Calculation, PriceLine, exact_sum
from rules.engine.tables import with_rulings


@dataclass(frozen=True)
class D6Calculation(Calculation):
    ship: D6Ship
    spec: D6Spec
    tables: D6Tables
    switches: D6Switches
    ship_class: ShipClass
    independent: Exact
    mass_basis: Exact
    mass_modifier: Fraction
    dependent: Exact
    crew: Exact
    consumables: Exact


def calculate(ship: D6Ship, tables: D6Tables) -> D6Calculation:
    spec = ship.spec
    ship_class = tables.classes[ship.spec.ship_class]
    switches = with_rulings(tables.default_switches, ship.rulings)

    independent_parts = independent_lines(spec, tables, switches)
    independent = exact_sum(independent_parts)

    basis = independent if switches.mass_from == "class-price" else independent / ship_class.independent_factor
    mass_modifier = max(basis / tables.numbers.mass_divisor, switches.mass_floor)
    dependent_parts = dependent_lines(spec, tables, mass_modifier)
    dependent = exact_sum(dependent_parts)

    crew_lines = list(_crew(spec, tables))
    crew = exact_sum(crew_lines)

    supplies = list(_consumables(spec, ship_class, independent + dependent + crew))
    return D6Calculation(
        lines=[*independent_parts, *dependent_parts, *crew_lines, *supplies],
        ship=ship,
        spec=spec,
        tables=tables,
        switches=switches,
        ship_class=ship_class,
        independent=independent,
        mass_basis=basis,
        mass_modifier=mass_modifier,
        dependent=dependent,
        crew=crew,
        consumables=exact_sum(supplies),
    )


def _crew(spec: D6Spec, tables: D6Tables) -> Iterator[PriceLine]:
    kinds = (
        ("berthed", spec.crew.berthed, tables.numbers.berthed_crew_price),
        ("seated", spec.crew.seated, tables.numbers.seated_crew_price),
    )
    for kind, count, price in kinds:
        if count:
            label = name_with_count(count, f"{kind.capitalize()} crew")
            working = f"{count:,} × {number(price)}"
            origin = tables.constants[f"{kind}_crew_price"].origin
            yield PriceLine("Crew", label, product(count, price), working, origin, f"crew.{kind}", "crew")


def _consumables(spec: D6Spec, ship_class: ShipClass, subtotal: Exact) -> Iterator[PriceLine]:
    divisor = ship_class.consumables_divisor
    stores = (
        ("Consumables", spec.consumables_days, "consumables_days", "consumables"),
        ("Drop tanks", spec.extra_days, "drop_tanks", "drop-tanks"),
    )
    for name, days, field, rule in stores:
        if days:
            duration = counted(days, "day")
            working = f"{number(subtotal, 2)} (Independent + Dependent + crew) ÷ {number(divisor)} × {duration}"
            price = product(subtotal, days, over=[divisor])
            yield PriceLine("Consumables", f"{name}, {duration}", price, working, ship_class.origin, field, rule)
