"""Who beats whom: the chance that each compared ship puts each other one out first."""

from collections.abc import Sequence
from itertools import combinations
from time import thread_time
from typing import Any

from designs.advisor.compared_ships import ComparedShip
from designs.common.chances import format_chance
from rules.engine.rolling import NotAllowed
from rules.engine.system import AnySystem

# A smaller lead shows as an even fight.
_CLEAR_LEAD = 0.05
# Stock ships need a fraction of this, but fifteen pairs of the largest ships would hold a worker for ten seconds.
MAX_CPU_SECONDS = 2
_TOO_LARGE = "These ships are too large to work out every pair. Compare fewer at once."


def matchup_grid(system: AnySystem, ships: Sequence[ComparedShip]) -> dict[str, Any]:
    """For advisor/matchup_grid.html. A cell is None against the ship itself, and where the odds are refused."""
    cells: list[list[dict[str, str] | None]] = [[None] * len(ships) for _ in ships]
    calculations = [ship.builder_state.sheet.calculation for ship in ships]
    assumptions: list[str] = []
    refusals = []
    is_estimated = False
    deadline = thread_time() + MAX_CPU_SECONDS
    for first, second in combinations(range(len(ships)), 2):
        if thread_time() > deadline:
            refusals.append(_TOO_LARGE)
            break
        try:
            matchup = system.odds.matchup(calculations[first], calculations[second])
        except NotAllowed as error:
            refusals.append(str(error))
            continue
        cells[first][second] = _cell(matchup.wins, matchup.loses, matchup.draws)
        cells[second][first] = _cell(matchup.loses, matchup.wins, matchup.draws)
        assumptions += matchup.assumptions
        is_estimated |= matchup.is_estimated
    return {
        "rows": list(zip(ships, cells, strict=True)),
        "assumptions": "; ".join(dict.fromkeys(assumptions)),
        "refusals": list(dict.fromkeys(refusals)),
        "is_estimated": is_estimated,
    }


def _cell(wins: float, loses: float, draws: float) -> dict[str, str]:
    standing = "even"
    if abs(wins - loses) >= _CLEAR_LEAD:
        standing = "ahead" if wins > loses else "behind"
    return {"wins": format_chance(wins), "draws": format_chance(draws), "standing": standing}
