from tests.designs.access.routes import BUILDERS, GM, PLAYER, guarded, url
from tests.designs.access.scene import MEMBERS


def refits(scene):
    for kind, sees, knows, runs, rules in (
        ("crew", MEMBERS, MEMBERS, BUILDERS, GM),
        ("sighted", MEMBERS, GM, GM, GM),
        ("hidden", GM, GM, GM, GM),
        ("private", PLAYER, PLAYER, PLAYER, PLAYER),
    ):
        vessel_id = scene.vessels[kind].id
        for name in ("vessel-overview", "refit-bill"):
            yield guarded("GET", url(name, vessel_id), 200, may=knows, sees=sees)
        for name in ("refit-start", "refit-propose", "refit-drop"):
            yield guarded("POST", url(name, vessel_id), 302, may=runs, sees=sees)
        for name in ("refit-approve", "refit-return"):
            yield guarded("POST", url(name, vessel_id), 302, may=rules, sees=sees, data={"reply": "No"})


GROUPS = (refits,)
