"""Other programs' files on the Import page and in the API."""

import json

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from designs.models import Design
from tests.rules.d6.importer.test_other_tools import ACTOR, EXPORT

pytestmark = pytest.mark.django_db


def upload(document):
    return SimpleUploadedFile("ship.json", json.dumps(document).encode())


def test_uploads_get_a_preview_and_are_saved_from_it(client):
    preview = client.post("/import/", {"files": [upload(ACTOR), upload(EXPORT)]})
    assert "Found 2 ships" in preview.text
    assert not Design.objects.exists()
    client.post("/import/", {"text": preview.context["text"], "save": "", "keep": ["0", "1"]})
    assert sorted(design.name for design in Design.objects.all()) == ["Rook Errand", "Thistle Runner"]


def test_a_downloaded_actor_comes_back_as_the_same_ship(group, client):
    tab = group.x_wing(group.player)
    design = Design.objects.get()
    actor = json.loads(group.player.text(f"{tab.url}export/foundry.json"))
    preview = client.post("/import/", {"files": upload(actor)})
    assert "base64" not in preview.context["text"]
    client.post("/import/", {"text": preview.context["text"], "save": "", "keep": "0"})
    copy = Design.objects.exclude(pk=design.pk).get()
    assert (copy.file["spec"], copy.notes) == (design.file["spec"], "")


@pytest.mark.parametrize(("document", "name"), [(ACTOR, "Thistle Runner"), (EXPORT, "Rook Errand")])
def test_the_api_reads_them(client, document, name):
    [found] = client.post("/api/v1/import", document, content_type="application/json").json()["ships"]
    assert found["ship"]["name"] == name


def test_unknown_json_is_refused_as_that_everywhere(client):
    unknown = {"name": "left-pad", "version": "1.0"}
    client.get("/import/")
    responses = [
        client.post("/import/", {"files": upload(unknown)}),
        client.post("/import/", {"text": json.dumps(unknown)}),
        client.post("/api/v1/import", unknown, content_type="application/json"),
    ]
    for response in responses:
        assert "This JSON is not a Shipyard ship file" in response.text
