"""The builder in Chromium, on a real server: python -m tests.benchmarks.browser"""

import shutil
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from playwright.sync_api import sync_playwright

from tests.live_site import Server, bare_environment

CLICKS = 60
STEPPERS = {
    "d6/?from=harrow": "space",
    "modular/?from=warden": "boosters",
    "exalted/?from=vigilant-heron": "hearthstone",
}
# From the click until the frame after the one in which the sheet changed.
CLICK = """async ([name, step]) => {
  const sheet = document.getElementById("sheet");
  const changed = new Promise((done) => new MutationObserver(done).observe(sheet, { subtree: true, childList: true, characterData: true }));
  const started = performance.now();
  document.querySelector(`[data-name="${name}"] [data-step="${step}"]`).click();
  await changed;
  await new Promise((done) => requestAnimationFrame(() => setTimeout(done)));
  return performance.now() - started;
}"""  # noqa: E501
TRANSFERRED = "performance.getEntries().reduce((sum, entry) => sum + (entry.transferSize ?? 0), 0)"


def main():
    with (
        TemporaryDirectory() as folder,
        Server(bare_environment(Path(folder, "data")), Path(folder, "log")) as server,
        sync_playwright() as playwright,
    ):
        site = server.wait_until_ready()
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        print("| System | First visit | Second visit | Click to painted total |\n|---|---|---|---|")
        for address, name in STEPPERS.items():
            page = browser.new_page(viewport={"width": 1440, "height": 900})
            sizes = []
            times = []
            for _ in range(2):
                page.goto(f"{site}/build/{address}", wait_until="networkidle")
                sizes.append(f"{page.evaluate(TRANSFERRED) / 1000:.0f} KB")
            for click in range(CLICKS):
                times.append(page.evaluate(CLICK, [name, (-1, 1)[click % 2]]))
                page.wait_for_timeout(400)
            print(f"| {address.partition('/')[0]} | {' | '.join(sizes)} | {median(times):.0f} ms |")
            page.close()


if __name__ == "__main__":
    main()
