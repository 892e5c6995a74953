import re

from django.test import Client

from designs.models import Project
from designs.services.campaigns import delete_campaign, remove_member
from tests.builder_tab import X_WING, Tab
from tests.gaming_group import Person, stored_design
from tests.house_edits import HouseRulesEditor
from tests.html_forms import words
from tests.project_client import ProjectClient


def test_a_project_keeps_its_revision_whatever_becomes_of_the_ship(group):
    tab = group.x_wing(group.player)
    project_client = ProjectClient(group.player, tab)
    tab.edit(hull="2D")
    group.player.post(f"{tab.url}share/take-out/")
    assert stored_design(tab).revision == 2
    assert "Base Cost 193,957 cr" in project_client.read(group.viewer)
    assert "Hull: 4D" in project_client.read(group.viewer, "ship/")


def test_a_guest_alone_is_the_gm_and_the_project_follows_them_into_an_account(db):
    guest = Person("later")
    guest.client = Client()
    tab = Tab(guest.client, "/build/d6/")
    tab.edit(X_WING)
    project_client = ProjectClient(guest, tab)
    assert "Flawed. Drawn: Thin plating (minor)" in project_client.take(guest, "blueprints", dice="15")
    assert "Thin plating" not in project_client.read(guest, "?as=player")
    assert "Thin plating" not in project_client.take(guest, "prototype", dice="20")
    assert "Thin plating" in project_client.read(guest, "?as=gm")
    guest.post("/account/sign-in/", username="later", password="a long pass phrase")
    assert project_client.project.owner == guest.user


def test_a_players_plan_waits_for_the_gm_who_alone_sets_pay_and_waivers(group, project_client):
    plan = {"w0-skill": "5d+1", "w0-count": "17", "hours_a_day": "8", "wage": "1", "waive": "on"}
    assert "The GM rolls it" in project_client.open(group.player, "blueprints")(plan, save="")
    assert "room for a team of 16, and this one is 17" in project_client.take(group.gm, "blueprints", dice="15")
    assert not project_client.progress.has_blueprints
    project_client.take(group.gm, "blueprints", dice="15", waive="on", wage="25 cr")
    # 4,405 hours ÷ (17 × 8), at 25 credits each.
    assert (project_client.progress.days, project_client.progress.credits) == (33, 110_125)


def test_the_gm_is_shown_a_plan_that_was_saved_after_they_opened_the_step(group, project_client):
    send = project_client.open(group.gm, "blueprints")
    project_client.open(group.player, "blueprints")({"w0-count": "10"}, save="")
    page = send(take="", dice="15")
    assert "player has just saved a plan" in page
    assert "56 days" in page
    assert "player has saved a plan" in project_client.read(group.gm)


def test_a_plan_for_a_fix_keeps_its_flaw(group, with_prototype):
    with_prototype.set_flaws(group.gm, First="minor", Second="minor")
    with_prototype.take(group.player, "flight", dice="31")
    with_prototype.open(group.player, "fix")(flaw="2", save="")
    assert "Solution found for “Second”" in with_prototype.take(group.gm, "fix", dice="15")


def test_the_forecast_follows_the_form_and_stores_nothing(group, project_client):
    send = project_client.open(group.player, "blueprints")
    assert "56 days 0 credits" in send({"w0-count": "10"})
    assert "(A) Engineering roll halfway between the leader and the others' average, rounded down to a pip 5D" in send(
        {"w0-skill": "6D", "w1-skill": "4D", "w1-stamina": "2", "w2-skill": ""}
    )
    assert "Hours a day: Write a number" in send(hours_a_day="all")
    assert project_client.project.teams == {}


def test_a_double_click_rolls_once(group, with_prototype):
    send = with_prototype.open(group.player, "flight")
    send(take="")
    assert "done once" in send(take="")
    assert (with_prototype.progress.flights, with_prototype.project.entries.count()) == (1, 4)


def test_a_double_click_cannot_roll_again_over_a_wild_one(group, project_client, dice):
    dice += [1, 2, 2, 2]
    send = project_client.open(group.gm, "blueprints")
    send(take="")
    assert "The Wild Die showed 1" in send(take="")
    assert not project_client.progress.has_blueprints


