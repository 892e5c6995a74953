"""Each system lists by hand which cells its figures rest on, so every cell is changed here to find one it forgot."""

from fractions import Fraction

import pytest

from rules.dice import Dice
from rules.engine.tables import column_of, columns
from rules.house.changes import InvalidTables, RowChange, house_tables
from rules.reader import read_ship
from rules.shipped import shipped_tables, stock_ships
from rules.systems import SYSTEMS
from tests.support import EXAMPLES

CAPS_ON_THE_TOTAL = ("budget", "points.max")
TABLES = [(key, table) for key, system in SYSTEMS.items() for table in system.tables_type.row_types()]


def other_values(column, stored):
    if column.is_flag:
        return [not stored]
    if column.choices:
        return [choice for choice in column.choices if choice != stored]
    value = column.cell.read(str(stored)) if column.cell and stored is not None else None
    if isinstance(value, Dice):
        return [column.cell.store(Dice(pips)) for pips in (value.pips + 3, value.pips // 2)]
    if isinstance(value, int | Fraction):
        return [column.cell.store(type(value)(each)) for each in (value * 2 + 1, Fraction(value, 2))]
    return []


def one_cell_changes(system, table):
    """All of a column at once where that is valid, which takes far fewer sheets than a row at a time."""
    core = shipped_tables(system)
    row_type = core.row_types()[table]
    for name in (column.name for column in columns(row_type)):
        for turn in (0, 1):
            changes = [
                RowChange(table=table, key=key, cells={name: str(value) if name == "value" else value})
                for key, row in core.table(table).items()
                for value in other_values(column_of(row_type, name, key), row.stored()[name])[turn : turn + 1]
            ]
            whole = None if name == "value" else valid(system, changes)
            for tables in [whole] if whole else (valid(system, [change]) for change in changes):
                if tables and changes:
                    yield tables


def valid(system, changes):
    try:
        return house_tables(system, shipped_tables(system), changes)
    except InvalidTables:
        return None


def said(system, ship, tables):
    """Each thing that the sheet says, by kind, and whether it is marked."""
    sheet = system.evaluate(ship, tables)
    blocks = [block for report in system.reports.values() for block in report(sheet.calculation)]
    lines = (line for line in sheet.calculation.lines if not line.field.startswith("custom."))
    return {
        "line": {(line.field, line.exact): line.origin == "house" for line in lines},
        "error": {(each.code, each.field): each.house for each in sheet.errors if each.code not in CAPS_ON_THE_TOTAL},
        "stat": dict(stats(system.stat_block(sheet.calculation))),
        "fact": {(fact.label, fact.values): fact.origin == "house" for block in blocks for fact in block.facts}
        | {(block.title, block.note): "(House rule)" in block.note for block in blocks},
    }


def stats(block):
    """A weapon's mark stands on its heading, for all the lines under it."""
    heading_is_marked = False
    for stat in block:
        heading_is_marked = stat.origin == "house" if stat.depth < 2 else heading_is_marked
        yield (stat.label, stat.value), stat.origin == "house" or heading_is_marked


def ships_of(system):
    examples = (each["ship"] for name, each in EXAMPLES.items() if "breaks" not in name)
    stock = (one.ship for one in stock_ships(system).values())
    return [*(read_ship(file) for file in examples if file["system"] == system.key), *stock]


@pytest.mark.slow
@pytest.mark.parametrize(("key", "table"), TABLES)
def test_whatever_a_house_value_changes_is_marked(key, table):
    system = SYSTEMS[key]
    unmarked = set()
    ships = [(ship, said(system, ship, shipped_tables(system))) for ship in ships_of(system)]
    for tables in one_cell_changes(system, table):
        for ship, before in ships:
            after = said(system, ship, tables)
            new = {
                kind: {what: marked for what, marked in after[kind].items() if what not in before[kind]}
                for kind in after
            }
            # A changed price runs on into other lines and figures. The mark is on the line where it starts.
            repriced = any(new["line"].values())
            for kind, things in new.items():
                if things and not any(things.values()) and not (repriced and kind != "error"):
                    unmarked.add((*sorted(tables.house_cells), kind, next(iter(things))[0]))
    assert not unmarked, "\n".join(map(str, sorted(unmarked)))


@pytest.mark.parametrize("system", SYSTEMS.values(), ids=SYSTEMS)
def test_nothing_is_marked_under_the_core_tables(system):
    for ship in ships_of(system):
        assert not any(
            marked for kind in said(system, ship, shipped_tables(system)).values() for marked in kind.values()
        )


def test_a_house_price_marks_only_the_parts_that_have_it():
    system = SYSTEMS["d6"]
    tables = valid(system, [RowChange(table="weapons", key="laser", cells={"price": 2000})])
    lines = said(system, read_ship(EXAMPLES["d6-x-wing"]["ship"]), tables)["line"]
    assert [field for (field, _), marked in lines.items() if marked] == ["weapons.0"]
