from tests.designs.access.routes import BUILDERS, GM, PLAYER, guarded, url
from tests.designs.access.scene import MEMBERS


def trading(scene):
    for kind, sees, runs, rules in (
        ("crew", MEMBERS, BUILDERS, GM),
        ("sighted", MEMBERS, GM, GM),
        ("hidden", GM, GM, GM),
        ("private", PLAYER, PLAYER, PLAYER),
    ):
        vessel_id = scene.vessels[kind].id
        yield guarded("POST", url("vessel-sell", vessel_id), 302, may=rules, sees=sees, data={"price": "40k"})
        yield guarded("GET", url("vessel-control", vessel_id, "resupply"), 200, may=runs, sees=sees, data={"quote": 1})


GROUPS = (trading,)
