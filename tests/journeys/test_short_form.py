"""The form shows what is fitted, and folds the rest away."""

import pytest
from playwright.sync_api import expect

from designs.models import Design
from tests.journeys.steps import PHONE, add_part, expect_saved, expect_usable, field, fill, press, type_x_wing

LASERS = "Laser cannons · 6D"
TORPEDOES = "Proton torpedoes · 9D · 6 loaded"


@pytest.mark.parametrize(("device", "most_pixels"), [({}, 1870), (PHONE, 2696)], ids=["desktop", "phone"])
def test_the_kestrels_form_is_short(new_page, device, most_pixels):
    page = new_page(**device)
    page.goto("/build/d6/?from=kestrel")
    expect(page.locator("#section-sensors summary")).to_contain_text("Passive 20/0D · Scan 35/1D")
    assert page.locator("#ship").bounding_box()["height"] <= most_pixels
    expect_usable(page)

    page.get_by_role("navigation", name="Sections").get_by_role("link", name="Budget").click()
    expect(field(page, "Market price")).to_be_in_viewport()


def test_weapons_are_duplicated_reordered_and_folded(page):
    type_x_wing(page)
    lines = page.locator("[data-list=weapons] .fold-summary")
    press(page.get_by_role("group", name="Weapon 1"), "Duplicate")
    expect(lines).to_have_text([LASERS, LASERS, TORPEDOES])
    press(page.get_by_role("group", name="Weapon 3"), "Move up")
    page.keyboard.press("Enter")
    expect(lines).to_have_text([TORPEDOES, LASERS, LASERS])
    press(page, "Undo")
    expect_saved(page)
    weapons = Design.objects.get().file["spec"]["weapons"]
    assert [weapon["damage"] for weapon in weapons] == ["6D", "9D", "6D"]
    assert len({weapon["id"] for weapon in weapons}) == 3

    fill(page.get_by_role("group", name="Weapon 3"), {"Damage": "20D"})
    expect_saved(page)
    page.reload()
    expect(lines).to_have_text([LASERS, TORPEDOES, "Laser cannons · 20D"])
    expect(field(page.get_by_role("group", name="Weapon 1"), "Damage")).to_be_hidden()
    expect(field(page.get_by_role("group", name="Weapon 3"), "Damage")).to_be_visible()


def test_a_modular_ship_lists_its_fitted_bays_and_folds_its_weapons(page):
    page.goto("/build/modular/?from=warden")
    expect(page.locator("#section-bays input:visible")).to_have_count(1)
    add_part(page, "bay", "Docking bay")
    expect(field(page, "Docked ships")).to_be_visible()

    footnote = page.locator("#section-weapons .placeholder-footnote")
    expect(footnote).to_be_hidden()
    weapon = page.get_by_role("group", name="Weapon 1")
    weapon.locator(".row-head").click()
    expect(footnote).to_be_visible()
    weapon.get_by_text("Name, mount, damage and range").click()
    fill(weapon, {"Name": "W3 Weapon"})
    expect(weapon.locator(".fold-summary")).to_have_text("W3 Weapon · ×2 · Turret · 3d6 × 3")


def test_only_fitted_parts_are_listed(page):
    page.goto("/build/d6/")
    seat = field(page, "Ejection seat")
    expect(seat).to_be_hidden()
    add_part(page, "accessory", "Ejection seat")
    expect(seat).to_have_value("1")
    # It stays while the user is at work, so that nothing moves under a second tap.
    seat.fill("")
    field(page, "Ship name").focus()
    expect(seat).to_be_visible()

    press(page, "Undo")
    expect(page.locator("[data-parts=accessories] input:visible")).to_have_count(1)
    press(page, "Undo")
    expect(seat).to_be_hidden()
