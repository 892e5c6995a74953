"""Vessels and encounters, run through their own pages."""

import re

from django.db import transaction

from designs.models import Design, Encounter, Vessel
from designs.services.ship_saving import save_ship
from rules.reader import read_ship
from rules.store.editions import core_edition_id
from rules.systems import SYSTEMS
from tests.builder_tab import Tab
from tests.html_forms import words


def stock_ship(group, person, system, key):
    tab = Tab(person.client, f"{group.url}build/{system}/?from={key}")
    assert tab.edit().outcome == "saved"
    return tab


class VesselPage:
    """A vessel's play sheet."""

    def __init__(self, vessel):
        self.id = vessel.pk
        self.hex = vessel.pk.hex
        self.url = vessel.get_absolute_url()

    @property
    def vessel(self):
        return Vessel.objects.get(pk=self.id)

    def do(self, person, key, /, **answers):
        return words(person.post(f"{self.url}controls/{key}/", **answers))

    def undo(self, person):
        return words(person.post(re.search(r'hx-post="([^"]*/undo/[^"]*)"', person.text(self.url))[1]))

    def read(self, person, path=""):
        return words(person.text(self.url + path))

    def reveal(self, gm, visibility):
        gm.post(f"{self.url}reveal/", revealed=int(visibility))


def commission(person, tab, name, count=1, **more):
    before = list(Vessel.objects.values_list("pk", flat=True))
    person.post(f"{tab.url}vessels/", name=name, count=count, **more)
    return [VesselPage(vessel) for vessel in Vessel.objects.exclude(pk__in=before)]


def start_encounter(group, name, *pages):
    group.gm.post(f"{group.url}play/", name=name, system=pages[0].vessel.system)
    encounter = Encounter.objects.get(name=name)
    group.gm.post(f"{encounter.get_absolute_url()}vessels/", vessel=[page.id for page in pages])
    return encounter


def poll_stamp(person, url):
    return re.search(r'name="seen" value="(\w+)"', person.text(url))[1]


def open_imported_ship(person, file):
    """The builder, open on a ship that was saved as its file has it, with no ids added to its rows."""
    ship = read_ship(file)
    design = Design(owner=person.user, edition_id=core_edition_id(SYSTEMS[ship.system]))
    with transaction.atomic():
        save_ship(design, ship, by=person.user)
    return Tab(person.client, design.get_absolute_url())


def refit(person, page):
    return words(person.post(f"{page.url}refit/", revision=page.vessel.design.revision))
