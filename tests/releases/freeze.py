"""Makes this release's folder, once, as it is released: python -m tests.releases.freeze"""

import json
import sqlite3
from contextlib import closing
from importlib.metadata import version
from pathlib import Path

from tests.benchmarks.harness import start_site
from tests.support import EXAMPLES


def main():
    start_site()
    from django.db import connection
    from django.test.utils import setup_test_environment

    from tests.designs.access import routes
    from tests.designs.access.scene import Scene
    from tests.play_pages import commission, stock_ship
    from tests.rules.shorthands import with_edition

    setup_test_environment()
    folder = Path(__file__).parent / version("shipyard")
    scene = Scene()
    folder.mkdir()
    pages = []
    for system, key in (("modular", "warden"), ("exalted", "vigilant-heron")):
        tab = stock_ship(scene, scene.player, system, key)
        pages += [("player", url) for url in (tab.url, commission(scene.player, tab, f"A {system} vessel")[0].url)]
    for group in (routes.links, routes.campaign, routes.ships, routes.fleets, routes.projects, routes.play):
        calls = [call for call in group(scene) if call.method == "GET" and not call.url.startswith(("/api/", "/join/"))]
        for call in calls:
            pages += [(who, call.url) for who in ("gm", "player") if call.statuses[who] == 200][:1]
    shown = {}
    for who, url in pages:
        text = scene.send(who, "GET", url)[1]
        shown[url] = {"reader": who, "shows": [name for name in (*scene.secrets, "193,957") if name in text]}
    (folder / "pages.json").write_text(json.dumps(shown, indent=0) + "\n")

    connection.cursor().execute("VACUUM INTO %s", [str(folder / "site.sqlite3")])
    with closing(sqlite3.connect(folder / "site.sqlite3", isolation_level=None)) as site:
        site.executescript("DELETE FROM django_session; PRAGMA page_size = 512; VACUUM")
    for name in ("d6-x-wing", "modular-fighter", "exalted-courier"):
        (folder / f"{name}.ship.json").write_text(json.dumps(with_edition(EXAMPLES[name]["ship"])) + "\n")


if __name__ == "__main__":
    main()
