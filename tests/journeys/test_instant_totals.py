from contextlib import contextmanager

from playwright.sync_api import expect

from tests.journeys.steps import PHONE, expect_saved, expect_total, field, press, type_x_wing


@contextmanager
def edits_unanswered(page):
    held = []
    page.route("**/edit/", lambda route: held.append(route))
    yield
    for route in held:
        route.continue_()
    page.unroute("**/edit/")


def hint_under(page, name):
    return page.locator(f'[data-name="{name}"] .price').last


def test_a_click_shows_its_total_before_the_answer_and_a_typed_number_is_pending(page):
    type_x_wing(page)
    expect_total(page, 193_957)
    expect_saved(page)
    field(page, "Hull").focus()
    expect(hint_under(page, "hull")).to_be_visible()
    with edits_unanswered(page):
        press(page, "Raise Hull")
        expect(hint_under(page, "hull")).to_contain_text("⚠")
        press(page, "Raise Hull")
        expect(page.locator("#verdict")).to_have_text("1 problem")
        shown = page.locator("#total").inner_text()
        assert shown != "193,957"
        assert page.locator("#summary").get_attribute("aria-busy") is None

    expect_saved(page)
    expect(page.locator("#total")).to_have_text(shown)

    with edits_unanswered(page):
        field(page, "Space").fill("3")
        expect(page.locator("#summary")).to_have_attribute("aria-busy", "true")
        expect(page.locator("#total")).to_have_text(shown)
    expect(page.locator("#total")).not_to_have_text(shown)
    assert page.locator("#summary").get_attribute("aria-busy") is None


def test_a_half_typed_field_is_saved_at_once_and_faulted_after_a_pause(page):
    page.clock.install()
    page.goto("/build/d6/?from=harrow")
    page.clock.pause_at(page.evaluate("Date.now() / 1000 + 5"))
    hull = field(page, "Hull")
    hull.fill("3D+?")
    expect_saved(page)
    assert hull.get_attribute("aria-invalid") is None
    page.clock.resume()
    expect(hull).to_have_attribute("aria-invalid", "true")
    expect(page.locator("#verdict")).to_have_text("Check a field")


def test_a_warning_gives_its_reason_on_a_tap_and_an_error_marks_its_cause(new_page):
    page = new_page(**PHONE)
    type_x_wing(page)
    page.get_by_role("link", name="Set a budget").dispatch_event("click")
    field(page, "Budget").fill("193,957")
    expect_saved(page)
    hull = field(page, "Hull")
    hull.evaluate("input => input.scrollIntoView({block: 'center'})")
    hint_under(page, "hull").tap()
    expect(hint_under(page, "hull").locator(".price-reason")).to_be_visible()
    expect(hint_under(page, "hull")).to_contain_text("budget")

    press(page, "Raise Hull")
    expect(hull).to_have_attribute("aria-invalid", "true")
    expect(field(page, "Budget")).to_have_attribute("aria-invalid", "true")
    press(page, "Lower Hull")
    expect(hull).not_to_have_attribute("aria-invalid", "true")