def test_a_stale_form_changes_nothing(group, with_prototype):
    send = with_prototype.open(group.gm, "flight")
    with_prototype.take(group.player, "flight")
    assert "changed after you opened this page" in send(take="")
    assert with_prototype.progress.flights == 1


def test_an_impossible_roll_or_a_step_out_of_order_changes_nothing(group, project_client):
    before = project_client.project.version
    assert "4D can't total 3" in project_client.take(group.gm, "blueprints", dice="3")
    assert "type the roll too" in project_client.take(group.gm, "blueprints", wild_one="on")
    page = group.gm.post(f"{project_client.url}steps/flight/", version=before, pilot="4D", take="")
    assert "Draw up the blueprints first" in page
    assert (project_client.project.version, project_client.project.entries.count()) == (before, 1)


def test_the_gm_decides_a_players_wild_one(group, with_prototype):
    assert "The GM decides what it does" in with_prototype.take(group.player, "flight", pilot="6D", dice="1 6 6 6 5 5")
    assert "rules on it before" in with_prototype.take(group.player, "flight")
    assert "highest die 22: One found" in with_prototype.read(group.gm)
    page = with_prototype.rule(group.gm, "drop")
    assert "− 7 dropped = 22" in page
    assert "Test flight 1 finds 1 flaw" in page


def test_under_the_switch_a_wild_one_is_a_complication_at_once(group, project_client):
    editor = HouseRulesEditor(group)
    editor.change("switches", "wild_one", value="always")
    editor.apply()
    assert "The rules have changed" in project_client.read(group.gm)
    group.gm.post(f"{project_client.url}rules/")
    assert "unworkable" in project_client.take(group.gm, "blueprints", dice="1 6 6 6")


def test_flaws_are_drawn_from_the_campaigns_own_table(group):
    editor = HouseRulesEditor(group)
    editor.change("flaws", "thin-plating", name="Rusty bolts")
    editor.apply()
    project_client = ProjectClient(group.player, group.x_wing(group.player))
    project_client.take(group.gm, "blueprints", dice="15")
    assert project_client.hidden(group.gm) == ["Rusty bolts"]


def test_undo_takes_back_a_step_with_its_secrets(group, with_prototype):
    before = with_prototype.progress
    with_prototype.take(group.player, "flight", dice="21")
    assert with_prototype.hidden(group.gm) == []
    assert "Undone: Test flight 1 finds 1 flaw" in with_prototype.undo(group.gm)
    assert (with_prototype.progress, with_prototype.hidden(group.gm)) == (before, ["Thin plating"])
    with_prototype.undo(group.gm)
    with_prototype.undo(group.gm)
    assert "no step to undo" in with_prototype.undo(group.gm)
    assert (with_prototype.progress.days, with_prototype.hidden(group.gm)) == (0, [])


def test_open_rolls_are_the_players_to_make_but_their_verdict_stays_unsaid(group, project_client):
    group.player.post(f"{project_client.url}settings/", name="Mine", open_rolls="on")
    assert not project_client.project.open_rolls
    group.gm.post(f"{project_client.url}settings/", name="Open", open_rolls="on")
    page = project_client.take(group.player, "blueprints", dice="25")
    assert "against 15: 25" in page
    assert "flawless" not in page.lower()


def test_other_players_work_only_on_the_partys_project(group, with_prototype):
    assert group.ally.client.get(f"{with_prototype.url}steps/flight/").status_code == 404
    group.player.post(f"{with_prototype.url}settings/", name="Ours", party="on")
    assert "Test flight 1" in with_prototype.take(group.ally, "flight")


def test_a_variant_is_checked_against_its_parent_and_inherits_its_secrets(group, with_prototype):
    tab = group.x_wing(group.player, space="10")
    start = {"name": "Mark II", "revision": 1, "parent": with_prototype.id, "total": stored_design(tab).total}
    assert "Space 8 10 ±1: too far" in words(group.player.post(f"{tab.url}engineering/", **start))
    tab.edit(space="9")
    variant = ProjectClient(group.player, tab, parent=with_prototype.id)
    assert variant.hidden(group.gm) == ["Thin plating"]
    assert "Added to the roll for a variant +10" in variant.read(group.player, "steps/blueprints/")


