"""A tap must not press what the user never aimed at."""

from playwright.sync_api import expect

from tests.journeys.steps import EDITS, PHONE, causes_outage, field, press


def centre(locator):
    box = locator.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def test_a_tap_beside_the_open_drawer_only_closes_it(new_page):
    phone = new_page(**PHONE)
    phone.goto("/build/modular/")
    phone.locator("#verdict").tap()
    phone.touchscreen.tap(*centre(phone.get_by_role("link", name="My ships")))
    expect(phone.locator("#verdict")).to_have_attribute("aria-expanded", "false")
    field(phone, "Boosters").tap()
    assert phone.url.endswith("/build/modular/")


@causes_outage
def test_a_scrolled_phone_shows_that_the_connection_is_lost(new_page):
    phone = new_page(**PHONE)
    phone.goto("/build/modular/")
    phone.route(EDITS, lambda route: route.abort())
    press(phone, "Raise Crew")
    expect(phone.locator("#save-status")).not_to_be_in_viewport()
    expect(phone.get_by_text("Can't reach the server")).to_be_in_viewport(ratio=1)
    expect(phone.get_by_text("stale", exact=True)).to_be_in_viewport()
