from itertools import accumulate

from designs.services import purses


def balance_of(purse):
    """The stored balance, after checking that the ledger adds up to it, line by line."""
    purse.refresh_from_db()
    entries = list(purse.entries.posted().order_by("number"))
    assert [entry.number for entry in entries] == list(range(1, purse.entry_count + 1))
    assert [entry.balance_after for entry in entries] == list(accumulate(entry.amount for entry in entries))
    assert purse.balance == sum(entry.amount for entry in entries)
    return purse.balance


def allow_free_spending(group):
    purses.set_free_spending(group.gm.member, allowed=True)
    group.campaign.refresh_from_db()
