import pytest
from django.test import Client

from designs import caps
from designs.campaigns.models import Campaign
from designs.models import Design, Revision
from tests.builder_tab import Tab
from tests.html_forms import words
from tests.table import stored


@pytest.fixture
def lower(monkeypatch):
    return lambda cap, limit: monkeypatch.setattr(cap, "default", limit)


def test_campaigns_are_capped_until_one_is_deleted(table, lower):
    lower(caps.CAMPAIGNS, 1)
    assert "at most 1 campaign" in table.gm.post("/campaigns/", name="Second", systems=["d6"])
    table.gm.post(f"{table.url}delete/", name="Outer Rim")
    table.gm.post("/campaigns/", name="Third", systems=["d6"])
    assert Campaign.objects.get().name == "Third"


def test_the_host_can_raise_the_caps(table, lower, settings):
    lower(caps.CAMPAIGNS, 1)
    settings.CAP_FACTOR = 2
    table.gm.post("/campaigns/", name="Second", systems=["d6"])
    assert "at most 2 campaigns" in table.gm.post("/campaigns/", name="Third", systems=["d6"])


def test_at_the_cap_on_revisions_every_edit_is_saved_and_none_adds_a_row(table, lower):
    lower(caps.REVISIONS, 2)
    ship = table.x_wing(table.player)
    for tons in range(1, 7):
        editor = table.gm if tons % 2 else table.player
        assert Tab(editor.client, ship.url).edit(cargo_tons=str(tons)).outcome == "saved"
        assert stored(ship).ship.spec.cargo_tons == tons
    assert list(Revision.objects.values_list("number", flat=True)) == [2, 1]

    before = stored(ship)
    refused = table.player.post(f"{ship.url}history/1/restore/", version=before.version)
    assert "at most 2 revisions" in words(refused)
    assert stored(ship).file == before.file
    assert "at most 2 revisions" in words(table.player.post(f"{ship.url}submit/"))


def test_a_guest_has_a_tenth(lower):
    lower(caps.REVISIONS, 20)
    Tab(Client(), "/build/d6/").edit(name="Mine")
    assert caps.REVISIONS.limit_for(Design.objects.get().owner) == 2
