import re

from django.test import Client

from designs.models import Design, Fleet
from tests.builder_tab import X_WING, Tab
from tests.table import stored
from tests.table_edits import change_row


def make_link(tab):
    page = tab.client.post(f"{tab.url}share/link/", {"on": 1}, follow=True).content.decode()
    return re.search(r'value="http://testserver(/s/[0-9a-f]{32}/)"', page)[1]


def test_a_link_shows_the_ship_to_anyone_and_unfurls_with_its_figures(x_wing):
    x_wing.edit(name='Red "Five" <3')
    page = Client().get(make_link(x_wing))
    html = page.content.decode()
    assert '<meta property="og:title" content="Red &quot;Five&quot; &lt;3">' in html
    summary = re.search(r'og:description" content="([^"]+)"', html)[1]
    assert summary.startswith("Star Wars D6 · Starfighter · 193,957 cr · Legal")
    assert "Hull 4D · Shields 1D · Space 8" in summary
    assert page["X-Robots-Tag"] == "noindex"


def test_a_link_says_nothing_of_the_owner_the_campaign_or_the_ships_own_address(table):
    tab = table.x_wing(table.ally)
    html = Client().get(make_link(tab)).content.decode()
    assert not re.search(rf"\bally\b|Outer Rim|{tab.ship}|{table.campaign.id}", html)


def test_a_revoked_link_never_works_again(x_wing):
    link = make_link(x_wing)
    x_wing.client.post(f"{x_wing.url}share/link/", {"on": 0})
    assert make_link(x_wing) != link
    assert Client().get(link).status_code == Client().post(f"{link}copy/").status_code == 404


def test_a_trashed_ships_link_is_dead_until_it_is_restored(x_wing):
    link = make_link(x_wing)
    for action, status in (("trash", 404), ("restore", 200)):
        x_wing.client.post(f"{x_wing.url}{action}/")
        assert Client().get(link).status_code == status


def test_a_guest_copies_a_linked_ship_with_its_rules_and_its_parent(x_wing):
    link, reader = make_link(x_wing), Client()
    change_row("d6", "weapons", "laser", price="2000")
    reader.get(link)
    copy = Tab(reader, reader.post(f"{link}copy/").url)
    assert (copy.opened.total, copy.fields["name"], stored(copy).parent) == (193_957, "Red Five", stored(x_wing))
    assert stored(copy).link_token is None
    assert "Copied from Red Five" in reader.get(f"{copy.url}sheet/").content.decode()


def test_a_gms_ship_is_hidden_until_revealed(table):
    tab = table.x_wing(table.gm)
    assert "Red Five" not in table.player.text(table.url)
    assert table.player.client.get(tab.url).status_code == 404
    table.gm.post(f"{tab.url}share/hide/", on=0)
    assert "Red Five" in table.player.text(table.url)
    assert "193,957" in table.viewer.text(tab.url)


def test_a_revealed_copy_does_not_name_its_hidden_parent(table):
    secret = table.x_wing(table.gm, name="Death Star")
    table.gm.post(f"{secret.url}copy/", in_campaign="")
    url = Design.objects.first().get_absolute_url()
    table.gm.post(f"{url}rename/", name="Moon")
    table.gm.post(f"{url}share/hide/", on=0)
    assert "Death Star" in table.gm.text(f"{url}sheet/")
    table.player.post(f"{url}copy/")
    for page in (url, f"{url}history/", f"{table.url}feed/", f"{Design.objects.first().get_absolute_url()}sheet/"):
        assert "Death Star" not in table.player.text(page)


def test_only_a_gms_ship_can_be_hidden(table):
    tab = table.x_wing(table.player)
    assert "Only a GM" in table.gm.post(f"{tab.url}share/hide/", on=1)
    assert not stored(tab).hidden


