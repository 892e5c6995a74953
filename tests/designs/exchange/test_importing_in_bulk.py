import io
import json
from zipfile import ZIP_BZIP2, ZIP_DEFLATED, ZipFile

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.db import connection
from django.test.utils import CaptureQueriesContext

from designs.api.services import create_ship
from designs.common.refusals import Refused
from designs.exchange import saving, uploads
from designs.exchange.uploads import IncomingShip
from designs.models import Design, Membership, Ruleset
from designs.services.ship_saving import close_revision
from rules.d6.system import D6
from rules.engine.snapshots import snapshot
from rules.models import Edition
from rules.reader import read_ship
from rules.shipped import shipped_tables
from tests.html_forms import words
from tests.rules.d6.importer.test_stat_blocks import FILE, HERON

SHIP = json.dumps(FILE)


def zipped(members, method=ZIP_DEFLATED):
    with ZipFile(out := io.BytesIO(), "w", method) as archive:
        for name, content in members.items():
            archive.writestr(f"{name}.json", content)
    return out.getvalue()


def upload(person, *zips):
    return words(person.post("/import/", files=[SimpleUploadedFile("ships.zip", each) for each in zips]))


def with_laser_price(price):
    edition = snapshot(D6, shipped_tables(D6))
    next(row for row in edition["tables"]["weapons"] if row["key"] == "laser")["price"] = price
    return json.dumps(FILE | {"edition": edition})


def test_an_imported_ship_is_stored_as_one_saved_singly_is(group):
    member = Membership.objects.get(user=group.gm.user)
    single, _ = create_ship(read_ship(FILE), group.gm.user, member, notes="Old", tags=["odd"])
    close_revision(single, "Imported")
    [bulk], _, _ = saving.save_imported_ships(
        [IncomingShip("a.json", read_ship(FILE), "Old", ("odd",))], group.gm.user, member
    )

    def rows(design):
        found = (Design.objects.values().get(pk=design.pk), design.revisions.values().get())
        own = dict.fromkeys(("id", "design_id", "created", "updated"))
        return [row | own for row in found]

    assert rows(bulk) == rows(single)


def test_nothing_is_written_until_every_ship_is_read_and_then_in_bulk(group):
    depth = len(connection.atomic_blocks)

    def arrivals():
        for _ in range(100):
            assert len(connection.atomic_blocks) == depth
            yield IncomingShip("a.json", read_ship(FILE))

    with CaptureQueriesContext(connection) as queries:
        saving.save_imported_ships(arrivals(), group.player.user, None)
    assert Design.objects.count() == 100
    assert len(queries) < 20


@pytest.mark.parametrize(
    "change",
    [
        lambda member: Ruleset.objects.update(enabled=False),
        lambda member: Membership.objects.filter(pk=member.pk).delete(),
    ],
)
def test_an_import_is_refused_if_its_campaign_changes_meanwhile(group, change):
    member = Membership.objects.get(user=group.player.user)

    def arrivals():
        yield IncomingShip("a.json", read_ship(FILE))
        change(member)

    with pytest.raises(Refused, match="changed during the import"):
        saving.save_imported_ships(arrivals(), group.player.user, member)
    assert not Design.objects.exists()


def test_ships_share_their_editions_and_a_refused_zip_leaves_none(group, settings):
    editions = Edition.objects.count()
    content = zipped({"a": with_laser_price("7"), "b": with_laser_price("8"), "c": with_laser_price("7")})
    settings.MOST_SHIPS = 2
    assert "at most 2 ships" in upload(group.player, content)
    assert (Design.objects.count(), Edition.objects.count()) == (0, editions)
    settings.MOST_SHIPS = 3
    assert "Imported 3 ships" in upload(group.player, content)
    assert "Imported 3 ships" in upload(group.ally, content)
    assert Edition.objects.count() == editions + 2


def test_a_file_with_bad_tables_is_refused_before_the_next_is_read(group, monkeypatch):
    edition = {"schema": 1, "system": "d6", "tables": {"weapons": [{}] * 201}}
    bad = json.dumps(FILE | {"edition": edition})
    parsed = []
    monkeypatch.setattr(uploads, "read_json", lambda raw: parsed.append(raw) or json.loads(raw))
    assert "0.json: edition.tables" in upload(group.player, zipped(dict.fromkeys(range(140), bad)))
    assert len(parsed) == 1


@pytest.mark.parametrize(
    ("zips", "message"),
    [
        (lambda: [zipped(dict.fromkeys(range(501), "{"))] * 2, "over 1,000 ship files"),
        (lambda: [zipped({"a": SHIP}, ZIP_BZIP2)], "Pack it again with Deflate"),
        (lambda: [b"PK\x01\x02" * 70_001], "70,000 files"),
        (lambda: [zipped({"a": SHIP, "library": json.dumps({"b": {"tags": [""] * 200_000}})})], "library.json"),
    ],
)
def test_zips_past_a_limit_are_refused_before_any_ship_is_read(group, zips, message):
    assert message in upload(group.player, *zips())


def test_too_many_different_tables_are_refused(group, monkeypatch):
    monkeypatch.setattr(saving, "_MAX_HELD_BYTES", 100_000)
    assert "Load them in parts" in upload(group.player, zipped({at: with_laser_price(str(at)) for at in range(4)}))
    assert "Imported 4" in upload(group.player, zipped(dict.fromkeys(range(4), with_laser_price("1"))))


def test_commas_in_notes_do_not_count_as_values(group):
    descriptions = {f"{at}.json": {"notes": '",' * 5000} for at in range(30)}
    assert "Imported 1 ship" in upload(group.player, zipped({0: SHIP, "library": json.dumps(descriptions)}))


def test_a_nul_in_notes_or_tags_is_dropped(group):
    manifest = json.dumps({"a.json": {"notes": "Old\0 hull", "tags": ["odd\0"]}})
    upload(group.player, zipped({"a": SHIP, "library": manifest}))
    design = group.player.user.designs.get()
    assert (design.notes, design.tags) == ("Old hull", ["odd"])
    group.ally.post("/import/", text=f"{HERON}\nEra: La\0te", save="", keep="0")
    assert "\0" not in group.ally.user.designs.get().notes
