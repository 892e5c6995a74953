import csv
import io
import re
from datetime import date

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from openpyxl import Workbook, load_workbook

from rules.d6.system import D6
from rules.engine.input_errors import InvalidInput
from rules.house.changes import content_of
from rules.shipped import shipped_tables
from rules.spreadsheets.files import write_csv, write_xlsx
from rules.spreadsheets.headings import read_upload
from rules.spreadsheets.tables import read_system_table, read_table, table_as_text
from rules.store.editions import core_tables
from rules.systems import SYSTEMS
from tests.designs.house_rules.prices import BOTH_DEAR, DEAR_HULL, DEAR_LASER
from tests.gaming_group import stored_design
from tests.html_forms import words
from tests.rules.store.editing import TABLES, edit, history_of
from tests.rules.store.sample_rules import tables_with_rules

CONTENT = content_of(shipped_tables(D6))
CLEAN = """Key,Name,Price per die,Per loaded round,Scale
laser,Laser cannons,2000,,starfighter
torpedo,Proton torpedoes,500,25%,starfighter
"""


def read(raw, table="weapons"):
    raw = raw.encode() if isinstance(raw, str) else raw
    row_type = D6.tables_type.row_types()[table]
    return read_table(read_upload(raw, row_type), row_type, CONTENT, table, "house-")


def workbook(*rows, **number_formats):
    book = Workbook()
    for row in rows:
        book.active.append(row)
    for address, number_format in number_formats.items():
        book.active[address].number_format = number_format
    book.save(out := io.BytesIO())
    return out.getvalue()


@pytest.mark.parametrize(("system", "table"), TABLES)
def test_every_table_comes_back_unchanged_in_both_formats(system, table):
    content = content_of(tables_with_rules(SYSTEMS[system]))
    row_type = SYSTEMS[system].tables_type.row_types()[table]
    grid = table_as_text(row_type, content[table])
    for raw in (write_csv(grid), write_xlsx(table, grid)):
        upload = read_upload(raw, row_type)
        assert read_system_table(upload, SYSTEMS[system], content, table, "house-") == content[table]


HEADINGS = ["Key", "Name", "Price per die", "Per loaded round"]
SAVED = {
    "byte-order mark and CRLF": CLEAN.replace("\n", "\r\n").encode("utf-8-sig"),
    "semicolons": "sep=;\n" + CLEAN.replace(",", ";").replace("2000", "2 000,00").replace("25%", "25,0 %"),
    "tabs in UTF-16": CLEAN.replace(",", "\t").encode("utf-16"),
    "scientific notation": CLEAN.replace("2000", "2.000E+03").replace("25%", "2.5E-01"),
    "no-break spaces": CLEAN.replace(" ", "\N{NO-BREAK SPACE}"),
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
        D5="0%",
    ),
    **{
        f"a percent sign as a label: {label}": workbook(
            HEADINGS, ["laser", "Laser cannons", 2000], ["torpedo", "Proton torpedoes", 500, 25], D3=label, C3="0_%"
        )
        for label in ('0"%"', r"0\%", '0.0" %"')
    },
    "a column of remarks": CLEAN.replace("Scale", "Scale,Remarks").replace("fighter", "fighter,ask Jo") + ",,,,,ok",
}


@pytest.mark.parametrize("form", SAVED)
def test_a_file_as_spreadsheets_save_it_gives_the_same_rows(form):
    rows = CONTENT["weapons"]
    assert read(SAVED[form]) == {"laser": rows["laser"] | {"price": "2000"}, "torpedo": rows["torpedo"]}


@pytest.mark.parametrize(
    ("raw", "message"),
    [
        (CLEAN.replace("2000", "2.000"), "Row 2 (Laser cannons), Price per die “2.000”: 2.000 could be a decimal"),
        ("Key,Price per die\ntorpedo,lots\n", "Row 2 (Proton torpedoes), Price per die “lots”: Write it like"),
        ("Key,Max damage\nion,1D\n", "Row 2 (Ion cannons), Max damage “1D”: “Max damage” can't be below"),
        *(
            (f'Key,Range\ntorpedo,"{typed}"\n', f"Range “{typed}”: The spreadsheet turned this into a date")
            for typed in (
                "1/3/2007",
                "03-Jan",
                "03/12/25",
                "12/03/25",
                "1/3/07",
                "12.03.25",
                "2025/3/12 0:00",
                "Jan-03",
            )
        ),
        (CLEAN.replace("2000", "1.23457E+11"), "“1.23457E+11”: The spreadsheet may have rounded this"),
        ("Key,Range\ntorpedo,#REF!\n", "Range “#REF!”: This cell's formula failed"),
        (
            workbook(["Key", "Max total dice"], ["laser", "=1+1"]),
            "(Laser cannons), Max total dice: This formula has no saved",
        ),
        (workbook(["Key", "Name"], ["=A1", "Lance"]), "Row 2 (Lance), Key: This formula has no saved"),
        (CLEAN + "\n" * 2000 + "ion,Ion,1,,capital", "at most 2,000 rows"),
        (workbook(HEADINGS, *[[]] * 4998, ["ion", "Ion", 1]), "Row 5,000: “ion” is too far out"),
        ("Key,Name" + "," * 60 + "Range\nion,Ion", "at most 60 columns"),
        (CLEAN.replace("2000", "2,000"), "Row 2 (Laser cannons): “starfighter” is under no heading"),
        (CLEAN.replace("500", ""), "Row 3 (Proton torpedoes), Price per die: This can't be blank"),
        (CLEAN.replace("Price per die", "Prise per die"), "no column “Prise per die”. Did you mean “Price per die”"),
        ("Key,Name,Wingspan\nfin,Fin,3\n", "no column “Wingspan”. Is this the right table?"),
        (CLEAN + "laser,Again,1,,capital\n", "Row 4 (Again): An earlier row is also “Laser cannons”"),
        (CLEAN + ",Plasma lance,900,,capital\n", "Row 4 (Plasma lance), Min fire control: This is required"),
        (workbook(["Key", "Range"], ["torpedo", date(2007, 1, 3)]), "Range: The spreadsheet turned this into a date"),
        ("laser,2000\n", "No row of headings"),
        (b"PK\x03\x04 broken", "isn't an xlsx workbook"),
    ],
    ids=lambda value: value[-40:] if isinstance(value, str) else "xlsx",
)
def test_an_error_names_its_row_and_cause(raw, message):
    with pytest.raises(InvalidInput, match=re.escape(message)):
        read(raw)


