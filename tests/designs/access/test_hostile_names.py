"""Whatever people name things, it stays text."""

import pytest

from designs.models import Campaign
from tests.designs.access.groups import GROUPS
from tests.designs.access.scene import Scene

HOSTILE = """ "'></script><img src=x>{{7*191}}%s\\"""


@pytest.mark.slow
def test_no_page_or_header_lets_a_name_out_as_markup():
    scene = Scene(HOSTILE)
    shown = 0
    Campaign.objects.update(name=f"Outer Rim{HOSTILE}")
    scene.describe(scene.player, scene.tabs["shared"], notes=HOSTILE, tags="<img src=x>")
    scene.tabs["shared"].edit({"custom.one.label": HOSTILE, "weapons.guns.damage": "9D", "space": HOSTILE})
    for call in (call for group in GROUPS for call in group(scene)):
        who = "gm" if call.statuses["gm"] in (200, 302) else "player"
        response, text, _ = scene.send(who, call.method, call.url, call.data, call.headers)
        assert response.status_code < 500, call.url
        assert "<img" not in str(response.headers), call.url
        if response.get("Content-Type", "").startswith("text/html"):
            assert "<img src=x" not in text, call.url
            assert "&lt;img src=x&gt;1337" not in text, call.url
            shown += "&lt;img src=x" in text
        else:
            assert response["X-Content-Type-Options"] == "nosniff"
    assert shown > 80
