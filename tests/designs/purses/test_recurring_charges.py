from uuid import uuid4

import pytest

from designs.models import RecurringCharge, TimeAdvance
from designs.purses.export import export_purses
from designs.purses.recurring_charges import current_day
from tests.html_forms import words
from tests.purse_checks import balance_of
from tests.races import at_both_points, posting, race


@pytest.fixture
def money(group):
    return f"/campaigns/{group.campaign.pk}/money/"


@pytest.fixture
def add(group, purse, money):
    def add(name, amount, every_days, **more):
        fields = {"key": uuid4(), "kind": "expense", "purse": purse.pk, "name": name, "amount": amount}
        fields |= {"every_days": every_days} | more
        return words(group.gm.post(f"{money}charges/", **{f"charge-{key}": value for key, value in fields.items()}))

    return add


@pytest.fixture
def pass_days(group, money):
    def pass_days(days, from_day=None):
        from_day = current_day(group.gm.member) if from_day is None else from_day
        return words(group.gm.post(f"{money}days/", days=days, from_day=from_day))

    return pass_days


@pytest.mark.parametrize("steps", [[65], [29, 1, 35], [13] * 5])
def test_the_total_does_not_depend_on_how_the_days_are_split(purse, add, pass_days, steps):
    add("Docking", "5", 1)
    add("Wages", "100", 30)
    add("Loan", "40", 7, payments=3, due_in=2)
    add("Retainer", "1k", 60, kind="income")
    for days in steps:
        pass_days(days)
    assert balance_of(purse) == 1000 - 65 * 5 - 2 * 100 - 3 * 40 + 1000


def test_a_charge_starts_from_the_day_on_which_it_is_added(purse, add, pass_days):
    pass_days(100)
    assert "Due in 30 days · 4 payments left, 400 cr in all" in add("Loan", "100", 30, payments=4)
    assert "Nothing fell due" in pass_days(29)
    assert "Paid off" in pass_days(500)
    assert purse.entries.latest("pk").note == "Loan, days 130 to 220: 4 × 100 cr"


def test_charges_go_below_zero_and_say_so(purse, add, pass_days):
    add("Docking", "50", 1)
    assert "Party purse paid 1,500 cr, and is 500 cr in debt" in pass_days(30)
    assert balance_of(purse) == -500


def test_double_taps_count_once_and_a_stale_tab_is_refused(group, purse, add, pass_days):
    key = uuid4()
    for _ in range(2):
        add("Docking", "50", 1, key=key)
        pass_days(2, from_day=0)
    assert "It is now day 2" in pass_days(5, from_day=0)
    assert (balance_of(purse), current_day(group.gm.member)) == (900, 2)


def test_undo_takes_back_only_the_last_days_and_they_fall_due_again(group, purse, money, add, pass_days):
    add("Docking", "50", 1)
    pass_days(1)
    pass_days(2)
    first, second = TimeAdvance.objects.order_by("from_day")
    assert "Undo those first" in group.gm.post(f"{money}days/{first.pk}/undo/")
    for _ in range(2):
        group.gm.post(f"{money}days/{second.pk}/undo/")
    assert (balance_of(purse), current_day(group.gm.member)) == (950, 1)
    pass_days(2)
    assert balance_of(purse) == 850


def test_a_removed_charge_stops_and_keeps_its_entries(group, purse, money, add, pass_days):
    add("Docking", "50", 1)
    pass_days(1)
    group.gm.post(f"{money}charges/{RecurringCharge.objects.get().pk}/remove/")
    pass_days(1)
    assert balance_of(purse) == 950


def test_a_secret_charge_is_kept_from_players_and_their_download(group, purse, money, add, pass_days):
    add("Blackmail", "10", 1, secret="on")
    add("Wages", "20", 1)
    pass_days(1)
    for person, sees in ((group.gm, True), (group.player, False)):
        download = str(list(export_purses([person.member])))
        for text in (person.text(money), person.text(purse.get_absolute_url()), download):
            assert "Wages" in text
            assert ("Blackmail" in text) == sees


def test_the_form_quotes_the_docking_rate(group, purse, money):
    assert "docking is 50 cr a day" in group.gm.text(f"{money}charges/")


@pytest.mark.slow
@pytest.mark.django_db(transaction=True)
@at_both_points
def test_days_sent_from_two_tabs_at_once_pass_once(group, purse, money, add, point):
    add("Docking", "50", 1)
    tap = posting(group.gm, f"{money}days/", days=2, from_day=0)
    race(tap, tap, point)
    assert (balance_of(purse), current_day(group.gm.member)) == (900, 2)


def test_bad_input_names_its_cause(add, pass_days):
    assert "Use whole credits" in add("Docking", "2.5", 1)
    assert "from 1 to 100,000" in add("Docking", "50", 0)
    assert "from 1 to 100,000" in pass_days(0)
    assert not RecurringCharge.objects.exists()
