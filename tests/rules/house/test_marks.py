"""A value is marked `house` if, and only if, a house cell changed it."""

from fractions import Fraction

import pytest

from rules.dice import Dice
from rules.engine.snapshots import read_snapshot
from rules.engine.tables import column_of, columns
from rules.house.changes import InvalidTables, RowChange, house_tables
from rules.play.action_context import VesselState
from rules.reader import read_ship
from rules.shipped import shipped_tables, stock_ships
from rules.systems import SYSTEMS
from tests.rules.shorthands import d6, weapon, with_edition
from tests.support import EXAMPLES

D6 = SYSTEMS["d6"]
X_WING = EXAMPLES["d6-x-wing"]["ship"]
TABLES = [(key, table) for key, system in SYSTEMS.items() for table in system.tables_type.row_types()]
ROW_TYPES = {(key, table): SYSTEMS[key].tables_type.row_types()[table] for key, table in TABLES}
OPEN_PART_TABLES = [pair for pair, row_type in ROW_TYPES.items() if row_type.is_part and not row_type.fixed_keys]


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


def shown_values(system, ship, tables):
    """Each thing that the sheet shows, and whether it is marked."""
    sheet = system.evaluate(ship, tables)
    shown = {}
    for line in sheet.calculation.lines:
        if not line.field.startswith("custom."):
            shown["line", line.field, line.exact, line.working] = line.origin == "house"
    for problem in sheet.problems:
        if problem.code not in ("budget", "part.retired"):
            limit = problem.brief if problem.limit is None else problem.limit
            shown["problem", problem.code, problem.field, limit] = problem.house
    headings = {}
    for stat in system.stat_block(sheet.calculation):
        headings[stat.depth] = stat.label or stat.value
        shown["stat", headings.get(stat.depth - 1), stat.label, stat.value] = stat.origin == "house"
    for report in system.reports.values():
        for section in report(sheet.calculation):
            if note := section.note.removesuffix(" (House rule)"):
                shown["note", section.title, note] = note != section.note
            for fact in section.facts:
                shown["fact", section.title, fact.label, fact.values, fact.working] = fact.origin == "house"
    return shown


def ships_of(system):
    examples = (each["ship"] for name, each in EXAMPLES.items() if "breaks" not in name)
    stock = (one.ship for one in stock_ships(system).values())
    return [*(read_ship(file) for file in examples if file["system"] == system.key), *stock]


def campaign_tables(table, key, system=D6, **cells):
    return house_tables(system, shipped_tables(system), [RowChange(table=table, key=key, cells=cells)])


def admin_tables(**edits):
    """An admin's edit makes its whole row `house`, and the edition doesn't say which cells it touched."""
    return read_snapshot(D6, with_edition(d6(), **edits)["edition"])


def marked(document, tables, kind):
    """The fields of marked lines, the codes of marked problems, or the labels of marked stats."""
    shown = shown_values(SYSTEMS[document["system"]], read_ship(document), tables)
    return [what[2 if kind == "stat" else 1] for what, is_marked in shown.items() if is_marked and what[0] == kind]


@pytest.mark.slow
@pytest.mark.parametrize(("key", "table"), TABLES)
def test_exactly_what_a_house_cell_changes_is_marked(key, table):
    system = SYSTEMS[key]
    ships = [(ship, shown_values(system, ship, shipped_tables(system))) for ship in ships_of(system)[::3]]
    for tables in one_cell_changes(system, table):
        for ship, before in ships:
            after = shown_values(system, ship, tables)
            assert after == {what: what not in before for what in after}


@pytest.mark.parametrize("system", SYSTEMS.values(), ids=SYSTEMS)
def test_the_shipped_tables_mark_nothing_and_are_compared_with_nothing(system):
    tables = shipped_tables(system)
    for ship in ships_of(system):
        assert not any(shown_values(system, ship, tables).values())
        assert system.baseline(system.calculate(ship, tables)) is None


@pytest.mark.parametrize(
    "tables",
    [
        campaign_tables("weapons", "laser", price=2000),
        admin_tables(weapons={"laser": {"price": 2000, "origin": "house"}}),
    ],
    ids=["campaign", "admin"],
)
def test_a_house_price_marks_the_prices_that_it_moves_and_nothing_else(tables):
    # The laser adds to the mass modifier, which prices the Dependent systems. Consumables are a share of the rest.
    dependent = ["hyperdrive", "hull", "shields", "maneuverability", "space"]
    assert marked(X_WING, tables, "line") == ["weapons.0", *dependent, "consumables_days"]
    too_strong = d6("capital", weapons=[weapon("laser", "2D", "20D")])
    assert marked(too_strong, tables, "stat") == ["Base Cost"]
    assert "weapon.damage" in [problem.code for problem in D6.evaluate(read_ship(too_strong), tables).errors]
    assert marked(too_strong, tables, "problem") == []


