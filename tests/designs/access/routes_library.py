"""The routes that act on the ships selected in a list. Everyone selects every ship, and gets only their own share."""

from uuid import uuid4

from tests.designs.access.routes import guarded, open_to_all, url
from tests.designs.access.scene import MEMBERS


def bulk_actions(scene):
    ships = [tab.ship for tab in scene.tabs.values()]
    in_campaign = url("campaign-selected", scene.campaign.pk)
    for action, status in (("tag", 200), ("fleet", 200), ("zip", 200), ("reveal", 302), ("trash", 302)):
        yield guarded("POST", in_campaign, status, may=MEMBERS, sees=MEMBERS, data={"action": action, "ship": ships})
    for name in ("my-ships-selected", "trash-selected"):
        yield open_to_all("POST", url(name), 302, {"action": "trash", "ship": ships})
    yield open_to_all("POST", url("bulk-undo", uuid4()), 302)


GROUPS = (bulk_actions,)
