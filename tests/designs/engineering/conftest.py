import pytest

from designs.engineering import step_services
from rules.d6.project.state import Randomness
from tests.project_client import ProjectClient


@pytest.fixture(autouse=True)
def dice(monkeypatch):
    """The faces that the app will roll, and 3s after them."""
    faces = []
    monkeypatch.setattr(step_services, "RANDOMNESS", Randomness(lambda: faces.pop(0) if faces else 3, lambda below: 0))
    return faces


@pytest.fixture
def project_client(group):
    return ProjectClient(group.player, group.x_wing(group.player))


@pytest.fixture
def with_prototype(group, project_client):
    """Its prototype is built, and hides one minor flaw."""
    project_client.take(group.gm, "blueprints", dice="15")
    project_client.take(group.player, "prototype", dice="20")
    return project_client
