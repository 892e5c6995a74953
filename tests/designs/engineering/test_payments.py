"""The X-wing's Base Cost is read from the project. The shares of it are the D6 text's."""

import pytest
from bs4 import BeautifulSoup

from designs.models import Project
from designs.services import ledger, purses
from tests.purse_checks import allow_free_spending, balance_of
from tests.races import at_both_points, posting, race

START = 10_000_000
VOLUNTEERS = {"hired": "", "w0-count": "4"}


@pytest.fixture
def purse(group):
    purse = purses.create_purse(group.gm.member, "Party purse")
    ledger.post(group.gm.member, purse, START)
    return purse


@pytest.fixture
def drawn(group, project_client):
    project_client.take(group.gm, "blueprints", dice="15")
    return project_client


@pytest.fixture
def base_cost(project_client):
    return int(project_client.project.base_cost)


@pytest.fixture
def with_run(group, with_prototype):
    """Three ships, built before there is a purse. Their log entry is the fourth."""
    with_prototype.take(group.gm, "produce", ships="3")
    return with_prototype


def test_a_step_is_paid_once_and_undo_reverses_it(group, purse, drawn, base_cost):
    send = drawn.open(group.gm, "prototype")
    send(take="", dice="20")
    send(take="", dice="20")
    assert balance_of(purse) == START - 6 * base_cost
    drawn.undo(group.gm)
    assert balance_of(purse) == START
    assert purse.entries.count() == 3


def test_a_steps_button_says_when_it_will_only_ask_the_gm(group, purse, drawn):
    def label(person):
        page = person.text(f"{drawn.project.get_absolute_url()}steps/prototype/")
        return BeautifulSoup(page, "html.parser").select_one("#take-step").text.strip()

    assert (label(group.player), label(group.gm)) == ("Ask the GM", "Roll")
    allow_free_spending(group)
    assert label(group.player) == "Roll"


def ask_for_prototype(group, purse, drawn):
    for _ in range(2):
        assert "waits for a GM" in drawn.take(group.player, "prototype", dice="20")
    return purse.entries.waiting().get()


def test_a_players_step_is_taken_and_paid_only_when_approved(group, purse, drawn, base_cost):
    request = ask_for_prototype(group, purse, drawn)
    assert (drawn.progress.prototype, balance_of(purse)) == ("none", START)
    group.gm.post(request.approve_url)
    assert (drawn.progress.prototype, balance_of(purse)) == ("built", START - 6 * base_cost)
    assert purse.entries.posted().latest("number").actor == group.player.user
    drawn.undo(group.gm)
    assert balance_of(purse) == START


def test_a_requested_step_is_not_taken_once_the_project_has_moved_on(group, purse, drawn):
    request = ask_for_prototype(group, purse, drawn)
    drawn.take(group.gm, "note", text="A strike")
    assert "moved on" in group.gm.post(request.approve_url)
    assert (drawn.progress.prototype, balance_of(purse)) == ("none", START)


@pytest.mark.slow
@pytest.mark.django_db(transaction=True)
@at_both_points
def test_two_approvals_of_a_step_at_once_pay_once(group, purse, drawn, base_cost, point):
    tap = posting(group.gm, ask_for_prototype(group, purse, drawn).approve_url)
    race(tap, tap, point)
    assert (drawn.progress.prototype, balance_of(purse)) == ("built", START - 6 * base_cost)


def test_the_log_says_when_a_payment_was_reversed_by_hand_and_undo_refunds_no_more(group, purse, drawn):
    drawn.take(group.gm, "prototype", dice="20")
    ledger.reverse(group.gm.member, purse.entries.latest("pk"))
    assert "Reversed" in drawn.read(group.player)
    drawn.undo(group.gm)
    assert balance_of(purse) == START


def test_only_a_gm_may_skip_paying(group, purse, drawn):
    no_purse = {"payment-purse": ""}
    assert "Choose one of the campaign's purses" in drawn.take(group.player, "prototype", no_purse, dice="20")
    drawn.take(group.gm, "prototype", no_purse, dice="20")
    assert (drawn.progress.prototype, balance_of(purse)) == ("built", START)


