import pytest

from rules.engine.input_errors import InvalidInput
from rules.spreadsheets.cells import DATE_CELL, UNCALCULATED_FORMULA
from rules.spreadsheets.xlsx_reader import read_sheets
from tests.workbooks import raw_workbook

STRINGS = "<si><t>plain</t></si><si><r><rPr><b/></rPr><t>two </t></r><r><t>runs</t></r><rPh><t>guide</t></rPh></si>"
STYLES = '<cellXfs><xf numFmtId="0"/><xf numFmtId="9"/><xf numFmtId="14"/></cellXfs>'


@pytest.mark.parametrize(
    ("cell", "texts"),
    [
        ('<c t="s"><v>0</v></c>', ["plain"]),
        ('<c t="s"><v>1</v></c>', ["two runs"]),
        ('<c t="inlineStr"><is><t>_xD83D__xDE80_</t></is></c>', ["🚀"]),
        ("<c><v>0.30000000000000004</v></c>", ["0.3"]),
        ("<c><v>1E+6</v></c>", ["1000000"]),
        ('<c s="1"><v>0.07</v></c>', ["7%"]),
        ('<c s="2"><v>45728</v></c>', [DATE_CELL]),
        ('<c t="d"><v>2025-03-12</v></c>', [DATE_CELL]),
        ('<c t="b"><v>0</v></c>', ["No"]),
        ('<c t="e"><f>1/0</f><v>#DIV/0!</v></c>', ["#DIV/0!"]),
        ("<c><f>2*3</f><v>6</v></c>", ["6"]),
        ("<c><f>2*3</f></c>", [UNCALCULATED_FORMULA]),
        ('<c t="str"><f>""</f><v></v></c>', []),
        ('<c s="1"/>', []),
    ],
)
def test_each_kind_of_cell_gives_its_text(cell, texts):
    [cells] = read_sheets(raw_workbook(f"<row>{cell}</row>", STRINGS, STYLES))
    assert [each.text for each in cells] == texts


def test_a_row_or_cell_with_no_address_follows_the_one_before():
    rows = '<row r="7"><c r="C7"><v>1</v></c><c><v>2</v></c></row><row><c><v>3</v></c></row>'
    assert list(read_sheets(raw_workbook(rows))) == [[(7, 3, "1"), (7, 4, "2"), (8, 1, "3")]]


@pytest.mark.parametrize(
    ("parts", "message"),
    [
        ({"rows": f"<row>{'<c/>' * 200_000}</row>"}, "too many cells or styles"),
        ({"styles": f"<cellXfs>{'<xf/>' * 200_000}</cellXfs>"}, "too many cells or styles"),
        ({"rows": f"<row>{'<c/>' * 20_000}</row>", "tabs": 20}, "too many cells or styles"),
        ({"strings": f"<si><t>{'a' * 11_000_000}</t></si>"}, "at most 10 MB"),
        ({"prolog": '<!DOCTYPE worksheet [<!ENTITY a "b">]>'}, "isn't an xlsx workbook"),
        ({"rows": f'<row xmlns="{"a" * 1000}"/>'}, "isn't an xlsx workbook"),
        ({"rows": '<row><c t="s"><v>5</v></c></row>'}, "isn't an xlsx workbook"),
    ],
)
def test_a_costly_or_damaged_workbook_is_refused(parts, message):
    with pytest.raises(InvalidInput, match=message):
        list(read_sheets(raw_workbook(**parts)))
