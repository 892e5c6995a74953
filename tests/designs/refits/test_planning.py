import re

import pytest

from designs.history.priced_ship import PricedShip
from designs.models import Design, RefitPlan, Vessel
from designs.refits.charges import yard_charges
from designs.services import ledger, purses
from rules.play.action_context import VesselState
from rules.play.charges import total_of
from rules.reader import read_ship
from rules.store.editions import core_edition_id, edition_tables
from rules.systems import SYSTEMS
from tests.builder_tab import Tab
from tests.html_forms import words
from tests.play_pages import commission, refit, start_encounter, stock_ship
from tests.purse_checks import balance_of
from tests.races import at_both_points, posting, race
from tests.support import ship_file


class Party:
    """A freighter with a Space of 5, and a purse of 40,000."""

    def __init__(self, group):
        self.group = group
        self.tab = stock_ship(group, group.player, "d6", "dustwren")
        [self.page] = commission(group.player, self.tab, "Wren")
        self.purse = purses.create_purse(group.gm.member, "Party purse")
        ledger.post(group.gm.member, self.purse, 40_000)

    def plan(self, person, **changes):
        person.post(f"{self.page.url}plan/")
        tab = Tab(person.client, self.page.vessel.design.get_absolute_url())
        assert tab.edit(**changes).outcome == "saved"
        return tab

    def seen(self, person):
        return re.search(r'name="seen" value="([^"]+)"', person.text(f"{self.page.url}overview/"))[1]

    def step(self, person, name, **data):
        return words(person.post(f"{self.page.url}plan/{name}/", **data))

    def approve(self, **data):
        data = {"payment-purse": self.purse.pk} | data
        if "seen" not in data:
            data["seen"] = self.seen(self.group.gm)
        return self.step(self.group.gm, "approve", **data)

    @property
    def space(self):
        return self.page.vessel.file["spec"]["space"]


@pytest.fixture
def party(group):
    return Party(group)


def test_a_refit_waits_for_the_gm_then_is_paid_and_fitted_once(group, party):
    party.plan(group.player, space="6")
    party.step(group.player, "propose", seen=party.seen(group.player))
    assert "Refit waiting" in group.gm.text(group.url)
    assert (party.space, balance_of(party.purse)) == (5, 40_000)
    seen = party.seen(group.gm)
    for _ in range(2):
        party.approve(seen=seen, price="30,140")
    assert (party.space, balance_of(party.purse)) == (6, 9_860)


def test_a_purse_that_is_short_fits_nothing_unless_the_gm_overdraws_it(group, party):
    party.plan(group.player, space="6")
    party.approve(price="50k")
    assert (party.space, balance_of(party.purse), RefitPlan.objects.count()) == (5, 40_000, 1)
    party.approve(price="50k", overdraw="on")
    assert (party.space, balance_of(party.purse)) == (6, -10_000)


def test_an_edit_after_the_gm_looked_is_not_approved(group, party):
    tab = party.plan(group.player, space="6")
    party.step(group.player, "propose", seen=party.seen(group.player))
    seen = party.seen(group.gm)
    tab.edit(space="7")
    assert "The plan changed" in party.approve(seen=seen)
    assert "Changed since it was proposed" in party.page.read(group.gm, "overview/")
    assert party.space == 5


def test_a_returned_plan_says_why_and_a_dropped_one_puts_the_design_back(group, party):
    party.plan(group.player, space="6")
    party.step(group.player, "propose", seen=party.seen(group.player))
    assert "Returned No yard here" in party.step(group.gm, "return", reply="No yard here")
    assert "Plan a refit" in party.step(group.player, "drop")
    assert party.page.vessel.design.file["spec"]["space"] == 5


def test_a_player_cannot_refit_for_nothing_where_there_is_a_purse(group, party):
    party.tab.edit(space="6")
    assert "needs the GM's approval" in refit(group.player, party.page)
    assert party.space == 5


def test_a_player_cannot_refit_during_an_encounter(group):
    tab = stock_ship(group, group.player, "d6", "dustwren")
    [page] = commission(group.player, tab, "Wren")
    start_encounter(group, "Ambush", page)
    tab.edit(space="6")
    assert "During an encounter" in refit(group.player, page)


