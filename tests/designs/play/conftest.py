from types import SimpleNamespace

import pytest

from designs.play import actions
from tests.play_pages import commission, start_encounter, stock_ship


@pytest.fixture(autouse=True)
def _sevens(monkeypatch):
    monkeypatch.setattr(actions, "roll_die", lambda sides: min(sides - 1, 7))


@pytest.fixture
def battle(group):
    """The crew's patrol ship, and a GM's warship that is still hidden."""
    tab = stock_ship(group, group.player, "exalted", "vigilant-heron")
    [crew] = commission(group.player, tab, "Heron")
    [enemy] = commission(group.gm, stock_ship(group, group.gm, "exalted", "mountain-wrath"), "Wrath")
    encounter = start_encounter(group, "Ambush", crew, enemy)
    return SimpleNamespace(crew=crew, enemy=enemy, tab=tab, encounter=encounter, url=encounter.get_absolute_url())
