"""Journeys in real Chromium, against a live server."""

import os
import re
import shutil

import pytest
from playwright.sync_api import Error, sync_playwright

# The headless shell opens a page in half the time.
BROWSERS = ("chromium-headless-shell", "chromium", "chromium-browser", "google-chrome", "chrome")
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
def browser_errors(request):
    """Script errors and console errors, among which htmx logs each of its error events."""
    errors = []
    yield errors
    allowed = [pattern for mark in request.node.iter_markers("allow_browser_errors") for pattern in mark.args]
    assert [error for error in errors if not any(re.search(pattern, error) for pattern in allowed)] == []


@pytest.fixture
def new_page(browser, live_server, browser_errors):
    """Opens a page in a browser profile of its own. Any error in its console fails the test."""
    if browser is None:
        pytest.skip("Browser journeys need Chromium: put it on PATH, or run `playwright install chromium`.")
    contexts = []

    def note_error(message):
        if message.type == "error":
            browser_errors.append(f"{message.text} ({message.location['url']})")

    def open_page(**options):
        context = browser.new_context(base_url=live_server.url, **DESKTOP | options)
        context.set_default_timeout(15_000)
        context.on("weberror", lambda failure: browser_errors.append(str(failure.error)))
        context.on("console", note_error)
        contexts.append(context)
        return context.new_page()

    yield open_page
    for context in contexts:
        context.close()


@pytest.fixture
def page(new_page):
    return new_page()
