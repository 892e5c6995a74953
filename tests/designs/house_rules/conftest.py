import pytest

from tests.house_edits import Editor


@pytest.fixture
def editor(table):
    return Editor(table)