def test_players_edit_the_partys_ship_and_never_overwrite_each_other(table):
    tab = table.x_wing(table.player)
    table.player.post(f"{tab.url}share/party/", on=1)
    allys = Tab(table.ally.client, tab.url)
    assert allys.edit(name="Ours").outcome == "saved"
    assert tab.edit(name="Mine").outcome == "conflict"
    table.player.post(f"{tab.url}share/party/", on=0)
    assert allys.edit(name="Theirs").outcome == "read-only"
    assert (stored(tab).name, stored(tab).owner) == ("Ours", table.player.user)


def test_a_players_copy_in_the_campaign_gets_the_default_budget_and_a_private_one_keeps_the_ships(table):
    table.set_budget("100k")
    tab = table.x_wing(table.gm, budget="5m")
    table.gm.post(f"{tab.url}share/hide/", on=0)
    table.player.post(f"{tab.url}copy/", in_campaign="")
    table.player.post(f"{tab.url}copy/")
    copies = {design.campaign: design.ship.budget for design in table.player.user.designs.all()}
    assert copies == {table.campaign: 100_000, None: 5_000_000}


def test_two_people_never_silently_overwrite_each_others_notes(table):
    tab = table.x_wing(table.player)
    seen = re.search(r'name="seen" value="(\w+)"', table.gm.text(f"{tab.url}details/"))[1]
    table.describe(table.player, tab, notes="The player's")
    page = table.gm.post(f"{tab.url}details/", notes="The GM wrote this", seen=seen)
    assert "Someone changed this" in page
    assert "The GM wrote this" in page
    assert stored(tab).notes == "The player's"


def test_one_persons_tags_and_anothers_notes_are_both_kept(table):
    tab = table.x_wing(table.player)
    seen = re.search(r'name="seen" value="(\w+)"', table.gm.text(f"{tab.url}details/"))[1]
    table.describe(table.player, tab, tags="smuggler", market_price="5k")
    table.gm.post(f"{tab.url}details/", notes="Wanted", tags="", market_price="", seen=seen)
    design = stored(tab)
    assert (design.notes, design.tags, design.ship.market_price) == ("Wanted", ["smuggler"], 5000)


def test_the_market_price_outlasts_an_edit_in_every_system(table):
    for system in ("d6", "modular", "exalted"):
        tab = Tab(table.player.client, f"/build/{system}/")
        tab.edit()
        table.describe(table.player, tab, market_price="1,250")
        Tab(tab.client, tab.url).edit(name="Edited")
        assert stored(tab).ship.market_price == 1250


def test_the_feed_keeps_its_lines_about_a_ship_that_is_taken_out(table):
    tab, secret = table.x_wing(table.player), table.x_wing(table.gm, name="Executor")
    table.gm.post(f"{tab.url}return/", comment="Too fast")
    table.player.post(f"{tab.url}share/take-out/")
    table.gm.post(f"{secret.url}share/take-out/")
    feed = table.ally.text(f"{table.url}feed/")
    assert "returned Red Five" in feed
    assert "Too fast" in feed
    assert "Executor" not in feed


def test_a_campaign_keeps_a_ship_that_others_rely_on_with_its_shared_history(table):
    tab = Tab(table.player.client, "/build/d6/")
    tab.edit(X_WING, budget="1m")
    table.player.post(f"{tab.url}share/add/{table.campaign.pk}/")
    table.gm.post(f"{tab.url}approve/", version=stored(tab).version)
    fleet = Fleet.objects.create(owner=table.gm.user, campaign=table.campaign, name="Red", system="d6")
    fleet.ships.create(design_id=tab.ship, quantity=12)
    table.player.post(f"{tab.url}share/take-out/")
    kept = fleet.ships.get().design
    assert (kept.owner, kept.review, kept.parent_id) == (table.gm.user, "approved", stored(tab).pk)
    assert "Revision 2" in table.gm.text(f"/ships/{kept.pk}/history/")
    assert table.gm.client.get(f"/ships/{kept.pk}/history/1/").status_code == 404
    assert stored(tab).campaign is None