def test_a_step_that_a_late_roll_could_not_pay_for_is_refused_before_rolling(group, purse, drawn, base_cost, dice):
    hours = drawn.project.basis.prototype.hours
    on_time = base_cost + 4 * -(-hours // 32) * 10
    ledger.post(group.gm.member, purse, on_time - START)
    dice.append(6)
    assert "this step can cost" in drawn.take(group.gm, "prototype", VOLUNTEERS, food="10")
    assert (drawn.progress.prototype, balance_of(purse), dice) == ("none", on_time, [6])


def test_a_roll_that_awaits_a_ruling_is_paid_by_its_roller_once_ruled(group, purse, drawn, base_cost):
    allow_free_spending(group)
    drawn.take(group.player, "prototype", dice="1 6 6 6")
    assert balance_of(purse) == START
    drawn.rule(group.gm, "count")
    assert balance_of(purse) == START - 6 * base_cost
    assert purse.entries.latest("pk").actor == group.player.user


def test_food_and_droids_get_their_lines_and_droids_are_bought_once(group, purse, drawn, base_cost):
    drawn.take(group.gm, "prototype", VOLUNTEERS, dice="20", food="10", droids="1", droid_price="2k")
    days = drawn.project.entries.first().report.days
    amounts = list(purse.entries.order_by("number").values_list("amount", flat=True))
    assert amounts == [START, -base_cost, -3 * days * 10, -2000]
    assert drawn.progress.build_cost == base_cost
    drawn.take(group.gm, "produce", workers="2", droids="2")
    charges = drawn.project.entries.first().report.charges
    assert [(charge.label, charge.amount) for charge in charges[1:]] == [("Droids bought", 2000)]
    assert balance_of(purse) == START - drawn.progress.credits


def test_hired_workers_need_no_food(group, drawn, base_cost):
    drawn.take(group.gm, "prototype", dice="20", food="10", droids="1", droid_price="2k")
    assert drawn.progress.credits == 6 * base_cost


def test_salvage_is_income(group, purse, drawn):
    drawn.take(group.gm, "note", text="Scrap", credits="-500")
    assert balance_of(purse) == START + 500


def test_a_hidden_project_pays_from_no_purse_unless_told_and_stays_hidden(group, purse, drawn):
    Project.objects.update(hidden=True)
    drawn.take(group.gm, "note", text="Bribe", credits="100")
    assert balance_of(purse) == START
    drawn.take(group.gm, "prototype", {"payment-purse": purse.pk}, dice="20")
    page = group.player.text(purse.get_absolute_url())
    assert "Known to the GM" in page
    assert "Project Red" not in page
    assert "prototype" not in page


def test_selling_a_run_brings_in_its_base_cost_and_undo_takes_it_back(group, with_run, purse, base_cost):
    with_run.take(group.gm, "sell")
    assert balance_of(purse) == START + 3 * base_cost
    assert "Sell ships" not in with_run.read(group.gm)
    with_run.undo(group.gm)
    assert (balance_of(purse), with_run.progress.earned) == (START, 0)


def test_a_ship_is_sold_or_commissioned_but_not_both(group, with_run, purse):
    launch = f"{with_run.url}entries/4/launch/"
    group.gm.post(launch, count="1")
    assert "2 ships left to sell" in with_run.take(group.gm, "sell", ships="3")
    with_run.take(group.gm, "sell", ships="2", price="90k")
    assert balance_of(purse) == START + 180_000
    group.gm.post(launch, count="1")
    assert with_run.project.entries.get(number=4).vessels.count() == 1


def test_only_a_gm_sells(group, with_run):
    sale = {"version": with_run.project.version, "run": 4, "ships": 1, "take": ""}
    assert group.player.client.post(f"{with_run.url}steps/sell/", sale).status_code == 403
