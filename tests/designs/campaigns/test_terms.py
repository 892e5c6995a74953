"""Inside a campaign only the campaign supplies edition, switches and budget."""

import pytest

from designs.models import Membership
from tests.builder_tab import X_WING, Tab
from tests.house_edits import Editor
from tests.table import stored
from tests.table_edits import change_row


@pytest.mark.parametrize("typed", ["180000", "180,000", "180k", " 180 000 credits"])
def test_a_new_ship_starts_on_the_default_budget(table, typed):
    table.set_budget(typed)
    assert "13,957 credits over its budget of 180,000" in table.x_wing(table.player).edit().text


@pytest.mark.parametrize(("typed", "cause"), [("lots", "200,000 or 200k"), ("-5", "negative"), ("1.250", "Write 1250")])
def test_a_budget_that_cannot_be_read_is_explained(table, typed, cause):
    assert cause in table.set_budget(typed)
    assert table.campaign.rulesets.get(system="d6").budget == ""


def test_a_player_cannot_change_the_budget_but_a_gm_can(table):
    table.set_budget("180k")
    tab = table.x_wing(table.player, budget="900k")
    assert tab.edit(budget="").mark("budget")["level"] == "error"
    assert stored(tab).ship.budget == 180_000

    Tab(table.gm.client, tab.url).edit(budget="200k")
    Tab(table.player.client, tab.url).edit(budget="900k", hull="3D")
    assert stored(tab).ship.budget == 200_000


@pytest.mark.parametrize(("rebudget", "expected"), [({}, [180_000, 5]), ({"rebudget": "on"}, [200_000, 5])])
def test_a_new_default_reaches_old_ships_only_if_the_gm_says_so(table, rebudget, expected):
    table.set_budget("180k")
    tabs = table.x_wing(table.player), table.x_wing(table.gm, budget="5")
    table.set_budget("200k", **rebudget)
    assert [stored(tab).ship.budget for tab in tabs] == expected


@pytest.mark.parametrize("who", ["player", "gm"])
def test_a_ships_own_rulings_count_for_nothing(table, who):
    tab = table.x_wing(getattr(table, who), {"rulings.sensor_dice": "highest"})
    assert stored(tab).total == "193957"
    assert "rulings.sensor_dice" not in Tab(tab.client, tab.url).fields


def test_the_admins_change_does_not_reach_a_campaigns_new_ships(table):
    change_row("d6", "weapons", "laser", price="2000")
    assert stored(table.x_wing(table.player)).total == "193957"


def test_a_ship_sent_with_other_tables_gets_the_campaigns(table):
    tab = Tab(table.player.client, f"{table.url}build/d6/")
    tab.parameters["_edition"] = change_row("d6", "weapons", "laser", price="1")
    tab.edit(X_WING)
    assert (stored(tab).campaign, stored(tab).total) == (table.campaign, "193957")


def test_a_system_that_is_off_takes_no_new_ship_and_keeps_its_old(table):
    tab = table.x_wing(table.player)
    table.gm.post(f"{table.url}settings/", name="Outer Rim", modular_enabled="on")
    assert "doesn&#x27;t use Star Wars D6" in table.player.text(f"{table.url}build/d6/")
    assert tab.edit(hull="3D").outcome == "saved"


def test_a_private_ship_that_joins_takes_the_campaigns_terms(table):
    table.set_budget("180k")
    change_row("d6", "weapons", "laser", price="2000")
    tab = Tab(table.player.client, "/build/d6/")
    tab.edit(X_WING | {"rulings.sensor_dice": "highest"}, budget="1m")
    assert "There it would cost 193,957 cr" in table.player.text(f"{tab.url}share/")
    table.player.post(f"{tab.url}share/add/{table.campaign.id}/")
    assert (stored(tab).total, stored(tab).ship.budget, stored(tab).error_count) == ("193957", 180_000, 1)


def test_a_player_made_a_viewer_in_mid_edit_keeps_the_edit_as_a_ship_of_their_own(table):
    tab = table.x_wing(table.player)
    Membership.objects.filter(user=table.player.user).update(role="viewer")
    refused = tab.edit(name="Late")
    assert (refused.status, refused.outcome, stored(tab).name) == (403, "read-only", "Red Five")

    tab.ship = tab.parameters["_ship"] = "00000000-0000-4000-8000-000000000000"
    assert tab.edit().outcome == "saved"
    assert (stored(tab).name, stored(tab).campaign) == ("Late", None)


def test_a_copy_under_old_prices_gives_both_prices(table):
    ship = table.x_wing(table.player)
    assert "current rules:" not in table.player.post(f"{ship.url}copy/", in_campaign="1")
    editor = Editor(table)
    editor.change("weapons", "laser", price="2000")
    editor.apply(ships="keep")
    page = table.player.post(f"{ship.url}copy/", in_campaign="1")
    assert "costs 193,957 cr under the rules that it was saved with, and 225,402 cr under the current" in page
