"""The reference leaves nothing out, and nothing links to a place that it lacks."""

import re
from collections import Counter
from html import unescape
from pathlib import Path

import pytest
from django.template import Engine

from rules.engine.tables import column_of, columns
from rules.reader import read_ship
from rules.shipped import shipped_tables, stock_ships
from rules.systems import SYSTEMS
from tests.rules.store.editing import TABLES
from tests.support import EXAMPLES

pytestmark = pytest.mark.django_db
RULES = {
    "d6": "classes bays sensors passengers cargo accessories weapons custom mass hyperdrives hull shields "
    "maneuverability sublight baffled-drive crew roster consumables drop-tanks engineering production",
    "modular": "sizes engines hyperspace cargo ordnance weapons shields armor backups custom crew",
    "exalted": "artifacts frames warp-drives thrusters shields batteries weapons systems crew defense maintenance",
}


def ids(page):
    return re.findall(r' id="([^"]+)"', page)


def row_html(page, table, key):
    """The row in every part of a table that is shown in several."""
    parts = [part for part in page.split('data-table="') if part.startswith(f'{table}"')]
    found = (re.search(rf'data-row="{key}".*?(</tr>|</div>)', part, re.DOTALL) for part in parts)
    return unescape("".join(match[0] for match in found if match))


def chapter_source(system):
    """With the parts that it includes."""
    templates = Path(Engine.get_default().dirs[0])
    source = (templates / "rules" / "chapters" / f"{system}.html").read_text(encoding="utf-8")
    parts = re.findall(r'{% include "(.+?)"', source)
    return source + "".join((templates / part).read_text(encoding="utf-8") for part in parts)


@pytest.mark.slow
@pytest.mark.parametrize(("system", "table"), TABLES)
def test_every_row_appears_with_its_origin_and_all_its_cells(client, system, table):
    page = client.get(f"/rules/{system}/").text
    tables = shipped_tables(SYSTEMS[system])
    assert f"table-{table}" in ids(page)
    for row in tables.table(table).values():
        expected = [row.name, f">{row.origin}<", row.note]
        for column in columns(type(row)):
            value = getattr(row, column.name)
            if column.is_flag:
                expected.append(column.title if value else "")
            elif column.link and value:
                expected.append(tables.table(column.link)[value].name)
            else:
                expected.append(column_of(type(row), column.name, row.key).show_stored(value))
        html = row_html(page, table, row.key)
        assert [text for text in expected if text not in html] == [], row.key


@pytest.mark.parametrize("system", SYSTEMS)
def test_a_table_shown_in_parts_leaves_out_no_column(system):
    shown = {}
    for table, chosen in re.findall(r'{% table "(\w+)" "([^"]+)"', chapter_source(system)):
        shown.setdefault(table, set()).update(re.findall(r"\w+", chosen))
    row_types = SYSTEMS[system].tables_type.row_types()
    assert shown == {table: {column.name for column in columns(row_types[table])} for table in shown}


@pytest.mark.parametrize("system", SYSTEMS)
def test_every_constant_is_quoted_by_a_rule(system):
    quoted = set(re.findall(r'{% n "(\w+)" %}', chapter_source(system)))
    assert quoted == set(shipped_tables(SYSTEMS[system]).table("constants"))


@pytest.mark.parametrize("system", SYSTEMS)
def test_the_prose_has_no_figures_of_its_own(system):
    prose = re.sub(r"{%.*?%}", "", chapter_source(system))
    assert re.findall(r"\b\d\w*", prose) == []


@pytest.mark.parametrize("system", SYSTEMS)
def test_the_rule_of_every_line_and_report_is_on_the_page(client, system):
    rules = SYSTEMS[system]
    ships = [stock.ship for stock in stock_ships(rules).values()]
    ships += [read_ship(example["ship"]) for example in EXAMPLES.values() if example["ship"]["system"] == system]
    wanted = {"rounding", "switches", *RULES[system].split()}
    for ship in ships:
        sheet = rules.evaluate(ship, shipped_tables(rules))
        wanted.update(line.rule for line in sheet.lines)
        wanted.update(block.rule for report in rules.reports.values() for block in report(sheet.calculation))
    assert wanted - set(ids(client.get(f"/rules/{system}/").text)) == set()


@pytest.mark.parametrize("system", SYSTEMS)
def test_each_link_within_the_page_has_one_target(client, system):
    page = client.get(f"/rules/{system}/").text
    targets = Counter(ids(page))
    assert [anchor for anchor in re.findall(r'href="#([^"]+)"', page) if targets[anchor] != 1] == []
    assert max(targets.values()) == 1
