"""Follows links and forms from the home page, as a person would, and wants to come upon every page and download."""

from collections import Counter, deque
from urllib.parse import urlencode, urljoin, urlsplit

import pytest
from bs4 import BeautifulSoup
from django.urls import Resolver404, resolve, reverse

from designs.services import sharing
from tests.builder_tab import Tab
from tests.designs.access.groups import GROUPS
from tests.designs.access.scene import Scene
from tests.gaming_group import stored_design

# Enough to meet each kind of ship, fleet and vessel, without reading every revision of each.
VISITS_PER_ROUTE = 4
ADDRESS_ATTRIBUTES = ("href", "hx-get", "src")
# Reached from outside the site, by route name.
UNLINKED = {
    "first-admin": "printed by `shipyard serve`",
    "reset-password": "sent by mail",
    "reset-mailed": "follows a POST, on a site that sends mail",
    "healthz": "for a host's monitor",
}


def addresses_on(html):
    page = BeautifulSoup(html, "html.parser")
    for tag in page.find_all(True):
        for name, value in tag.attrs.items():
            if name in ADDRESS_ATTRIBUTES or (name.startswith("data-") and str(value).startswith("/")):
                yield value
    for preview in page.select("meta[property='og:image']"):
        yield preview["content"]
    # A link to copy and pass on.
    for box in page.select("input[readonly][value^=http]"):
        yield box["value"]
    for form in page.select("form:not([method=post])"):
        fields = [(field["name"], field.get("value", "")) for field in form.select("input[name]")]
        for action in (form.get("action", ""), *(button["formaction"] for button in form.select("[formaction]"))):
            yield f"{action}?{urlencode(fields)}"


def match_of(address):
    parts = urlsplit(address)
    if parts.hostname != "testserver":
        return None
    try:
        return resolve(parts.path)
    except Resolver404:
        return None


def crawl(scene, who):
    """The routes that this person reaches, and the links that lead nowhere."""
    waiting = deque(["http://testserver/"])
    seen = set()
    visits = Counter()
    broken = []
    while waiting:
        address = waiting.popleft().partition("#")[0]
        match = match_of(address)
        if not match or address in seen or visits[match.route] >= VISITS_PER_ROUTE:
            continue
        seen.add(address)
        response, _, _ = scene.send(who, "GET", address)
        if response.status_code == 405:
            continue
        visits[match.route] += 1
        if response.status_code in (403, 404):
            broken.append(f"{who}: {address}")
        elif "Location" in response:
            waiting.append(urljoin(address, response["Location"]))
        elif response.get("Content-Type", "").startswith("text/html"):
            waiting.extend(urljoin(address, found) for found in addresses_on(response.text))
    return set(visits), broken


@pytest.mark.slow
def test_every_page_and_download_is_reached_from_the_home_page():
    scene = Scene()
    # These two bring out the links to a comparison and to the trash.
    Tab(scene.gm.client, stored_design(scene.tabs["party"]).get_absolute_url()).edit(hull="3D")
    scene.gm.client.post(reverse("ship-trash", args=[stored_design(scene.x_wing(scene.gm)).pk]))
    # Only a link to a ship without a portrait has the drawing as its preview.
    sharing.set_link(stored_design(scene.tabs["party"]), on=True)
    # The builder links to a bill only while a refit is planned.
    scene.player.client.post(reverse("refit-start", args=[scene.vessels["crew"].id]))
    reached = set()
    for who in ("gm", "player", "guest"):
        routes, broken = crawl(scene, who)
        assert broken == []
        reached |= routes

    # test_every_route.py holds these calls to the site's routes.
    reads = [call for group in GROUPS for call in group(scene) if call.method == "GET"]
    pages = [resolve(urlsplit(call.url).path) for call in reads if not call.url.startswith("/api/")]
    assert {page.route for page in pages if page.url_name not in UNLINKED} - reached == set()
