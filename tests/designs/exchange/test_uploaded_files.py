import io
import json
from zipfile import ZipFile

import pytest
from bs4 import BeautifulSoup
from django.core.files.uploadedfile import SimpleUploadedFile

from designs.models import Design
from rules.engine.file_formats import decode_text
from tests.html_forms import words

SKIFF = {"format": 1, "system": "d6", "name": "Skiff", "spec": {"ship_class": "transport", "hull": "4D"}}
FILE = json.dumps(SKIFF, indent=1)
DESCRIBED = json.dumps(SKIFF | {"notes": "Two\nlines", "tags": ["Old", "odd"]})
BLOCK = "Craft: {}\nType: Light freighter\nScale: Starfighter\nLength: 20 meters\nSpace: 5\nHull: 4D\nShields: 1D\n"


def zipped(members):
    with ZipFile(out := io.BytesIO(), "w") as archive:
        for name, content in members.items():
            archive.writestr(name, content)
    return out.getvalue()


def unzipped(raw):
    with ZipFile(io.BytesIO(raw)) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def upload(person, name, content, url="/import/", **fields):
    raw = content.encode() if isinstance(content, str) else content
    return words(person.post(url, files=SimpleUploadedFile(name, raw), **fields))


def notes_and_tags(person):
    return [(design.notes, design.tags) for design in person.user.designs.all()]


@pytest.mark.parametrize(
    ("name", "encoding"),
    [
        ("Сокол тысячелетия", "cp1251"),
        ("Ястреб", "cp1251"),
        ("Halcón Señor", "cp1252"),
        ("São João “Étoile”", "cp1252"),
        ("╔══╦══╗" * 40, "utf-8"),
        ("\u200b@é", "utf-8"),
        ("Ястреб", "utf-8-sig"),
        ("Ястреб", "utf-16"),
    ],
)
def test_names_survive_their_encoding(name, encoding):
    assert decode_text(BLOCK.format(name).encode(encoding)) == BLOCK.format(name)


@pytest.mark.parametrize(
    ("content", "named"),
    [
        (rb"{\rtf1\ansi Craft: Skiff\par Space: 5\par Hull: 4D\par}", "an RTF document"),
        (b"%PDF-1.7\nSpace: 5\nHull: 4D", "a PDF"),
        (zipped({"[Content_Types].xml": "", "word/document.xml": ""}), "a Word document"),
        (zipped({"xl/workbook.xml": ""}), "an Excel workbook"),
        (zipped({"mimetype": "application/vnd.oasis.opendocument.text"}), "an OpenDocument file"),
        (b"\x89PNG\r\n", "a picture"),
    ],
    ids=["rtf", "pdf", "docx", "xlsx", "odt", "png"],
)
def test_a_format_that_is_not_read_is_named_whatever_the_file_is_called(group, client, content, named):
    assert f"ship.txt: This is {named}" in upload(group.player, "ship.txt", content)
    answer = client.post("/api/v1/import", content, content_type="text/plain")
    assert (answer.status_code, named in answer.json()["detail"]) == (422, True)


@pytest.mark.parametrize("start", ["PK-4 convoy\n\n", '{| class="wikitable"\n|}\n', "{{Ship}}\n"])
def test_text_that_starts_like_a_zip_or_json_is_text(group, start):
    assert "Found 1 ship" in upload(group.player, "ship.txt", start + BLOCK.format("Skiff"))


@pytest.mark.parametrize("text", [FILE, f"```json\n{FILE}\n```", f"```{FILE}```", f"~~~\r\n{FILE}\r\n~~~\r\n"])
def test_a_ship_file_is_known_by_its_content(group, text):
    assert "Imported 1 ship" in upload(group.player, "skiff.json.txt", text)
    assert "Imported 1 ship" in upload(group.player, "skiff.json", text.encode("utf-16"))
    assert "Imported 1 ship" in words(group.player.post("/import/", text=text))
    assert [design.file for design in Design.objects.all()] == [SKIFF] * 3


