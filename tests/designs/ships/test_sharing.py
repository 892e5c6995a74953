import re

from django.test import Client

from designs.models import Design, Fleet
from tests.builder_tab import X_WING, Tab
from tests.gaming_group import stored_design
from tests.table_edits import change_row


def make_link(tab):
    page = tab.client.post(f"{tab.url}share/link/", {"on": 1}, follow=True).content.decode()
    return re.search(r'value="http://testserver(/s/[0-9a-f]{32}/)"', page)[1]


def test_a_link_shows_the_ship_to_anyone_and_its_preview_has_the_key_figures(x_wing):
    x_wing.edit(name='Red "Five" <3')
    page = Client().get(make_link(x_wing))
    html = page.content.decode()
    assert '<meta property="og:title" content="Red &quot;Five&quot; &lt;3">' in html
    summary = re.search(r'og:description" content="([^"]+)"', html)[1]
    assert summary.startswith("Star Wars D6 · Starfighter · 193,957 cr · Legal")
    assert "Hull 4D · Shields 1D · Space 8" in summary
    assert page["X-Robots-Tag"] == "noindex"


def test_a_link_says_nothing_of_the_owner_the_campaign_or_the_ships_own_address(group):
    tab = group.x_wing(group.ally)
    html = Client().get(make_link(tab)).content.decode()
    assert not re.search(rf"\bally\b|Outer Rim|{tab.ship}|{group.campaign.id}", html)


def test_a_revoked_link_never_works_again(x_wing):
    link = make_link(x_wing)
    x_wing.client.post(f"{x_wing.url}share/link/", {"on": 0})
    assert make_link(x_wing) != link
    assert Client().get(link).status_code == Client().post(f"{link}copy/").status_code == 404


def test_a_trashed_ships_link_does_not_work_until_it_is_restored(x_wing):
    link = make_link(x_wing)
    for action, status in (("trash", 404), ("restore", 200)):
        x_wing.client.post(f"{x_wing.url}{action}/")
        assert Client().get(link).status_code == status


def test_a_guest_copies_a_linked_ship_with_its_rules_and_its_parent(x_wing):
    link = make_link(x_wing)
    reader = Client()
    change_row("d6", "weapons", "laser", price="2000")
    reader.get(link)
    copy = Tab(reader, reader.post(f"{link}copy/").url)
    assert (copy.opened.total, copy.fields["name"], stored_design(copy).parent) == (
        193_957,
        "Red Five",
        stored_design(x_wing),
    )
    assert stored_design(copy).link_token is None
    assert "Copied from Red Five" in reader.get(f"{copy.url}sheet/").content.decode()


def test_a_gms_ship_is_hidden_until_revealed(group):
    tab = group.x_wing(group.gm)
    assert "Red Five" not in group.player.text(group.url)
    assert group.player.client.get(tab.url).status_code == 404
    group.gm.post(f"{tab.url}share/hide/", on=0)
    assert "Red Five" in group.player.text(group.url)
    assert "193,957" in group.viewer.text(tab.url)


def test_a_revealed_copy_does_not_name_its_hidden_parent(group):
    secret = group.x_wing(group.gm, name="Death Star")
    group.gm.post(f"{secret.url}copy/", in_campaign="")
    url = Design.objects.first().get_absolute_url()
    group.gm.post(f"{url}rename/", name="Moon")
    group.gm.post(f"{url}share/hide/", on=0)
    assert "Death Star" in group.gm.text(f"{url}sheet/")
    group.player.post(f"{url}copy/")
    for page in (url, f"{url}history/", f"{group.url}feed/", f"{Design.objects.first().get_absolute_url()}sheet/"):
        assert "Death Star" not in group.player.text(page)


def test_only_a_gms_ship_can_be_hidden(group):
    tab = group.x_wing(group.player)
    assert "Only a GM" in group.gm.post(f"{tab.url}share/hide/", on=1)
    assert not stored_design(tab).hidden


