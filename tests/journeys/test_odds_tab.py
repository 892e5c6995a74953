from playwright.sync_api import expect

from tests.journeys.steps import expect_saved, press


def test_the_odds_follow_edits_and_remember_the_fight(page):
    page.goto("/build/d6/?from=harrow")
    odds_tab = page.get_by_role("tab", name="Odds")
    odds_tab.click()
    page.get_by_label("Against", exact=True).select_option(label="Nightjar Infiltrator")
    page.get_by_text("Crews and assumptions").click()
    gunnery = page.get_by_role("group", name="Its crew").get_by_label("Gunnery")
    gunnery.fill("lots")
    expect(gunnery).to_have_attribute("aria-invalid", "true")
    gunnery.fill("9d+1")
    expect(page.locator("#odds-opponent-fire")).to_contain_text("gunnery 9D+1")
    expect(gunnery).to_be_focused()

    page.locator("#ship").get_by_role("button", name="Lower Hull").click()
    expect(page.locator("#odds-changes .worse").first).to_be_visible()
    press(page, "Undo")
    expect(page.locator("#odds-changes .better").first).to_be_visible()
    page.get_by_role("tab", name="Breakdown").click()
    expect(page.locator("#odds")).to_have_count(0)
    odds_tab.click()
    expect(page.locator("#odds-opponent-fire")).to_contain_text("gunnery 9D+1")

    expect_saved(page)
    page.reload()
    odds_tab.click()
    expect(page.get_by_label("Against", exact=True)).to_have_value("stock:nightjar")
    expect(page.locator("#odds-opponent-fire")).to_contain_text("gunnery 9D+1")
