from bs4 import BeautifulSoup
from django.test import Client
from django.urls import reverse

from tests.builder_tab import Tab
from tests.gaming_group import stored_design
from tests.house_edits import HouseRulesEditor


def compared(client, *ships, **more):
    return BeautifulSoup(client.get("/compare/d6/", {"ship": ships, **more}).content, "html.parser")


def row(page, label):
    return page.select_one(".side-by-side").find("th", string=label).parent


def bests(page, label):
    return ["best" in cell.get("class", []) for cell in row(page, label).select("td")]


def test_differences_and_bests_are_marked(group):
    ships = group.x_wing(group.player).ship, group.x_wing(group.player, space="9", hyperdrive="2").ship
    page = compared(group.ally.client, *ships)
    assert (bests(page, "Speed"), bests(page, "Hyperdrive")) == ([False, True], [True, False])
    assert bests(page, "Hull") == [False, False]
    assert (row(page, "Speed")["class"], row(page, "Hull")["class"]) == (["differs"], ["same"])


def test_the_link_shows_a_stranger_only_ships_whose_own_link_is_on(group):
    shared, private = (group.x_wing(group.player, name=name) for name in ("Open Hand", "Closed Fist"))
    group.player.post(reverse("ship-link", args=[shared.ship]), on="1")
    link = compared(group.player.client, shared.ship, private.ship, "stock:harrow").select_one("#comparison-link")
    text = Client().get(link["value"]).content.decode()
    assert "Open Hand" in text
    assert "Closed Fist" not in text
    assert "not shared with you" in text
    assert stored_design(shared).link_token not in str(compared(group.ally.client, shared.ship, private.ship))


def test_the_plot_draws_the_limit_and_the_budget(x_wing):
    x_wing.edit(budget="195,000")
    plot = compared(x_wing.client, x_wing.ship, stat="hull").select_one(".curve")
    assert "193,957" in plot.select_one(".current").text
    assert plot.select_one(".limit").find_previous_sibling().th.text.strip() == "4D+1"
    assert [each.th.text.strip() for each in plot.select(".over")] == ["4D+1"]
    assert "195,000" in plot.select_one(".budget-key").text


def test_a_short_list_of_ships_links_to_its_comparison(group):
    ships = {group.x_wing(group.player).ship for _ in range(2)}
    link = BeautifulSoup(group.ally.text(group.url), "html.parser").find("a", string="Compare them")["href"]
    assert all(ship in link for ship in ships)


def test_dice_of_different_scales_have_no_best(client):
    assert bests(compared(client, "stock:harrow", "stock:bulwark"), "Hull, at each one's own scale") == [False, False]


def test_the_end_of_a_long_list_is_not_offered_as_all_of_it(group, monkeypatch):
    monkeypatch.setattr("designs.library.views._PER_PAGE", 3)
    for _ in range(5):
        group.x_wing(group.player)
    page = group.ally.text(f"{group.url}?page=2")
    assert "Red Five" in page
    assert "Compare them" not in page


def cells(page, label):
    return [cell.contents[0].strip() for cell in row(page, label).select("td")]


def test_every_seat_and_mount_is_counted(group):
    ships = [group.x_wing(group.player) for _ in range(2)]
    ships[0].edit({"passengers.seat": "40", "weapons.guns.count": "5"})
    ships[1].edit({"passengers.seat": "7"})
    page = compared(group.player.client, *(tab.ship for tab in ships))
    assert cells(page, "Passenger room") == ["40", "7"]
    assert bests(page, "Passenger room") == [True, False]
    assert cells(page, "Firepower")[0].startswith("5 × 6D, ")
    assert "rated" not in page.text


def test_weapons_are_listed_with_no_score(client, db):
    tab = Tab(client, "/build/exalted/")
    tab.edit({"weapons.guns.type": "mass-driver", "weapons.guns.count": "6"})
    page = client.get("/compare/exalted/", {"ship": [tab.ship, "stock:jade-swift"]})
    assert cells(BeautifulSoup(page.content, "html.parser"), "Firepower")[0] == "6 × 16B"


def test_trashed_and_stale_ships_are_marked(group):
    stale = group.x_wing(group.player)
    editor = HouseRulesEditor(group)
    editor.change("classes", "starfighter", hull_price="5000")
    editor.apply("leave")
    trashed = group.x_wing(group.player)
    group.player.post(reverse("ship-trash", args=[trashed.ship]))
    heads = compared(group.player.client, stale.ship, trashed.ship, "stock:harrow").select(".side-by-side thead th")
    assert [[mark.text for mark in head.select(".status")] for head in heads] == [["Older rules"], ["In the trash"], []]
