"""The chart of what a factory earns as ships are sold at Base Cost, for engineering/parts/break_even.html."""

from typing import Any

from rules.d6.engineering import break_even, factory_cost, production
from rules.d6.project.basis import ProjectBasis
from rules.engine.display import number, signed

# The axis when no factory ever pays.
_DEFAULT_AXIS_SHIPS = 50


def break_even_chart(basis: ProjectBasis, *, hired: bool, built: int) -> dict[str, Any]:
    """`built` is how many ships the factory has made, including the run being planned."""
    per_ship = production(basis.base_cost, basis.tables)["mass"]
    outlay = factory_cost(basis.base_cost, basis.tables)
    # These are keyed by whether labour is paid.
    margins = {True: basis.base_cost - per_ship.total, False: basis.base_cost - per_ship.parts}
    ships_to_break_even = {paid: break_even(basis.tables, paid_labour=paid) for paid in margins}
    max_ships = max((3 * ships // 2 for ships in ships_to_break_even.values() if ships), default=_DEFAULT_AXIS_SHIPS)
    final_balances = {paid: margin * max_ships - outlay for paid, margin in margins.items()}
    top = max(0, *final_balances.values())
    bottom = min(-outlay, *final_balances.values())

    def x(ships: int) -> str:
        return f"{ships / max_ships:.2%}"

    def y(credits: int) -> str:
        return f"{(top - credits) / (top - bottom or 1):.2%}"

    balance = margins[hired] * built - outlay
    current = {
        "ships": number(built),
        "x": x(built) if built <= max_ships else "",
        "y": y(balance),
        "balance": signed(balance),
    }
    return {
        "zero": y(0),
        "start": y(-outlay),
        "outlay": number(outlay),
        "max_ships": number(max_ships),
        "origin": basis.origin("factory_factor", "mass_parts", "mass_labour"),
        "lines": [
            {
                "name": "Hired labour" if paid else "Unpaid labour",
                "end": y(final_balances[paid]),
                "ships": ships,
                "x": x(ships or 0),
                "margin": signed(margins[paid]),
            }
            for paid, ships in ships_to_break_even.items()
        ],
        "current": current if built else None,
    }
