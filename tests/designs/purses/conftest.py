import pytest

from designs.services import ledger, purses


@pytest.fixture
def purse(group):
    """The party's, with 1,000 credits."""
    purse = purses.create_purse(group.gm.member, "Party purse")
    ledger.post(group.gm.member, purse, 1000, "Opening balance")
    purse.refresh_from_db()
    return purse
