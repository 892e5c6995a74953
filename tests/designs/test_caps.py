import pytest
from django.test import Client

from designs.models import Campaign, Design, Revision
from designs.services import quotas
from tests.builder_tab import X_WING, Tab
from tests.html_forms import words
from tests.table import stored


@pytest.fixture
def lower(monkeypatch):
    return lambda cap, limit: monkeypatch.setattr(cap, "default", limit)


def test_campaigns_are_capped_until_one_is_deleted(table, lower):
    lower(quotas.CAMPAIGNS, 1)
    assert "at most 1 campaign" in table.gm.post("/campaigns/", name="Second", systems=["d6"])
    table.gm.post(f"{table.url}delete/", name="Outer Rim")
    table.gm.post("/campaigns/", name="Third", systems=["d6"])
    assert Campaign.objects.get().name == "Third"


def test_the_host_can_raise_the_caps(table, lower, settings):
    lower(quotas.CAMPAIGNS, 1)
    settings.CAP_FACTOR = 2
    table.gm.post("/campaigns/", name="Second", systems=["d6"])
    assert "at most 2 campaigns" in table.gm.post("/campaigns/", name="Third", systems=["d6"])


def test_at_the_cap_on_revisions_every_edit_is_saved_and_none_adds_a_row(table, lower):
    lower(quotas.REVISIONS, 2)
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
    lower(quotas.REVISIONS, 20)
    Tab(Client(), "/build/d6/").edit(name="Mine")
    assert quotas.REVISIONS.limit_for(Design.objects.get().owner) == 2


def test_a_member_at_the_cap_on_revisions_can_leave_the_partys_ship_behind(table, lower):
    lower(quotas.REVISIONS, 1)
    ship = table.x_wing(table.player)
    table.player.post(f"{ship.url}share/party/", on="1")
    Tab(table.ally.client, ship.url).edit(name="Ours")
    table.player.post(f"{table.url}leave/")
    assert table.campaign.designs.get().owner == table.gm.user


@pytest.mark.parametrize(
    ("cap", "path"),
    [
        (quotas.FLEETS, "/fleets/"),
        (quotas.ENCOUNTERS, "/play/"),
        (quotas.VESSELS, "{ship}vessels/"),
        (quotas.PROJECTS, "{ship}engineering/"),
    ],
    ids=["fleets", "encounters", "vessels", "projects"],
)
def test_a_cap_counts_what_one_person_has_in_and_out_of_campaigns(table, lower, cap, path):
    lower(cap, 1)
    private = Tab(table.gm.client, "/build/d6/")
    private.edit(X_WING)
    fields = {"name": "Reds", "system": "d6", "count": 1, "revision": 1, "total": 193_957}
    table.gm.post(path.format(ship=private.url), **fields)
    in_campaign = path.format(ship=table.x_wing(table.gm).url) if "{ship}" in path else table.url + path[1:]
    assert f"at most 1 {cap.noun} for one person" in table.gm.post(in_campaign, **fields)
