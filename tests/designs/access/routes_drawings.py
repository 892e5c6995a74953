from tests.designs.access.routes import SHIPS, guarded, open_to_all, url
from tests.gaming_group import stored_design


def drawings(scene):
    for kind, rights in SHIPS.items():
        ship = scene.tabs[kind].ship
        for address in (url("ship-thumbnail", ship, "dark"), url("ship-drawing", ship), url("ship-token", ship)):
            yield guarded("GET", address, 200, may=rights.reads, sees=rights.reads)
    yield open_to_all("GET", url("stock-thumbnail", "d6", "harrow", "light"), 200)
    yield open_to_all("GET", url("linked-ship-preview", scene.link), 200)
    yield open_to_all("GET", url("linked-ship-preview", "0" * 32), 404)
    yield open_to_all("POST", url("api:drawing"), 200, stored_design(scene.tabs["shared"]).file)


GROUPS = (drawings,)
