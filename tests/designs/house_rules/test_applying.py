import re

import pytest

from designs.models import Design, Fleet
from tests.builder_tab import X_WING, Tab
from tests.designs.house_rules.prices import CORE, DEAR_LASER
from tests.gaming_group import stored_design
from tests.html_forms import words


def test_the_preview_names_each_ship_that_would_change_and_changes_none(group, editor):
    group.set_budget("200,000")
    armed = group.x_wing(group.player)
    group.x_wing(group.ally, {"weapons.guns.type": "blaster"}, name="Untouched")
    group.x_wing(group.ally, {"weapons.guns.type": "blaster", "maneuverability": "0D", "hull": "5D"}, name="Tank")
    editor.change("weapons", "laser", price="2000")
    editor.change("classes", "starfighter", max_hull="5D")
    preview = words(editor.preview())
    assert "1 changes price 1 becomes illegal 1 becomes legal 1 stays as it is" in preview
    assert "Red Five player 193,957 cr Legal 225,402 cr +31,445 1 problem" in preview
    assert "Tank" in preview
    assert "Untouched" not in preview
    assert int(stored_design(armed).total) == CORE


def test_moving_every_ship_is_a_revision_that_its_owner_can_undo(group, editor):
    tab = group.x_wing(group.player)
    editor.change("weapons", "laser", price="2000")
    editor.apply("move")
    assert (int(stored_design(tab).total), stored_design(tab).revision) == (DEAR_LASER, 2)
    group.player.post(f"{tab.url}history/1/restore/", version=stored_design(tab).version)
    assert (int(stored_design(tab).total), stored_design(tab).revision) == (CORE, 3)
    assert "1 ship is still on older rules" in group.gm.text(f"{group.url}rules/")


def test_owners_who_are_left_to_choose_see_the_difference_first(group, editor):
    mine = group.x_wing(group.player)
    theirs = group.x_wing(group.ally)
    editor.change("weapons", "laser", price="2000")
    editor.apply("leave")
    assert "cost 225,402 credits (+31,445)" in Tab(mine.client, mine.url).opened.text
    group.player.post(f"{mine.url}edition/", edition=editor.ruleset.edition_id)
    assert [int(stored_design(tab).total) for tab in (mine, theirs)] == [DEAR_LASER, CORE]
    group.gm.post(f"{editor.url}ships/", edition=editor.ruleset.edition_id)
    assert int(stored_design(theirs).total) == DEAR_LASER


def test_a_move_costs_a_ship_its_approval_only_if_it_touches_it(group, editor):
    tabs = group.x_wing(group.player), group.x_wing(group.player, {"weapons.guns.type": "blaster"})
    for tab in tabs:
        group.gm.post(f"{tab.url}approve/", version=stored_design(tab).version)
    editor.change("weapons", "laser", price="2000")
    assert editor.preview().count("will need approval again") == 1
    editor.apply()
    assert [stored_design(tab).review for tab in tabs] == ["changed", "approved"]


def test_only_what_was_previewed_is_applied(group, editor):
    tab = group.x_wing(group.player)
    editor.change("weapons", "laser", price="2000")
    version = re.search(r'name="version" value="(\d+)"', editor.preview())[1]
    editor.change("weapons", "laser", price="9000")
    assert "nothing was done" in group.gm.post(f"{editor.url}preview/", version=version, ships="move")
    assert (editor.ruleset.changes, int(stored_design(tab).total)) == ([], CORE)


def test_an_open_builder_carries_on_under_the_rules_that_its_ship_was_moved_to(group, editor):
    typed_in = group.x_wing(group.player)
    only_opened = group.x_wing(group.player)
    only_opened = Tab(only_opened.client, only_opened.url)
    not_yet_saved = Tab(group.player.client, f"{group.url}build/d6/")
    editor.change("weapons", "laser", price="2000")
    editor.apply()
    for tab in (typed_in, only_opened, not_yet_saved):
        answer = tab.edit(X_WING, name="Red Six")
        assert (answer.outcome, answer.total) == ("saved", DEAR_LASER)
        assert "The rules changed after you opened this page" in answer.text
        assert (stored_design(tab).name, int(stored_design(tab).total)) == ("Red Six", DEAR_LASER)


@pytest.mark.parametrize(("who", "review"), [("player", "submitted"), ("gm", "approved")])
def test_a_player_who_undoes_the_gms_move_needs_approval_again(group, editor, who, review):
    tab = group.x_wing(group.player)
    group.gm.post(f"{tab.url}approve/", version=stored_design(tab).version)
    editor.change("weapons", "laser", price="2000")
    editor.apply("move")
    getattr(group, who).post(f"{tab.url}history/1/restore/", version=stored_design(tab).version)
    assert (int(stored_design(tab).total), stored_design(tab).review) == (CORE, review)


def test_a_player_cannot_copy_their_way_back_to_rules_that_the_gm_closed(group, editor):
    tab = group.x_wing(group.player)
    editor.change("weapons", "laser", price="2000")
    editor.apply("move")
    group.player.post(f"{tab.url}history/1/copy/", in_campaign="")
    group.player.post(f"{tab.url}history/1/copy/")
    copies = Design.objects.filter(parent=tab.ship)
    assert {(bool(each.campaign_id), int(each.total)) for each in copies} == {(True, DEAR_LASER), (False, CORE)}


def test_the_last_change_to_the_rules_can_be_undone(group, editor):
    tab = group.x_wing(group.player)
    editor.change("weapons", "laser", price="2k")
    editor.apply()
    assert int(stored_design(tab).total) == DEAR_LASER
    editor.draft("previous")
    editor.apply()
    assert (editor.ruleset.changes, int(stored_design(tab).total)) == ([], CORE)


def test_a_fleet_says_which_of_its_ships_are_on_older_rules(group, editor):
    tab = group.x_wing(group.player)
    fleet = Fleet.objects.create(owner=group.gm.user, campaign=group.campaign, name="Red", system="d6")
    fleet.ships.create(design_id=tab.ship, quantity=12)
    assert "older rules" not in group.gm.text(fleet.get_absolute_url())
    editor.change("weapons", "laser", price="2000")
    editor.apply("leave")
    assert "12 on older rules" in group.gm.text(fleet.get_absolute_url())


def test_a_hint_is_marked_only_if_it_quotes_a_house_value(group, editor):
    editor.change("classes", "starfighter", max_hull="5D")
    editor.change("constants", "cargo_price", value="80")
    editor.apply()
    answer = group.x_wing(group.player).edit()
    assert {name for name, mark in answer.state["fields"].items() if mark.get("origin")} == {"hull", "cargo_tons"}


def test_the_waiver_of_a_banned_weapon_follows_its_type_and_mounts(group, editor):
    editor.change("weapons", "torpedo", use="banned")
    tab = group.x_wing(group.player)
    editor.apply()
    key = re.search(r'name="error" value="(.*?)"', group.gm.text(f"{tab.url}sheet/"))[1]
    group.gm.post(f"{tab.url}waive/", version=stored_design(tab).version, error=key, comment="Salvaged")
    tab.edit({"weapons.tubes.ammo_loaded": "2"})
    assert stored_design(tab).error_count == 0
    tab.edit({"weapons.tubes.count": "2"})
    assert stored_design(tab).error_count == 1


def test_the_feed_says_what_changed(group, editor):
    editor.change("weapons", "laser", price="2000")
    assert "Laser cannons" not in group.player.text(f"{group.url}feed/")
    editor.apply()
    assert "Laser cannons: Price per die 1,000 → 2,000" in group.player.text(f"{group.url}feed/")
