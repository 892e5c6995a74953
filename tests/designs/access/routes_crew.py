from tests.designs.access.routes import BUILDERS, GM, PLAYER, guarded, open_to_all, url
from tests.designs.access.scene import MEMBERS


def crew(scene):
    campaign = scene.campaign.pk
    new = {"name": "New"}
    yield open_to_all("GET", url("my-crew"), 200)
    yield guarded("GET", url("campaign-crew", campaign), 200, may=MEMBERS, sees=MEMBERS)
    for method, status, data in (("GET", 200, None), ("POST", 302, new)):
        yield open_to_all(method, url("my-crew-new", "d6"), status, data)
        yield guarded(method, url("campaign-crew-new", campaign, "d6"), status, may=BUILDERS, sees=MEMBERS, data=data)
    for kind, may, sees in (("shared", GM | PLAYER, MEMBERS), ("hidden", GM, GM), ("private", PLAYER, PLAYER)):
        person = scene.crew[kind].pk
        yield guarded("GET", url("crew-member", person), 200, may=may, sees=sees)
        yield guarded("POST", url("crew-member", person), 302, may=may, sees=sees, data=new)
        yield guarded("POST", url("crew-member-delete", person), 302, may=may, sees=sees)
    for kind, reads, controls, sees in (
        ("crew", MEMBERS, BUILDERS, MEMBERS),
        ("sighted", GM, GM, MEMBERS),
        ("hidden", GM, GM, GM),
        ("private", PLAYER, PLAYER, PLAYER),
    ):
        address = url("vessel-crew", scene.vessels[kind].id)
        yield guarded("GET", address, 200, may=reads, sees=sees)
        yield guarded("POST", address, 302, may=controls, sees=sees, data={"pilot": "", "initial-pilot": "someone"})


GROUPS = (crew,)
