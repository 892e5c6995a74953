"""Effects and limits in spreadsheets."""

import re

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from rules.d6.system import D6
from rules.engine.input_errors import InvalidInput
from rules.house.changes import CAMPAIGN_PREFIX, content_of, house_tables, read_changes
from rules.shipped import shipped_tables
from rules.spreadsheets.files import write_csv, write_xlsx
from rules.spreadsheets.headings import read_upload
from rules.spreadsheets.tables import read_system_table, table_as_text
from tests.designs.house_rules.armor_plating import PART, PLATING, ROWS, effect
from tests.html_forms import words

ROW_TYPES = D6.tables_type.row_types()


def content_with(*rows):
    return content_of(house_tables(D6, shipped_tables(D6), read_changes(rows)))


def part(table, key, name):
    return {"table": table, "key": f"house--{key}", "cells": {"name": name, "price": 1}}


CONTENT = content_with(
    *ROWS,
    effect("half", "space", "1/3", change="multiply"),
    effect("weak", "shields", "-1D+1"),
    effect("cramped", "cargo_tons", "-3/2"),
    part("accessories", "pod", "Pod, large"),
    part("accessories", "fake", "Starfighter"),
)


def read(table, raw, content=CONTENT):
    raw = raw.encode() if isinstance(raw, str) else raw
    return read_system_table(read_upload(raw, ROW_TYPES[table]), D6, content, table, CAMPAIGN_PREFIX)


@pytest.mark.parametrize("table", ["effects", "limits"])
def test_a_download_comes_back_unchanged(table):
    grid = table_as_text(ROW_TYPES[table], CONTENT[table])
    for raw in (write_csv(grid), write_xlsx(table, grid)):
        assert read(table, raw) == CONTENT[table]


def test_effects_need_no_key_or_name_and_may_use_names():
    rows = read("effects", "Part;Stat;Amount\narmor PLATING;Hull cap;+1d\nArmor plating;Cargo;−2,5", content_with(PART))
    assert [(row["part"], row["stat"], row["change"], row["amount"]) for row in rows.values()] == [
        (PLATING, "max_hull", "add", "1D"),
        (PLATING, "cargo_tons", "add", "-5/2"),
    ]


@pytest.mark.parametrize("separator", [", ", "; ", " or ", ", and ", "\n", " "])
def test_a_cell_may_list_parts_by_name(separator):
    names = separator.join(["Pod, large", "Armor plating", "classes.transport"])
    (row,) = read("limits", f'Subject,Test,Amount,When,Level\nSpace,At most,6,"{names}",Advice').values()
    assert row["when"] == f"accessories.house--pod {PLATING} classes.transport"
    assert (row["subject"], row["test"], row["level"]) == ("space", "at-most", "advice")


def test_a_row_with_no_key_replaces_the_same_rule_unless_the_file_has_that_too():
    added = ",Armor plating,Hull,2D\n"
    assert list(read("effects", f"Key,Part,Stat,Amount\n{added}")) == ["house--plating-hull"]
    both = read("effects", f"Key,Part,Stat,Amount\n{added}house--plating-hull,Armor plating,Hull,1D")
    assert [row["amount"] for row in both.values()] == ["2D", "1D"]


@pytest.mark.parametrize(
    ("row", "refusal"),
    [
        ("Armor platng,Hull,1D", "Part “Armor platng”: There is no part “armor platng”. Did you mean “armor plating”?"),
        ("Armor plating,Hull points,1D", "Stat “Hull points”: There is no stat “hull points”."),
        ("Armor plating,Space,1D", "Amount “1D”: Space is a number, not dice."),
        ("Armor plating,Space,2-Jan", "Amount “2-Jan”: The spreadsheet turned this into a date."),
        ("Starfighter,Hull,1D", "Write classes.starfighter or accessories.house--fake."),
        (",Hull,1D", "Part: This can't be blank."),
    ],
)
def test_a_bad_rule_is_refused_at_its_cell(row, refusal):
    with pytest.raises(InvalidInput, match=f"^Row 3, .*{re.escape(refusal)}"):
        read("effects", f"Part,Stat,Amount\nArmor plating,Hull,1D\n{row}")


def test_a_gm_uploads_the_same_effects_twice_and_has_them_once(editor):
    for _ in range(2):
        file = SimpleUploadedFile("effects.csv", b"Part,Stat,Amount\nStarfighter,Hull,1D\nStarfighter,Space,1")
        page = words(editor.gm.post(f"{editor.url}tables/effects/upload/", file=file))
    assert "The file changes nothing" in page
    assert len(editor.ruleset.draft["changes"]) == 2
