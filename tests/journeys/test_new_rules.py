"""The builder's banner about newer rule tables. A Diminutive modular hull is 10,000, and each booster adds 1,000."""

import pytest
from playwright.sync_api import expect

from tests.journeys.steps import expect_saved, expect_total, fill, press
from tests.table_edits import change_row


@pytest.fixture
def offered(page):
    page.goto("/build/modular/")
    fill(page, {"Boosters": "1"})
    expect_saved(page)
    change_row("modular", "sizes", "diminutive", price="20000")
    page.reload()
    return page


def test_the_banner_follows_each_edit_and_keeps_its_promise(offered):
    expect(offered.locator("#offer")).to_contain_text("cost 21,000")
    offered.get_by_text("What would change").click()
    fill(offered, {"Boosters": "2"})
    expect(offered.locator("#offer")).to_contain_text("cost 22,000")
    expect(offered.locator("#offer li").first).to_be_visible()
    press(offered, "Move to the new rules")
    expect_total(offered, 22_000)
    expect(offered.locator("#offer")).to_be_empty()


def test_a_tab_is_told_that_its_ship_has_moved(offered):
    other = offered.context.new_page()
    other.goto(offered.url)
    press(other, "Move to the new rules")
    expect_total(other, 21_000)
    fill(offered, {"Boosters": "2"})
    expect(offered.locator("#offer")).to_contain_text("The rules changed after you opened this page")
    expect_total(offered, 22_000)
