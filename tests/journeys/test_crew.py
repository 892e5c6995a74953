import pytest
from playwright.sync_api import expect

from tests.gaming_group import GamingGroup
from tests.journeys.steps import fill, follow, press, signed_in
from tests.play_pages import commission

pytestmark = pytest.mark.slow


def test_a_pilot_is_entered_seated_and_rolled(page, live_server):
    group = GamingGroup()
    [red] = commission(group.player, group.x_wing(group.player), "Red")
    signed_in(page, group.player, live_server)
    page.goto(red.url)
    follow(page, "Crew", exact=True)
    follow(page, "Add a person or a droid")
    fill(page, {"Name*": "Ace", "Piloting": "5d+1"})
    press(page, "Add to the crew")
    page.get_by_label("Pilot", exact=True).select_option(label="Ace")
    press(page, "Save stations")
    follow(page, "Play sheet")
    expect(page.locator("#panel-crew")).to_contain_text("8D+1")
    page.get_by_role("button", name="Crew roll").click()
    fill(page, {"Difficulty": "20", "Real dice": "25"})
    page.keyboard.press("Enter")
    expect(page.locator("#log")).to_contain_text("It needed 20, and succeeds.")
