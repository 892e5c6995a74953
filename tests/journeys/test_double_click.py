"""The second click of a double click must not press a button on the page that the first one loaded."""

import pytest
from playwright.sync_api import expect

from shipyard.accounts.models import User
from shipyard.accounts.tokens import issue_token
from tests.journeys.steps import press


@pytest.mark.parametrize("click_count", [1, 2])
def test_a_double_click_revokes_one_token(page, click_count):
    user = User.objects.create_user("hera", password="a long pass phrase")
    for name in ("One", "Two", "Three"):
        issue_token(user, name)
    page.goto("/account/tokens/")
    page.get_by_label("Name").fill("hera")
    page.get_by_label("Password").fill("a long pass phrase")
    press(page, "Sign in")
    # After this, every page has a notice at the top, so the next row takes the revoked one's place.
    press(page, "Revoke Three")
    expect(page.get_by_text("“Three” no longer works")).to_be_visible()
    page.clock.set_fixed_time("2030-01-01")
    press(page, "Revoke Two")
    expect(page.get_by_text("“Two” no longer works")).to_be_visible()
    page.wait_for_load_state()
    expect(page.get_by_role("button", name="Revoke One")).to_be_visible()
    page.mouse.down(click_count=click_count)
    page.mouse.up(click_count=click_count)
    page.wait_for_timeout(300)
    assert user.api_tokens.count() == 1

    page.clock.set_fixed_time("2030-01-02")
    page.mouse.down()
    page.mouse.up()
    expect(page.get_by_text("“One” no longer works")).to_be_visible()
