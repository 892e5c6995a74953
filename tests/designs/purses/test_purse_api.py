from uuid import uuid4

import pytest
from django.test import Client

from shipyard.accounts.tokens import issue_token
from tests.purse_checks import allow_free_spending, balance_of


def api_client(person):
    return Client(headers={"Authorization": f"Bearer {issue_token(person.user, 'Test')}"})


def send(client, purse, **body):
    return client.post(f"/api/v1/purses/{purse.pk}/entries", {"id": uuid4()} | body, content_type="application/json")


def test_a_purse_is_started_and_listed(group):
    gm = api_client(group.gm)
    address = f"/api/v1/campaigns/{group.campaign.pk}/purses"
    names = ("Party", "Party", " ", "x" * 101)
    made, *refused = (gm.post(address, {"name": name}, content_type="application/json") for name in names)
    assert [response.status_code for response in (made, *refused)] == [201, 409, 422, 422]
    assert gm.get(address).json()["results"] == [{"id": made.json()["id"], "name": "Party", "balance": 0}]


def test_an_id_counts_once(group, purse):
    gm = api_client(group.gm)
    key = uuid4()
    statuses = [send(gm, purse, id=key, amount=amount, note="Job").status_code for amount in (500, 500.0, 501)]
    assert statuses == [201, 200, 409]
    entries = gm.get(f"/api/v1/purses/{purse.pk}/entries").json()["results"]
    assert [(entry["amount"], entry["balance"]) for entry in entries] == [(1000, 1000), (500, 1500)]
    assert entries[1]["id"] == str(key)


def test_what_a_player_and_a_gm_may_send(group, purse):
    player = api_client(group.player)
    assert [send(player, purse, amount=amount).status_code for amount in (1, -1)] == [403, 202]
    allow_free_spending(group)
    assert [send(player, purse, amount=amount).status_code for amount in (1, -1001, -1000)] == [403, 409, 201]
    gm = api_client(group.gm)
    assert send(gm, purse, amount=-1, overdraw=False).status_code == 409
    assert send(gm, purse, amount=-1).status_code == 201
    assert balance_of(purse) == -1


@pytest.mark.parametrize(
    ("field", "value"),
    [
        *(("amount", value) for value in (0, 1.5, "5", True, None, 10**16, -1e300, 1e-300, float("nan"))),
        ("id", "seven"),
        ("note", "x" * 201),
        ("notes", "misspelt"),
    ],
)
def test_a_bad_field_is_named(group, purse, field, value):
    response = send(api_client(group.gm), purse, **{"amount": 5, field: value})
    assert response.status_code == 422
    assert [error["field"] for error in response.json()["errors"]] == [field]
