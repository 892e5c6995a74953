from playwright.sync_api import expect

from designs.models import Design
from designs.services import ship_actions
from tests.journeys.steps import expect_saved, fill, press


def test_ships_are_selected_by_run_by_page_and_by_search_then_trashed_and_brought_back(page):
    page.goto("/build/exalted/?from=jade-swift")
    fill(page, {"Hearthstone": "1"})
    expect_saved(page)
    original = Design.objects.get()
    for _ in range(32):
        ship_actions.copy(original, by=original.owner)
    page.get_by_role("link", name="My ships").click()
    page.get_by_role("searchbox").fill("copy")
    expect(page.get_by_text("32 ships found")).to_be_visible()

    count = page.locator("[data-selected-count]")
    boxes = page.locator("input[name=ship]")
    boxes.nth(0).check()
    boxes.nth(2).click(modifiers=["Shift"])
    expect(count).to_have_text("3 selected")
    page.reload()
    expect(count).to_have_text("3 selected")
    page.get_by_label("Select all 32 found").check()
    expect(count).to_have_text("32 selected")
    boxes.nth(1).uncheck()
    expect(count).to_have_text("29 selected")
    press(page, "Clear")
    expect(count).to_be_hidden()

    page.get_by_label("Select this page").check()
    page.get_by_label("Select all 32 found").check()
    page.locator("#selection").get_by_role("button", name="Trash").click()
    expect(page.get_by_text("No ship matches")).to_be_visible()
    press(page, "Undo")
    expect(page.get_by_text("32 ships found")).to_be_visible()

    press(page, "Rename Jade Swift (copy 32)")
    name = page.locator(":popover-open [name=name]")
    expect(name).to_have_js_property("selectionEnd", len("Jade Swift (copy 32)"))
    expect(name).to_have_js_property("selectionStart", 0)
