import re

from tests.builder_tab import Tab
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


def test_an_open_builder_cannot_undo_a_move_by_typing(table, editor):
    tab = table.x_wing(table.player)
    editor.change("weapons", "laser", price="2000")
    editor.apply()
    assert tab.edit(name="Red Six").outcome == "conflict"
    assert int(stored(tab).total) == DEAR_LASER


def test_the_feed_says_what_changed(table, editor):
    editor.change("weapons", "laser", price="2000")
    assert "Laser cannons" not in table.player.text(f"{table.url}feed/")
    editor.apply()
    assert "Laser cannons: Price per die 1,000 → 2,000" in table.player.text(f"{table.url}feed/")
