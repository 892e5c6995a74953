from zipfile import ZipFile

import pytest
from playwright.sync_api import expect

from designs.services import campaigns
from shipyard.accounts.models import User
from tests.journeys.steps import PASSWORD, PHONE, expect_saved, expect_usable, field, fill, follow, press, sign_up

pytestmark = pytest.mark.slow


def test_an_invited_guest_signs_up_uses_a_token_takes_their_data_and_leaves(page):
    gm = campaigns.create_campaign(name="Outer Rim", owner=User.objects.create_user("gm"))
    page.goto("/build/d6/")
    fill(page, {"Ship name": "Ghost"})
    expect_saved(page)

    page.goto(campaigns.create_invite(gm, role="player", days=1).get_absolute_url())
    follow(page, "Sign in")
    follow(page, "Make an account")
    sign_up(page, "Hera", "Make the account and join")
    expect(page.get_by_role("heading", level=1)).to_have_text("Outer Rim")

    page.get_by_role("link", name="Hera", exact=True).click()
    follow(page, "Manage API tokens")
    fill(page, {"What it is for*": "Dice bot"})
    press(page, "Make the token")
    headers = {"Authorization": f"Bearer {field(page, 'Your new token').input_value()}"}
    assert [ship["name"] for ship in page.request.get("/api/v1/ships", headers=headers).json()["results"]] == ["Ghost"]

    follow(page, "Your account")
    follow(page, "Delete…")
    with page.expect_download() as download:
        follow(page, "Download your data")
    with ZipFile(download.value.path()) as archive:
        assert any(name.startswith("ships/ghost-") for name in archive.namelist())
    fill(page, {"Your password*": PASSWORD})
    press(page, "Delete my account")
    expect(page.get_by_text("Your account is deleted.")).to_be_visible()
    assert page.request.get("/api/v1/ships", headers=headers).status == 401


def test_the_admin_lets_a_forgetful_player_back_in(new_page):
    User.objects.create_superuser("Admin", password=PASSWORD)
    player = User.objects.create_user("Hera")
    admin = new_page()
    page = new_page()
    admin.goto(f"/account/sign-in/?next=/admin/accounts/user/{player.pk}/change/")
    fill(admin, {"Name*": "admin", "Password*": PASSWORD})
    press(admin, "Sign in")
    press(admin, "Make a password reset link")

    page.goto(field(admin, "Reset link").input_value())
    fill(page, {"New password*": "twin suns at dusk", "New password again*": "twin suns at dusk"})
    press(page, "Set the password")
    expect(page.get_by_role("link", name="Hera", exact=True)).to_be_visible()


@pytest.mark.parametrize(("device", "theme"), [({}, "light"), (PHONE, "dark")], ids=["desktop-light", "phone-dark"])
def test_the_pages_pass_axe_and_fit_the_screen(new_page, device, theme):
    page = new_page(**device, color_scheme=theme)

    def check(*paths):
        for path in paths or [None]:
            if path is not None:
                page.goto(f"/account/{path}")
            expect_usable(page)

    check("sign-in/", "forgot/", "sign-up/")
    sign_up(page, "no spaces")
    page.get_by_text("A name can't have spaces").wait_for()
    check()
    sign_up(page, "W" * 150)
    page.wait_for_url("**/ships/")
    check("", "password/", "email/", "delete/", "tokens/")
    fill(page, {"What it is for*": "W" * 60})
    press(page, "Make the token")
    field(page, "Your new token").wait_for()
    check()