def test_a_player_cannot_shed_flaws_by_naming_a_plain_ship_as_the_parent(group):
    tab = group.x_wing(group.player)
    group.player.post(
        f"{tab.url}engineering/", name="Cheat", revision=1, parent=tab.ship, total=stored_design(tab).total
    )
    assert not Project.objects.exists()
    assert ProjectClient(group.gm, tab, parent=tab.ship).project.variant_of == "Red Five"


def test_a_project_never_ends_up_alone_with_a_player(group, with_prototype):
    delete_campaign(group.campaign)
    assert group.player.client.get(with_prototype.url).status_code == 404
    assert with_prototype.hidden(group.gm) == ["Thin plating"]


def test_a_campaign_keeps_the_project_of_someone_who_leaves(group, with_prototype):
    remove_member(group.player.member, by=group.player.user)
    assert group.player.client.get(with_prototype.url).status_code == 404
    assert "Test flight 1" in with_prototype.take(group.ally, "flight")


def test_a_factory_breaks_even_at_forty_ships_or_twenty_five_unpaid(group, with_prototype):
    page = with_prototype.read(group.gm, "steps/factory/")
    assert "Hired labour: +96,978 a ship, even at 40 ships" in page
    assert "Unpaid labour: +155,166 a ship, even at 25 ships" in page


def test_a_wild_die_button_tells_the_gm_of_the_accident_that_it_brings(group, with_prototype):
    with_prototype.set_flaws(group.gm, Crack="major")
    assert "Crack" not in with_prototype.take(group.player, "flight", pilot="4D", dice="1 5 5 4")
    page = with_prototype.read(group.gm)
    assert "15: An accident, caused by Crack (major)" in page
    assert "Nothing found" not in page
    assert "ends in an accident" in with_prototype.rule(group.gm, "count")


def test_overtime_with_no_rate_is_pointed_out(group, project_client):
    # 4,405 hours by ten people at 10 a day: 44 full days, each with 20 hours of overtime.
    plan = {"w0-count": "10", "hours_a_day": "10"}
    warning = "880 hours of overtime: the GM has set no overtime pay"
    assert warning in project_client.open(group.player, "blueprints")(plan)
    assert "set no overtime pay" not in project_client.open(group.gm, "blueprints")(plan, overtime_pay="5")
    assert "set no overtime pay" not in project_client.open(group.gm, "blueprints")(plan | {"hours_a_day": "8"})
    assert "set no overtime pay" in project_client.take(group.gm, "blueprints", plan, dice="15")


def test_undone_steps_leave_no_flaw_in_the_players_log_or_feed(group, with_prototype):
    with_prototype.set_flaws(group.gm, Crack="major")
    group.gm.post(
        f"{with_prototype.url}steps/reveal/", version=with_prototype.project.version, hidden_flaw="Crack", take=""
    )
    with_prototype.take(group.gm, "fix", dice="15")
    assert "Crack" in group.player.text(f"{group.url}feed/")
    with_prototype.undo(group.gm)
    with_prototype.undo(group.gm)
    assert "Crack" not in with_prototype.read(group.player) + group.player.text(f"{group.url}feed/")


def test_stale_project_settings_keep_both_changes_or_warn(group, project_client):
    url = f"{project_client.url}settings/"
    seen = re.search(r'name="seen" value="(\w+)"', group.gm.text(url))[1]
    group.player.post(url, name="Ours", party="on", seen=seen)
    group.gm.post(url, name="Project Red", open_rolls="on", seen=seen)
    project = project_client.project
    assert (project.name, project.party, project.open_rolls) == ("Ours", True, True)
    assert "Someone changed this to “Ours”" in group.gm.post(url, name="Mine", seen=seen)
    assert project_client.project.name == "Ours"
