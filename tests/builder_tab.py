"""A builder page driven over HTTP, as its script would drive it."""

import json
import re
from html.parser import HTMLParser
from uuid import uuid4

from tests.html_forms import words

# The worked example, as someone might type it: 193,957 credits.
X_WING = {
    "name": "Red Five",
    "hull": "3D+3",
    "shields": "1d",
    "maneuverability": " 3 D ",
    "space": "8",
    "hyperdrive": "x1",
    "cargo_tons": "110 kg",
    "crew.seated": "1",
    "consumables_days": "1 week",
    **{
        f"sensors.{mode}.range": text
        for mode, text in zip(("passive", "scan", "search", "focus"), ("25", "50", "75", "3"), strict=True)
    },
    **{
        f"sensors.{mode}.dice": text
        for mode, text in zip(("passive", "scan", "search", "focus"), ("0D", "1D", "2", "4d6"), strict=True)
    },
    "weapons.guns.type": "laser",
    "weapons.guns.fire_control": "3D",
    "weapons.guns.damage": "6D",
    "weapons.tubes.type": "torpedo",
    "weapons.tubes.fire_control": "2D",
    "weapons.tubes.damage": "9D",
    "weapons.tubes.ammo_capacity": "6",
    "weapons.tubes.ammo_loaded": "6",
}


class _Form(HTMLParser):
    def __init__(self, html):
        super().__init__()
        self.page = {}
        self.fields = {}
        self._select = None
        self.feed(re.sub(r"<template.*?</template>", "", html[: html.index("</form>")], flags=re.S))

    def handle_starttag(self, tag, attrs):
        attrs = dict(attrs)
        if tag == "form":
            self.page = attrs
        elif tag == "input":
            self.fields[attrs["name"]] = "on" if "checked" in attrs else attrs.get("value") or ""
        elif tag == "select":
            self._select = attrs["name"]
        elif tag == "option" and (self._select not in self.fields or "selected" in attrs):
            self.fields[self._select] = attrs["value"] or ""


class Answer:
    def __init__(self, response):
        self.status = response.status_code
        self.outcome = response.get("Shipyard-Outcome")
        self.html = response.content.decode()

    @property
    def text(self):
        return words(self.html)

    @property
    def total(self):
        return int(re.search(r'id="total"[^>]*>([\d,]+)<', self.html)[1].replace(",", ""))

    @property
    def stale(self):
        return 'summary stale"' in self.html

    @property
    def state(self):
        return json.loads(re.search(r'<script id="state"[^>]*>(.*?)</script>', self.html)[1])

    def mark(self, name):
        return self.state["fields"].get(name, {})


class Tab:
    def __init__(self, client, url):
        self.client = client
        self.opened = Answer(client.get(url, follow=True))
        form = _Form(self.opened.html)
        self.fields = form.fields
        self.edit_url = form.page["hx-post"]
        self.ship = form.page["data-ship"]
        self.url = f"/ships/{self.ship}/"
        self.parameters = {
            f"_{name}": form.page[f"data-{name}"]
            for name in ("ship", "campaign", "version", "edition", "offer", "stock")
        }
        self.parameters |= {"_tab": uuid4().hex, "_sequence": 0}

    def prepare(self, changes=(), **more):
        """The body of the next edit, not yet sent."""
        self.fields.update(changes, **more)
        self.parameters["_sequence"] += 1
        return {name: text for name, text in self.fields.items() if text or name.count(".") > 1} | self.parameters

    def send(self, body):
        return Answer(self.client.post(self.edit_url, body))

    def edit(self, changes=(), **more):
        return self.send(self.prepare(changes, **more))

    def view(self, name):
        return self.send({**self.fields, **self.parameters, "_view": name, "_save": "0"})
