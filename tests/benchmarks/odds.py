"""The time to work out the odds of two ships, both ways: python -m tests.benchmarks.odds"""

from contextlib import suppress
from itertools import combinations_with_replacement
from statistics import median

from rules.d6.odds import dice_chances
from rules.d6.odds.attack_odds import MAX_WEAPON_ROWS
from rules.d6.system import D6
from rules.engine.rolling import NotAllowed
from rules.engine.values import MAX_COUNT
from rules.shipped import shipped_tables, stock_ships
from rules.systems import SYSTEMS
from tests.benchmarks.harness import cpu_time
from tests.rules.shorthands import d6, evaluated, weapon

ROUNDS = 5


def milliseconds(system, own, opponent):
    """With D6's dice counted afresh each time."""

    def work_out():
        dice_chances._chances_by_total.cache_clear()
        dice_chances._chances_of_at_least.cache_clear()
        with suppress(NotAllowed):
            return system.odds.matchup(own, opponent).wins

    return median(cpu_time(work_out) for _ in range(ROUNDS)) * 1000


def battleship():
    weapons = [
        weapon("capital-laser", "4D", "5D", count=60),
        weapon("capital-laser", "1D", "7D", count=20),
        weapon("capital-ion", "3D", "3D", count=60),
        weapon("capital-missile", "2D", "9D", count=10, ammo_loaded=20),
        weapon("capital-tractor", "4D", "6D", count=10),
        weapon("laser", "2D", "4D", count=40),
    ]
    return d6("capital", hull="7D", shields="3D", maneuverability="1D", space=6, weapons=weapons)


def largest_ship():
    weapons = [weapon("laser", f"{100 - row}D", f"{100 - row}D", count=MAX_COUNT - 1) for row in range(MAX_WEAPON_ROWS)]
    return d6(hull="20D", shields="100D", maneuverability="100D", weapons=weapons)


def main():
    print("Targets: 10 ms for typical ships, 50 ms for capital ships, 1 s for 100D")
    for system in SYSTEMS.values():
        if system.odds:
            ships = [system.calculate(stock.ship, shipped_tables(system)) for stock in stock_ships(system).values()]
            times = [milliseconds(system, *pair) for pair in combinations_with_replacement(ships, 2)]
            print(f"{system.name}, stock pairs: median {median(times):.1f} ms of CPU, slowest {max(times):.1f} ms")
    for name, file in (("battleships", battleship()), (f"ships with {MAX_WEAPON_ROWS} rows near 100D", largest_ship())):
        ship = evaluated(file).calculation
        print(f"Two D6 {name}: {milliseconds(D6, ship, ship):.1f} ms of CPU")


if __name__ == "__main__":
    main()
