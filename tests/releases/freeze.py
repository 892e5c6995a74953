"""Makes this release's folder, once, as it is released: python -m tests.releases.freeze"""

import json
import sqlite3
import tomllib
from contextlib import closing
from copy import deepcopy
from hashlib import sha256
from pathlib import Path

from tests.benchmarks.harness import start_site
from tests.html_forms import words
from tests.releases.reopen import losses
from tests.support import EXAMPLES

RELEASES = Path(__file__).parent


def main():
    # An editable install keeps the version that it was installed with.
    version = tomllib.loads((RELEASES.parents[1] / "pyproject.toml").read_text())["project"]["version"]
    folder = RELEASES / version
    if folder.exists():
        raise SystemExit(f"{version} is already frozen.")
    start_site()
    from django.test.utils import setup_test_environment

    from tests.designs.access.scene import Scene

    setup_test_environment()
    scene = Scene()
    files = {"pages.json": json.dumps(_pages(scene), indent=0)}
    files["d6.house-rules.json"] = scene.gm.text(f"{scene.url}rules/d6/download/").rstrip()
    files |= {f"{name}.ship.json": json.dumps(ship) for name, ship in _ship_files().items()}
    folder.mkdir()
    for name, text in files.items():
        (folder / name).write_text(text + "\n", encoding="utf-8")
    _copy_database(folder / "site.sqlite3")


def _pages(scene):
    from designs.models import Portrait
    from tests.releases.party_ship import add_party_ship

    facts = add_party_ship(scene)
    pages = {}
    for who, url in _addresses(scene):
        text = scene.send(who, "GET", url)[1]
        pages[url] = {"reader": who, "shows": [name for name in (*scene.secrets, "193,957") if name in text]}
    for url, texts in facts.items():
        pages.setdefault(url, {"reader": "gm"})["reads"] = texts
    for portrait in Portrait.objects.all():
        design = portrait.design
        images = {design.portrait_sheet_url: portrait.sheet_image, design.portrait_card_url: portrait.card_image}
        for url, image in images.items():
            pages[url] = {"reader": design.owner.username, "sha256": sha256(image).hexdigest()}
    for url in facts:
        response, text, _ = scene.send(pages[url]["reader"], "GET", url)
        if lost := losses(pages[url], response):
            raise SystemExit(f"{url} lacks {lost}: {words(text)}")
    return pages


def _addresses(scene):
    """Each page, with someone who may read it."""
    from tests.designs.access import routes, routes_crew, routes_hold, routes_purses, routes_refits
    from tests.play_pages import stock_ship
    from tests.releases.party_ship import give_to_players

    pages = []
    for system, key in (("modular", "warden"), ("exalted", "vigilant-heron")):
        tab = stock_ship(scene, scene.player, system, key)
        pages += [("player", url) for url in (tab.url, give_to_players(scene, tab, f"A {system} vessel").url)]
    groups = [routes.links, routes.campaign, routes.ships, routes.fleets, routes.projects, routes.play]
    groups += [*routes_crew.GROUPS, *routes_hold.GROUPS, *routes_purses.GROUPS, *routes_refits.GROUPS]
    for group in groups:
        calls = [call for call in group(scene) if call.method == "GET" and not call.url.startswith(("/api/", "/join/"))]
        for call in calls:
            pages += [(who, call.url) for who in ("gm", "player") if call.statuses[who] == 200][:1]
    return pages


def _ship_files():
    """Each is named for the worked example that has its total."""
    from tests.releases.party_ship import BOOK_VALUES
    from tests.rules.shorthands import with_edition

    names = ("d6-x-wing", "modular-fighter", "exalted-courier")
    ships = {name: with_edition(EXAMPLES[name]["ship"]) for name in names}
    ship = ships["d6-x-wing.optional-keys"] = deepcopy(EXAMPLES["d6-x-wing"]["ship"])
    ship["notes"] = "Pulls to the left."
    ship["tags"] = ["escort", "red squadron"]
    ship["appearance"] = {"hull_style": "wedge", "livery": "crimson"}
    ship["spec"]["printed"] = BOOK_VALUES
    ship["spec"]["weapons"][0] |= {"space_range": "1-3/12/25", "atmosphere_range": "100-300/1.2/2.5 km", "crew": "1"}
    ship["edition"] = ships["d6-x-wing"]["edition"]
    return ships


def _copy_database(path):
    from django.db import connection

    connection.cursor().execute("VACUUM INTO %s", [str(path)])
    with closing(sqlite3.connect(path, isolation_level=None)) as site:
        site.executescript("DELETE FROM django_session; PRAGMA page_size = 512; VACUUM")


if __name__ == "__main__":
    main()
