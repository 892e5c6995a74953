import re

from playwright.sync_api import expect

from designs.models import Design
from tests.journeys.steps import add_row, causes_outage, expect_saved, field, press

DRAWINGS = "**/drawing/"


@causes_outage
def test_the_drawing_follows_the_form_and_leads_back_to_it(page):
    page.goto("/build/d6/")
    drawing = page.locator("#drawn")
    engines = drawing.locator('[data-group="space"]')
    field(page, "Space").focus()
    assert not Design.objects.exists()

    field(page, "Space").fill("13")
    expect(engines).to_have_class(re.compile("in-error.* lit"))
    field(page, "Ship name").focus()
    engines.dispatch_event("click")
    expect(field(page, "Space")).to_be_focused()

    # The ship is saved while its drawing is held up, and that answer is dropped once a newer one is in.
    held = []
    page.route(DRAWINGS, lambda route: route.continue_() if held else held.append(route))
    with page.expect_request(DRAWINGS):
        field(page, "Space").fill("7")
    expect_saved(page)
    field(page, "Space").fill("8")
    expect(engines.locator("title")).to_have_text("Space 8")
    with page.expect_request_finished(lambda request: request == held[0].request):
        held[0].continue_()
    expect(engines.locator("title")).to_have_text("Space 8")
    page.unroute(DRAWINGS)

    page.route(DRAWINGS, lambda route: route.abort(), times=1)
    press(page, "Jade")
    expect(drawing.locator(".fill-livery-jade").first).to_be_attached()
    press(page, "Undo")
    expect(page.get_by_role("button", name="Gold")).to_have_attribute("aria-pressed", "true")
    press(page, "Redo")

    guns = drawing.locator('[data-group^="weapons-id"]')
    add_row(page, "weapon")
    add_row(page, "weapon")
    expect(guns).to_have_count(2)
    second_gun = guns.last.inner_html()
    page.locator("[data-list=weapons] [data-remove]").first.click()
    expect(guns).to_have_count(1)
    expect_saved(page)
    version = Design.objects.get().version

    page.locator("#live-drawing summary").click()
    page.wait_for_function("() => localStorage.getItem('shipyard-drawing-folded')")
    page.reload()
    expect(drawing).to_be_hidden()
    page.locator("#live-drawing summary").click()
    expect(page.get_by_role("button", name="Jade")).to_have_attribute("aria-pressed", "true")
    assert guns.inner_html() == second_gun
    assert Design.objects.get().version == version
