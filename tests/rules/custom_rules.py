"""Tables with effects and limits, each written as its cells in order."""

from rules.house.changes import RowChange, house_tables
from rules.reader import read_ship
from rules.shipped import shipped_tables
from rules.systems import SYSTEMS

COLUMNS = {
    "effects": ("part", "stat", "change", "amount"),
    "limits": ("subject", "test", "amount", "per", "when", "level"),
}


def rule_rows(table, rows):
    return [
        RowChange(table=table, key=f"house--{index}", cells=dict(zip(COLUMNS[table], row, strict=False)))
        for index, row in enumerate(rows)
    ]


def tables_with(system_key, effects=(), limits=(), changes=()):
    system = SYSTEMS[system_key]
    rows = [*changes, *rule_rows("effects", effects), *rule_rows("limits", limits)]
    return house_tables(system, shipped_tables(system), rows)


def sheet_with(document, **rules):
    system = SYSTEMS[document["system"]]
    return system.evaluate(read_ship(document), tables_with(system.key, **rules))


def many_rules(system, rng, count):
    """Effects and limits spread over all of a system's parts and stats."""
    tables = shipped_tables(system)
    parts = list(tables.parts)
    stats = [name for name, stat in tables.stat_types.items() if not stat.only_in_limits]
    changes = [("add", "1"), ("add", "2"), ("add", "-1"), ("multiply", "3/2")]
    effects = [(rng.choice(parts), rng.choice(stats), *rng.choice(changes)) for _ in range(count)]
    limits = []
    while len(limits) < count:
        limits += [
            (rng.choice(parts), "at-most", "4"),
            (rng.choice(parts), "at-most", "0", "", rng.choice(parts)),
            (rng.choice(parts), "at-least", "1/6", "people", rng.choice(parts)),
            (rng.choice(parts), "at-most", "2", "people"),
            (rng.choice(stats), "at-least", "0"),
        ]
    return {"effects": effects, "limits": limits[:count]}
