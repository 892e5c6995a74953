"""Undo across reloads, and the trash. On a Diminutive modular hull of 10,000 credits, each booster adds 1,000."""

import pytest
from playwright.sync_api import expect

from designs.models import Design
from tests.journeys.steps import EDITS, causes_conflict, causes_outage, expect_saved, expect_total, field, fill, press


def set_boosters(tab, count):
    fill(tab, {"Boosters": str(count)})
    expect_total(tab, 10_000 + 1000 * count)
    expect_saved(tab)


def other_tab(tab, url):
    other = tab.context.new_page()
    other.goto(url)
    return other


def trash(tab):
    library = other_tab(tab, "/ships/")
    library.get_by_role("button", name="Trash Twin").click()
    expect(library.locator(".notice.undo")).to_contain_text("Twin")
    return library


@pytest.fixture
def tab(page):
    page.on("dialog", lambda dialog: dialog.accept())
    page.goto("/build/modular/")
    fill(page, {"Ship name": "Twin"})
    set_boosters(page, 1)
    set_boosters(page, 2)
    return page


def test_undo_and_redo_survive_a_reload(tab):
    set_boosters(tab, 3)
    press(tab, "Undo")
    expect_total(tab, 12_000)
    expect_saved(tab)
    tab.reload()
    press(tab, "Redo")
    expect_total(tab, 13_000)
    tab.reload()
    press(tab, "Undo")
    press(tab, "Undo")
    expect_total(tab, 11_000)
    expect_saved(tab)
    assert Design.objects.get().total == "11000"


def test_a_stock_ships_removed_weapon_comes_back_after_a_reload(page):
    page.goto("/build/d6/?from=harrow")
    total = page.locator("#total").inner_text()
    page.locator("[data-list=weapons] [data-remove]").first.dispatch_event("click")
    expect(page.locator("#total")).not_to_have_text(total)
    expect_saved(page)
    page.reload()
    press(page, "Undo")
    expect(page.locator("#total")).to_have_text(total)
    expect_saved(page)


@causes_outage
def test_undo_survives_a_reload_with_unsent_edits(tab):
    tab.route(EDITS, lambda route: route.abort())
    tab.evaluate("navigator.sendBeacon = () => false")
    fill(tab, {"Boosters": "3"})
    expect(tab.get_by_role("alert")).to_contain_text("Can't reach the server")
    tab.reload()
    press(tab, "Undo")
    press(tab, "Undo")
    expect(field(tab, "Boosters")).to_have_value("1")


def test_undo_starts_afresh_after_an_edit_elsewhere(tab):
    set_boosters(other_tab(tab, tab.url), 4)
    tab.reload()
    expect(tab.locator("#ship.ready")).to_be_visible()
    expect_total(tab, 14_000)
    expect(tab.locator("#undo")).to_be_disabled()


@causes_conflict
def test_an_undo_from_before_a_reload_never_overwrites_a_later_edit_elsewhere(tab):
    tab.reload()
    set_boosters(other_tab(tab, tab.url), 4)
    press(tab, "Undo")
    expect(tab.get_by_role("alert")).to_contain_text("changed in another tab")
    assert Design.objects.get().total == "14000"


@causes_conflict
@pytest.mark.parametrize("comes_back", [True, pytest.param(False, marks=pytest.mark.slow)])
def test_a_tab_saves_its_edits_once_its_ship_is_restored(tab, comes_back):
    library = trash(tab)
    fill(tab, {"Boosters": "3"})
    expect(tab.get_by_role("alert")).to_contain_text("moved to the trash")
    library.locator(".notice.undo").get_by_role("button", name="Undo").click()
    expect(library.locator("main")).to_contain_text("Restored")
    if comes_back:
        tab.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
    expect_saved(tab)
    expect(tab.get_by_role("alert")).to_be_hidden()
    assert Design.objects.get().total == "13000"


def test_a_trashed_ships_page_opens_the_builder_once_it_is_restored(tab):
    library = trash(tab)
    tab.reload()
    expect(tab.get_by_role("heading", name="This ship is in the trash")).to_be_visible()
    library.locator(".notice.undo").get_by_role("button", name="Undo").click()
    expect(library.locator("main")).to_contain_text("Restored")
    tab.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
    press(tab, "Undo")
    expect_total(tab, 11_000)
    expect_saved(tab)
