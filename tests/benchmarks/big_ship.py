"""A ship with ten times the priced lines: python -m tests.benchmarks.big_ship"""

from itertools import count, cycle
from statistics import median

from tests.benchmarks.builder import SHIPS
from tests.benchmarks.harness import signed_in, start_site, timed, wsgi_caller

ROUNDS = 60


def tenfold(system, tables, ship):
    """With more rows of its own weapons, and then custom parts where the system has them."""
    from rules.reader import read_ship

    file = ship.as_file()
    wanted = 10 * len(system.evaluate(ship, tables).lines)
    for number, weapon in zip(count(), cycle(list(file["spec"]["weapons"]))):
        if len(system.evaluate(ship := read_ship(file), tables).lines) >= wanted:
            return ship
        if "custom" in dict(ship.spec) and number % 2:
            file["spec"].setdefault("custom", []).append({"id": f"part{number}", "label": "Part", "cost": 100})
        else:
            file["spec"]["weapons"].append(weapon | {"id": f"gun{number}"})


def main():
    start_site()
    from designs.api.services import create_ship
    from rules.shipped import stock_ships
    from rules.store.editions import core_tables
    from rules.systems import SYSTEMS
    from tests.builder_tab import Tab
    from tests.gaming_group import Person

    client = signed_in(user := Person("builder").user)
    call = wsgi_caller(client)
    print("| System | Evaluate | One edit | The page |\n|---|---|---|---|")
    for key, system in SYSTEMS.items():
        tables = core_tables(system)
        usual = stock_ships(system)[SHIPS[key]].ship
        ships = [usual, tenfold(system, tables, usual)]
        tabs = [Tab(client, create_ship(ship, user, None, notes="", tags=[])[0].get_absolute_url()) for ship in ships]
        rounds = [
            [
                (timed(system.evaluate, ship, tables), call(tab.edit_url, tab.prepare(name=str(turn))), call(tab.url))
                for ship, tab in zip(ships, tabs, strict=True)
            ]
            for turn in range(ROUNDS)
        ]
        ratios = (median(big[part] / small[part] for small, big in rounds) for part in range(3))
        print(f"| {key} |", " | ".join(f"{ratio:.1f} ×" for ratio in ratios), "|")


if __name__ == "__main__":
    main()
