from playwright.sync_api import expect

from tests.journeys.steps import PHONE, expect_usable, field, press

UNDERLINED = """word => {
  const range = [...CSS.highlights.get("term")].find((range) => String(range) === word);
  range?.startContainer.parentElement.scrollIntoView({ block: "center" });
  return range?.getBoundingClientRect().toJSON();
}"""


def test_a_beginner_on_a_phone_is_told_what_terms_mean_and_what_the_ship_lacks(new_page):
    page = new_page(**PHONE)
    page.goto("/build/exalted/")
    verdict = page.locator("#verdict")
    popover = page.locator("#term-popover")
    expect(verdict).to_have_text("Legal · 2 notes")

    press(page, "Explain Warp drive")
    expect(popover).to_contain_text("between stars")
    page.keyboard.press("Escape")
    expect(popover).to_be_hidden()

    page.locator("#f-warp_drive").select_option("sub-par")
    word = page.wait_for_function(UNDERLINED, arg="Brynns").json_value()
    page.touchscreen.tap(word["x"] + word["width"] / 2, word["y"] + word["height"] / 2)
    expect(popover.locator("dt")).to_have_text(["Brynn"])
    expect_usable(page)
    page.keyboard.press("Escape")

    page.locator("#f-thrusters").select_option("standard")
    expect(field(page, "Wits + Sail")).to_have_accessible_description("No dice yet: try 6")
    field(page, "Wits + Sail").fill("6")
    expect(verdict).to_have_text("Legal")

    verdict.tap()
    page.get_by_role("button", name="Game terms").press("Enter")
    expect(page.get_by_role("dialog", name="Game terms")).to_contain_text("Hearthstone")
    press(page, "Close")
    expect(page.locator("#all-terms")).to_be_hidden()


def test_a_placeholder_has_one_footnote_in_its_section_and_none_elsewhere(page):
    page.goto("/build/exalted/?from=vigilant-heron")
    page.locator("#section-weapons .row-head").first.click()
    expect(page.locator("#section-weapons .placeholder-footnote")).to_be_visible()
    expect(page.locator("#ship .placeholder-footnote:visible")).to_have_count(1)
    expect(page.locator("#view .placeholder-footnote")).to_be_visible()
    expect(page.locator("#view .reconstructed-footnote")).to_be_hidden()
