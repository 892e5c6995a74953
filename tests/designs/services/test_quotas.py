import pytest
from django.test import Client

from designs.models import Campaign, Design, Revision
from designs.services import quotas
from tests.builder_tab import X_WING, Tab
from tests.gaming_group import stored_design
from tests.html_forms import words


@pytest.fixture
def lower_quota(monkeypatch):
    return lambda quota, limit: monkeypatch.setattr(quota, "default", limit)


def test_the_campaign_quota_holds_until_one_is_deleted(group, lower_quota):
    lower_quota(quotas.CAMPAIGNS, 1)
    assert "at most 1 campaign" in group.gm.post("/campaigns/", name="Second", systems=["d6"])
    group.gm.post(f"{group.url}delete/", name="Outer Rim")
    group.gm.post("/campaigns/", name="Third", systems=["d6"])
    assert Campaign.objects.get().name == "Third"


def test_the_host_can_raise_the_quotas(group, lower_quota, settings):
    lower_quota(quotas.CAMPAIGNS, 1)
    settings.CAP_FACTOR = 2
    group.gm.post("/campaigns/", name="Second", systems=["d6"])
    assert "at most 2 campaigns" in group.gm.post("/campaigns/", name="Third", systems=["d6"])


def test_at_the_revision_quota_every_edit_is_saved_and_none_adds_a_row(group, lower_quota):
    lower_quota(quotas.REVISIONS, 2)
    ship = group.x_wing(group.player)
    for tons in range(1, 7):
        editor = group.gm if tons % 2 else group.player
        assert Tab(editor.client, ship.url).edit(cargo_tons=str(tons)).outcome == "saved"
        assert stored_design(ship).ship.spec.cargo_tons == tons
    assert list(Revision.objects.values_list("number", flat=True)) == [2, 1]

    before = stored_design(ship)
    refused = group.player.post(f"{ship.url}history/1/restore/", version=before.version)
    assert "at most 2 revisions" in words(refused)
    assert stored_design(ship).file == before.file
    assert "at most 2 revisions" in words(group.player.post(f"{ship.url}submit/"))


def test_a_guest_has_a_tenth_of_each_quota(lower_quota):
    lower_quota(quotas.REVISIONS, 20)
    Tab(Client(), "/build/d6/").edit(name="Mine")
    assert quotas.REVISIONS.limit_for(Design.objects.get().owner) == 2


def test_a_member_at_the_revision_quota_can_leave_a_party_ship_behind(group, lower_quota):
    lower_quota(quotas.REVISIONS, 1)
    ship = group.x_wing(group.player)
    group.player.post(f"{ship.url}share/party/", on="1")
    Tab(group.ally.client, ship.url).edit(name="Ours")
    group.player.post(f"{group.url}leave/")
    assert group.campaign.designs.get().owner == group.gm.user


@pytest.mark.parametrize(
    ("quota", "path"),
    [
        (quotas.FLEETS, "/fleets/"),
        (quotas.ENCOUNTERS, "/play/"),
        (quotas.VESSELS, "{ship}vessels/"),
        (quotas.PROJECTS, "{ship}engineering/"),
    ],
    ids=["fleets", "encounters", "vessels", "projects"],
)
def test_a_quota_counts_what_one_person_has_in_and_out_of_campaigns(group, lower_quota, quota, path):
    lower_quota(quota, 1)
    private = Tab(group.gm.client, "/build/d6/")
    private.edit(X_WING)
    fields = {"name": "Reds", "system": "d6", "count": 1, "revision": 1, "total": 193_957}
    group.gm.post(path.format(ship=private.url), **fields)
    in_campaign = path.format(ship=group.x_wing(group.gm).url) if "{ship}" in path else group.url + path[1:]
    assert f"at most 1 {quota.noun} for one person" in group.gm.post(in_campaign, **fields)


def test_at_the_campaign_quota_the_form_keeps_what_was_typed(group, lower_quota):
    lower_quota(quotas.CAMPAIGNS, 1)
    page = group.gm.post("/campaigns/", name="Second", systems=["d6"])
    assert "at most 1 campaign" in page
    assert 'value="Second"' in page
