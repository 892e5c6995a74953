import json
import re

import pytest
from django.test import Client

from designs.models import Design
from tests.support import ship_file

MULE = ship_file("d6", ship_class="transport")
ID = "8a6c425f-97b9-4d17-9b4e-f9f44177d378"


def mule(**spec):
    return MULE | {"spec": MULE["spec"] | spec}


@pytest.mark.parametrize(
    ("method", "path"),
    [
        *((method, "ships") for method in ("GET", "POST")),
        *((method, f"ships/{ID}") for method in ("GET", "PUT", "DELETE")),
        ("GET", "campaigns"),
        ("GET", f"campaigns/{ID}/ships"),
    ],
)
def test_a_session_cookie_is_no_token(group, method, path):
    response = group.player.client.generic(method, f"/api/v1/{path}")
    assert (response.status_code, response["WWW-Authenticate"]) == (401, "Bearer")
    assert "/account/tokens/" in response.json()["detail"]


@pytest.mark.parametrize("header", ["Bearer", "Bearer é\0", f"Bearer shipyard_{'0' * 48}", "Basic cGxheWVyOng="])
def test_a_wrong_token_is_a_401(api, header):
    assert Client().get("/api/v1/ships", headers={"Authorization": header}).status_code == 401


def test_the_token_decides_who_calls_whatever_the_cookie(api, group):
    api.client.force_login(group.gm.user)
    hidden = group.x_wing(group.gm)
    api.expect(404, "GET", f"ships/{hidden.ship}")
    assert api.expect(200, "GET", f"campaigns/{group.campaign.id}/ships")["count"] == 0


def test_an_inactive_users_token_is_refused(api):
    api.user.is_active = False
    api.user.save()
    api.expect(401, "GET", "ships")


@pytest.mark.parametrize("path", ["ships/12", "ships/%00", f"ships/{ID}", "campaigns/x/ships", f"campaigns/{ID}/ships"])
def test_what_is_not_there_is_a_json_404(api, path):
    assert api.expect(404, "GET", path)["errors"] == []


@pytest.mark.parametrize("query", ["page=0", "page=x", f"page={10**30}", "page_size=201", "page_size=%00"])
def test_bad_paging_is_named(api, query):
    assert api.expect(422, "GET", f"ships?{query}")["errors"][0]["field"] == query.partition("=")[0]


@pytest.mark.parametrize("method", ["POST", "PUT"])
@pytest.mark.parametrize(
    ("changes", "field"),
    [
        ({"file": None}, "file"),
        ({"file": [1]}, "file"),
        ({"file": {}}, "file.system"),
        ({"file": mule(space=-1)}, "file.spec.space"),
        ({"file": mule(space=float("nan"))}, "file.spec.space"),
        ({"file": mule(ship_class="barge\0")}, "file.spec.ship_class"),
        ({"file": mule(custom=[{}, {"cost": 99999999999999.99}, {"cost": "1"}])}, "file.spec.custom.2.cost"),
        ({"file": MULE | {"name": "\ud800"}}, "file.name"),
        ({"file": MULE | {"edition": {"schema": 1}}}, "file.edition.system"),
        ({"file": MULE | {"waivers": []}}, "file.waivers"),
        ({"notes": "a\0b"}, "notes"),
        ({"notes": "\ud800"}, "notes"),
        ({"notes": "x" * 10_001}, "notes"),
        ({"notes": 7}, "notes"),
        ({"tags": "one, two"}, "tags"),
        ({"tags": [1]}, "tags.0"),
        ({"tags": list("abcdefghijk")}, "tags"),
        ({"tgas": []}, "tgas"),
    ],
)
def test_a_bad_body_names_its_field_and_stores_nothing(api, method, changes, field):
    path = f"ships/{api.create(MULE)['id']}" if method == "PUT" else "ships"
    before = list(Design.objects.values())
    refusal = api.expect(422, method, path, {"version": 1, "file": MULE} | changes)
    assert refusal["errors"][0]["field"] == field
    assert list(Design.objects.values()) == before


@pytest.mark.parametrize(
    ("body", "status", "words"),
    [
        (b"", 422, "file: This is required."),
        (b"[]", 422, "must be a JSON object"),
        (b'{"file": ', 422, "not valid JSON"),
        (b"\xff\xfe\xfd", 422, "not valid JSON"),
        pytest.param(b"[" * 100_000, 422, "nested far too deeply", id="deep"),
        pytest.param(b" " * 2**21, 413, "at most 1 MB", id="huge"),
        (MULE, 422, "Send the ship file inside it"),
        ({"file": MULE, "campaign": 7}, 422, "campaign: This must be a campaign's id."),
    ],
)
def test_a_body_of_the_wrong_shape_is_explained(api, body, status, words):
    assert words in api.expect(status, "POST", "ships", body)["detail"]


@pytest.mark.parametrize("version", [None, "1", True, 1.5, -1, 10**40])
def test_a_change_needs_a_whole_version(api, version):
    assert api.put(api.create(MULE), 422, version=version)["errors"][0]["field"] == "version"


def test_a_ship_keeps_its_system(api):
    refusal = api.put(api.create(MULE), 422, file=ship_file("modular", size="small"))
    assert refusal["errors"][0]["field"] == "file.system"


def test_a_nul_in_a_name_or_a_tag_becomes_a_space(api):
    made = api.create(MULE | {"name": "a\0b"}, tags=["c\0d"])
    assert (made["name"], made["tags"]) == ("a b", ["c d"])


def test_the_schema_describes_the_answers_and_every_reference_resolves(api, client):
    schema = client.get("/api/v1/openapi.json").json()
    components = schema["components"]["schemas"]
    assert set(re.findall(r'"#/components/schemas/(\w+)"', json.dumps(schema))) <= set(components)
    assert len(components["ShipFile"]["oneOf"]) == 3
    assert set(api.create(MULE)) == set(components["SavedShip"]["properties"])
    for path, name in (("ships", "ShipSummary"), ("campaigns", "CampaignSummary")):
        assert set(api.expect(200, "GET", path)["results"][0]) == set(components[name]["properties"])
    assert schema["paths"]["/api/v1/ships"]["post"]["security"] == [{"PersonalToken": []}]
    example = schema["paths"]["/api/v1/ships"]["post"]["requestBody"]["content"]["application/json"]["example"]
    api.expect(201, "POST", "ships", example)
