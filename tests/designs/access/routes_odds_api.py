from tests.designs.access.routes import open_to_all, url
from tests.rules.shorthands import d6, weapon


def odds_api(scene):
    ship = d6(weapons=[weapon("laser", "2D", "4D")])
    shot = {"attacker": ship, "defender": ship, "weapon": 0, "gunnery": "4D", "range": "short"}
    yield open_to_all("POST", url("api:odds"), 200, shot)


GROUPS = (odds_api,)
