"""Journeys in real Chromium, against a live server."""

import os
import shutil

import pytest
from playwright.sync_api import Error, sync_playwright

BROWSERS = ("chromium", "chromium-browser", "google-chrome", "chrome")
DESKTOP = {"viewport": {"width": 1440, "height": 900}}


@pytest.fixture(scope="session")
def browser():
    found = next(filter(None, map(shutil.which, BROWSERS)), None)
    with sync_playwright() as playwright, pytest.MonkeyPatch.context() as patch:
        # Playwright keeps an event loop running, which Django takes for async code.
        patch.setenv("DJANGO_ALLOW_ASYNC_UNSAFE", "1")
        try:
            chromium = playwright.chromium.launch(executable_path=found)
        except Error:
            if found or os.environ.get("CI"):
                raise
            chromium = None
        yield chromium
        if chromium:
            chromium.close()


@pytest.fixture
def new_page(browser, live_server):
    """Opens a page in a browser profile of its own. A script error or a blocked script fails the test."""
    if browser is None:
        pytest.skip("Browser journeys need Chromium: put it on PATH, or run `playwright install chromium`.")
    contexts, errors = [], []

    def open_page(**options):
        context = browser.new_context(base_url=live_server.url, **DESKTOP | options)
        context.set_default_timeout(15_000)
        context.on("weberror", lambda failure: errors.append(failure.error))
        context.on("console", lambda said: "Content Security Policy" in said.text and errors.append(said.text))
        contexts.append(context)
        return context.new_page()

    yield open_page
    for context in contexts:
        context.close()
    assert not errors


@pytest.fixture
def page(new_page):
    return new_page()
