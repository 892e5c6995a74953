import re
from html import unescape

import pytest

from designs.models import Design, Revision
from designs.services import sharing, ship_actions
from designs.services.ship_saving import close_revision, save_ship
from designs.ships import review
from tests.builder_tab import X_WING, Tab
from tests.gaming_group import stored_design
from tests.table_edits import change_row


def words(html):
    return " ".join(unescape(re.sub(r"<[^>]+>", " ", html)).split())


def refit(tab, **changes):
    """As a revision of its own."""
    close_revision(stored_design(tab))
    assert Tab(tab.client, tab.url).edit(changes).outcome == "saved"


def send(tab, path, **fields):
    return words(tab.client.post(f"{tab.url}history/{path}", fields, follow=True).content.decode())


def read(tab, path=""):
    response = tab.client.get(f"{tab.url}history/{path}")
    assert response.status_code == 200
    return words(response.content.decode())


def seen(tab):
    return stored_design(tab).updated.isoformat()


def test_a_guest_reads_their_ships_history_and_reading_stores_nothing(x_wing):
    refit(x_wing, hull="4D+1")
    page = read(x_wing)
    # 1,472.66 for the pip and 12.27 of consumables, on 193,957.29.
    assert re.search(
        r"Revision 2 Current You .* Hull 4D → 4D\+1 195,442 cr \+1,485 cr .* Revision 1 .* 193,957 cr", page
    )
    assert "guest-" not in page
    assert "193,957" in read(x_wing, "1/")
    assert "195,442" in read(x_wing, "2/")
    assert "Change in total −1,485" in read(x_wing, "compare/?from=2&to=1")
    assert "Change in total +1,485" in read(x_wing, "compare/")
    assert Revision.objects.count() == 1


@pytest.mark.parametrize("path", ["0/", "2/", f"{'9' * 40}/", "compare/?from=x", "compare/?to=%00", "compare/?from=-1"])
def test_a_revision_that_does_not_exist_is_a_404(x_wing, path):
    assert x_wing.client.get(f"{x_wing.url}history/{path}").status_code == 404


def test_naming_the_newest_revision_closes_it(x_wing):
    assert "Revision 1: <b>Stock</b> fit" in send(x_wing, "1/name/", label=" <b>Stock</b>\0fit ", seen=seen(x_wing))
    x_wing.edit(hull="4D+1")
    assert (stored_design(x_wing).revision, Revision.objects.get().total) == (2, "193957")


def test_a_name_is_not_given_to_edits_that_the_page_did_not_show(x_wing):
    opened = seen(x_wing)
    x_wing.edit(hull="4D+1")
    page = x_wing.client.post(f"{x_wing.url}history/1/name/", {"label": "Stock fit", "seen": opened}).content.decode()
    assert "More edits went into this revision" in page
    assert 'value="Stock fit"' in page
    assert "at most 100 characters" in send(x_wing, "1/name/", label="x" * 101, seen=seen(x_wing))
    assert not Revision.objects.exists()


def test_restoring_adds_a_revision_unless_the_page_is_stale_or_nothing_would_change(x_wing):
    opened = stored_design(x_wing).version
    refit(x_wing, hull="4D+1")
    assert "nothing was restored" in send(x_wing, "1/restore/", version=opened)
    assert stored_design(x_wing).total == "195442"
    assert "Restored revision 1, as revision 3." in send(x_wing, "1/restore/", version=stored_design(x_wing).version)
    assert "Nothing changed" in send(x_wing, "1/restore/", version=stored_design(x_wing).version)
    assert (stored_design(x_wing).total, stored_design(x_wing).revision) == ("193957", 3)


def test_restoring_says_what_the_campaign_kept(group):
    old_edition = change_row("d6", "weapons", "laser", price="2000")
    tab = Tab(group.player.client, "/build/d6/")
    tab.edit(X_WING, budget="1m")
    sharing.add_to_campaign(stored_design(tab), group.player.member)
    page = send(tab, "1/restore/", version=stored_design(tab).version)
    assert "Nothing changed" in page
    assert "The campaign kept the ship's current budget and rules." in page
    assert stored_design(tab).edition_id != old_edition
    # Its 9 dice of lasers were 1,000 dearer each, × 2 for a starfighter.
    assert re.search("Repriced by other rules .* Laser cannons −18,000", read(tab, "compare/"))


def test_a_viewer_copies_an_old_revision_but_neither_names_nor_restores_it(group):
    tab = group.x_wing(group.player)
    review.approve(stored_design(tab), version=stored_design(tab).version, comment="", by=group.gm.user)
    refit(tab, hull="4D+1")
    page = words(group.viewer.text(f"{tab.url}history/"))
    assert "Revision 1 Approved player" in page
    assert "Restore" not in page
    group.viewer.post(f"{tab.url}history/1/copy/")
    assert Design.objects.get(owner=group.viewer.user).total == "193957"
    for path in ("1/name/", "1/restore/", "1/copy/"):
        assert group.viewer.client.post(f"{tab.url}history/{path}", {"in_campaign": ""}).status_code == 403
        assert group.stranger.client.post(f"{tab.url}history/{path}").status_code == 404