def test_a_house_limit_marks_its_problem_and_no_price():
    tables = campaign_tables("weapons", "laser", max_damage="5D")
    (problem,) = D6.evaluate(read_ship(X_WING), tables).errors
    assert problem.house
    assert problem.message.endswith("to 5D; it is 6D. (House rule)")
    assert marked(X_WING, tables, "line") == []


def test_a_new_name_marks_nothing():
    tables = campaign_tables("classes", "transport", name="Freighter")
    assert not any(shown_values(D6, read_ship(d6(hull="20D", cargo_tons=100)), tables).values())


def test_an_unchanged_price_keeps_the_origin_that_its_row_shipped_with():
    row = next(row for row in shipped_tables(D6).accessories.values() if row.origin == "placeholder")
    tables = campaign_tables("accessories", row.key, medics_from=999)
    sheet = D6.evaluate(read_ship(d6(accessories={row.key: 1})), tables)
    assert sheet.lines[0].origin == "placeholder"


def test_an_added_part_marks_its_price_and_its_limits():
    dice = {"min_fire_control": "0D", "max_fire_control": "2D", "min_damage": "1D", "max_damage": "3D"}
    tables = campaign_tables("weapons", "house--gun", name="Gun", scale="starfighter", price=10, gunners=1, **dice)
    ship = d6(cargo_tons=100, weapons=[weapon("house--gun", "1D", "4D")])
    assert marked(ship, tables, "line") == ["weapons.0"]
    assert marked(ship, tables, "problem") == ["weapon.damage"]
    assert "Scale" not in marked(ship, tables, "stat")
    assert not any(shown_values(D6, read_ship(X_WING), tables).values())


@pytest.mark.parametrize(("key", "table"), OPEN_PART_TABLES)
def test_every_table_of_parts_can_take_an_added_row(key, table):
    system = SYSTEMS[key]
    *_, row = shipped_tables(system).table(table).values()
    cells = {column.name: row.stored()[column.name] for column in columns(type(row))}
    tables = campaign_tables(table, "house--copy", system, name="Copy", **cells)
    baseline = system.baseline(system.calculate(ships_of(system)[0], tables))
    assert baseline.tables.table(table)["house--copy"].origin == "house"


def test_an_added_row_that_no_ship_names_marks_what_it_changes():
    tables = campaign_tables("atmosphere", "house--fast", name="Fast", space=40, move=900, kmh=2600)
    assert marked(d6(space=40), tables, "stat") == ["Atmosphere"]
    assert marked(d6(space=4), tables, "stat") == []


def test_marks_hold_when_house_rows_replace_a_whole_table():
    speeds = {key: {"retired": True} for key in shipped_tables(D6).atmosphere}
    speeds["house-all"] = {"space": 1, "move": 1, "kmh": 3}
    assert marked(X_WING, admin_tables(atmosphere=speeds), "stat") == ["Atmosphere"]


def marked_play_facts(document, tables):
    system = SYSTEMS[document["system"]]
    vessel = VesselState("1", system.calculate(read_ship(document), tables), system.play.state_type())
    return [fact.label for panel in system.play_panels(vessel) for fact in panel.facts if fact.origin == "house"]


def test_a_play_sheet_marks_a_house_figure_but_not_a_house_price():
    ship = EXAMPLES["exalted-patrol-ship"]["ship"]
    system = SYSTEMS["exalted"]
    row = shipped_tables(system).weapons[ship["spec"]["weapons"][0]["type"]]
    assert marked_play_facts(ship, campaign_tables("weapons", row.key, system, points=row.points + 1)) == []
    assert row.name in marked_play_facts(ship, campaign_tables("weapons", row.key, system, accuracy=row.accuracy + 5))


def test_a_button_that_quotes_a_house_value_says_so():
    system = SYSTEMS["exalted"]
    tables = campaign_tables("weapons", "torpedo", system, motes=77)
    calculation = system.calculate(read_ship(EXAMPLES["exalted-patrol-ship"]["ship"]), tables)
    panels = system.play_panels(VesselState("1", calculation, system.play.state_type()))
    notes = [control.note for panel in panels for control in panel.controls]
    quoting = [note for note in notes if "77" in note]
    assert quoting
    assert [note for note in notes if note.endswith("(House rule)")] == quoting