@pytest.mark.parametrize("typed", ["3/12/25", "1-3/12/25", "1/3/7", "10/20/30", "0/5/10"])
def test_a_range_is_not_taken_for_a_date(typed):
    assert read(f"Key,Range\ntorpedo,{typed}\n")["torpedo"]["range"] == typed


@pytest.mark.parametrize("name", ["A\uffffB\ufffe", "_x0041_", "_x005F_x0041_", "_x0041\uffff", "<&> 🚀"])
def test_any_name_comes_back_from_xlsx(name):
    rows = {"comm": CONTENT["accessories"]["comm"] | {"name": name}}
    raw = write_xlsx("x", table_as_text(D6.tables_type.row_types()["accessories"], rows))
    assert load_workbook(io.BytesIO(raw)).active["A2"].value == "comm"
    assert read(raw, "accessories") == rows


@pytest.mark.parametrize("encoding", ["utf-8", "cp1252"])
def test_a_minus_sign_survives_a_file_with_no_byte_order_mark(encoding):
    text = write_csv(table_as_text(D6.tables_type.row_types()["flaws"], CONTENT["flaws"])).decode("utf-8-sig")
    assert "−" in text
    assert read(text.encode(encoding, "replace"), "flaws") == CONTENT["flaws"]


def test_a_name_is_never_written_as_a_formula():
    rows = {"comm": CONTENT["accessories"]["comm"] | {"name": "=1+1", "note": "'@home"}}
    grid = table_as_text(D6.tables_type.row_types()["accessories"], rows)
    assert list(csv.reader(io.StringIO(write_csv(grid).decode())))[1][1] == "'=1+1"
    assert load_workbook(io.BytesIO(write_xlsx("x", grid))).active["B2"].data_type == "s"
    assert read(write_csv(grid), "accessories") == read(write_xlsx("x", grid), "accessories") == rows
    csv_saved_as_xlsx = workbook(*csv.reader(io.StringIO(write_csv(grid).decode("utf-8-sig"))))
    assert read(csv_saved_as_xlsx, "accessories") == rows


def send(client, url, text):
    return client.post(url, {"file": SimpleUploadedFile("table.csv", text.encode())}, follow=True).text


def test_a_gm_uploads_a_table_sees_its_effect_and_applies_it(group, editor):
    tab = group.x_wing(group.player)
    url = f"{editor.url}tables/weapons/"
    downloaded = group.gm.client.get(f"{url}download.csv").content.decode()
    assert "changes nothing" in send(group.gm.client, f"{url}upload/", downloaded)
    assert "Nothing was loaded" in send(group.gm.client, f"{url}upload/", CLEAN.replace("500", "lots"))
    assert editor.ruleset.draft is None
    assert "193,957 cr Legal 225,402 cr" in words(send(group.gm.client, f"{url}upload/", CLEAN))
    send(group.gm.client, f"{editor.url}tables/accessories/upload/", "Name,Price,Retired\nCloak,10k,\nComm,100,yes\n")
    editor.apply()
    assert int(stored_design(tab).total) == DEAR_LASER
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
    edit(admin_client, "d6", "weapons", "laser", price="3000")
    assert "changed after that preview" in admin_client.post(url, previewed).text


def test_a_double_click_applies_an_upload_once_and_the_rows_history_has_it(admin_client):
    url = "/admin/tables/d6/accessories/upload/"
    page = send(admin_client, url, "Name,Price\nComm,123\nCloak,10k\n")
    previewed = {"previewed": re.search(r'name="previewed" value="(.*?)"', page)[1]}
    for _ in range(2):
        assert "The spreadsheet is applied" in admin_client.post(url, previewed, follow=True).text
    assert history_of(admin_client, "d6", "accessories", "comm") == ["Uploaded accessories. Changed Price."]
    assert history_of(admin_client, "d6", "accessories", "house-cloak") == ["Uploaded accessories. Added."]


def test_the_admins_preview_leaves_out_what_an_earlier_change_did(admin_client, group):
    group.x_wing(group.player)
    edit(admin_client, "d6", "classes", "starfighter", hull_price="5000")
    url = "/admin/tables/d6/weapons/upload/"
    page = words(send(admin_client, url, "Key,Price per die\nion,2000\n"))
    assert "0 change price" in page
    assert "Red Five" not in page
    assert f"Red Five player {DEAR_HULL:,} cr Legal {BOTH_DEAR:,} cr" in words(send(admin_client, url, CLEAN))


def test_a_skipped_column_is_named_to_the_admin_and_the_gm(admin_client, group, editor):
    text = "Key,Price per die,Remarks\nlaser,2000,too cheap\n"
    notice = "this table has no such column: “Remarks”"
    assert notice in send(admin_client, "/admin/tables/d6/weapons/upload/", text)
    assert notice in send(group.gm.client, f"{editor.url}tables/weapons/upload/", text)
