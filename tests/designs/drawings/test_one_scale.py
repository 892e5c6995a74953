import pytest
from bs4 import BeautifulSoup
from django.urls import reverse

pytestmark = pytest.mark.django_db


def compared_cells(group, *lengths):
    ships = [group.x_wing(group.player, length=length).ship for length in lengths]
    page = group.player.text(reverse("compare", args=["d6"], query={"ship": ships}))
    return BeautifulSoup(page, "html.parser").select(".to-scale td")


def test_a_ship_a_quarter_as_long_is_drawn_a_quarter_as_wide(group):
    cells = compared_cells(group, "10", "40")
    assert [cell.select_one(".scale-frame > svg")["width"] for cell in cells] == ["25.00%", "100.00%"]
    assert [cell.contents[-1].strip() for cell in cells] == ["10 m", "40 m"]


def test_a_ship_too_small_to_see_is_ringed(group):
    small, large = compared_cells(group, "10", "1600")
    assert small.select(".scale-frame > circle")
    assert "in the ring" in small.text
    assert not large.select(".scale-frame > circle")


def test_a_lone_ship_is_offered_the_other_stock_ships(client):
    page = BeautifulSoup(client.get("/compare/d6/?ship=stock:harrow").text, "html.parser")
    links = [link["href"] for link in page.select(".stock-choices a")]
    assert links
    for link in links:
        assert client.get(link).text.count('class="scale-frame"') == 2
