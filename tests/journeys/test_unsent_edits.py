"""Edits that wait in the browser. On a Diminutive modular hull of 10,000 credits, each booster adds 1,000."""

import json
from uuid import uuid4

import pytest
from playwright.sync_api import expect

from designs.models import Design
from tests.journeys.steps import (
    EDITS,
    causes_conflict,
    causes_outage,
    expect_saved,
    expect_total,
    expect_usable,
    field,
    fill,
    follow,
    press,
    sign_up,
)


def open_tab(context, url):
    tab = context.new_page()
    tab.on("dialog", lambda dialog: dialog.accept())
    tab.goto(url)
    return tab


def cut_off(tab):
    tab.route(EDITS, lambda route: route.abort())
    tab.add_init_script("navigator.sendBeacon = () => false")
    tab.evaluate("navigator.sendBeacon = () => false")


def fill_unsent(tab, texts):
    fill(tab, texts)
    expect(tab.get_by_role("alert")).to_contain_text("Can't reach the server")


def totals():
    return dict(Design.objects.values_list("name", "total"))


@pytest.fixture
def first(page):
    tab = open_tab(page.context, "/build/modular/")
    fill(tab, {"Ship name": "Twin", "Boosters": "1"})
    expect_saved(tab)
    return tab


@causes_outage
@causes_conflict
def test_two_tabs_each_keep_their_own_edits_through_an_outage(first):
    second = open_tab(first.context, first.url)
    cut_off(first)
    cut_off(second)
    fill_unsent(first, {"Boosters": "2"})
    fill_unsent(second, {"Boosters": "3"})
    first.reload()
    expect(field(first, "Boosters")).to_have_value("2")
    second.unroute(EDITS)
    expect_saved(second)
    first.unroute(EDITS)
    press(first, "Keep both")
    expect_saved(first)
    assert totals() == {"Twin": "13000", "Twin (copy)": "12000"}


@causes_outage
@causes_conflict
def test_a_tab_that_took_over_older_edits_does_not_write_them_over_newer_ones(first):
    cut_off(first)
    fill_unsent(first, {"Boosters": "2"})
    second = first.context.new_page()
    cut_off(second)
    second.goto(first.url)
    expect(field(second, "Boosters")).to_have_value("2")
    first.unroute(EDITS)
    fill(first, {"Boosters": "3"})
    expect_saved(first)
    second.unroute(EDITS)
    expect(second.get_by_role("alert")).to_contain_text("changed in another tab")
    assert totals() == {"Twin": "13000"}


@causes_outage
def test_a_ship_built_during_an_outage_turns_up_in_my_ships(page):
    tab = open_tab(page.context, "/build/modular/")
    cut_off(tab)
    fill_unsent(tab, {"Ship name": "Stray", "Boosters": "2"})
    tab.close()
    page.goto("/ships/")
    expect(page.locator(".ship-cards")).to_contain_text("Stray")
    expect(page.locator("#unsent")).to_be_hidden()
    assert totals() == {"Stray": "12000"}


@causes_conflict
def test_edits_in_conflict_outlive_their_tab(page, first):
    second = open_tab(first.context, first.url)
    fill(second, {"Boosters": "2"})
    expect_saved(second)
    fill(first, {"Boosters": "3"})
    expect(first.get_by_role("alert")).to_contain_text("changed in another tab")
    first.close()
    second.reload()
    expect(second.locator("#unsent")).to_contain_text("Twin")
    page.goto("/ships/")
    expect(page.get_by_text("Unsaved edits", exact=True)).to_be_visible()
    expect_usable(page)
    page.locator("#unsent").get_by_role("link", name="Twin").click()
    press(page, "Keep both")
    expect_saved(page)
    expect(second.locator("#unsent")).to_be_hidden()
    assert totals() == {"Twin": "12000", "Twin (copy)": "13000"}


def leave_old_record(tab, storage, ship, version):
    """As 0.1.0 wrote it."""
    fields = [["name", "Old"], ["size", "diminutive"], ["boosters", "3"]]
    record = {"version": version, "edition": Design.objects.get().edition_id, "tabs": ["1x2y3z"], "fields": fields}
    tab.evaluate(f"(text) => {storage}.setItem('shipyard:unsent:{ship}', text)", json.dumps(record))


@pytest.mark.parametrize("storage", ["localStorage", "sessionStorage"])
def test_a_record_from_the_first_release_is_taken_over(first, storage):
    design = Design.objects.get()
    leave_old_record(first, storage, design.id, str(design.version))
    first.reload()
    expect_total(first, 13_000)
    expect_saved(first)
    assert totals() == {"Old": "13000"}
    assert not first.evaluate(f"{storage}.getItem('shipyard:unsent:{design.id}')")


def test_a_new_ship_left_by_the_first_release_turns_up_in_my_ships(first):
    leave_old_record(first, "localStorage", uuid4(), "0")
    first.goto("/ships/")
    follow(first, "Old", exact=True)
    expect_total(first, 13_000)


def test_signing_in_comes_back_to_the_ship_just_started(first):
    address = first.url
    first.get_by_role("link", name="Sign in").click()
    follow(first, "Make an account")
    sign_up(first, "wedge")
    expect(first).to_have_url(address)
    expect(field(first, "Ship name")).to_have_value("Twin")
