"""On a Diminutive modular hull of 10,000 credits, each booster adds 1,000."""

import pytest
from playwright.sync_api import expect

from designs.models import Design
from tests.journeys.steps import (
    EDITS,
    add_row,
    causes_conflict,
    causes_outage,
    expect_saved,
    expect_total,
    field,
    fill,
    press,
)


@pytest.fixture
def builder(page):
    page.on("dialog", lambda dialog: dialog.accept())
    page.goto("/build/modular/")
    return page


def test_an_answer_moves_neither_the_focus_nor_the_caret(builder):
    name = field(builder, "Ship name")
    name.press_sequentially("Rd")
    name.press("ArrowLeft")
    expect_saved(builder)
    builder.keyboard.type("e")
    expect_saved(builder)
    builder.keyboard.type("e")
    expect(name).to_have_value("Reed")
    assert builder.evaluate("performance.getEntriesByType('navigation')[0].name").endswith("/build/modular/")


def test_a_half_typed_field_keeps_the_last_good_sheet_through_a_reload(builder):
    fill(builder, {"Boosters": "2"})
    expect_total(builder, 12_000)
    fill(builder, {"Boosters": "1,25"})
    for _ in range(2):
        expect(field(builder, "Boosters")).to_have_accessible_description("Write a whole number.")
        expect(builder.get_by_text("stale", exact=True)).to_be_visible()
        expect_total(builder, 12_000)
        builder.reload()


def test_a_slow_answer_never_overwrites_a_newer_one(builder):
    held = []
    logged = []
    builder.on("console", lambda message: logged.append(message.text))
    builder.route(EDITS, lambda route: route.continue_() if held else held.append(route))
    with builder.expect_request(EDITS):
        fill(builder, {"Boosters": "1"})
    fill(builder, {"Boosters": "2"})
    expect_total(builder, 12_000)
    held[0].fulfill(response=held[0].fetch())
    press(builder, "Raise Crew")
    expect_saved(builder)
    expect_total(builder, 12_000)
    assert Design.objects.get().total == "12000"
    assert logged == []


@pytest.mark.parametrize("failure", [lambda route: route.abort(), lambda route: route.fulfill(status=502)])
@causes_outage
def test_edits_made_while_the_server_is_away_are_sent_when_it_returns(builder, failure):
    builder.route(EDITS, failure)
    fill(builder, {"Boosters": "2"})
    expect(builder.get_by_role("alert")).to_contain_text("Can't reach the server")
    add_row(builder, "weapon")
    builder.unroute(EDITS)
    expect_total(builder, 14_000)
    expect(builder.get_by_role("alert")).to_be_empty()
    assert Design.objects.get().total == "14000"


@causes_outage
def test_unsent_edits_outlive_a_reload(builder):
    builder.context.route(EDITS, lambda route: route.abort())
    builder.evaluate("navigator.sendBeacon = () => false")
    fill(add_row(builder, "weapon"), {"How many": "2"})
    expect(builder.get_by_role("alert")).to_contain_text("Can't reach the server")
    builder.reload()
    expect(field(builder, "How many")).to_have_value("2")
    builder.context.unroute(EDITS)
    expect_saved(builder)
    assert Design.objects.get().total == "14000"


def test_an_edit_made_just_before_leaving_is_kept(builder):
    fill(builder, {"Boosters": "2"})
    builder.reload()
    expect_total(builder, 12_000)
    expect_saved(builder)
    assert Design.objects.get().total == "12000"


@pytest.fixture
def clashing(builder):
    """A tab whose edit to 13,000 was refused, because another saved 12,000 first."""
    fill(builder, {"Ship name": "Twin", "Boosters": "1"})
    expect_saved(builder)
    other = builder.context.new_page()
    other.goto(builder.url)
    fill(other, {"Boosters": "2"})
    expect_saved(other)
    fill(builder, {"Boosters": "3"})
    expect(builder.get_by_role("alert")).to_contain_text("changed in another tab")
    return builder


@causes_conflict
def test_two_tabs_can_keep_both_versions(clashing):
    third = clashing.context.new_page()
    third.goto(clashing.url)
    expect(field(third, "Boosters")).to_have_value("2")
    clashing.reload()
    press(clashing, "Keep both")
    expect_saved(clashing)
    assert dict(Design.objects.values_list("name", "total")) == {"Twin": "12000", "Twin (copy)": "13000"}
    clashing.reload()
    expect_total(clashing, 13_000)


@causes_conflict
def test_a_tab_can_give_way_to_the_other(clashing):
    press(clashing, "Drop mine and load the other")
    expect_total(clashing, 12_000)
    assert Design.objects.get().total == "12000"


def test_no_button_invites_a_tap_before_the_script_has_come(page):
    held = []
    page.route("**/builder/steppers.js", lambda route: held.append(route))
    with page.expect_request("**/builder/steppers.js"):
        page.goto("/build/modular/", wait_until="commit")
    expect(page.get_by_role("button", name="Raise Boosters")).to_have_css("pointer-events", "none")
    held[0].continue_()
    press(page, "Raise Boosters")
    expect(field(page, "Boosters")).to_have_value("1")
