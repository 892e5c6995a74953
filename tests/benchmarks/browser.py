"""The builder in Chromium, on a real server: python -m tests.benchmarks.browser"""

import argparse
import shutil
from pathlib import Path
from statistics import median, quantiles
from tempfile import TemporaryDirectory
from uuid import uuid4

from playwright.sync_api import sync_playwright

from tests.live_site import Server, bare_environment

LINK_MS = 150
# A run of clicks, and the time between them.
RUN = (1, 1, 1, -1, -1, -1)
BETWEEN_CLICKS_MS = 120
STEPPERS = {
    "d6/?from=harrow": "space",
    "modular/?from=warden": "boosters",
    "exalted/?from=vigilant-heron": "hearthstone",
}
# From the click or keystroke until the frame after the one in which the sheet's text changed.
EDIT = """async ({ name, step, digit }) => {
  const changes = { subtree: true, childList: true, characterData: true };
  const changed = new Promise((done) => new MutationObserver(done).observe(document.getElementById("sheet"), changes));
  const field = document.querySelector(`[data-name="${name}"]`);
  if (digit) field.querySelector("input").select();
  const started = performance.now();
  if (digit) document.execCommand("insertText", false, digit);
  else field.querySelector(`[data-step="${step}"]`).click();
  await changed;
  await new Promise((done) => requestAnimationFrame(() => setTimeout(done)));
  return performance.now() - started;
}"""
TRANSFERRED = "performance.getEntries().reduce((sum, entry) => sum + (entry.transferSize ?? 0), 0)"


def start_afresh(page, name):
    """A new name makes a new ship, so that no total is known from an earlier round."""
    page.get_by_label("Ship name").fill(uuid4().hex)
    page.locator(f'[name="{name}"]').focus()
    page.locator(f'[data-name="{name}"] .price:last-child:not(.outdated)').wait_for(state="attached")
    page.wait_for_timeout(400)


def clicks(page, name, rounds):
    for _ in range(rounds):
        start_afresh(page, name)
        for step in RUN:
            yield page.evaluate(EDIT, {"name": name, "step": step})
            page.wait_for_timeout(BETWEEN_CLICKS_MS)


def typed_digits(page, name, rounds):
    """Each is more than one step from the last, so that no hint holds its total."""
    for digit in "14" * rounds:
        start_afresh(page, name)
        if abs(int(page.locator(f'[name="{name}"]').input_value() or 0) - int(digit)) > 1:
            yield page.evaluate(EDIT, {"name": name, "digit": digit})


def delay_requests(page):
    devtools = page.context.new_cdp_session(page)
    devtools.send("Network.enable")
    conditions = {"offline": False, "latency": LINK_MS, "downloadThroughput": -1, "uploadThroughput": -1}
    devtools.send("Network.emulateNetworkConditions", conditions)


def median_and_p95(times):
    times = list(times)
    return f"{median(times):.0f} ms, {quantiles(times, n=20, method='inclusive')[18]:.0f} ms"


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=10)
    rounds = parser.parse_args().rounds
    with (
        TemporaryDirectory() as folder,
        Server(bare_environment(Path(folder, "data")), Path(folder, "log")) as server,
        sync_playwright() as playwright,
    ):
        site = server.wait_until_ready()
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        print(f"| System | First visit | Second visit | Click | Typed digit | Click, {LINK_MS} ms link |")
        print("|---|---|---|---|---|---|")
        for address, name in STEPPERS.items():
            page = browser.new_page(viewport={"width": 1440, "height": 900})
            cells = [address.partition("/")[0]]
            for _ in range(2):
                page.goto(f"{site}/build/{address}", wait_until="networkidle")
                cells.append(f"{page.evaluate(TRANSFERRED) / 1000:.0f} KB")
            cells.append(median_and_p95(clicks(page, name, rounds)))
            cells.append(median_and_p95(typed_digits(page, name, rounds)))
            delay_requests(page)
            cells.append(median_and_p95(clicks(page, name, rounds)))
            print(f"| {' | '.join(cells)} |")
            page.close()


if __name__ == "__main__":
    main()
