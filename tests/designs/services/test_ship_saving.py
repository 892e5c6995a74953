"""How edits are grouped into revisions."""

from django.utils import timezone

from designs.models import Design
from designs.services.ship_saving import close_revision
from tests.builder_tab import Tab
from tests.gaming_group import stored_design


def revisions(tab):
    close_revision(stored_design(tab))
    return [
        (one.number, one.editor.username, one.file["spec"]["space"]) for one in stored_design(tab).revisions.reverse()
    ]


def test_one_persons_edits_share_a_revision_and_a_gms_are_under_their_own_name(group):
    tab = group.x_wing(group.player)
    tab.edit(space="9")
    gms = Tab(group.gm.client, tab.url)
    gms.edit(space="5")
    gms.edit(space="6")
    assert revisions(tab) == [(1, "player", 9), (2, "gm", 6)]


def test_an_edit_after_a_pause_begins_a_revision(group):
    tab = group.x_wing(group.player)
    Design.objects.update(revision_open_until=timezone.now())
    tab.edit(space="9")
    assert revisions(tab) == [(1, "player", 8), (2, "player", 9)]


def test_what_was_submitted_is_kept_apart_from_later_edits(group):
    tab = group.x_wing(group.player)
    group.player.post(f"{tab.url}submit/")
    assert tab.edit(space="9").outcome == "saved"
    assert revisions(tab) == [(1, "player", 8), (2, "player", 9)]


def test_an_edit_that_changes_nothing_makes_no_revision(group):
    tab = group.x_wing(group.player)
    Tab(group.gm.client, tab.url).edit(hull="4d")
    assert revisions(tab) == [(1, "player", 8)]
