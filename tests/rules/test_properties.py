"""What holds for every readable ship, legal or not."""

from hypothesis import given, settings

from rules.reader import read_ship
from tests.rules.random_ships import SHIPS
from tests.rules.shorthands import reports, stat_lines, with_edition
from tests.support import codes, sheet_of


def backwards(value):
    if isinstance(value, dict):
        return {name: backwards(inner) for name, inner in reversed(value.items())}
    return [backwards(inner) for inner in reversed(value)] if isinstance(value, list) else value


@given(SHIPS)
def test_lines_add_up_to_the_total_and_the_ship_can_be_described(ship):
    sheet = sheet_of(ship)
    assert sum(line["amount"] or 0 for line in sheet["lines"]) == sheet["total"]
    assert stat_lines(ship)
    assert reports(ship)


@given(SHIPS)
def test_the_order_of_keys_and_rows_does_not_matter(ship):
    one = sheet_of(ship)
    other = sheet_of(backwards(ship))
    assert (one["total"], one["figures"], codes(one)) == (other["total"], other["figures"], codes(other))


@given(SHIPS)
def test_a_file_survives_being_written_and_read_back(ship):
    written = read_ship(ship).as_file()
    assert read_ship(written) == read_ship(ship)
    assert sheet_of(written) == sheet_of(ship)


@settings(max_examples=20)
@given(SHIPS)
def test_an_embedded_edition_prices_the_same(ship):
    assert sheet_of(with_edition(ship)) == sheet_of(ship)
