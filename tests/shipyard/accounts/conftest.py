import pytest

from tests.gaming_group import Person


@pytest.fixture(autouse=True)
def _database(db):
    pass


@pytest.fixture
def hera():
    """Signed in. Her password is "a long pass phrase"."""
    return Person("Héra")
