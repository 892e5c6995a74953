import csv
import io
import re
from datetime import date

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from openpyxl import Workbook, load_workbook

from rules.d6.system import D6
from rules.faults import Unreadable
from rules.house.changes import content_of
from rules.shipped import shipped_tables
from rules.spreadsheets.files import write_csv, write_xlsx
from rules.spreadsheets.tables import read_table, table_grid
from rules.store.editions import core_tables
from rules.systems import SYSTEMS
from tests.designs.house_rules.prices import DEAR_LASER
from tests.html_forms import words
from tests.rules.store.editing import TABLES
from tests.table import stored

CONTENT = content_of(shipped_tables(D6))
CLEAN = """Key,Name,Price per die,Per loaded round,Scale
laser,Laser cannons,2000,,starfighter
torpedo,Proton torpedoes,500,25%,starfighter
"""


def read(raw, table="weapons"):
    raw = raw.encode() if isinstance(raw, str) else raw
    return read_table(raw, D6.tables_type.row_types()[table], CONTENT, table, "house-")


def workbook(*rows, percent_at=""):
    book = Workbook()
    for row in rows:
        book.active.append(row)
    if percent_at:
        book.active[percent_at].number_format = "0%"
    book.save(out := io.BytesIO())
    return out.getvalue()


@pytest.mark.parametrize(("system", "table"), TABLES)
def test_every_table_comes_back_unchanged_in_both_formats(system, table):
    content, row_type = content_of(shipped_tables(SYSTEMS[system])), SYSTEMS[system].tables_type.row_types()[table]
    grid = table_grid(row_type, content[table])
    for raw in (write_csv(grid), write_xlsx(table, grid)):
        assert read_table(raw, row_type, content, table, "house-") == content[table]


HEADINGS = ["Key", "Name", "Price per die", "Per loaded round"]
SAVED = {
    "byte-order mark and CRLF": CLEAN.replace("\n", "\r\n").encode("utf-8-sig"),
    "semicolons": "sep=;\n" + CLEAN.replace(",", ";").replace("2000", "2 000,00").replace("25%", "25,0 %"),
    "tabs in UTF-16": CLEAN.replace(",", "\t").encode("utf-16"),
    "thousands": CLEAN.replace("2000", '"2,000"'),
    "letter case": CLEAN.replace("Price per die", " PRICE PER DIE")
    .replace("laser,", "Laser,")
    .replace("starf", "Starf"),
    "column keys": CLEAN.replace("Price per die", "price").replace("Per loaded round", "round_share"),
    "a title and empty rows": "Our weapons,,,,\n,,,,\n" + CLEAN.replace("\n", ",\n\n,,,,\n"),
    "no keys": CLEAN.replace("Key,", "").replace("\nlaser,", "\n").replace("\ntorpedo,", "\n"),
    "real numbers": workbook(
        ["Weapons"],
        [],
        HEADINGS,
        ["laser", "Laser cannons", 2000.0],
        ["torpedo", "Proton torpedoes", 500, 0.25],
        percent_at="D5",
    ),
}


@pytest.mark.parametrize("form", SAVED)
def test_a_file_as_spreadsheets_save_it_gives_the_same_rows(form):
    rows = CONTENT["weapons"]
    assert read(SAVED[form]) == {"laser": rows["laser"] | {"price": "2000"}, "torpedo": rows["torpedo"]}


