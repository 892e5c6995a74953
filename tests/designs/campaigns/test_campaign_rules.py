"""Inside a campaign only the campaign supplies edition, switches and budget."""

import pytest

from designs.models import Membership
from tests.builder_tab import X_WING, Tab
from tests.gaming_group import stored_design
from tests.house_edits import HouseRulesEditor
from tests.table_edits import change_row


@pytest.mark.parametrize("typed", ["180000", "180,000", "180k", " 180 000 credits"])
def test_a_new_ship_starts_on_the_default_budget(group, typed):
    group.set_budget(typed)
    assert "13,957 credits over its budget of 180,000" in group.x_wing(group.player).edit().text


@pytest.mark.parametrize(("typed", "cause"), [("lots", "200,000 or 200k"), ("-5", "negative"), ("1.250", "Write 1250")])
def test_a_budget_that_cannot_be_read_is_explained(group, typed, cause):
    assert cause in group.set_budget(typed)
    assert group.campaign.rulesets.get(system="d6").budget == ""


def test_a_player_cannot_change_the_budget_but_a_gm_can(group):
    group.set_budget("180k")
    tab = group.x_wing(group.player, budget="900k")
    assert tab.edit(budget="").mark("budget")["level"] == "error"
    assert stored_design(tab).ship.budget == 180_000

    Tab(group.gm.client, tab.url).edit(budget="200k")
    Tab(group.player.client, tab.url).edit(budget="900k", hull="3D")
    assert stored_design(tab).ship.budget == 200_000


@pytest.mark.parametrize(("rebudget", "expected"), [({}, [180_000, 5]), ({"rebudget": "on"}, [200_000, 5])])
def test_a_new_default_reaches_old_ships_only_if_the_gm_says_so(group, rebudget, expected):
    group.set_budget("180k")
    tabs = group.x_wing(group.player), group.x_wing(group.gm, budget="5")
    group.set_budget("200k", **rebudget)
    assert [stored_design(tab).ship.budget for tab in tabs] == expected


@pytest.mark.parametrize("who", ["player", "gm"])
def test_a_ships_own_rulings_are_ignored(group, who):
    tab = group.x_wing(getattr(group, who), {"rulings.sensor_dice": "highest"})
    assert stored_design(tab).total == "193957"
    assert "rulings.sensor_dice" not in Tab(tab.client, tab.url).fields


def test_the_admins_change_does_not_reach_a_campaigns_new_ships(group):
    change_row("d6", "weapons", "laser", price="2000")
    assert stored_design(group.x_wing(group.player)).total == "193957"


def test_a_ship_sent_with_other_tables_gets_the_campaigns(group):
    tab = Tab(group.player.client, f"{group.url}build/d6/")
    tab.parameters["_edition"] = change_row("d6", "weapons", "laser", price="1")
    tab.edit(X_WING)
    assert (stored_design(tab).campaign, stored_design(tab).total) == (group.campaign, "193957")


def test_a_system_that_is_off_takes_no_new_ship_and_keeps_its_old(group):
    tab = group.x_wing(group.player)
    group.gm.post(f"{group.url}settings/", name="Outer Rim", modular_enabled="on")
    assert "doesn&#x27;t use Star Wars D6" in group.player.text(f"{group.url}build/d6/")
    assert tab.edit(hull="3D").outcome == "saved"


def test_a_private_ship_that_joins_takes_the_campaigns_rules_and_budget(group):
    group.set_budget("180k")
    change_row("d6", "weapons", "laser", price="2000")
    tab = Tab(group.player.client, "/build/d6/")
    tab.edit(X_WING | {"rulings.sensor_dice": "highest"}, budget="1m")
    assert "There it would cost 193,957 cr" in group.player.text(f"{tab.url}share/")
    group.player.post(f"{tab.url}share/add/{group.campaign.id}/")
    assert (stored_design(tab).total, stored_design(tab).ship.budget, stored_design(tab).error_count) == (
        "193957",
        180_000,
        1,
    )


def test_a_player_made_a_viewer_in_mid_edit_keeps_the_edit_as_a_ship_of_their_own(group):
    tab = group.x_wing(group.player)
    Membership.objects.filter(user=group.player.user).update(role="viewer")
    refused = tab.edit(name="Late")
    assert (refused.status, refused.outcome, stored_design(tab).name) == (403, "read-only", "Red Five")

    tab.ship = tab.parameters["_ship"] = "00000000-0000-4000-8000-000000000000"
    assert tab.edit().outcome == "saved"
    assert (stored_design(tab).name, stored_design(tab).campaign) == ("Late", None)


def test_a_copy_under_old_prices_gives_both_prices(group):
    ship = group.x_wing(group.player)
    assert "current rules:" not in group.player.post(f"{ship.url}copy/", in_campaign="1")
    editor = HouseRulesEditor(group)
    editor.change("weapons", "laser", price="2000")
    editor.apply(ships="keep")
    page = group.player.post(f"{ship.url}copy/", in_campaign="1")
    assert "costs 193,957 cr under the rules that it was saved with, and 225,402 cr under the current" in page
