import pytest

from designs.engineering import step_services
from rules.d6.project.state import Randomness
from tests.project_client import ProjectClient


@pytest.fixture(autouse=True)
def dice(monkeypatch):
    """The faces that the app will throw, and 3s after them."""
    faces = []
    monkeypatch.setattr(step_services, "RANDOMNESS", Randomness(lambda: faces.pop(0) if faces else 3, lambda below: 0))
    return faces


@pytest.fixture
def workshop(group):
    return ProjectClient(group.player, group.x_wing(group.player))


@pytest.fixture
def tested(group, workshop):
    """Its prototype is built, and hides one minor flaw."""
    workshop.take(group.gm, "blueprints", dice="15")
    workshop.take(group.player, "prototype", dice="20")
    return workshop
