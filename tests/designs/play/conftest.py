from types import SimpleNamespace

import pytest

from designs.play import acting
from tests.deck import commission, encounter_of, stock_ship


@pytest.fixture(autouse=True)
def _sevens(monkeypatch):
    monkeypatch.setattr(acting, "die", lambda sides: min(sides - 1, 7))


@pytest.fixture
def fight(table):
    """The crew's patrol ship, and a GM's warship that is still hidden."""
    tab = stock_ship(table, table.player, "exalted", "vigilant-heron")
    [crew] = commission(table.player, tab, "Heron")
    [enemy] = commission(table.gm, stock_ship(table, table.gm, "exalted", "mountain-wrath"), "Wrath")
    encounter = encounter_of(table, "Ambush", crew, enemy)
    return SimpleNamespace(crew=crew, enemy=enemy, tab=tab, encounter=encounter, url=encounter.get_absolute_url())
