import pytest
from playwright.sync_api import expect

from tests.journeys.steps import (
    PHONE,
    expect_saved,
    expect_total,
    expect_usable,
    field,
    fill,
    follow,
    press,
    type_x_wing,
)


def amount(element):
    return int("".join(letter for letter in element.inner_text().replace("−", "-") if letter in "-0123456789"))


def test_a_hint_comes_true_and_a_fix_is_undone_in_one_click(page):
    type_x_wing(page)
    expect_total(page, 193_957)
    field(page, "Hull").focus()
    lower, higher = page.locator('[data-name="hull"] .price').all()
    expect(higher).to_be_visible()
    total = 193_957 + amount(higher)
    press(page, "Raise Hull")
    expect_total(page, total)
    expect(higher).to_contain_text("⚠")
    assert amount(lower) == 193_957 - total

    press(page, "Raise Hull")
    page.get_by_role("button", name="Hull: 4D+2 → 4D+1").click()
    expect_total(page, total)
    page.locator("#undo").click()
    expect(field(page, "Hull")).to_have_value("4D+2")


@pytest.mark.slow
@pytest.mark.parametrize(("device", "theme"), [({}, "dark"), (PHONE, "light")], ids=["desktop-dark", "phone-light"])
def test_a_ship_is_built_to_a_role_and_compared(new_page, device, theme):
    page = new_page(**device, color_scheme=theme)
    page.goto("/build/d6/")
    press(page, "Build it for me")
    page.get_by_text("Smuggler").click()
    fill(page, {"Budget, in credits": "250k"})
    press(page, "Find ships")
    proposal = page.locator(".proposal").first
    price = amount(proposal.locator("strong").first)
    assert price <= 250_000
    expect_usable(page)
    press(proposal, "Open in the builder")
    expect_total(page, price)
    expect_saved(page)

    press(page, "Sheet")
    follow(page, "Compare", exact=True)
    field(page, "A ship to add").select_option(label="Kestrel Interceptor")
    press(page, "Add")
    expect(page.locator(".side-by-side")).to_contain_text(f"{price:,}")
    expect_usable(page)


def test_reopening_the_dialog_keeps_the_role_with_its_class(page):
    page.goto("/build/d6/")
    press(page, "Build it for me")
    dialog = page.locator("#advisor")
    dialog.get_by_text("Carrier").click()
    page.keyboard.press("Escape")
    press(page, "Build it for me")
    expect(dialog.get_by_label("Carrier")).to_be_checked()
    expect(dialog.get_by_label("Class")).to_have_value("capital")
    expect(dialog.get_by_label("Fighter bays")).to_have_value("3")
