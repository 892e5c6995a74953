import re

from playwright.sync_api import expect

from shipyard.accounts.first_admin import first_admin_path
from tests.journeys.steps import PHONE, add_row, expect_saved, expect_total, field, fill, press, type_x_wing


def test_the_x_wing_is_typed_in_and_an_admins_new_laser_price_reaches_the_next_ship(page, new_page):
    type_x_wing(page)
    expect_total(page, 193_957)
    page.locator("#sheet summary", has_text="Laser cannons").click()
    expect(page.get_by_text("1,000 × (3D + 6D) × 2 for a starfighter")).to_be_visible()
    expect_saved(page)

    admin = new_page()
    admin.goto(first_admin_path())
    fill(admin, {"Name*": "admin"})
    for name in ("password1", "password2"):
        admin.locator(f"[name={name}]").fill("a long pass phrase")
    press(admin, "Create the admin")
    admin.goto("/admin/d6/weapon/")
    admin.get_by_role("link", name="Laser cannons", exact=True).click()
    admin.get_by_label("Price per die").fill("2,000")
    press(admin, "Save")
    type_x_wing(admin)
    # (128,449.83⅓ × (1 + 73,250 ÷ 2 ÷ 50,000) + 1,000) × (1 + 5 ÷ 600)
    expect_total(admin, 225_402)

    page.reload()
    expect_total(page, 193_957)
    field(page, "Ship name").fill("Refitted")
    expect(page.locator("#offer")).to_contain_text("225,402 credits (+31,445)")
    press(page, "Move to the new rules")
    expect_total(page, 225_402)
    expect(field(page, "Ship name")).to_have_value("Refitted")


def test_the_modular_fighter_is_built_on_a_phone(new_page):
    page = new_page(**PHONE)
    page.goto("/")
    page.get_by_role("link", name=re.compile("Start a blank ship.*Modular")).tap()
    field(page, "Size").select_option("tiny")
    for label in ("Boosters", "Boosters", "Thrusters", "Thrusters", "Hyperdrives", "Armor upgrades", "Crew"):
        page.get_by_role("button", name=f"Raise {label}", exact=True).tap()
    add_row(page, "shield generator")
    add_row(page, "shield generator")
    fill(add_row(page, "weapon"), {"How many": "3"})
    expect_total(page, 53_500)
    expect(page.locator("#total")).to_be_in_viewport()

    press(page, "1 problem")
    page.get_by_role("link", name="A hyperdrive needs").tap()
    expect(field(page, "Nav computers")).to_be_focused()
    fill(page, {"Astromech ports": "1"})
    expect_total(page, 54_000)
    expect(page.locator("#verdict")).to_have_text("Legal")


def test_the_exalted_courier_is_built_by_keyboard_alone(page):
    page.goto("/build/exalted/")

    def reach(name):
        for _ in range(40):
            page.keyboard.press("Tab")
            if page.evaluate("document.activeElement.name || document.activeElement.textContent") == name:
                return
        raise AssertionError(f"Tab never reached {name}")

    for name, keys in (("warp_drive", "Sub"), ("thrusters", "Cou"), ("shields", "Weak"), ("battery", "Mer")):
        reach(name)
        page.keyboard.type(keys)
    reach("Add system…")
    page.keyboard.press("Enter")
    expect(page.get_by_role("dialog")).to_contain_text("Sends messages between stars.")
    page.keyboard.press("Enter")
    reach("pilot_pool")
    page.keyboard.type("5")
    page.keyboard.press("ArrowUp")
    expect(page.locator("#announcer")).to_have_text("Total 10 points. Legal.")
    page.get_by_role("tab", name="Breakdown").press("ArrowRight")
    expect(page.get_by_role("tabpanel")).to_contain_text("Dodge DV: 4")
    expect(page.get_by_role("tab", name="Stat block")).to_be_focused()


def test_dice_step_by_the_pip_and_a_broken_limit_is_marked_on_its_field(page):
    page.goto("/build/d6/?from=harrow")
    hull = field(page, "Hull")
    page.locator("summary", has_text="Hull 4D+1").click()
    press(page, "Raise Hull")
    expect(hull).to_have_value("4D+2")
    expect(hull).to_have_attribute("aria-invalid", "true")
    expect(hull).to_have_accessible_description("At most 4D+1")
    expect(page.locator("#change")).to_contain_text("▲")
    expect(page.get_by_text("4,000 × 4⅔ dice")).to_be_visible()
    press(page, "Raise Hull")
    expect(hull).to_have_value("5D")
    page.get_by_role("link", name="hull can be at most 4D+1; this one is 5D").click()
    expect(hull).to_be_focused()


def test_the_advised_roster_is_adopted_in_one_click(page):
    page.goto("/build/d6/")
    field(page, "Class").select_option("capital")
    page.get_by_role("tab", name="Crew").click()
    page.get_by_role("button", name="Berth the minimum").click()
    # 15 on the bridge and one of each of five services make 20, so command is 1 + 20 ÷ 5.
    expect(field(page, "Berthed crew")).to_have_value("25")


def test_undo_and_redo_walk_through_typing_and_rows(page):
    page.goto("/build/modular/")
    field(page, "Boosters").press_sequentially("12")
    fill(add_row(page, "weapon"), {"How many": "2"})
    press(page, "Remove weapon")
    # Hull 10,000, engines 1,000 each, w1 weapons 2,000 each
    expect_total(page, 22_000)
    for total in (26_000, 24_000, 22_000):
        press(page, "Undo")
        expect_total(page, total)
    for total in (24_000, 26_000):
        page.keyboard.press("Control+Shift+Z")
        expect_total(page, total)
    expect_saved(page)
    page.reload()
    expect(field(page, "How many")).to_have_value("2")


def test_a_ship_is_renamed_copied_trashed_and_restored(page):
    page.goto("/build/exalted/?from=jade-swift")
    fill(page, {"Hearthstone": "1"})
    expect_saved(page)
    page.get_by_role("link", name="My ships").click()
    press(page, "Rename Jade Swift")
    fill(page, {"New name": "Swift"})
    press(page, "Save name")
    press(page, "Copy Swift")
    press(page, "Trash Swift")
    names = page.locator(".ship-cards h2")
    expect(names).to_have_text(["Swift (copy)"])
    press(page, "Undo Swift")
    expect(names).to_have_text(["Swift (copy)", "Swift"])


def test_a_weapons_untouched_dice_follow_its_type(page):
    page.goto("/build/d6/")
    weapon = add_row(page, "weapon")
    fill(weapon, {"Fire control": "2D"})
    field(weapon, "Type").select_option(label="Proton torpedoes")
    expect(field(weapon, "Damage")).to_have_value("7D")
    expect(field(weapon, "Fire control")).to_have_value("2D")