def test_nothing_of_a_ship_before_it_was_revealed_reaches_a_player(group):
    tab = group.x_wing(group.gm, role="Secret prototype")
    send(tab, "1/name/", label="Secret name", seen=seen(tab))
    refit(tab, role="")
    refit(tab, hull="3D")
    send(tab, "2/restore/", version=stored_design(tab).version)
    sharing.set_hidden(stored_design(tab), hidden=False, by=group.gm.user)
    sharing.set_party(stored_design(tab), party=True, by=group.gm.user)
    refit(tab, space="9")
    send(tab, "2/restore/", version=stored_design(tab).version)
    send(tab, "1/name/", label="Secret rename", seen=Revision.objects.get(number=1).updated.isoformat())

    for url in (f"{tab.url}history/", f"{tab.url}history/4/", f"{tab.url}history/compare/?to=4", f"{group.url}feed/"):
        assert not re.search(r"Secret|[Rr]evision [123]\b|Hull 3D", words(group.player.text(url))), url
    assert "Restored an earlier revision" in group.player.text(f"{tab.url}history/")
    for path in ("3/", "compare/?from=3&to=4", "compare/?from=4&to=1"):
        assert group.player.client.get(f"{tab.url}history/{path}").status_code == 404
    for path in ("3/name/", "3/restore/", "3/copy/"):
        assert group.player.client.post(f"{tab.url}history/{path}").status_code == 404
    assert "Restored revision 2" in read(tab)


def test_a_long_history_is_paged_in_a_fixed_number_of_queries(group, django_assert_max_num_queries):
    tab = group.x_wing(group.player)
    design = stored_design(tab)
    for count in range(2, 46):
        save_ship(design, design.ship.model_copy(update={"name": f"Mark {count}"}), by=group.ally.user, cause="Renamed")
    with django_assert_max_num_queries(10):
        page = read(tab, "?page=2")
    assert "Ship name “Mark 5” → “Mark 6”" in page
    assert "Page 2 of 3" in page
    assert "Page 3 of 3" in read(tab, f"?page={'9' * 30}")


def test_the_feed_says_who_changed_what(group):
    tab = group.x_wing(group.player)
    Tab(group.gm.client, tab.url).edit(hull="4D+1")
    review.send_back(stored_design(tab), comment="<i>Too dear</i>", by=group.gm.user)
    ship_actions.rename(stored_design(tab), name="Red Six", by=group.ally.user)
    group.ally.user.delete()
    html = group.viewer.text(f"{group.url}feed/")
    assert re.search(
        r"A deleted account edited Red Six Ship name “Red Five” → “Red Six”"
        r" .* gm returned Red Six <i>Too dear</i>"
        r" .* gm edited Red Six Hull 4D → 4D\+1 .* UTC \+1,485 cr player started Red Six .* UTC 193,957 cr",
        words(html),
    )
    assert f"{tab.url}history/compare/?from=1&amp;to=2" in html
    assert "A deleted account" in read(tab)
    assert group.stranger.client.get(f"{group.url}feed/").status_code == 404


def test_the_feeds_queries_do_not_grow_with_its_ships(group, django_assert_num_queries):
    design = stored_design(group.x_wing(group.player))
    for _ in range(20):
        twin = ship_actions.copy(design, by=group.ally.user, member=group.ally.member)
        ship_actions.rename(twin, name="Renamed", by=group.gm.user)
    # The session, the user, the membership, a count, the events and their revisions.
    with django_assert_num_queries(6):
        assert "Page 1 of 2" in group.viewer.text(f"{group.url}feed/")


def test_a_returned_revision_is_not_marked_approved(group):
    tab = group.x_wing(group.player)
    review.approve(stored_design(tab), version=stored_design(tab).version, comment="", by=group.gm.user)
    assert "Revision 1 Current Approved" in read(tab)
    review.send_back(stored_design(tab), comment="On second thought", by=group.gm.user)
    assert "Revision 1 Current Returned" in read(tab)
    refit(tab, hull="3D")
    assert "approved" not in read(tab).lower()


def test_a_revision_that_an_older_release_returned_is_not_marked_approved(group):
    tab = group.x_wing(group.player)
    Design.objects.update(review="returned", approved_revision=1)
    assert "approved" not in (read(tab) + read(tab, "compare/")).lower()


def test_a_name_given_while_hidden_stays_with_the_gms(group):
    tab = group.x_wing(group.gm)
    send(tab, "1/name/", label="The traitor's ship", seen=seen(tab))
    review.approve(stored_design(tab), version=stored_design(tab).version, comment="", by=group.gm.user)
    sharing.set_hidden(stored_design(tab), hidden=False, by=group.gm.user)
    for path in ("history/", "history/2/", "history/compare/", "engineering/"):
        assert "traitor" not in group.player.text(tab.url + path)
    assert "Revision 2 Current Approved" in words(group.player.text(f"{tab.url}history/"))
    assert "Revision 1: The traitor's ship" in read(tab)


def test_a_name_given_in_private_stays_out_of_the_campaign(group):
    tab = Tab(group.player.client, "/build/d6/")
    tab.edit(X_WING)
    send(tab, "1/name/", label="Slip this past the GM", seen=seen(tab))
    sharing.add_to_campaign(stored_design(tab), group.player.member)
    assert "Slip this" not in group.gm.text(f"{tab.url}history/")
    assert "Slip this" in read(tab)


def test_a_stale_page_does_not_silently_rename_a_revision(x_wing):
    send(x_wing, "1/name/", label="First", seen=seen(x_wing), old_label="")
    page = send(x_wing, "1/name/", label="Second", seen=seen(x_wing), old_label="")
    assert "Someone named this revision “First”" in page
    assert "is named “Second”" in send(x_wing, "1/name/", label="Second", seen=seen(x_wing), old_label="First")
