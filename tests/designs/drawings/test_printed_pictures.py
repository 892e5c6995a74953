import pytest
from bs4 import BeautifulSoup
from django.urls import reverse

from designs.access import FleetAccess
from designs.fleets import services as fleets
from tests.gaming_group import stored_design
from tests.pictures import picture_file, upload_portrait


@pytest.mark.django_db
def test_record_sheets_and_cards_show_the_drawing_until_there_is_a_portrait(group):
    gm = group.gm
    tab = group.x_wing(gm)
    fleet = fleets.create(gm.user, gm.member, name="Red", system="d6")
    fleets.add_ship(FleetAccess(gm.user, fleet, gm.member), stored_design(tab), 2)

    def picture_types(address):
        page = BeautifulSoup(gm.text(address), "html.parser")
        return [gm.client.get(image["src"])["Content-Type"] for image in page.select("img.picture")]

    record_sheet = reverse("ship-print", args=[tab.ship])
    cards = reverse("fleet-cards", args=[fleet.pk])
    assert picture_types(record_sheet) == ["image/svg+xml"]
    assert picture_types(cards) == ["image/svg+xml"] * 2
    upload_portrait(gm.client, tab, picture_file())
    assert picture_types(record_sheet) == ["image/webp"]
    assert picture_types(cards) == ["image/webp"] * 2
