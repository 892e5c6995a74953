import csv
import json
from io import BytesIO, StringIO
from uuid import uuid4
from zipfile import ZipFile

import pytest
from bs4 import BeautifulSoup
from django.urls import reverse

from designs.models import Design
from designs.services import ledger, purses
from tests.gaming_group import stored_design
from tests.purse_checks import balance_of


def enter(person, purse, kind, amount, **more):
    return person.post(purse.get_absolute_url(), **{"key": uuid4(), "kind": kind, "amount": amount} | more)


def csv_rows(person, purse):
    content = person.client.get(reverse("purse-download", args=[purse.pk])).content
    return list(csv.DictReader(StringIO(content.decode("utf-8-sig"))))


@pytest.mark.parametrize(
    ("typed", "amount"), [("40k", 40_000), ("1,250", 1250), ("1.5 million credits", 1_500_000), (" 30 cr", 30)]
)
def test_amounts_are_typed_as_in_the_builder(group, purse, typed, amount):
    enter(group.gm, purse, "income", typed)
    assert balance_of(purse) == 1000 + amount


@pytest.mark.parametrize(
    ("typed", "message"),
    [
        ("", "Type an amount"),
        ("0", "Type an amount"),
        ("2.5", "Use whole credits"),
        ("-5", "be negative"),
        ("lots", "Write it like"),
        ("9" * 17, "at most 1,000,000,000,000,000"),
        ("1,001", "1 cr short"),
    ],
)
def test_a_bad_amount_is_explained_and_the_note_is_kept(group, purse, typed, message):
    page = enter(group.gm, purse, "expense", typed, note="Bribes")
    assert message in page
    assert "Bribes" in page
    assert balance_of(purse) == 1000


def test_a_player_asks_twice_by_accident_and_the_gm_approves(group, purse):
    key = uuid4()
    for _ in range(2):
        assert "waits for a GM" in enter(group.player, purse, "expense", "250", key=key, note="Fuel")
    assert "asked to take 250 cr from Party purse" in group.gm.text(f"{group.url}feed/")
    page = BeautifulSoup(group.gm.text(f"{group.url}money/"), "html.parser")
    assert page.select_one(".tabs [aria-current]").text == "Money (1)"
    [button] = page.select("[formaction]")
    assert "Paid 250 cr from Party purse" in group.gm.post(button["formaction"])
    assert balance_of(purse) == 750


def test_a_player_cannot_withdraw_the_payment_for_an_action(group, purse):
    entry = ledger.pay(group.player.member, purse, 100, "Repairs", action="repair")
    address = reverse("entry-decline", args=[purse.pk, entry.key])
    assert group.player.client.post(address).status_code == 403
    group.gm.post(address)
    assert "Declined in the last week" in group.player.text(purse.get_absolute_url())


def test_pages_hold_each_entry_once(group, purse):
    for amount in range(2, 53):
        ledger.post(group.gm.member, purse, amount)
    pages = (group.viewer.text(f"{purse.get_absolute_url()}?page={number}") for number in (1, 2))
    first, second = ([tag.text for tag in BeautifulSoup(page, "html.parser").select(".entry-amount")] for page in pages)
    assert first == [f"+{amount}" for amount in range(52, 2, -1)]
    assert second == ["+2", "+1,000"]


def test_the_csv_adds_up_and_keeps_notes_as_text(group, purse):
    savings = purses.create_purse(group.gm.member, "Savings")
    enter(group.gm, purse, "expense", "40", note="=1+1")
    enter(group.gm, purse, "transfer", "60", to_purse=savings.pk)
    ledger.reverse(group.gm.member, purse.entries.get(number=2))
    assert [(row["Why"], row["Amount"], row["Balance"]) for row in csv_rows(group.viewer, purse)] == [
        ("Opening balance", "1000", "1000"),
        ("'=1+1", "-40", "960"),
        ("Transfer to Savings", "-60", "900"),
        ("Reversal of no. 2: =1+1", "40", "940"),
    ]


def test_a_hidden_cause_stays_hidden_when_reversed_or_deleted(group, purse):
    design = stored_design(group.x_wing(group.gm, name="Ambush"))
    ledger.reverse(group.gm.member, ledger.pay(group.gm.member, purse, 5, "Bought Ambush", cause=design))
    assert design.get_absolute_url() in group.gm.text(purse.get_absolute_url())
    design.delete()
    assert "Ambush" in group.gm.text(purse.get_absolute_url())
    assert "Ambush" not in group.player.text(purse.get_absolute_url()) + str(csv_rows(group.player, purse))


def test_hiding_a_ship_hides_its_earlier_lines(group, purse):
    design = stored_design(group.x_wing(group.player, name="Ambush"))
    ledger.pay(group.gm.member, purse, 5, "Bought Ambush", cause=design)
    assert "Ambush" in group.ally.text(purse.get_absolute_url())
    Design.objects.update(hidden=True)
    assert "Ambush" not in group.ally.text(purse.get_absolute_url())


def test_names_are_unique_and_only_an_unused_purse_is_deleted(group, purse):
    assert "already has a purse called" in group.gm.post(f"{group.url}money/", name="party PURSE")
    spare = purses.create_purse(group.gm.member, "Spare")
    awaited = purses.create_purse(group.gm.member, "Awaited")
    ledger.transfer(group.player.member, purse, awaited, 5)
    for each in (purse, spare, awaited):
        group.gm.post(reverse("purse-delete", args=[each.pk]))
    assert list(group.campaign.purses.all()) == [purse, awaited]


def test_the_accounts_download_holds_the_ledger_and_own_requests(group, purse):
    ledger.post(group.player.member, purse, -5, "Caf")
    with ZipFile(BytesIO(group.player.client.get(reverse("account-download")).getvalue())) as archive:
        [exported] = json.loads(archive.read("account.json"))["purses"]
    assert [entry["amount"] for entry in exported["entries"]] == [exported["balance"]] == [1000]
    assert [entry["note"] for entry in exported["requests"]] == ["Caf"]
