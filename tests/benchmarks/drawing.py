"""The time and size of each stock ship's drawing: python -m tests.benchmarks.drawing"""

import gzip
from time import process_time

from rules.drawing.draw import draw_ship
from rules.shipped import shipped_tables, stock_ships
from rules.systems import SYSTEMS

ROUNDS = 30


def main():
    print("Targets: 5 ms and 10 KB gzipped")
    for system in SYSTEMS.values():
        for stock in stock_ships(system).values():
            sheet = system.evaluate(stock.ship, shipped_tables(system))
            size = len(gzip.compress(draw_ship(system, sheet).inline("ship").encode()))
            start = process_time()
            for _ in range(ROUNDS):
                draw_ship(system, sheet).inline("ship")
            milliseconds = (process_time() - start) / ROUNDS * 1000
            print(f"{stock.ship.name:30} {milliseconds:5.1f} ms of CPU {size / 1000:5.1f} KB")


if __name__ == "__main__":
    main()
