import pytest

from designs.models import Design, Event
from designs.services.campaigns import remove_member
from designs.services.ship_saving import approval_digest
from tests.support import EXAMPLES

FIGHTER = EXAMPLES["d6-x-wing"]["ship"]


@pytest.fixture
def campaign(group):
    group.campaign.rulesets.filter(system="d6").update(budget="150000")
    return str(group.campaign.id)


def fields(answer):
    return [fault["field"] for fault in answer["set_aside"]]


@pytest.mark.parametrize(
    ("who", "kind", "statuses"),
    [
        ("player", "shared", (200, 200, 204)),
        ("gm", "shared", (200, 200, 403)),
        ("ally", "shared", (200, 403, 403)),
        ("ally", "party", (200, 200, 403)),
        ("viewer", "party", (200, 403, 403)),
        ("stranger", "party", (404, 404, 404)),
        ("gm", "private", (404, 404, 404)),
        ("gm", "hidden", (200, 200, 204)),
        ("player", "hidden", (404, 404, 404)),
    ],
)
def test_reading_changing_and_trashing_follow_the_sites_permissions(
    group, api_client_for, campaign, who, kind, statuses
):
    maker = api_client_for(group.gm if kind == "hidden" else group.player)
    ship = maker.create(FIGHTER, campaign=None if kind == "private" else campaign)
    Design.objects.update(party=kind == "party")
    caller = api_client_for(getattr(group, who))
    path = f"ships/{ship['id']}"
    caller.expect(statuses[0], "GET", path)
    caller.put(ship, statuses[1], file=FIGHTER | {"name": "Changed"})
    caller.expect(statuses[2], "DELETE", f"{path}?version={Design.objects.get().version}")
    design = Design.objects.get()
    assert (design.name == "Changed", bool(design.trashed)) == (statuses[1] == 200, statuses[2] == 204)


def test_only_gms_and_players_build_in_a_campaign(group, api_client_for, campaign):
    api_client_for(group.viewer).expect(403, "POST", "ships", {"file": FIGHTER, "campaign": campaign})
    api_client_for(group.stranger).expect(404, "POST", "ships", {"file": FIGHTER, "campaign": campaign})
    assert not Design.objects.exists()


def test_the_library_hides_a_gms_ship_from_players_and_itself_from_outsiders(api, group, api_client_for, campaign):
    gm = api_client_for(group.gm)
    ally = api_client_for(group.ally)
    path = f"campaigns/{campaign}/ships"
    gm.create(FIGHTER | {"name": "Secret"}, campaign=campaign)
    api.create(FIGHTER | {"name": "Open"}, campaign=campaign)
    assert [ship["name"] for ship in gm.expect(200, "GET", path)["results"]] == ["Secret", "Open"]
    seen = ally.expect(200, "GET", path)
    assert (seen["count"], [(ship["name"], ship["editable"]) for ship in seen["results"]]) == (1, [("Open", False)])
    remove_member(group.ally.member, by=group.gm.user)
    ally.expect(404, "GET", path)
    assert ally.expect(200, "GET", "campaigns")["results"] == []


def test_campaigns_give_the_role_and_the_open_systems(api, group, campaign):
    group.campaign.rulesets.exclude(system="d6").update(enabled=False)
    [listed] = api.expect(200, "GET", "campaigns")["results"]
    assert (listed["id"], listed["name"], listed["role"]) == (campaign, "Outer Rim", "player")
    assert [(system["system"], system["budget"]) for system in listed["systems"]] == [("d6", 150_000)]
    refusal = api.expect(409, "POST", "ships", {"file": EXAMPLES["exalted-courier"]["ship"], "campaign": campaign})
    assert "doesn't use" in refusal["detail"]


def test_a_players_own_tables_switches_and_budget_are_set_aside_and_named(api, campaign):
    file = api.create(FIGHTER)["file"] | {"budget": 10**9, "rulings": {"sensor_dice": "highest"}}
    next(row for row in file["edition"]["tables"]["weapons"] if row["key"] == "laser")["price"] = "1"
    made = api.create(file, campaign=campaign)
    for answer in (made, api.put(made, file=file | {"name": "Again"})):
        assert fields(answer) == ["file.budget", "file.rulings", "file.edition"]
        assert (answer["total"], answer["file"]["budget"], answer["legal"]) == (193_957, 150_000, False)


def test_a_gm_gets_the_default_budget_may_set_another_and_edits_under_their_own_name(
    api, group, api_client_for, campaign
):
    gm = api_client_for(group.gm)
    file = {name: value for name, value in FIGHTER.items() if name != "budget"}
    assert gm.create(file, campaign=campaign)["file"]["budget"] == 150_000
    raised = gm.put(api.create(file, campaign=campaign), file=file | {"budget": 200_000})
    assert (raised["legal"], raised["owner"], fields(raised)) == (True, "player", [])
    assert (Event.objects.first().actor, Event.objects.first().verb) == (group.gm.user, "edited")


def test_sending_a_ship_back_unchanged_keeps_its_approval_and_an_edit_does_not(api, group):
    made = api.create(FIGHTER, campaign=str(group.campaign.id))
    Design.objects.update(review="approved", approved_digest=approval_digest(Design.objects.get()))
    approved = api.read(made)
    assert api.put(approved) == approved
    changed = api.put(approved, file=FIGHTER | {"name": "Refit"})
    assert (approved["review"], changed["review"], fields(changed)) == ("approved", "changed", [])
