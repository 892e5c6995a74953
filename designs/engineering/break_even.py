"""The chart of what a factory earns as ships are sold at Base Cost, for engineering/parts/break_even.html."""

from typing import Any

from rules.d6.engineering import break_even, factory_cost, production
from rules.d6.project.basis import ProjectBasis
from rules.engine.display import number, signed

# The axis when no factory ever pays.
_DEFAULT_AXIS_SHIPS = 50


def break_even_chart(brief: ProjectBasis, *, hired: bool, built: int) -> dict[str, Any]:
    """`built` is how many the factory has made, with the run being planned."""
    one = production(brief.base_cost, brief.tables)["mass"]
    outlay = factory_cost(brief.base_cost, brief.tables)
    margins = {paid: brief.base_cost - (one.total if paid else one.parts) for paid in (True, False)}
    points = {paid: break_even(brief.tables, paid_labour=paid) for paid in margins}
    most = max((3 * ships // 2 for ships in points.values() if ships), default=_DEFAULT_AXIS_SHIPS)
    ends = {paid: margin * most - outlay for paid, margin in margins.items()}
    top = max(0, *ends.values())
    bottom = min(-outlay, *ends.values())

    def x(ships: int) -> str:
        return f"{ships / most:.2%}"

    def y(credits: int) -> str:
        return f"{(top - credits) / (top - bottom or 1):.2%}"

    balance = margins[hired] * built - outlay
    return {
        "zero": y(0),
        "start": y(-outlay),
        "outlay": number(outlay),
        "most": number(most),
        "origin": brief.origin("factory_factor", "mass_parts", "mass_labour"),
        "lines": [
            {
                "name": "Hired labour" if paid else "Unpaid labour",
                "end": y(ends[paid]),
                "ships": ships,
                "x": x(ships or 0),
                "margin": signed(margins[paid]),
            }
            for paid, ships in points.items()
        ],
        "here": {
            "ships": number(built),
            "x": x(built) if built <= most else "",
            "y": y(balance),
            "balance": signed(balance),
        }
        if built
        else None,
    }
