import pytest

from tests.house_edits import HouseRulesEditor


@pytest.fixture
def editor(group):
    return HouseRulesEditor(group)
