from designs.sheets.builder_state import BuilderState
from designs.sheets.stored_ships import key_figures
from rules.shipped import shipped_tables, stock_ships
from rules.systems import SYSTEMS


def test_a_missing_part_is_named_without_the_figures_label():
    system = SYSTEMS["exalted"]
    ship = stock_ships(system)["ember-wasp"].ship
    figures = key_figures(BuilderState.for_stored_ship(system, shipped_tables(system), ship, []))
    assert "No warp drive" in figures