def test_players_edit_the_partys_ship_and_never_overwrite_each_other(group):
    tab = group.x_wing(group.player)
    group.player.post(f"{tab.url}share/party/", on=1)
    allys = Tab(group.ally.client, tab.url)
    assert allys.edit(name="Ours").outcome == "saved"
    assert tab.edit(name="Mine").outcome == "conflict"
    group.player.post(f"{tab.url}share/party/", on=0)
    assert allys.edit(name="Theirs").outcome == "read-only"
    assert (stored_design(tab).name, stored_design(tab).owner) == ("Ours", group.player.user)


def test_a_players_copy_in_the_campaign_gets_the_default_budget_and_a_private_one_keeps_the_ships(group):
    group.set_budget("100k")
    tab = group.x_wing(group.gm, budget="5m")
    group.gm.post(f"{tab.url}share/hide/", on=0)
    group.player.post(f"{tab.url}copy/", in_campaign="")
    group.player.post(f"{tab.url}copy/")
    copies = {design.campaign: design.ship.budget for design in group.player.user.designs.all()}
    assert copies == {group.campaign: 100_000, None: 5_000_000}


def test_two_people_never_silently_overwrite_each_others_notes(group):
    tab = group.x_wing(group.player)
    seen = re.search(r'name="seen" value="(\w+)"', group.gm.text(f"{tab.url}details/"))[1]
    group.describe(group.player, tab, notes="The player's")
    page = group.gm.post(f"{tab.url}details/", notes="The GM wrote this", seen=seen)
    assert "Someone changed this" in page
    assert "The GM wrote this" in page
    assert stored_design(tab).notes == "The player's"


def test_one_persons_tags_and_anothers_notes_are_both_kept(group):
    tab = group.x_wing(group.player)
    seen = re.search(r'name="seen" value="(\w+)"', group.gm.text(f"{tab.url}details/"))[1]
    group.describe(group.player, tab, tags="smuggler", market_price="5k")
    group.gm.post(f"{tab.url}details/", notes="Wanted", tags="", market_price="", seen=seen)
    design = stored_design(tab)
    assert (design.notes, design.tags, design.ship.market_price) == ("Wanted", ["smuggler"], 5000)


def test_the_market_price_survives_an_edit_in_every_system(group):
    for system in ("d6", "modular", "exalted"):
        tab = Tab(group.player.client, f"/build/{system}/")
        tab.edit()
        group.describe(group.player, tab, market_price="1,250")
        Tab(tab.client, tab.url).edit(name="Edited")
        assert stored_design(tab).ship.market_price == 1250


def test_the_feed_keeps_its_lines_about_a_ship_that_is_taken_out(group):
    tab = group.x_wing(group.player)
    secret = group.x_wing(group.gm, name="Executor")
    group.gm.post(f"{tab.url}return/", comment="Too fast")
    group.player.post(f"{tab.url}share/take-out/")
    group.gm.post(f"{secret.url}share/take-out/")
    feed = group.ally.text(f"{group.url}feed/")
    assert "returned Red Five" in feed
    assert "Too fast" in feed
    assert "Executor" not in feed


def test_a_campaign_keeps_a_ship_that_others_rely_on_with_its_shared_history(group):
    tab = Tab(group.player.client, "/build/d6/")
    tab.edit(X_WING, budget="1m")
    group.player.post(f"{tab.url}share/add/{group.campaign.pk}/")
    group.gm.post(f"{tab.url}approve/", version=stored_design(tab).version)
    fleet = Fleet.objects.create(owner=group.gm.user, campaign=group.campaign, name="Red", system="d6")
    fleet.ships.create(design_id=tab.ship, quantity=12)
    group.player.post(f"{tab.url}share/take-out/")
    kept = fleet.ships.get().design
    assert (kept.owner, kept.review, kept.parent_id) == (group.gm.user, "approved", stored_design(tab).pk)
    assert "Revision 2" in group.gm.text(f"/ships/{kept.pk}/history/")
    assert group.gm.client.get(f"/ships/{kept.pk}/history/1/").status_code == 404
    assert stored_design(tab).campaign is None
