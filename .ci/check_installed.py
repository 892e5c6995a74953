"""Checks that the `shipyard` command given as the argument works far from the checkout."""

import json
import os
import re
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from urllib.error import URLError
from urllib.request import ProxyHandler, build_opener

EXAMPLE = json.loads((Path(__file__).parents[1] / "tests/examples/d6-x-wing.json").read_bytes())
SHIP = json.dumps(EXAMPLE["ship"]).encode()
TOTAL = 193_957
PAGES = ("/", "/build/d6/", "/rules/d6/", "/api/v1/docs")


def fetch(url: str, body: bytes | None = None) -> bytes:
    with build_opener(ProxyHandler({})).open(url, body, timeout=60) as response:
        return response.read()


def wait_until_ready(site: str) -> None:
    for _ in range(300):
        try:
            fetch(f"{site}/healthz")
            return
        except URLError:
            time.sleep(0.2)
    sys.exit("/healthz never answered.")


def check_site(site: str) -> None:
    wait_until_ready(site)
    for page in PAGES:
        files = re.findall(r'"(/static/[^"#]+\.[0-9a-f]{12}\.\w+)"', fetch(site + page).decode())
        assert files, f"{page} names no hashed static file."
        assert all(fetch(site + file) for file in files), f"{page} has an empty static file."
        print(f"{page} and its {len(files)} static files are served")
    assert json.loads(fetch(f"{site}/api/v1/evaluate", SHIP))["total"] == TOTAL


def check(shipyard: str) -> None:
    with tempfile.TemporaryDirectory() as folder:
        os.environ["SHIPYARD_DATA_DIR"] = folder
        sheet = subprocess.check_output([shipyard, "evaluate", "-", "--json"], input=SHIP, cwd=folder)
        assert json.loads(sheet)["total"] == TOTAL
        with subprocess.Popen([shipyard, "serve", "--port", "0"], stdout=subprocess.PIPE, cwd=folder) as server:
            try:
                site = re.search(r"http://[\d.:]+", server.stdout.readline().decode())
                assert site, "The server didn't start."
                check_site(site[0])
            finally:
                server.terminate()
                server.wait()
    print(f"The command and the API price the X-wing at {TOTAL:,}")


if __name__ == "__main__":
    check(sys.argv[1])