@pytest.mark.parametrize(
    ("raw", "message"),
    [
        (CLEAN.replace("2000", "2.000"), "Row 2, Price per die: .*Write 2000"),
        ("Key,Range\ntorpedo,1/3/2007\n", "Row 2, Range: .*into a date"),
        ("Key,Range\ntorpedo,03-Jan\n", "Row 2, Range: .*into a date"),
        pytest.param(CLEAN + "\n" * 2000 + "ion,Ion,1,,capital", "at most 2,000 rows", id="too long"),
        (CLEAN.replace("2000", "2,000"), "Row 2: “starfighter” is under no heading"),
        (CLEAN.replace("500", ""), "Row 3, Price per die: This can't be blank"),
        (CLEAN.replace("Price per die", "Prise per die"), "Row 1: .*Did you mean “Price per die”"),
        (CLEAN + "laser,Again,1,,capital\n", "Row 4: An earlier row is also “Laser cannons”"),
        (CLEAN + ",Plasma lance,900,,capital\n", "Row 4, Min fire control: This is required"),
        (workbook(["Key", "Range"], ["torpedo", date(2007, 1, 3)]), "Row 2, Range: .*into a date"),
        ("laser,2000\n", "No row of headings"),
        (b"PK\x03\x04 broken", "isn't an xlsx workbook"),
    ],
)
def test_a_fault_names_its_row_and_cause(raw, message):
    with pytest.raises(Unreadable, match=message):
        read(raw)


@pytest.mark.parametrize("encoding", ["utf-8", "cp1252"])
def test_a_minus_sign_survives_a_file_with_no_byte_order_mark(encoding):
    text = write_csv(table_grid(D6.tables_type.row_types()["flaws"], CONTENT["flaws"])).decode("utf-8-sig")
    assert "−" in text
    assert read(text.encode(encoding, "replace"), "flaws") == CONTENT["flaws"]


def test_a_name_is_never_written_as_a_formula():
    rows = {"comm": CONTENT["accessories"]["comm"] | {"name": "=1+1", "note": "'@home"}}
    grid = table_grid(D6.tables_type.row_types()["accessories"], rows)
    assert list(csv.reader(io.StringIO(write_csv(grid).decode())))[1][1] == "'=1+1"
    assert load_workbook(io.BytesIO(write_xlsx("x", grid))).active["B2"].data_type == "s"
    assert read(write_csv(grid), "accessories") == read(write_xlsx("x", grid), "accessories") == rows


def send(client, url, text):
    return client.post(url, {"file": SimpleUploadedFile("table.csv", text.encode())}, follow=True).text


def test_a_gm_uploads_a_table_sees_its_effect_and_applies_it(table, editor):
    tab, url = table.x_wing(table.player), f"{editor.url}tables/weapons/"
    downloaded = table.gm.client.get(f"{url}download.csv").content.decode()
    assert "changes nothing" in send(table.gm.client, f"{url}upload/", downloaded)
    assert "Nothing was loaded" in send(table.gm.client, f"{url}upload/", CLEAN.replace("500", "lots"))
    assert editor.ruleset.draft is None
    assert "193,957 cr Legal 225,402 cr" in words(send(table.gm.client, f"{url}upload/", CLEAN))
    send(table.gm.client, f"{editor.url}tables/accessories/upload/", "Name,Price,Retired\nCloak,10k,\nComm,100,yes\n")
    editor.apply()
    assert int(stored(tab).total) == DEAR_LASER
    assert {(change["key"], change.get("banned")) for change in editor.ruleset.changes} == {
        *(("laser", None), ("house--cloak", None), ("comm", True))
    }


def test_the_admin_previews_an_upload_and_applies_just_what_was_previewed(admin_client, x_wing):
    url = "/admin/tables/d6/weapons/upload/"
    assert url in admin_client.get("/admin/d6/weapon/").text
    page = send(admin_client, url, CLEAN)
    assert all(text in words(page) for text in ("1,000 2,000", "225,402 cr"))
    assert core_tables(D6).weapons["laser"].price == 1000
    previewed = {"previewed": re.search(r'name="previewed" value="(.*?)"', page)[1]}
    admin_client.post(url, previewed)
    rows = core_tables(D6).weapons
    assert (rows["laser"].price, rows["laser"].origin, rows["torpedo"].origin) == (2000, "house", "source")
    assert "changed after that preview" in admin_client.post(url, previewed).text