def test_text_around_a_fenced_ship_file_is_not_dropped_silently(group):
    fenced = f"```json\n{FILE}\n```\n"
    assert "not both at once" in words(group.player.post("/import/", text=fenced + BLOCK.format("Tug")))
    page = words(group.player.post("/import/", text=f"Here you go:\n{fenced}and\n{fenced}"))
    assert "Imported 2 ships. The text outside the code fence was left out." in page


def test_a_ship_file_carries_notes_and_tags_which_are_stored_beside_it(group):
    upload(group.player, "skiff.json", DESCRIBED)
    design = Design.objects.get()
    assert design.file == SKIFF
    file = group.player.client.get(f"/ships/{design.pk}/export/ship.json").content
    upload(group.ally, "skiff.json", file)
    assert notes_and_tags(group.ally) == [("Two\nlines", ["odd", "old"])]
    assert group.ally.client.post("/api/v1/evaluate", file, content_type="application/json").status_code == 200
    too_many = json.dumps(SKIFF | {"tags": list("abcdefghijk")})
    assert "skiff.json: tags: A ship can have at most 10 tags" in upload(group.ally, "skiff.json", too_many)


@pytest.mark.parametrize("folder", ["", "My backup/", "a/revisions/b/", "backup\\"])
@pytest.mark.parametrize("is_from_first_release", [False, True])
def test_an_accounts_download_comes_back_from_any_folder(group, folder, is_from_first_release):
    upload(group.player, "skiff.json", DESCRIBED)
    members = unzipped(group.player.client.get("/account/download/").getvalue())
    if is_from_first_release:
        members |= {name: FILE for name in members if name.startswith("ships/")}
    moved = {folder + name: content for name, content in members.items()}
    assert "Imported 1 ship" in upload(group.ally, "mine.zip", zipped(moved | {f"__MACOSX/{folder}x.json": "\0"}))
    assert notes_and_tags(group.ally) == [("Two\nlines", ["odd", "old"])]


def test_a_ship_called_account_comes_back_from_a_librarys_zip(group):
    upload(group.player, "ship.json", json.dumps(SKIFF | {"name": "Account"}))
    assert "Imported 1 ship" in upload(group.ally, "all.zip", group.player.client.get("/ships/download.zip").content)


def test_ship_files_that_one_has_are_named_and_can_be_skipped(group):
    group.x_wing(group.player)
    members = unzipped(group.player.client.get("/ships/download.zip").content)
    page = upload(group.player, "all.zip", zipped(members), skip_duplicates="on")
    assert "You already have 1 ship: “Red Five”" in page
    page = upload(group.player, "all.zip", zipped(members | {"skiff.json": FILE}), skip_duplicates="on")
    assert "Imported 1 ship. Skipped what you already had, 1 ship: “Red Five”." in page
    assert "That includes what you already had, 1 ship: “Skiff”" in upload(group.player, "skiff.json", FILE)
    assert Design.objects.count() == 3


def test_a_file_that_would_add_anything_is_not_skipped(group):
    upload(group.player, "skiff.json", FILE)
    tougher = json.dumps(SKIFF | {"spec": {"ship_class": "transport", "hull": "5D"}})
    for file in (DESCRIBED, tougher):
        assert "Imported 1 ship" in upload(group.player, "skiff.json", file, skip_duplicates="on")
    Design.objects.update(trashed="2020-01-01T00:00Z")
    assert "Imported 1 ship" in upload(group.player, "skiff.json", FILE, skip_duplicates="on")


def test_a_preview_unticks_a_ship_that_one_has_but_tells_of_no_hidden_ship(group):
    url = f"{group.url}import/"
    text = BLOCK.format("Skiff")
    group.gm.post(url, text=text, save="", keep="0")
    page = group.gm.post(url, text=f"{text}\n{text.replace('4D', '5D')}")
    boxes = BeautifulSoup(page, "html.parser").select("[name=keep]")
    assert [box.has_attr("checked") for box in boxes] == [False, True]
    assert "You already have 1" in words(page)
    assert "a different ship of this name" in words(page)
    assert "Tick the ships to save" in words(group.gm.post(url, text=text, save=""))
    assert (
        "You " not in BeautifulSoup(group.player.post(url, text=text), "html.parser").select_one(".import-preview").text
    )
