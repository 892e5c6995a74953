"""Choosing a part from the table of options."""

import pytest
from playwright.sync_api import expect

from tests.journeys.steps import PHONE, add_row, expect_saved, expect_usable, field, fill, press


def test_a_weapon_is_found_and_fitted_by_keyboard(page):
    page.goto("/build/d6/")
    weapon = add_row(page, "weapon")
    fill(weapon, {"Damage": "5D"})
    field(weapon, "Type").press("Enter")
    dialog = page.get_by_role("dialog", name="Weapon 1: Type")
    expect(dialog).to_contain_text("Damage must be from 3D+1 to 4D; it is 5D.")
    expect(dialog.get_by_role("button", name="Laser cannons")).to_be_focused()
    expect_usable(page)

    page.keyboard.type("ion cannons")
    expect(dialog.get_by_role("status")).to_have_text("2 of 12 options")
    for key in ("ArrowDown", "Tab", "Enter"):
        page.keyboard.press(key)
    expect(field(weapon, "Type")).to_have_value("ion")
    expect(field(weapon, "Type")).to_be_focused()
    expect(field(weapon, "Damage")).to_have_value("4D")

    page.keyboard.press("Control+z")
    expect(field(weapon, "Type")).to_have_value("laser")
    expect(field(weapon, "Damage")).to_have_value("5D")
    expect_saved(page)


def test_thrusters_are_compared_on_a_phone(new_page):
    page = new_page(**PHONE)
    page.goto("/build/exalted/")
    field(page, "Thrusters").tap()
    dialog = page.get_by_role("dialog", name="Thrusters")
    expect(dialog).to_contain_text("6,400 m")
    assert dialog.bounding_box() == {"x": 0, "y": 0, **PHONE["viewport"]}
    expect_usable(page)
    # A tap that comes sooner counts as the second half of a double tap.
    page.wait_for_timeout(300)
    dialog.get_by_role("button", name="Courier thrusters").tap()
    expect(field(page, "Thrusters")).to_have_value("courier")
    expect_saved(page)


def test_a_price_and_its_slots_fit_a_phone(new_page):
    page = new_page(**PHONE)
    page.goto("/build/modular/?from=warden")
    page.locator(".row-head").first.tap()
    field(page, "Type").first.tap()
    expect(page.get_by_role("dialog")).to_contain_text("+54 slots")
    assert page.locator(".option-change").evaluate_all("cells => cells.every(c => c.scrollWidth <= c.clientWidth)")


def test_a_double_click_adds_one_accessory(page):
    page.goto("/build/d6/")
    page.get_by_role("button", name="Add accessory").dblclick()
    dialog = page.get_by_role("dialog", name="Add accessory")
    expect(dialog).to_contain_text("Plots hyperspace jumps.")
    dialog.get_by_role("button", name="Escape pod").dblclick()
    expect(field(page, "Escape pod")).to_be_visible()
    expect_saved(page)
    expect(field(page, "Escape pod")).to_have_value("1")
    expect(dialog).to_be_hidden()


@pytest.mark.allow_browser_errors("net::ERR_FAILED")
def test_an_option_can_be_chosen_without_its_figures(page):
    page.route("**/options/", lambda route: route.abort())
    page.goto("/build/d6/")
    page.locator("#f-ship_class").click()
    expect(page.get_by_role("dialog")).to_contain_text("You can still choose.")
    press(page, "Space transport")
    expect(page.locator("#kind")).to_have_text("Space transport")
    expect_saved(page)
