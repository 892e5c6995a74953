import pytest

from rules.shipped import blank_ship, shipped_tables, stock_ships
from rules.systems import SYSTEMS
from tests.rules.shorthands import reports, stat_lines
from tests.support import codes, sheet_of


@pytest.mark.parametrize("key", SYSTEMS)
def test_every_system_has_five_legal_stock_ships(key):
    stock = stock_ships(SYSTEMS[key]).values()
    assert len(stock) >= 5
    assert {entry.key: codes(sheet_of(entry.ship.as_file())) for entry in stock} == {entry.key: [] for entry in stock}


@pytest.mark.parametrize("key", SYSTEMS)
def test_a_blank_ship_has_a_price_a_stat_block_and_reports(key):
    document = blank_ship(SYSTEMS[key], shipped_tables(SYSTEMS[key])).as_file()
    assert sheet_of(document)["total"] > 0
    assert stat_lines(document)
    assert reports(document)


@pytest.mark.parametrize("key", SYSTEMS)
def test_a_blank_ship_breaks_no_limit(key):
    system = SYSTEMS[key]
    tables = shipped_tables(system)
    assert system.evaluate(blank_ship(system, tables), tables).errors == []
