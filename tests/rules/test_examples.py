import pytest

from tests.support import EXAMPLES, codes, sheet_of


@pytest.mark.parametrize("name", EXAMPLES)
def test_a_worked_example_has_its_answer(name):
    expected = EXAMPLES[name]["expected"]
    sheet = sheet_of(EXAMPLES[name]["ship"])
    assert sheet["total"] == expected["total"] == sum(line["amount"] for line in sheet["lines"])
    assert {figure: sheet["figures"][figure] for figure in expected["figures"]} == expected["figures"]
    assert codes(sheet) == expected["errors"]
    assert sheet["legal"] == (not expected["errors"])
