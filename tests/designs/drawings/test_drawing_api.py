from xml.etree import ElementTree

import pytest

from rules.engine.values import MAX_BYTES
from rules.shipped import stock_ships
from rules.systems import SYSTEMS

pytestmark = pytest.mark.django_db


def draw(client, body, query=""):
    return client.post(f"/api/v1/drawing{query}", body, content_type="application/json")


def stock_file(system_key):
    first, *_ = stock_ships(SYSTEMS[system_key]).values()
    return first.ship.as_file()


@pytest.mark.parametrize("system_key", SYSTEMS)
def test_a_ship_file_is_drawn_in_its_livery_and_either_theme(client, system_key):
    file = stock_file(system_key) | {"appearance": {"livery": "jade"}}
    response = draw(client, file)
    assert response["Content-Type"] == "image/svg+xml"
    assert ElementTree.fromstring(response.content).get("aria-label").startswith("Seen from above")
    assert draw(client, file, "?theme=dark").content != response.content
    assert draw(client, file | {"appearance": {"livery": "azure"}}).content != response.content


@pytest.mark.parametrize(
    ("body", "status"),
    [("{", 422), ({"format": 1}, 422), (" " * (MAX_BYTES + 1), 413)],
    ids=["not JSON", "no ship", "too large"],
)
def test_a_bad_file_is_refused_as_evaluate_refuses_it(client, body, status):
    response = draw(client, body)
    assert response.status_code == status
    assert response.json() == client.post("/api/v1/evaluate", body, content_type="application/json").json()


def test_an_unknown_theme_is_refused_by_name(client):
    response = draw(client, stock_file("d6"), "?theme=blue")
    assert response.status_code == 422
    assert "theme" in response.json()["errors"][0]["field"]


def test_the_schema_says_that_it_answers_with_svg(client):
    operation = client.get("/api/v1/openapi.json").json()["paths"]["/api/v1/drawing"]["post"]
    assert list(operation["responses"]["200"]["content"]) == ["image/svg+xml"]
