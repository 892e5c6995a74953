"""The ships that give the advisor the most work."""

from rules.engine.values import MAX_ROWS
from rules.shipped import stock_ships
from rules.systems import SYSTEMS


def with_full_weapon_list(system_key, rows=MAX_ROWS):
    """The system's best-armed stock ship, with its weapon rows repeated."""
    files = [stock.ship.as_file() for stock in stock_ships(SYSTEMS[system_key]).values()]
    file = max(files, key=lambda file: len(file["spec"].get("weapons", [])))
    weapons = file["spec"]["weapons"]
    file["spec"]["weapons"] = [weapons[index % len(weapons)] | {"id": f"w{index}"} for index in range(rows)]
    return file


def with_many_errors(errors):
    """A D6 ship whose every weapon has too little damage."""
    file = stock_ships(SYSTEMS["d6"])["harrow"].ship.as_file()
    file["spec"]["weapons"] = [{"type": "laser", "fire_control": "2D", "damage": "0D"}] * errors
    return file
