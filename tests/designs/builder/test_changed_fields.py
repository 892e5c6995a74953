"""Reading only the changed fields gives the ship that reading the whole form gives."""

from random import Random

import pytest

from designs.ship_form.parsing import ParsedForm, form_values
from designs.ship_form.systems import layout_for
from rules.shipped import shipped_tables, stock_ships
from rules.systems import SYSTEMS

TEXTS = ("", "0", "3", "2D+1", "on", "laser", "-1", "no such thing")


@pytest.mark.parametrize("key", SYSTEMS)
def test_a_change_gives_the_same_ship_as_the_whole_form(key):
    system = SYSTEMS[key]
    form_layout = layout_for(system, shipped_tables(system))
    random = Random(1)
    ships_changed = 0
    for stock in list(stock_ships(system).values())[:3]:
        values = form_values(stock.ship, form_layout)
        parsed = ParsedForm(key, form_layout, values)
        before = parsed.ship.as_file()
        names = [*values, "weapons.new.type", "spec", "system", "format", "unknown"]
        for name in names:
            for changed_names in ([name], [name, random.choice(names)]):
                changes = {each: random.choice(TEXTS) for each in changed_names}
                expected = ParsedForm(key, form_layout, values | changes).ship
                assert parsed.ship_with(changes) == expected, changes
                ships_changed += expected not in (None, parsed.ship)
        assert parsed.ship.as_file() == before
    assert ships_changed > 20


def test_a_change_can_mend_an_unreadable_form():
    system = SYSTEMS["d6"]
    form_layout = layout_for(system, shipped_tables(system))
    values = form_values(stock_ships(system)["harrow"].ship, form_layout)
    parsed = ParsedForm("d6", form_layout, values | {"space": "fast"})
    assert parsed.ship_with({"hull": "2D"}) is None
    assert parsed.ship_with({"space": "3"}).spec.space == 3
