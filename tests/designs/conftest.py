import pytest

from tests.builder_tab import X_WING, Tab
from tests.gaming_group import GamingGroup


@pytest.fixture(autouse=True)
def _database(db):
    pass


@pytest.fixture
def x_wing(client):
    """A guest's tab, with the X-wing typed in and saved."""
    tab = Tab(client, "/build/d6/")
    assert tab.edit(X_WING).total == 193_957
    return tab


@pytest.fixture
def group():
    return GamingGroup()
