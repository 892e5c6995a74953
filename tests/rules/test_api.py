import io
import json
import re

import pytest
from django.test import Client

from tests.rules.shorthands import d6
from tests.support import EXAMPLES, sheet_of

pytestmark = pytest.mark.django_db
URL = "/api/v1/evaluate"


def post(body, **extra):
    return Client(enforce_csrf_checks=True).post(URL, body, content_type="application/json", **extra)


def streamed(body):
    return post(b"", headers={"Transfer-Encoding": "chunked"}, **{"wsgi.input": io.BytesIO(body)})


@pytest.mark.parametrize("name", ["d6-x-wing", "modular-carrier", "exalted-breaks-points-max"])
def test_a_ship_legal_or_not_needs_no_log_in_and_stores_nothing(name, django_assert_max_num_queries):
    with django_assert_max_num_queries(2) as queries:
        response = post(EXAMPLES[name]["ship"])
    assert (response.status_code, response.json()) == (200, sheet_of(EXAMPLES[name]["ship"]))
    assert all(query["sql"].startswith("SELECT") for query in queries)
    assert not response.cookies


def test_a_body_with_no_length_is_read():
    assert streamed(json.dumps(d6(cargo_tons=2)).encode()).json()["total"] == 2 * 75


def test_a_refusal_lists_its_faults():
    response = post(d6(space=-1))
    assert response.status_code == 422
    assert response.json() == {
        "detail": "spec.space: This can't be negative.",
        "errors": [{"field": "spec.space", "message": "This can't be negative."}],
    }


@pytest.mark.parametrize("body", [b"", b"{", b"NaN", b"\xff\0", b'{"system": "d6", "\\ud800": 1}'])
def test_broken_bodies_are_refused(body):
    assert post(body).status_code == 422


@pytest.mark.parametrize("send", [post, streamed])
@pytest.mark.parametrize(("size", "status"), [(2**20, 200), (2**20 + 1, 413)])
def test_a_megabyte_is_the_limit(send, size, status):
    assert send(json.dumps(d6()).encode().rjust(size)).status_code == status


def test_the_openapi_document_is_true(client):
    text = client.get("/api/v1/openapi.json").content.decode()
    document = json.loads(text)
    schemas = document["components"]["schemas"]
    assert set(re.findall(r'"#/components/schemas/(\w+)"', text)) == set(schemas)
    spec = schemas["D6Spec"]["properties"]
    assert (spec["hull"]["default"], spec["cargo_tons"]["default"]) == ("0D", 0)
    for example in document["paths"][URL]["post"]["requestBody"]["content"]["application/json"]["examples"].values():
        assert set(post(example["value"]).json()) == set(schemas["Sheet"]["properties"])
    sheet = post(d6(hull="9D")).json()
    assert set(sheet["lines"][0]) == set(schemas["Line"]["properties"])
    assert set(sheet["problems"][0]) == set(schemas["Problem"]["properties"])


def test_the_docs_page_has_every_route_and_no_dead_link(client):
    page = client.get("/api/v1/docs").text
    schema = client.get("/api/v1/openapi.json").json()
    assert all(f"{method.upper()} {path}<" in page for path, methods in schema["paths"].items() for method in methods)
    assert set(re.findall(r'href="#(\w+)"', page)) <= set(re.findall(r'id="(\w+)"', page))
    assert all(link.startswith(("/", "#")) for link in re.findall(r'(?:src|href)="([^"]+)"', page))
