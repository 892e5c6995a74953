import json

from tests.designs.access.routes import SHIPS, open_to_all, url


def odds_tab(scene):
    for kind in SHIPS:
        tab = scene.tabs[kind]
        settings = json.dumps({"opponent": tab.ship})
        yield open_to_all("POST", url("odds", "d6"), 200, tab.prepare() | {"_settings": settings, "_with_form": "1"})


GROUPS = (odds_tab,)
