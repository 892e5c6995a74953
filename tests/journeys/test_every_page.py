import re
from urllib.parse import urlencode, urljoin

import pytest
from django.urls import resolve

from shipyard.accounts.models import User
from tests.designs.access import routes
from tests.designs.access.scene import Scene
from tests.gaming_group import Person
from tests.journeys.steps import PHONE, add_part, expect_saved, expect_usable, fill, signed_in
from tests.rules.store.editing import row_url

PAGES = (
    "/",
    "/ships/",
    "/ships/trash/",
    "/rules/",
    "/build/modular/?from=warden",
    "/build/exalted/",
    "/api/v1/docs",
    "/rules/d6/",
    "/admin/login/",
    "/nothing/",
)
NARROW = PHONE | {"viewport": {"width": 360, "height": 740}}


on_both_screens = pytest.mark.parametrize(
    ("device", "theme"), [({}, "light"), (NARROW, "dark")], ids=["desktop-light", "phone-dark"]
)


@pytest.mark.slow
@on_both_screens
@pytest.mark.allow_browser_errors("404.*/nothing/")
def test_pages_pass_axe_fit_the_screen_and_need_no_other_host(new_page, live_server, device, theme):
    page = new_page(**device, color_scheme=theme)
    fetched = []
    page.on("response", lambda response: fetched.append(response))

    page.goto("/build/d6/?from=harrow")
    add_part(page, "accessory", "Hospital")
    fill(page, {"Ship name": "W" * 200, "Hull": "5D", "Hospital": "10,000,000"})
    expect_saved(page)
    expect_usable(page)
    for url in PAGES:
        page.goto(url)
        expect_usable(page)
    assert all(response.url.startswith((live_server.url, "data:")) for response in fetched)
    assert [response.url for response in fetched if response.status >= 400] == [f"{live_server.url}/nothing/"]


@pytest.mark.slow
@on_both_screens
def test_a_campaigns_pages_pass_axe_and_fit_the_screen(new_page, live_server, device, theme):
    scene = Scene()
    page = new_page(**device, color_scheme=theme)
    scene.tabs["shared"].edit(hull="5D", name="W" * 200)
    signed_in(page, scene.gm, live_server)
    groups = (routes.links, routes.campaign, routes.ships, routes.fleets, routes.projects, routes.play, routes.exchange)
    pages = {}
    for call in (call for group in groups for call in group(scene)):
        if (
            call.method == "GET"
            and call.statuses["gm"] == 200
            and not re.search("/api/|/download|json|/news/|/controls/", call.url)
        ):
            pages.setdefault(resolve(call.url).route, f"{call.url}?{urlencode(call.data or {}, doseq=True)}")
    assert len(pages) > 20
    for url in pages.values():
        assert page.goto(url).ok
        expect_usable(page)


@pytest.mark.slow
@on_both_screens
def test_the_admins_pages_pass_axe_and_fit_the_screen(new_page, live_server, device, theme):
    admin = Person("admin")
    page = new_page(**device, color_scheme=theme)
    User.objects.update(is_staff=True, is_superuser=True)
    signed_in(page, admin, live_server)
    laser = row_url("d6", "weapons", "laser")
    user = f"/admin/accounts/user/{admin.user.pk}/change/"
    for url in ("", "d6/weapon/", laser, user, "auth/group/add/", "password_change/", "editions/d6/"):
        assert page.goto(urljoin("/admin/", url)).ok
        expect_usable(page)
