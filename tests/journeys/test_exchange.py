import re

import pytest
from playwright.sync_api import expect

from tests.journeys.steps import expect_usable, field, follow, press
from tests.rules.d6.importer.test_stat_blocks import HERON

pytestmark = pytest.mark.slow


@pytest.mark.parametrize("paper", ["A4", "Letter"])
def test_a_pasted_block_becomes_a_ship_that_is_copied_out_and_printed_on_one_page(new_page, paper):
    page = new_page(permissions=["clipboard-read", "clipboard-write"])
    page.goto("/ships/")
    follow(page, "Import")
    field(page, "Paste Star Wars D6 stat blocks").fill(HERON)
    press(page, "Read")
    expect(page.locator("#preview")).to_contain_text("skeleton: 1/+5")
    expect_usable(page)
    press(page, "Save it")
    expect(field(page, "Hull")).to_have_value("4D+1")
    press(page, "Export")
    page.wait_for_url("**/export/")
    page.get_by_role("button", name="Copy").first.click()
    expect(page.get_by_role("button", name="Copied")).to_be_visible()
    assert page.evaluate("navigator.clipboard.readText()").startswith("Craft: Tallow Yards Marsh Heron\n")
    follow(page, "Record sheet")
    expect(page.get_by_alt_text("QR code")).to_be_visible()
    assert len(re.findall(rb"/Type /Page\b", page.pdf(format=paper))) == 1
