import pytest

from designs.engineering import stepping
from rules.d6.project.state import Luck
from tests.workshop import Workshop


@pytest.fixture(autouse=True)
def dice(monkeypatch):
    """The faces that the app will throw, and 3s after them."""
    faces = []
    monkeypatch.setattr(stepping, "LUCK", Luck(lambda: faces.pop(0) if faces else 3, lambda below: 0))
    return faces


@pytest.fixture
def workshop(table):
    return Workshop(table.player, table.x_wing(table.player))


@pytest.fixture
def tested(table, workshop):
    """Its prototype is built, and hides one minor flaw."""
    workshop.take(table.gm, "blueprints", dice="15")
    workshop.take(table.player, "prototype", dice="20")
    return workshop
