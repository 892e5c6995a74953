"""What a user does and sees, in the journeys' words."""

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from tests.live_site import PASSWORD

PHONE = {"viewport": {"width": 390, "height": 844}, "is_mobile": True, "has_touch": True}
EDITS = "**/edit/"
expect.set_options(timeout=15_000)

causes_outage = pytest.mark.allow_browser_errors("net::ERR_FAILED", r"\b502\b", "htmx:(sendError|afterRequest)")
causes_conflict = pytest.mark.allow_browser_errors(r"\b409\b")


def field(scope, label):
    return scope.get_by_label(label, exact=True)


def fill(scope, texts):
    for label, text in texts.items():
        field(scope, label).fill(text)


def press(scope, name):
    scope.get_by_role("button", name=name, exact=True).click()


def follow(page, name, exact=False):
    page.locator("main").get_by_role("link", name=name, exact=exact).click()


def signed_in(page, person, live_server):
    session = person.client.cookies["sessionid"]
    page.context.add_cookies([{"name": session.key, "value": session.value, "url": live_server.url}])
    return page


def sign_up(page, name, button="Make the account"):
    fill(page, {"Name*": name, "Password*": PASSWORD, "Password again*": PASSWORD})
    press(page, button)


def expect_usable(page):
    results = Axe().run(page, options={"resultTypes": ["violations"], "preload": False})
    assert not results.violations_count, f"{page.url}\n{results.generate_report()}"
    assert page.evaluate("document.documentElement.scrollWidth") <= page.viewport_size["width"], page.url


def add_row(page, noun):
    press(page, f"Add {noun}")
    return page.locator(f'[data-noun="{noun}"] .list-row').last


def add_part(page, noun, name):
    press(page, f"Add {noun}…")
    page.locator("#options").get_by_role("button", name=name).first.click()


def expect_total(page, total):
    expect(page.locator("#total")).to_have_text(f"{total:,}")


def expect_saved(page):
    expect(page.locator("#save-status")).to_have_text("Saved")


def type_x_wing(page, url="/build/d6/"):
    page.goto(url)
    fill(page, {"Ship name": "X-wing", "Hull": "4d", "Shields": "1D", "Maneuverability": "2D+3", "Space": "8"})
    fill(page, {"Hyperdrive": "x1", "Cargo": "110 kg", "Seated crew": "1", "Consumables": "1 week"})
    for mode, reach, dice in (
        ("Passive", "25", "0D"),
        ("Scan", "50", "1D"),
        ("Search", "75", "2D"),
        ("Focus", "3", "4D"),
    ):
        fill(page, {f"{mode} range": reach, f"{mode} dice": dice})
    fill(add_row(page, "weapon"), {"Fire control": "3D", "Damage": "6D"})
    torpedoes = add_row(page, "weapon")
    field(torpedoes, "Type").select_option(label="Proton torpedoes")
    fill(torpedoes, {"Fire control": "2D", "Damage": "9D", "Ammo capacity": "6", "Ammo loaded": "6"})
