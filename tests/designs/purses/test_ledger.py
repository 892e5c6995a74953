from fractions import Fraction
from uuid import uuid4

import pytest

from designs.account_data.deletion import delete_account
from designs.common.refusals import Refused
from designs.models import LedgerEntry
from designs.purses.payment_form import PaymentForm
from designs.services import campaigns, ledger, purses
from rules.systems import SYSTEMS
from tests.purse_checks import allow_free_spending, balance_of


def test_a_key_counts_once_and_keeps_its_amount(group, purse):
    key = uuid4()
    first, second = (ledger.post(group.gm.member, purse, -1000, key=key) for _ in range(2))
    assert first == second == ledger.find_entry(group.gm.member, key)
    with pytest.raises(Refused, match="already sent as −1,000 cr"):
        ledger.post(group.gm.member, purse, 5, key=key)
    assert balance_of(purse) == 0


def test_only_a_gm_who_means_to_goes_below_zero(group, purse):
    allow_free_spending(group)
    for member, overdraw in ((group.player.member, True), (group.gm.member, False)):
        with pytest.raises(ledger.InsufficientFunds, match="has 1,000 cr, which is 1 cr short of 1,001 cr"):
            ledger.post(member, purse, -1001, overdraw=overdraw)
    ledger.post(group.gm.member, purse, -1500, overdraw=True)
    ledger.post(group.gm.member, purse, 100)
    assert balance_of(purse) == -400


def test_a_players_spending_waits_and_is_checked_again_when_approved(group, purse):
    first, second = (ledger.post(group.player.member, purse, -600) for _ in range(2))
    assert balance_of(purse) == 1000
    ledger.approve(group.gm.member, first)
    ledger.approve(group.gm.member, first)
    with pytest.raises(ledger.InsufficientFunds):
        ledger.approve(group.gm.member, second)
    ledger.decline(group.gm.member, second)
    with pytest.raises(Refused, match="already been declined"):
        ledger.approve(group.gm.member, second, overdraw=True)
    with pytest.raises(Refused, match="already been approved"):
        ledger.decline(group.player.member, first)
    assert balance_of(purse) == 400


def test_a_players_income_waits_even_where_spending_is_free(group, purse):
    allow_free_spending(group)
    assert ledger.receive(group.player.member, purse, 500, "Sold").is_waiting
    assert ledger.pay(group.player.member, purse, 300, "Bought").is_posted
    assert balance_of(purse) == 700


def test_prices_round_up_and_proceeds_down(group, purse):
    gm = group.gm.member
    assert ledger.pay(gm, purse, Fraction(21, 2), "").amount == -11
    assert ledger.receive(gm, purse, Fraction(21, 2), "").amount == 10
    assert ledger.pay(gm, purse, 0, "") is None
    assert ledger.pay(gm, None, 5, "") is None


def test_undo_reverses_what_was_posted_and_withdraws_what_waits(group, purse):
    ledger.pay(group.gm.member, purse, 200, "Parts", action="repair")
    waiting = ledger.pay(group.player.member, purse, 50, "Labour", action="repair")
    ledger.pay(group.gm.member, purse, 1, "Tip")
    for _ in range(2):
        ledger.undo_action(group.player.member, "repair")
    ledger.undo_action(group.player.member, "")
    waiting.refresh_from_db()
    assert waiting.status == "withdrawn"
    assert (balance_of(purse), purse.entry_count) == (999, 4)


def test_a_player_cannot_undo_income_that_is_spent(group, purse):
    ledger.receive(group.gm.member, purse, 500, "Sold", action="sale")
    ledger.pay(group.gm.member, purse, 1400, "Bought")
    with pytest.raises(ledger.InsufficientFunds):
        ledger.undo_action(group.player.member, "sale")
    ledger.undo_action(group.gm.member, "sale")
    assert balance_of(purse) == -400


def test_a_transfer_is_approved_and_reversed_whole(group, purse):
    savings = purses.create_purse(group.gm.member, "Savings")
    entry = ledger.transfer(group.player.member, purse, savings, 300)
    assert (balance_of(purse), balance_of(savings)) == (1000, 0)
    ledger.approve(group.gm.member, entry)
    assert (balance_of(purse), balance_of(savings)) == (700, 300)
    ledger.reverse(group.gm.member, savings.entries.get())
    ledger.reverse(group.gm.member, entry)
    assert (balance_of(purse), balance_of(savings)) == (1000, 0)
    with pytest.raises(Refused, match="can't be reversed"):
        ledger.reverse(group.gm.member, savings.entries.get(number=2))


def test_another_campaigns_purse_is_refused(group, purse):
    elsewhere = campaigns.create_campaign(name="Elsewhere", owner=group.gm.user)
    with pytest.raises(Refused, match="no longer in this campaign"):
        ledger.post(elsewhere, purse, -5)


def test_the_ledger_outlasts_a_member_and_goes_with_its_campaign(group, purse):
    paid, waiting = (ledger.post(group.player.member, purse, -100) for _ in range(2))
    ledger.approve(group.gm.member, paid)
    delete_account(group.player.user)
    assert "a former member" in group.gm.text(purse.get_absolute_url())
    ledger.approve(group.gm.member, waiting)
    assert balance_of(purse) == 800
    ledger.reverse(group.gm.member, paid)
    campaigns.delete_campaign(group.campaign)
    assert not LedgerEntry.objects.exists()


def test_the_payment_form_offers_purses_only_for_credits(group, purse):
    player = group.player.member
    assert PaymentForm({}, player, SYSTEMS["exalted"]).chosen_purse() is None
    assert PaymentForm({}, None, SYSTEMS["d6"]).chosen_purse() is None
    assert PaymentForm({}, group.gm.member, SYSTEMS["d6"]).chosen_purse() is None
    assert PaymentForm({"payment-purse": str(purse.pk)}, player, SYSTEMS["modular"]).chosen_purse() == purse
    with pytest.raises(Refused, match="Pay from: Choose one"):
        PaymentForm({}, player, SYSTEMS["d6"]).chosen_purse()
