import re

import pytest

from designs.models import Design, Fleet
from tests.builder_tab import X_WING, Tab
from tests.designs.house_rules.prices import CORE, DEAR_LASER
from tests.html_forms import words
from tests.table import stored


def test_the_preview_names_each_ship_that_would_change_and_changes_none(table, editor):
    table.set_budget("200,000")
    armed = table.x_wing(table.player)
    table.x_wing(table.ally, {"weapons.guns.type": "blaster"}, name="Untouched")
    table.x_wing(table.ally, {"weapons.guns.type": "blaster", "maneuverability": "0D", "hull": "5D"}, name="Tank")
    editor.change("weapons", "laser", price="2000")
    editor.change("classes", "starfighter", max_hull="5D")
    preview = words(editor.preview())
    assert "1 changes price 1 becomes illegal 1 becomes legal 1 stays as it is" in preview
    assert "Red Five player 193,957 cr Legal 225,402 cr +31,445 1 problem" in preview
    assert "Tank" in preview
    assert "Untouched" not in preview
    assert int(stored(armed).total) == CORE


def test_moving_every_ship_is_a_revision_that_its_owner_can_undo(table, editor):
    tab = table.x_wing(table.player)
    editor.change("weapons", "laser", price="2000")
    editor.apply("move")
    assert (int(stored(tab).total), stored(tab).revision) == (DEAR_LASER, 2)
    table.player.post(f"{tab.url}history/1/restore/", version=stored(tab).version)
    assert (int(stored(tab).total), stored(tab).revision) == (CORE, 3)
    assert "1 ship is still on older rules" in table.gm.text(f"{table.url}rules/")


def test_owners_who_are_left_to_choose_see_the_difference_first(table, editor):
    mine, theirs = table.x_wing(table.player), table.x_wing(table.ally)
    editor.change("weapons", "laser", price="2000")
    editor.apply("leave")
    assert "cost 225,402 credits (+31,445)" in Tab(mine.client, mine.url).opened.text
    table.player.post(f"{mine.url}edition/", edition=editor.ruleset.edition_id)
    assert [int(stored(tab).total) for tab in (mine, theirs)] == [DEAR_LASER, CORE]
    table.gm.post(f"{editor.url}ships/", edition=editor.ruleset.edition_id)
    assert int(stored(theirs).total) == DEAR_LASER


def test_a_move_costs_a_ship_its_approval_only_if_it_touches_it(table, editor):
    tabs = table.x_wing(table.player), table.x_wing(table.player, {"weapons.guns.type": "blaster"})
    for tab in tabs:
        table.gm.post(f"{tab.url}approve/", version=stored(tab).version)
    editor.change("weapons", "laser", price="2000")
    assert editor.preview().count("will need approval again") == 1
    editor.apply()
    assert [stored(tab).review for tab in tabs] == ["changed", "approved"]


def test_only_what_was_previewed_is_applied(table, editor):
    tab = table.x_wing(table.player)
    editor.change("weapons", "laser", price="2000")
    version = re.search(r'name="version" value="(\d+)"', editor.preview())[1]
    editor.change("weapons", "laser", price="9000")
    assert "nothing was done" in table.gm.post(f"{editor.url}preview/", version=version, ships="move")
    assert (editor.ruleset.changes, int(stored(tab).total)) == ([], CORE)


def test_an_open_builder_carries_on_under_the_rules_that_its_ship_was_moved_to(table, editor):
    typed_in = table.x_wing(table.player)
    only_opened = table.x_wing(table.player)
    only_opened = Tab(only_opened.client, only_opened.url)
    not_yet_saved = Tab(table.player.client, f"{table.url}build/d6/")
    editor.change("weapons", "laser", price="2000")
    editor.apply()
    for tab in (typed_in, only_opened, not_yet_saved):
        answer = tab.edit(X_WING, name="Red Six")
        assert (answer.outcome, answer.total) == ("saved", DEAR_LASER)
        assert "The rules changed after you opened this page" in answer.text
        assert (stored(tab).name, int(stored(tab).total)) == ("Red Six", DEAR_LASER)


@pytest.mark.parametrize(("who", "review"), [("player", "submitted"), ("gm", "approved")])
def test_a_player_who_undoes_the_gms_move_needs_approval_again(table, editor, who, review):
    tab = table.x_wing(table.player)
    table.gm.post(f"{tab.url}approve/", version=stored(tab).version)
    editor.change("weapons", "laser", price="2000")
    editor.apply("move")
    getattr(table, who).post(f"{tab.url}history/1/restore/", version=stored(tab).version)
    assert (int(stored(tab).total), stored(tab).review) == (CORE, review)


def test_a_player_cannot_copy_their_way_back_to_rules_that_the_gm_closed(table, editor):
    tab = table.x_wing(table.player)
    editor.change("weapons", "laser", price="2000")
    editor.apply("move")
    table.player.post(f"{tab.url}history/1/copy/", in_campaign="")
    table.player.post(f"{tab.url}history/1/copy/")
    copies = Design.objects.filter(parent=tab.ship)
    assert {(bool(each.campaign_id), int(each.total)) for each in copies} == {(True, DEAR_LASER), (False, CORE)}


def test_the_last_change_to_the_rules_can_be_undone(table, editor):
    tab = table.x_wing(table.player)
    editor.change("weapons", "laser", price="2k")
    editor.apply()
    assert int(stored(tab).total) == DEAR_LASER
    editor.draft("previous")
    editor.apply()
    assert (editor.ruleset.changes, int(stored(tab).total)) == ([], CORE)


def test_a_fleet_says_which_of_its_ships_are_on_older_rules(table, editor):
    tab = table.x_wing(table.player)
    fleet = Fleet.objects.create(owner=table.gm.user, campaign=table.campaign, name="Red", system="d6")
    fleet.ships.create(design_id=tab.ship, quantity=12)
    assert "older rules" not in table.gm.text(fleet.get_absolute_url())
    editor.change("weapons", "laser", price="2000")
    editor.apply("leave")
    assert "12 on older rules" in table.gm.text(fleet.get_absolute_url())


def test_a_hint_is_marked_only_if_it_quotes_a_house_value(table, editor):
    editor.change("classes", "starfighter", max_hull="5D")
    editor.change("constants", "cargo_price", value="80")
    editor.apply()
    answer = table.x_wing(table.player).edit()
    assert {name for name, mark in answer.state["fields"].items() if mark.get("origin")} == {"hull", "cargo_tons"}


def test_the_waiver_of_a_banned_weapon_follows_its_type_and_mounts(table, editor):
    editor.change("weapons", "torpedo", use="banned")
    tab = table.x_wing(table.player)
    editor.apply()
    key = re.search(r'name="error" value="(.*?)"', table.gm.text(f"{tab.url}sheet/"))[1]
    table.gm.post(f"{tab.url}waive/", version=stored(tab).version, error=key, comment="Salvaged")
    tab.edit({"weapons.tubes.ammo_loaded": "2"})
    assert stored(tab).error_count == 0
    tab.edit({"weapons.tubes.count": "2"})
    assert stored(tab).error_count == 1


def test_the_feed_says_what_changed(table, editor):
    editor.change("weapons", "laser", price="2000")
    assert "Laser cannons" not in table.player.text(f"{table.url}feed/")
    editor.apply()
    assert "Laser cannons: Price per die 1,000 → 2,000" in table.player.text(f"{table.url}feed/")
