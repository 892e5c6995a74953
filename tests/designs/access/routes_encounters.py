from uuid import uuid4

from tests.designs.access.routes import GM, PLAYER, guarded, url
from tests.designs.access.scene import MEMBERS


def encounter_screen(scene):
    deployment = {"side": "hidden", "token": uuid4()}
    fleet = {"fleet": scene.fleets["hidden"].pk}
    for kind, sees in (("shared", MEMBERS), ("hidden", GM)):
        address = scene.encounters[kind].pk
        yield guarded("GET", url("encounter-log", address), 200, may=sees, sees=sees)
        yield guarded("POST", url("encounter-remove", address), 200, may=GM, sees=sees)
        yield guarded("POST", url("encounter-delete", address), 302, may=GM, sees=sees)
        yield guarded("POST", url("encounter-deploy", address), 302, may=GM, sees=sees, data=deployment | fleet)
    for kind, sees, may in (("shared", MEMBERS, GM), ("hidden", GM, GM), ("private", PLAYER, PLAYER)):
        yield guarded("POST", url("fleet-deploy", scene.fleets[kind].pk), 302, may=may, sees=sees, data=deployment)


GROUPS = (encounter_screen,)