def test_a_vessel_of_a_hidden_design_is_planned_on_a_copy_of_itself(group):
    tab = stock_ship(group, group.gm, "d6", "dustwren")
    [page] = commission(group.gm, tab, "Wren", player_controlled="on")
    tab.edit(name="Secret prototype", space="9")
    for _ in range(2):
        assert "Secret prototype" not in group.player.post(f"{page.url}plan/")
    design = page.vessel.design
    assert (design.name, design.party, design.file["spec"]["space"]) == ("Wren", True, 5)
    assert Design.objects.count() == 2
    assert "No part is changed yet" in page.read(group.player, "overview/")


def test_a_plan_lapses_when_its_design_is_hidden(group, party):
    party.plan(group.player, space="6")
    Design.objects.update(hidden=True)
    assert "Refit bill" not in party.page.read(group.ally, "overview/")


def test_an_exalted_refit_is_approved_with_no_money(group, party):
    [party.page] = commission(group.player, stock_ship(group, group.player, "exalted", "vigilant-heron"), "Heron")
    party.plan(group.player, thrusters="high-yield")
    assert "Refitted." in party.approve()
    assert balance_of(party.purse) == 40_000


def test_the_yard_adds_labour_to_new_parts_and_buys_old_ones_cheaply(db):
    def ship(*modules):
        file = ship_file("modular", size="large", custom=list(modules))
        return PricedShip(read_ship(file), edition_tables(core_edition_id(SYSTEMS["modular"])))

    galley = {"id": "a", "label": "Galley", "cost": 4_000}
    vault = {"id": "b", "label": "Vault", "cost": 10_000}
    # 20% of 10,000, and 25% of 4,000.
    assert [charge.amount for charge in yard_charges(ship(galley), ship(vault), {})] == [10_000, 2_000, -1_000]


@pytest.mark.parametrize(("kept", "sound", "damaged"), [(0, 3, 1), (1, 3, 0), (3, 1, 0)])
def test_damage_stays_on_the_weapons_that_are_kept(db, kept, sound, damaged):
    tables = edition_tables(core_edition_id(SYSTEMS["modular"]))

    def ship(count):
        weapons = [{"id": "guns", "type": "w1", "count": count}] if count else []
        return PricedShip(read_ship(ship_file("modular", size="large", weapons=weapons)), tables)

    play = SYSTEMS["modular"].play
    vessel = VesselState("a", ship(4).sheet.calculation, play.state_type(damaged={"weapon-guns": 1}))
    price = tables.weapons["w1"].price
    charges = yard_charges(ship(4), ship(kept), play.damaged_shares(vessel))
    assert total_of(charges) == -(sound * price // 4 + damaged * price // 20)


def test_a_damaged_hyperdrive_sells_at_the_damaged_rate_until_it_is_repaired(group, party):
    def credits_for_parts():
        return dict(re.findall(r"(\w+) parts, sold at \d+% −([\d,]+)", party.page.read(group.player, "overview/")))

    # A ×2 drive is 20,000 ÷ 2 × a mass modifier of 0.876667, which is 8,767.
    party.plan(group.player, hyperdrive="")
    assert credits_for_parts() == {"Old": "2,191"}
    Vessel.objects.update(state={"level": "severe", "harms": [{"effect": "no hyperdrive"}]})
    assert credits_for_parts() == {"Damaged": "438"}
    party.page.do(group.gm, "repair", harm="all", level="auto")
    assert credits_for_parts() == {"Old": "2,191"}


@pytest.mark.slow
@pytest.mark.django_db(transaction=True)
@at_both_points
def test_two_approvals_at_once_pay_once(group, party, point):
    party.plan(group.player, space="6")
    terms = {"payment-purse": party.purse.pk, "price": "10k", "seen": party.seen(group.gm)}
    tap = posting(group.gm, f"{party.page.url}plan/approve/", **terms)
    race(tap, tap, point)
    assert (party.space, balance_of(party.purse)) == (6, 30_000)


def test_undo_gives_back_the_old_ship_and_the_money(group, party):
    party.plan(group.player, space="6")
    party.approve(price="10k")
    party.page.undo(group.gm)
    assert (party.space, balance_of(party.purse)) == (5, 40_000)
