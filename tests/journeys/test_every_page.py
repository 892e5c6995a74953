import pytest
from axe_playwright_python.sync_playwright import Axe

from tests.journeys.steps import PHONE, expect_saved, fill

PAGES = ("/", "/ships/", "/ships/trash/", "/rules/", "/build/modular/?from=warden", "/build/exalted/", "/nothing/")
NARROW = PHONE | {"viewport": {"width": 360, "height": 740}}


@pytest.mark.parametrize(("device", "theme"), [({}, "light"), (NARROW, "dark")], ids=["desktop-light", "phone-dark"])
def test_pages_pass_axe_fit_the_screen_and_need_no_other_host(new_page, live_server, device, theme):
    page, fetched = new_page(**device, color_scheme=theme), []
    page.on("response", lambda response: fetched.append(response))

    def check():
        results = Axe().run(page)
        assert not results.violations_count, results.generate_report()
        assert page.evaluate("document.documentElement.scrollWidth") <= page.viewport_size["width"], page.url

    page.goto("/build/d6/?from=harrow")
    fill(page, {"Ship name": "W" * 200, "Hull": "5D", "Hospital": "10,000,000"})
    expect_saved(page)
    check()
    for url in PAGES:
        page.goto(url)
        check()
    page.goto("/api/v1/docs")
    page.get_by_text("Price a ship file").wait_for()
    assert all(response.url.startswith((live_server.url, "data:")) for response in fetched)
    assert [response.url for response in fetched if response.status >= 400] == [f"{live_server.url}/nothing/"]
