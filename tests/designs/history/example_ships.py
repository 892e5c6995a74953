"""Ships and tables to compare, without a database."""

from copy import deepcopy
from functools import cache

from designs.history.priced_ship import PricedShip
from rules.reader import read_ship
from rules.shipped import shipped_tables
from rules.systems import SYSTEMS
from tests.support import EXAMPLES

LASER = {"id": "new", "type": "laser", "fire_control": "2D", "damage": "4D"}
_shipped = cache(lambda key: shipped_tables(SYSTEMS[key]))


def x_wing(*more_weapons, **spec):
    ship = deepcopy(EXAMPLES["d6-x-wing"]["ship"])
    guns, tubes = ship["spec"]["weapons"]
    ship["spec"] |= {"weapons": [guns | {"id": "guns"}, tubes | {"id": "tubes"}, *map(dict, more_weapons)], **spec}
    return ship


def priced(document, tables=None):
    return PricedShip(read_ship(document), tables or _shipped(document["system"]))


def tables_with(system, table, cells_by_key):
    """A row with a new key starts as a copy of the table's second."""
    content = _shipped(system).model_dump(mode="json")
    rows = {row["key"]: row for row in content[table]}
    for key, cells in cells_by_key.items():
        rows[key] = rows.get(key, content[table][1]) | {"key": key, **cells}
    return SYSTEMS[system].tables_type.model_validate(content | {table: list(rows.values())})
