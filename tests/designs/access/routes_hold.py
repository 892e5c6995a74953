from uuid import uuid4

from tests.designs.access.routes import BUILDERS, GM, PLAYER, guarded, url
from tests.designs.access.scene import MEMBERS
from tests.gaming_group import stored_design


def hold(scene):
    cargo = {"name": "Ore", "tons": "1 kg", "token": uuid4()}
    craft = {"craft": scene.vessels["hidden"].id}
    design = {"design": stored_design(scene.tabs["shared"]).pk, "count": "1"}
    for kind, sees, knows, runs, rules in (
        ("crew", MEMBERS, MEMBERS, BUILDERS, GM),
        ("sighted", MEMBERS, GM, GM, GM),
        ("hidden", GM, GM, GM, GM),
        ("private", PLAYER, PLAYER, PLAYER, PLAYER),
    ):
        vessel_id = scene.vessels[kind].id
        for name in ("vessel-hold", "vessel-print"):
            yield guarded("GET", url(name, vessel_id), 200, may=knows, sees=sees)
        yield guarded("POST", url("vessel-cargo", vessel_id), 302, may=runs, sees=sees, data=cargo)
        for name in ("hangar-add", "hangar-remove", "hangar-launch", "hangar-dock"):
            yield guarded("POST", url(name, vessel_id), 302, may=runs, sees=sees, data=craft)
        yield guarded("POST", url("hangar-commission", vessel_id), 302, may=rules, sees=sees, data=design)


GROUPS = (hold,)
