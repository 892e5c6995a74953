"""A campaign with a GM, two players, a viewer and a stranger, each with a signed-in test client."""

import re

from django.test import Client

from designs.models import Design, Membership
from designs.services import campaigns
from shipyard.accounts.models import User
from tests.builder_tab import X_WING, Tab


class Person:
    def __init__(self, name):
        self.user = User.objects.create_user(name, password="a long pass phrase")
        self.client = Client()
        self.client.force_login(self.user)
        self.member = None

    def text(self, url):
        response = self.client.get(url, follow=True)
        assert response.status_code == 200, (url, response.status_code)
        return response.content.decode()

    def post(self, url, **fields):
        """Submit a form, and return the page that it redirects to."""
        response = self.client.post(url, fields, follow=True)
        assert response.status_code == 200, (url, response.status_code)
        return response.content.decode()


class GamingGroup:
    def __init__(self):
        self.gm = Person("gm")
        self.player = Person("player")
        self.ally = Person("ally")
        self.viewer = Person("viewer")
        self.stranger = Person("stranger")
        self.gm.member = campaigns.create_campaign(name="Outer Rim", owner=self.gm.user)
        self.campaign = self.gm.member.campaign
        self.url = self.campaign.get_absolute_url()
        for person, role in ((self.player, "player"), (self.ally, "player"), (self.viewer, "viewer")):
            person.member = Membership.objects.create(campaign=self.campaign, user=person.user, role=role)

    def x_wing(self, person, changes=(), **more):
        """Save the X-wing (193,957 credits) in the campaign as this person, and return their builder tab."""
        tab = Tab(person.client, f"{self.url}build/d6/")
        assert tab.edit(X_WING | dict(changes), **more).outcome == "saved"
        return tab

    def set_budget(self, text, **more):
        systems = {f"{key}_enabled": "on" for key in ("d6", "modular", "exalted")}
        return self.gm.post(f"{self.url}settings/", name="Outer Rim", d6_budget=text, **systems, **more)

    def describe(self, person, tab, **fields):
        seen = re.search(r'name="seen" value="(\w+)"', person.text(f"{tab.url}details/"))[1]
        return person.post(f"{tab.url}details/", seen=seen, **fields)


def stored_design(tab):
    return Design.objects.get(pk=tab.ship)
