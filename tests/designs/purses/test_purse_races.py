from concurrent.futures import ThreadPoolExecutor
from uuid import uuid4

import pytest
from django.urls import reverse

from designs.models import LedgerEntry
from designs.services import ledger, purses
from tests.purse_checks import allow_free_spending, balance_of
from tests.races import at_both_points, in_own_connection, posting, race

pytestmark = [pytest.mark.django_db(transaction=True), pytest.mark.slow]


def spending(person, purse, amount, **fields):
    return posting(person, purse.get_absolute_url(), **{"key": uuid4(), "kind": "expense", "amount": amount} | fields)


def answering(person, verb, entry):
    return posting(person, reverse(f"entry-{verb}", args=[entry.purse_id, entry.key]))


@at_both_points
def test_two_players_cannot_overspend(group, purse, point):
    allow_free_spending(group)
    race(spending(group.player, purse, 600), spending(group.ally, purse, 600), point)
    assert balance_of(purse) == 400


@at_both_points
def test_a_double_tap_pays_once(group, purse, point):
    tap = spending(group.gm, purse, 100)
    race(tap, tap, point)
    assert balance_of(purse) == 900


@at_both_points
def test_two_approvals_cannot_overspend(group, purse, point):
    first, second = (ledger.post(group.player.member, purse, -600) for _ in range(2))
    race(answering(group.gm, "approve", first), answering(group.gm, "approve", second), point)
    assert balance_of(purse) == 400


@at_both_points
def test_a_request_is_approved_or_withdrawn_but_not_both(group, purse, point):
    entry = ledger.post(group.player.member, purse, -600)
    race(answering(group.gm, "approve", entry), answering(group.player, "decline", entry), point)
    entry.refresh_from_db()
    assert (entry.status, balance_of(purse)) in (("posted", 400), ("withdrawn", 1000))


@at_both_points
def test_an_entry_is_reversed_once(group, purse, point):
    entry = ledger.post(group.gm.member, purse, -600)
    race(answering(group.gm, "reverse", entry), answering(group.gm, "reverse", entry), point)
    assert balance_of(purse) == 1000


@at_both_points
def test_opposite_transfers_both_count(group, purse, point):
    savings = purses.create_purse(group.gm.member, "Savings")
    ledger.post(group.gm.member, savings, 500)
    there = spending(group.gm, purse, 100, kind="transfer", to_purse=savings.pk)
    back = spending(group.gm, savings, 30, kind="transfer", to_purse=purse.pk)
    race(there, back, point)
    assert (balance_of(purse), balance_of(savings)) == (930, 570)


@at_both_points
def test_paying_while_the_campaign_is_deleted_leaves_nothing(group, purse, point):
    race(spending(group.player, purse, 5), posting(group.gm, f"{group.url}delete/", name="Outer Rim"), point)
    assert not LedgerEntry.objects.exists()


def test_a_crowd_spends_exactly_what_there_is(group, purse):
    allow_free_spending(group)
    taps = [spending(person, purse, 150) for person in (group.player, group.ally) * 5]
    with ThreadPoolExecutor(5) as pool:
        list(pool.map(in_own_connection, taps))
    assert (balance_of(purse), purse.entry_count) == (100, 7)
