"""What 50 effects and 50 limits add to an evaluation: python -m tests.benchmarks.custom_rules"""

from random import Random
from time import process_time

from rules.shipped import stock_ships
from rules.systems import SYSTEMS
from tests.rules.custom_rules import many_rules, tables_with

ROUNDS = 15
REPEATS = 10


def seconds_each(system, ships, tables):
    started = process_time()
    for ship in ships * REPEATS:
        system.evaluate(ship, tables)
    return (process_time() - started) / len(ships) / REPEATS


def main():
    print("| System | No rules | 50 effects and 50 limits | Ratio |\n|---|---|---|---|")
    for key, system in SYSTEMS.items():
        ships = [stock.ship for stock in stock_ships(system).values()]
        both = tables_with(key), tables_with(key, **many_rules(system, Random(1), 50))
        rounds = [[seconds_each(system, ships, tables) for tables in both] for _ in range(ROUNDS)]
        plain, with_rules = map(min, zip(*rounds, strict=True))
        print(f"| {key} | {plain * 1e6:.0f} µs | {with_rules * 1e6:.0f} µs | {with_rules / plain:.2f} |")


if __name__ == "__main__":
    main()
