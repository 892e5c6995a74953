"""Uploads as `shipyard serve` takes them."""

import json
from io import BytesIO

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.test import RequestFactory
from django.test.client import BOUNDARY, MULTIPART_CONTENT, encode_multipart

from designs.models import Design
from shipyard.commands import buffered_wsgi
from tests.gaming_group import Person
from tests.support import EXAMPLES

SHIP = json.dumps(EXAMPLES["d6-x-wing"]["ship"]).encode()


def ship_files(count, size=0):
    return {"files": [SimpleUploadedFile(f"{number}.json", SHIP.ljust(size)) for number in range(count)]}


@pytest.fixture
def send(db, monkeypatch):
    client = Person("han").client

    def site(environ, start_response):
        # The test client's handler, which leaves the test's database connection open.
        response = client.handler(environ)
        start_response(str(response.status_code), [])
        return [response.content]

    def send(fields, *, chunked, cut=0):
        body = encode_multipart(BOUNDARY, fields)
        factory = RequestFactory()
        factory.cookies = client.cookies
        environ = factory.generic("POST", "/import/", body, MULTIPART_CONTENT).environ
        environ["wsgi.input"] = BytesIO(body[: len(body) - cut])
        if chunked:
            del environ["CONTENT_LENGTH"]
        statuses = []
        content = buffered_wsgi.application(environ, lambda status, headers: statuses.append(int(status[:3])))
        return statuses[0], b"".join(content).decode()

    monkeypatch.setattr(buffered_wsgi, "site", site)
    return send


@pytest.mark.parametrize("chunked", [True, False])
def test_over_a_hundred_files_and_a_megabyte_arrive_whole(send, chunked):
    assert send(ship_files(101, 39_000), chunked=chunked)[0] == 302
    assert Design.objects.count() == 101


@pytest.mark.parametrize("chunked", [True, False])
@pytest.mark.parametrize(
    ("fields", "message"),
    [
        (lambda: ship_files(1001), "at most 1,000 files"),
        (lambda: ship_files(26, 2**20), "25 MB at once"),
        (lambda: ship_files(28, 2**20), "25 MB at once"),
        (lambda: {"text": "x" * 2**21}, "1 MB at once"),
    ],
)
def test_an_upload_past_a_limit_is_told_which(send, chunked, fields, message):
    status, page = send(fields(), chunked=chunked)
    assert status == 413
    assert message in page
    assert not Design.objects.exists()


@pytest.mark.parametrize("chunked", [True, False])
def test_an_upload_that_breaks_off_imports_nothing(send, chunked):
    status, page = send(ship_files(5), chunked=chunked, cut=100)
    assert status == 400
    assert "broke off" in page
    assert not Design.objects.exists()
